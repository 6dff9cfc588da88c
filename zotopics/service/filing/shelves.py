"""Each source's collections as the user has them: as read, and with what was accepted since."""

import difflib
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from zotopics.errors import UserError
from zotopics.ledger.entries import load_listings
from zotopics.ledger.filings import load_filed, share_in_zotero
from zotopics.ledger.journal import undone_runs
from zotopics.ledger.seeds import Marking, load_markings, load_seeds
from zotopics.ledger.sources import Source, collection_paths, collections_under, load_collections, load_sources
from zotopics.ledger.verdicts import Verdict, load_new_collections, load_verdicts, remove_steps, steps_of_runs
from zotopics.records import Collection, is_zotero
from zotopics.seeds.names import plain_name
from zotopics.seeds.tree import Tree
from zotopics.service.app import App

TAG = "tag:"  # starts the key of a picked tag, which is learned from as a collection is
EXPORT = 0.8  # a .bib file with so much of it in Zotero is an export, whose groups only repeat the collections


@dataclass(frozen=True)
class Shelves:
    source: Source
    tree: Tree
    markings: dict[str, Marking]
    verdicts: list[Verdict]

    @cached_property
    def paths(self) -> dict[str, str]:
        return collection_paths(self.tree.collections.values())

    @cached_property
    def rejected(self) -> set[tuple[int, str]]:
        """Taking an accepted item out again by hand is a rejection too."""
        decided = ((v.item, v.collection) for v in self.verdicts if v.state in ("rejected", "written"))
        return {(item, key) for item, key in decided if key not in self.tree.filed.get(item, ())}


def filing_sources(app: App) -> list[Source]:
    sources = load_sources(app.ledger).values()
    with_zotero = any(is_zotero(source.id) for source in sources)
    return [s for s in sources if is_zotero(s.id) or not with_zotero or share_in_zotero(app.ledger, s.id) < EXPORT]


def all_shelves(app: App) -> list[Shelves]:
    return [shelves_of(app, source.id) for source in filing_sources(app)]


def shelves_of(app: App, source: str, item: int | None = None) -> Shelves:
    """With `item`, the tree holds that item alone, which is quick in a library of any size."""
    with app.ledger.snapshot():
        if not (known := load_sources(app.ledger).get(source)):
            raise UserError("That library is not one of the sources.", "Sync it first. `zotopics sources` lists them.")
        collections, aliases = _collections(app, known)
        filed = load_filed(app.ledger, source, item)
        tags = _add_picked_tags(app, source, item, collections, filed)
        verdicts = load_verdicts(app.ledger, source)
        markings = load_markings(app.ledger, source)
    for verdict in verdicts:
        if verdict.state in ("waiting", "kept") and verdict.item in filed:
            filed[verdict.item] |= {aliases.get(verdict.collection, verdict.collection)}
    inboxes, finished = (frozenset(k for k, m in markings.items() if m.role == role) for role in ("inbox", "finished"))
    accepted = [verdict for verdict in verdicts if verdict.state != "rejected"]
    together = Counter(verdict.step for verdict in accepted)
    in_bulk = frozenset((v.item, aliases.get(v.collection, v.collection)) for v in accepted if together[v.step] > 1)
    return Shelves(known, Tree(collections, filed, inboxes, finished, tags, in_bulk), markings, verdicts)


def forget_undone(app: App) -> None:
    """A run of filings can also be undone from the list of runs. Its suggestions are then open again."""
    if steps := steps_of_runs(app.ledger, undone_runs(app.ledger)):
        remove_steps(app.ledger, steps)


def find_collection(app: App, typed: str) -> tuple[Shelves, str]:
    """By its path, by the end of its path or by its name without numbering; after its source's name, if need be."""
    wanted = _comparable(typed)
    found = [(shelves, key, _comparable(path)) for shelves in all_shelves(app) for key, path in shelves.paths.items()]
    for matches in (
        [
            (s, key)
            for s, key, path in found
            if wanted in (path, _comparable(f"{s.source.name}/{path}"), key.casefold())
        ],
        [(s, key) for s, key, path in found if path.endswith(f"/{wanted}")],
        [(s, key) for s, key, _ in found if _comparable(plain_name(s.tree.collections[key].name)) == wanted],
    ):
        if len(matches) == 1:
            return matches[0]
        if matches:
            paths = [f"{s.source.name}/{s.paths[key]}" for s, key in matches[:6]]
            choices = paths if len(set(paths)) == len(paths) else [key for _, key in matches[:6]]
            raise UserError(f"Several collections are called {typed}.", f"Give one of: {'; '.join(choices)}")
    names = {_comparable(s.tree.collections[key].name): s.paths[key] for s, key, _ in found}
    close = difflib.get_close_matches(wanted[:200].rpartition("/")[2], names, n=1)
    remedy = f"Did you mean {names[close[0]]}?" if close else "`zotopics seeds` lists them."
    raise UserError(f"No collection is called {typed[:200]}.", remedy)


def known_collection(shelves: Shelves, key: str) -> str:
    if key not in shelves.tree.collections:
        raise UserError(f"That collection is no longer in {shelves.source.name}.", "Choose another.")
    return key


def _collections(app: App, source: Source) -> tuple[dict[str, Collection], dict[str, str]]:
    """Also the real keys of collections made here, where the user has since made the same group in their file."""
    read = load_collections(app.ledger, source.id)
    collections = {collection.key: collection for collection in read}
    twins = {} if is_zotero(source.id) else {collection.name.casefold(): collection.key for collection in read}
    aliases: dict[str, str] = {}
    for new in load_new_collections(app.ledger, source.id).values():
        if twin := twins.get(new.name.casefold()):
            aliases[new.key] = twin
        else:
            collections[new.key] = Collection(new.key, new.name, aliases.get(new.parent or "", new.parent))
    unwanted = collections_under(collections.values(), source.leave_out)
    return {key: collection for key, collection in collections.items() if key not in unwanted}, aliases


def _add_picked_tags(
    app: App, source: str, item: int | None, collections: dict[str, Collection], filed: dict[int, frozenset[str]]
) -> frozenset[str]:
    """Returns the keys that they go by."""
    keys = {name: f"{TAG}{name}" for name in load_seeds(app.ledger, "tag")}
    for listing in load_listings(app.ledger, source, items=None if item is None else [item]) if keys else ():
        if listing.item in filed:
            filed[listing.item] |= {keys[tag.name] for tag in listing.entry.tags if tag.name in keys}
    collections.update({key: Collection(key, name) for name, key in keys.items()})
    return frozenset(keys.values())


def _comparable(path: str) -> str:
    levels = unicodedata.normalize("NFC", path).casefold().strip("/ ").split("/")
    return "/".join(" ".join(level.split()) for level in levels)
