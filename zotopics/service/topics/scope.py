"""Limiting what is shown to one collection, with those under it."""

from dataclasses import dataclass

from zotopics.ledger.sources import collection_paths, load_collections
from zotopics.seeds.names import in_order
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.filing.shelves import Shelves, all_shelves, filing_sources, find_collection, shelves_of


@dataclass(frozen=True)
class Folder:
    id: str  # any `collection` argument takes this, or a collection's path or name
    path: str  # after its source's name, if there are several sources
    name: str
    depth: int  # 0 at the top


@dataclass(frozen=True)
class Folders:
    collections: list[Folder]


@use_case(Lane.INSTANT)
def list_collections(app: App) -> Folders:
    """Every collection that has been read, in the order of the tree."""
    with app.ledger.snapshot():
        read = {source: load_collections(app.ledger, source.id) for source in filing_sources(app)}
    folders, several = [], sum(map(bool, read.values())) > 1
    for source, collections in read.items():
        paths, parents = collection_paths(collections), {each.key: each.parent for each in collections}
        for each in sorted(collections, key=lambda each: [in_order(part) for part in paths[each.key].split("/")]):
            line = [each.key]
            while (parent := parents[line[-1]]) in parents and parent not in line:
                line.append(str(parent))
            path = f"{source.name}/{paths[each.key]}" if several else paths[each.key]
            folders.append(Folder(f"{source.id}::{each.key}", path, each.name, len(line) - 1))
    return Folders(folders)


def items_in(app: App, collection: str | None) -> set[int] | None:
    """None for the whole library."""
    if collection is None:
        return None
    for source in filing_sources(app):
        if (key := collection.removeprefix(f"{source.id}::")) != collection:
            if key in (held := _held(shelves_of(app, source.id))):
                return held[key]
            collection = key
    shelves, key = find_collection(app, collection)
    return _held(shelves)[key]


def folder_items(app: App) -> dict[Folder, set[int]]:
    """In the order of the tree."""
    with app.ledger.snapshot():
        held = {f"{s.source.id}::{key}": items for s in all_shelves(app) for key, items in _held(s).items()}
        return {folder: held[folder.id] for folder in list_collections(app).collections if folder.id in held}


def _held(shelves: Shelves) -> dict[str, set[int]]:
    """Unlike `Tree.members`, an inbox holds its items."""
    held: dict[str, set[int]] = {key: set() for key in shelves.tree.collections}
    for key, items in shelves.tree.own.items():
        for level in shelves.tree.lines[key]:
            held[level] |= items
    return held
