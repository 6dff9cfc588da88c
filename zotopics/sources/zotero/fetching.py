"""Getting a library's objects, all of them or some, without losing any on the way."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from zotopics.errors import UnavailableError
from zotopics.progress import Progress, silent
from zotopics.sources.zotero.client import BATCH, Client, Json
from zotopics.sources.zotero.failures import explained, not_zotero

STEP = "Reading Zotero"
ROUNDS = 5
_ANNOTATED = ("application/pdf", "application/epub+zip", "text/html")  # /children refuses any other attachment


def fetch_all(client: Client, kind: str, progress: Progress = silent) -> list[Json]:
    """All `items` (with children and trash), `collections` or `searches`, as they were at one moment."""
    if client.local:
        return _list(client, kind, limit=None)
    # Pages shift when the library changes between them, so the Web API is asked for keys, then for what is new.
    held: dict[str, Json] = {}
    for _ in range(ROUNDS):
        versions = _get(client, kind, dict, format="versions", limit=None)
        wanted = [key for key, version in versions.items() if held.get(key, {}).get("version") != version]
        if not wanted:
            return [held[key] for key in versions]
        for done, batch in _batches(wanted):
            progress(STEP, done, len(wanted))
            held |= {row["key"]: row for row in _by_keys(client, kind, batch)}
    raise UnavailableError(
        "The library kept changing while it was read.", "Try again when Zotero has finished syncing."
    )


def fetch_items(client: Client, keys: Iterable[str]) -> dict[str, Json]:
    """These items as they are now, in the trash or not. An erased one is absent."""
    wanted = set(keys)
    return {row["key"]: row for row in _items(client, wanted) if row["key"] in wanted}


def fetch_families(client: Client, keys: Collection[str]) -> list[Json]:
    """The top-level items that these keys belong to, with all their children and annotations."""
    held: dict[str, Json] = {}
    wanted = set(keys)
    while wanted:
        found = fetch_items(client, wanted)
        held |= found
        wanted = {row["data"].get("parentItem") for row in found.values()} - {None, False, *held}
    parents = [key for key, row in held.items() if not row["data"].get("parentItem")]
    while parents:
        children = _children(client, parents)
        held |= {row["key"]: row for row in children}
        parents = [row["key"] for row in children if row["data"].get("contentType") in _ANNOTATED]
    return list(held.values())


def _children(client: Client, parents: list[str]) -> list[Json]:
    if client.local:  # here /children leaves annotations out, and a request by keys brings children along
        return [row for row in _items(client, parents) if row["data"].get("parentItem") in parents]
    with explained(client.config):
        return [row for key in parents for row in client.everything(client.children(key))]


def _items(client: Client, keys: Iterable[str]) -> Iterator[Json]:
    for _, batch in _batches(sorted(keys)):
        yield from _by_keys(client, "items", batch)


def _batches(keys: list[str]) -> Iterator[tuple[int, list[str]]]:
    return ((start, keys[start : start + BATCH]) for start in range(0, len(keys), BATCH))


def _by_keys(client: Client, kind: str, keys: list[str]) -> list[Json]:
    name = {"items": "itemKey", "collections": "collectionKey", "searches": "searchKey"}[kind]
    return _list(client, kind, limit=None if client.local else BATCH, **{name: ",".join(keys)})


def _list(client: Client, kind: str, **params: Any) -> list[Json]:
    rows: list[Json] = _get(client, kind, list, **params)
    return rows


def _get(client: Client, kind: str, form: type, **params: Any) -> Any:
    with explained(client.config):
        answer = getattr(client, kind)(includeTrashed=1, **params)
    if not isinstance(answer, form):
        raise not_zotero(client.config)
    return answer
