"""The key that Zotero's permission dialog gives for writing through the local API."""

from pathlib import Path

import msgspec

from zotopics.progress import Progress
from zotopics.saving import save_privately
from zotopics.sources.zotero.client import Client
from zotopics.sources.zotero.failures import PermissionNeededError, explained

ALWAYS = 'choose "Always Allow" when Zotero asks.'


class Permission:
    """Keys are kept by the id of the database that gave them, so that none is ever shown to another."""

    def __init__(self, client: Client, file: Path, progress: Progress, may_ask: bool) -> None:
        self._client, self._file, self._progress, self._may_ask = client, file, progress, may_ask
        self._identity = client.server_id or ""
        self._asked = self._once = False
        client.local_api_key = self._keys().get(self._identity)

    def ensure(self) -> None:
        if self._client.local_api_key:
            return
        if self._asked:
            raise PermissionNeededError(
                "Zotero allowed only one batch of changes, and there are more.", f"Try again, and {ALWAYS}"
            )
        if not self._may_ask:
            raise PermissionNeededError(
                "zotopics has no permission to change the library.", f"Run `zotopics apply`, and {ALWAYS}"
            )
        self._progress('Waiting for Zotero\'s dialog: choose "Always Allow"', 0, 0)
        with explained(self._client.config):
            answer = self._client.authorize_local("zotopics")
        self._asked, self._once = True, not answer["remember"]
        if not self._once:
            self._save(self._keys() | {self._identity: answer["key"]})

    def used(self) -> None:
        if self._once:
            self._client.local_api_key = None

    def revoked(self) -> None:
        self._client.local_api_key = None
        self._save({identity: key for identity, key in self._keys().items() if identity != self._identity})

    def _keys(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=dict[str, str])
        except (FileNotFoundError, msgspec.DecodeError):
            return {}  # Zotero gives a new one for the asking

    def _save(self, keys: dict[str, str]) -> None:
        save_privately(self._file, msgspec.json.encode(keys))
