"""Getting a library's objects, all of them or some, without losing any on the way.

Zotero 10 hashes the file of every attachment that it lists, and freezes meanwhile. So the local API is asked for
attachments only where nothing else will do: an item's link to its main attachment says enough. Its window also waits
for each reply to be made, so a library is read in small pieces.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from zotopics.errors import UnavailableError
from zotopics.progress import Progress, silent
from zotopics.sources.zotero.client import BATCH, Client, Json
from zotopics.sources.zotero.entries import main_attachment
from zotopics.sources.zotero.failures import explained, not_zotero

STEP = "Reading Zotero"
ROUNDS = 5
_KEY_PARAMETER = {"items": "itemKey", "collections": "collectionKey", "searches": "searchKey"}
_WRITINGS = "note || annotation"
_ANNOTATED = ("application/pdf", "application/epub+zip", "text/html")  # the Web API lists no other's children


def fetch_library(client: Client, progress: Progress = silent) -> list[Json]:
    """Every top-level item, the trash included, with the children that entries are made from."""
    if not client.local:
        return fetch_all(client, "items", progress)
    tops = _settled(lambda: _versions(client, "top"), lambda keys: fetch_items(client, keys).values(), progress)
    writings = _settled(
        lambda: _versions(client, "items", itemType=_WRITINGS),
        lambda keys: _completed(client, keys, _writings(client, keys)).values(),
        progress,
    )
    return _with_writings(client, tops, writings)


def fetch_families(client: Client, keys: Collection[str]) -> list[Json]:
    """The top-level items that these keys belong to, with their children as in `fetch_library`."""
    held: dict[str, Json] = {}
    wanted = set(keys)
    while wanted:
        held |= fetch_items(client, wanted)
        wanted = _parents(held[key] for key in wanted & held.keys()) - held.keys()
    tops = {key: row for key, row in held.items() if not row["data"].get("parentItem")}
    if client.local:
        writings = [row for batch in _batches(tops) for row in _writings(client, batch)]
        return _with_writings(client, list(tops.values()), writings)
    children = _children(client, tops.values())
    return [*tops.values(), *children, *_children(client, children)]


def fetch_items(client: Client, keys: Iterable[str]) -> dict[str, Json]:
    """These items as they are now, in the trash or not. An erased one is absent."""
    wanted = set(keys)
    if not client.local:
        return {row["key"]: row for batch in _batches(wanted) for row in _by_keys(client, "items", batch)}
    tops = [row for batch in _batches(wanted) for row in _list(client, "top", itemKey=",".join(batch))]
    return _completed(client, wanted, tops)


def _completed(client: Client, keys: Iterable[str], rows: list[Json]) -> dict[str, Json]:
    """A local list by keys never holds what is in the trash, whatever `includeTrashed` says."""
    found = {row["key"]: row for row in rows}
    for key in sorted(set(keys) - found.keys()):
        if key.isalnum() and (response := client.find(f"/items/{key}")):
            with explained(client.config):
                found[key] = response.json()
    return found


def fetch_all(client: Client, kind: str, progress: Progress = silent) -> list[Json]:
    """All `collections`, `searches` or `items`, as they were at one moment."""
    if client.local:
        return _list(client, kind)
    return _settled(lambda: _versions(client, kind), lambda keys: _by_keys(client, kind, keys), progress)


def _settled(
    list_versions: Callable[[], dict[str, int]], fetch: Callable[[list[str]], Iterable[Json]], progress: Progress
) -> list[Json]:
    """Pages shift when the library changes between them, so this asks for keys, then for what is new, until none is."""
    held: dict[str, Json] = {}
    for _ in range(ROUNDS):
        versions = list_versions()
        wanted = [key for key, version in versions.items() if held.get(key, {}).get("version") != version]
        if not wanted:
            return [held[key] for key in versions]
        for number, batch in enumerate(_batches(wanted)):
            progress(STEP, number * BATCH, len(wanted))
            held |= {row["key"]: row for row in fetch(batch)}
    raise UnavailableError(
        "The library kept changing while it was read.", "Try again when Zotero has finished syncing."
    )


def _versions(client: Client, method: str, **params: str) -> dict[str, int]:
    versions: dict[str, int] = _get(client, method, dict, format="versions", limit=None, **params)
    return versions


def _writings(client: Client, keys: list[str]) -> list[Json]:
    """The notes and annotations that have these keys, or are under them."""
    return _list(client, "items", itemType=_WRITINGS, itemKey=",".join(keys))


def _with_writings(client: Client, tops: list[Json], writings: list[Json]) -> list[Json]:
    """Adds the attachments without which an annotation could not be traced to its item."""
    writings = [row for row in writings if row["data"].get("parentItem")]
    known = {row["key"] for row in tops} | {file.key for file in map(main_attachment, tops) if file}
    annotated = _parents(row for row in writings if row["data"]["itemType"] == "annotation")
    return [*tops, *writings, *fetch_items(client, annotated - known).values()]


def _parents(rows: Iterable[Json]) -> set[str]:
    return {row["data"]["parentItem"] for row in rows if row["data"].get("parentItem")}


def _children(client: Client, rows: Iterable[Json]) -> list[Json]:
    keys = [row["key"] for row in rows if "creators" in row["data"] or row["data"].get("contentType") in _ANNOTATED]
    with explained(client.config):
        return [child for key in keys for child in client.everything(client.children(key))]


def _batches(keys: Iterable[str]) -> Iterator[list[str]]:
    ordered = sorted(keys)
    return (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH))


def _by_keys(client: Client, kind: str, keys: list[str]) -> list[Json]:
    return _list(client, kind, **{_KEY_PARAMETER[kind]: ",".join(keys)})


def _list(client: Client, method: str, **params: str) -> list[Json]:
    rows: list[Json] = _get(client, method, list, limit=None if client.local else BATCH, **params)
    return rows


def _get(client: Client, method: str, form: type, **params: Any) -> Any:
    with explained(client.config):
        answer = getattr(client, method)(includeTrashed=1, **params)
    if not isinstance(answer, form):
        raise not_zotero(client.config)
    return answer
