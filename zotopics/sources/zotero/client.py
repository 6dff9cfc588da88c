"""A pyzotero client for one library."""

from functools import cached_property
from typing import Any, Self

import httpx2
from pyzotero import Zotero

from zotopics.errors import UserError
from zotopics.records import ZOTERO
from zotopics.settings import ZoteroSettings
from zotopics.sources.zotero.failures import KEYS_PAGE, RefusedError, address, explained, not_zotero
from zotopics.sources.zotero.session import Session

Json = dict[str, Any]
BATCH = 50
"""The most objects that one write, or one request by keys, may name."""


class Client(Zotero):
    """Belongs to one thread. Call pyzotero's own methods inside `explained(client.config)`."""

    def __init__(self, settings: ZoteroSettings, group: int | None, write_key: str | None) -> None:
        local = settings.api == "local"
        self.client = None  # pyzotero's finaliser needs it even if the next line fails
        self.config, self.group, self.session = settings, group, Session(address(settings), local)
        super().__init__(
            group or (0 if local else settings.user_id),
            "group" if group else "user",
            api_key=None if local else settings.api_key.strip(),
            local=local,
            client=self.session,
            local_api_key=write_key,
        )
        self.endpoint = address(settings) + ("/api" if local else "")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.session.close()

    @property
    def prefix(self) -> str:
        return f"/{self.library_type}/{self.library_id}"

    def call(self, method: str, path: str, **options: Any) -> httpx2.Response:
        """For what pyzotero has no method for, or hides the answer to. Failures come explained."""
        with explained(self.config):
            if method == "GET":
                response = self._send(method, self.endpoint + path, headers=self._local_headers(), **options)
            else:
                response = self._write(method, self.endpoint + path, **options)
            self._post_check(response)
        return response

    def get_json(self, path: str, **params: Any) -> Any:
        with explained(self.config):
            return self.call("GET", path, params=params).json()

    def find(self, path: str) -> httpx2.Response | None:
        """Gets a path inside the library. None if the item is erased, or has no such part."""
        try:
            return self.call("GET", self.prefix + path)
        except RefusedError as error:
            if error.status in (400, 404):
                return None
            raise

    @cached_property
    def key_details(self) -> Json:
        """Whose the Web API key is, and what it may do. pyzotero's `key_info` would put the key in a URL."""
        details = self.get_json("/keys/current")
        if not isinstance(details, dict) or "userID" not in details:
            raise not_zotero(self.config)
        return {name: value for name, value in details.items() if name != "key"}

    @cached_property
    def zotero_version(self) -> str:
        """Of the running Zotero. Asking also tells that its local API is on, and learns its server id."""
        version = self.call("GET", "/").headers.get("X-Zotero-Version")
        if not version:
            raise not_zotero(self.config)
        return str(version)


def connect(source: str, settings: ZoteroSettings, write_key: str | None = None) -> Client:
    """The client for `zotero` or `zotero:<group id>`. `write_key` is one that `authorize_local` gave earlier."""
    if settings.api == "web" and not settings.api_key.strip():
        raise UserError(
            "The Web API needs a key, and none is set.",
            f"Make one at {KEYS_PAGE} and set `api_key` under [zotero] in the settings.",
        )
    with explained(settings):
        client = Client(settings, _group(source), write_key)
    if not client.local and not client.library_id:
        client.library_id = client.key_details["userID"]
    return client


def _group(source: str) -> int | None:
    if source == ZOTERO:
        return None
    number = source.removeprefix(f"{ZOTERO}:")
    if not number.isdecimal() or len(number) > 12 or not int(number):
        raise UserError(f"`{source}` names no Zotero library.", "Write `zotero`, or a group as in `zotero:2514686`.")
    return int(number)
