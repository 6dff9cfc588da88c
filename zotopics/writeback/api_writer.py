"""Writing through pyzotero, to Zotero 10's local API or to the Web API.

Both replace an item's whole list of tags or collections, so each list is built from a look taken just before.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import cached_property

from zotopics.sources.zotero.client import BATCH, Client, Json
from zotopics.sources.zotero.entries import to_collections, to_tags
from zotopics.sources.zotero.failures import PermissionNeededError, explained
from zotopics.sources.zotero.fetching import fetch_all, fetch_items
from zotopics.writeback.extra import ExtraRules, line_keys
from zotopics.writeback.permission import Permission
from zotopics.writeback.records import TAG_ACTIONS, Action, Step
from zotopics.writeback.writer import Found, ItemState, Result

_FAILURES = {404: Result.MISSING, 412: Result.STALE}


class ApiWriter:
    batch = BATCH

    def __init__(self, client: Client, permission: Permission | None) -> None:
        self._client, self._permission = client, permission
        self._items: dict[str, Json] = {}
        self._collections: dict[str, Json] = {}

    def look(self, items: Collection[str], collections: Collection[str] = ()) -> Found:
        if self._permission:
            self._permission.ensure()  # first, since the library may change while the dialog is open
        rows = fetch_all(self._client, "collections") if collections else []
        self._collections = {row["key"]: row["data"] for row in rows}
        self._items = {key: row["data"] for key, row in fetch_items(self._client, items).items()}
        shown = {collection.key: collection for collection in to_collections(rows) if collection.key in collections}
        return Found({key: self._state(item) for key, item in self._items.items()}, shown)

    def _state(self, item: Json) -> ItemState:
        tags = {tag.name: tag.automatic for tag in to_tags(item)}
        fragile = self._client.local and bool(line_keys(item.get("extra", ""))) and self._extra.would_change(item)
        return ItemState(tags, item.get("collections", ()), bool(item.get("deleted")), fragile)

    @cached_property
    def _extra(self) -> ExtraRules:
        return ExtraRules(self._client.get_json("/schema"))

    def change(self, steps: Sequence[Step]) -> list[Result]:
        by_object = defaultdict(list)
        for step in steps:
            by_object[step.item or step.target].append(step)
        if steps[0].item:
            results = self._post("items", {key: self._item(key, its) for key, its in by_object.items()})
        else:
            results = self._post("collections", {key: self._collection(its[0]) for key, its in by_object.items()})
        return [results.get(step.item or step.target, Result.UNCHANGED) for step in steps]

    def _item(self, key: str, steps: list[Step]) -> Json:
        """Tags and collections never travel together: a write that fails on one can still replace the other."""
        item = self._items[key]
        going = {step.target for step in steps if step.action in (Action.REMOVE_TAG, Action.UNFILE)}
        coming = [step for step in steps if step.target not in going]
        body = {"key": key, "version": item["version"], "dateModified": _nudged(item["dateModified"])}
        if steps[0].action in TAG_ACTIONS:
            new = [{"tag": step.target, "type": int(step.automatic)} for step in coming]
            return body | {"tags": [tag for tag in item["tags"] if tag["tag"] not in going] + new}
        if not self._client.local:
            del body["dateModified"]  # the Web API leaves it alone when only collections change
        staying = [collection for collection in item["collections"] if collection not in going]
        return body | {"collections": staying + [step.target for step in coming]}

    def _collection(self, step: Step) -> Json | None:
        if step.action == Action.CREATE_COLLECTION:
            return {"name": step.name, "parentCollection": step.parent or False}  # the local API takes no key
        if not self._is_empty(step.target):
            return None
        # To the trash, not erased: the local API does not show whether a trashed collection lies below it.
        return {"key": step.target, "version": self._collections[step.target]["version"], "deleted": True}

    def _is_empty(self, key: str) -> bool:
        below = any(data["parentCollection"] == key and not data.get("deleted") for data in self._collections.values())
        path = f"{self._client.prefix}/collections/{key}/items"
        return not below and not self._client.get_json(path, includeTrashed=1, limit=1)

    def _post(self, kind: str, objects: Mapping[str, Json | None]) -> dict[str, Result]:
        """Reads each object's own result: the batch is answered with 200 even when all of them fail."""
        bodies = {key: body for key, body in objects.items() if body}
        if not bodies:
            return {}
        try:
            with explained(self._client.config):
                reply = self._client.call("POST", f"{self._client.prefix}/{kind}", json=list(bodies.values())).json()
        except PermissionNeededError:
            if not self._permission:
                raise
            self._permission.revoked()
            return dict.fromkeys(objects, Result.STALE)
        if self._permission:
            self._permission.used()
        return {key: _result(reply, str(index)) for index, key in enumerate(bodies)}


def _result(reply: Json, index: str) -> Result:
    if index in reply["successful"]:
        return Result.DONE
    if index in reply["unchanged"]:
        return Result.UNCHANGED
    return _FAILURES.get(reply["failed"][index]["code"], Result.FAILED)


def _nudged(date: str) -> str:
    """Zotero sets Date Modified to now unless another date is sent. Flipping the lowest bit never drifts."""
    moment = datetime.fromisoformat(date)
    return moment.replace(second=moment.second ^ 1).strftime("%Y-%m-%dT%H:%M:%SZ")
