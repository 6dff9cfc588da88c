"""Which libraries there are, and what may be done to them."""

from dataclasses import dataclass

from zotopics.records import ZOTERO
from zotopics.settings import ZoteroSettings
from zotopics.sources.zotero.client import Client, Json, connect
from zotopics.sources.zotero.failures import explained


@dataclass(frozen=True, slots=True)
class Library:
    source: str
    name: str
    identity: str  # which database answered; empty before Zotero 10
    writable: bool  # through this API. Locally, a read-only group shows itself only when a write is refused.


def describe(client: Client) -> Library:
    group = client.get_json(client.prefix)["data"] if client.group else None
    return _library(client, group)


def list_groups(settings: ZoteroSettings) -> list[Library]:
    with connect(ZOTERO, settings) as client, explained(settings):
        _identity(client)
        groups = client.groups(limit=None) if client.local else client.everything(client.groups())
        return sorted((_library(client, group["data"]) for group in groups), key=lambda group: group.name.casefold())


def _library(client: Client, group: Json | None) -> Library:
    identity = _identity(client)
    writable = bool(identity) if client.local else _key_may_write(client.key_details, group)
    source, name = (f"{ZOTERO}:{group['id']}", group["name"]) if group else (ZOTERO, "My Library")
    return Library(source, name, identity, writable)


def _identity(client: Client) -> str:
    if client.local:
        return (client.zotero_version and client.server_id) or ""
    return f"web:{client.key_details['userID'] if client.group else client.library_id}"


def _key_may_write(key: Json, group: Json | None) -> bool:
    access = key.get("access") or {}
    if group is None:
        return bool(access.get("user", {}).get("write"))
    groups = access.get("groups", {})
    may_edit = group.get("libraryEditing") == "members" or key["userID"] in (
        group.get("owner"),
        *group.get("admins", ()),
    )
    return may_edit and any(groups.get(name, {}).get("write") for name in (str(group["id"]), "all"))
