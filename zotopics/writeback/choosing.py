"""Which writer a library gets."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from zotopics.door import find_door
from zotopics.errors import UserError
from zotopics.home import Home
from zotopics.progress import Progress
from zotopics.settings import ZoteroSettings
from zotopics.sources.zotero.access import describe
from zotopics.sources.zotero.client import Client, connect
from zotopics.sources.zotero.failures import KEYS_PAGE, NEEDS_TEN
from zotopics.writeback.addon_writer import AddonWriter, another_library, read_only
from zotopics.writeback.api_writer import ApiWriter
from zotopics.writeback.permission import Permission
from zotopics.writeback.writer import Writer

KEY_FILE = "zotero-keys.json"
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


@contextmanager
def open_writer(
    home: Home, settings: ZoteroSettings, source: str, identity: str, progress: Progress, may_ask: bool
) -> Iterator[Writer]:
    """The add-on's endpoint if it is there, else the API. `identity` is the database that the plan was made for."""
    with connect(source, settings) as client:
        if addon := _addon(client, home, identity):
            if not addon.editable:
                raise read_only()
            yield addon
            return
        library = describe(client)
        if library.identity != identity:
            raise another_library()
        if not library.writable:
            raise _takes_no_changes(client)
        permission = Permission(client, home.folder / KEY_FILE, progress, may_ask) if client.local else None
        if permission:
            permission.ensure()
        yield ApiWriter(client, permission)


def find_addon(home: Home, settings: ZoteroSettings, source: str, identity: str) -> AddonWriter | None:
    """For what it says about the library. It cannot write."""
    if settings.api != "local" or not find_door(home):
        return None
    with connect(source, settings) as client:
        return _addon(client, home, identity)


def _addon(client: Client, home: Home, identity: str) -> AddonWriter | None:
    # The daemon's secret never leaves this machine.
    door = find_door(home) if client.local and urlsplit(client.endpoint).hostname in _THIS_MACHINE else None
    addon = AddonWriter(client, identity, door.secret) if door else None
    return addon if addon and addon.greet() else None


def _takes_no_changes(client: Client) -> UserError:
    if client.local:
        return UserError(f"Zotero {client.zotero_version} takes no changes from other programs.", NEEDS_TEN)
    return UserError("The API key may not change this library.", f"Give it write access at {KEYS_PAGE}.")
