"""The stored suggestions, as the review page, the item pane and `zotopics suggest` show them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from zotopics.ledger.entries import find_listings
from zotopics.ledger.filings import load_filings, surest_filings
from zotopics.ledger.items import load_items
from zotopics.ledger.sources import load_sources
from zotopics.ledger.verdicts import Step, load_step
from zotopics.records import Item, is_zotero
from zotopics.seeds.records import Filing, Level, Reasons, Trial, level_of
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.filing.new_collections import ProposedCollection, best_proposals
from zotopics.service.filing.seeds import SeedCollection, needs_roles, seed_collections
from zotopics.service.filing.shelves import (
    Shelves,
    all_shelves,
    filing_sources,
    find_collection,
    forget_undone,
    shelves_of,
)
from zotopics.service.filing.suggesting import findings_of, is_fresh, refresh_suggestions
from zotopics.service.topics.browsing import ItemBrief, brief_of

MOST_IN_PANE = 3
MOST_ROWS = 2000  # the list is fetched again after each decision, and then the next ones move up


@dataclass(frozen=True)
class Suggestion:
    item: int
    citekey: str | None
    title: str
    source: str
    collection_key: str
    collection: str  # its path
    probability: float
    level: Level
    because: list[str]


@dataclass(frozen=True)
class Suggestions:
    filings: list[Suggestion]  # surest first
    collections: list[ProposedCollection]
    trials: dict[str, list[Trial]]  # by source
    ask_roles: bool  # whether the user has yet to say which collections are inboxes or finished
    waiting: int  # accepted, but not yet in Zotero


@dataclass(frozen=True)
class ItemFilings:
    ready: bool  # False while the suggestions are being worked out for the first time, or again
    filings: list[Suggestion]


@dataclass(frozen=True)
class ReviewRow:
    """Just what a line of the list needs, since there may be thousands."""

    item: ItemBrief
    collection: str  # its key
    probability: float
    level: Level
    further: bool  # the item is filed elsewhere already


@dataclass(frozen=True)
class LibraryName:
    source: str
    name: str
    in_zotero: bool


@dataclass(frozen=True)
class Review:
    libraries: list[LibraryName]
    library: LibraryName | None  # the one shown
    ready: bool
    fresh: bool
    rows: list[ReviewRow]  # surest first
    more: bool  # whether less sure ones follow the last row
    weak: bool  # whether `low` would give more rows
    collections: list[SeedCollection]
    proposals: list[ProposedCollection]
    trials: list[Trial]
    unfiled: int
    waiting: int
    kept: int  # accepted for a .bib file
    ask_roles: bool
    last_step: Step | None


@dataclass(frozen=True)
class FilingDetail:
    abstract: str
    venue: str
    authors: list[str]
    filed_in: list[str]
    like: list[ItemBrief]
    reasons: Reasons
    others: list[Suggestion]  # for the same item


@use_case(Lane.SLOW, changes=True)
def suggest(app: App, guess_all: bool = False, low: bool = False, collection: str | None = None) -> Suggestions:
    """Brings the suggestions up to date and lists them.

    `low` adds the weak ones. `guess_all` adds the best guess for every unfiled item, be it an inbox or finished.
    `collection`, a path, lists all that might belong in that one.
    """
    chosen, key = find_collection(app, collection) if collection is not None else (None, None)
    refresh_suggestions(app)
    everything, filings = all_shelves(app), []
    for shelves in everything:
        if chosen is None or chosen.source.id == shelves.source.id:
            filings += _described(app, shelves, list(_listed(app, shelves, low, key, guess_all)))
    return Suggestions(
        sorted(filings, key=lambda filing: -filing.probability),
        [] if chosen else [proposal for shelves in everything for proposal in best_proposals(app, shelves)],
        {s.source.id: found.trials for s in everything if (found := findings_of(app, s.source.id))},
        any(needs_roles(shelves) for shelves in everything),
        sum(_count(shelves, "waiting") for shelves in everything),
    )


@use_case(Lane.INSTANT)
def review(app: App, source: str | None = None, low: bool = False, collection: str | None = None) -> Review:
    """One library's stored suggestions. With a `collection`'s key, all that might belong in that one."""
    forget_undone(app)
    with app.ledger.snapshot():
        libraries = [LibraryName(s.id, s.name, is_zotero(s.id)) for s in filing_sources(app)]
        libraries.sort(key=lambda library: (not library.in_zotero, library.source))
        library = next((each for each in libraries if source in (None, each.source)), None)
        if not library:
            return Review(libraries, None, False, True, [], False, False, [], [], [], 0, 0, 0, False, None)
        shelves, findings = shelves_of(app, library.source), findings_of(app, library.source)
        tree, listed = shelves.tree, _listed(app, shelves, low, collection)
        filings = list(islice(listed, MOST_ROWS))
        briefs = {item.id: brief_of(item) for item in load_items(app.ledger, {filing.item for filing in filings})}
        return Review(
            libraries,
            library,
            ready=findings is not None,
            fresh=is_fresh(app),
            rows=[
                ReviewRow(
                    briefs[f.item], f.collection, f.probability, level_of(f.probability), bool(tree.homes(f.item))
                )
                for f in filings
            ],
            more=next(listed, None) is not None,
            weak=not low and any(_has_weak(app, shelves, item) for item in tree.unfiled),
            collections=seed_collections(shelves),
            proposals=best_proposals(app, shelves),
            trials=findings.trials if findings else [],
            unfiled=len(tree.unfiled),
            waiting=_count(shelves, "waiting"),
            kept=_count(shelves, "kept"),
            ask_roles=needs_roles(shelves),
            last_step=load_step(app.ledger),
        )


@use_case(Lane.INSTANT)
def filing_detail(app: App, source: str, item: int, collection: str) -> FilingDetail | None:
    """None if the item has gone."""
    shelves = shelves_of(app, source, item)
    if item not in shelves.tree.filed:
        return None
    [found], filings = load_items(app.ledger, [item]), _open(shelves, load_filings(app.ledger, source, item))
    reasons = next((filing.reasons for filing in filings if filing.collection == collection), Reasons())
    like = {other.id: brief_of(other) for other in load_items(app.ledger, reasons.like)}
    others = [
        filing for filing in filings if filing.collection != collection and shelves.tree.is_open(filing.collection)
    ]
    return FilingDetail(
        found.abstract,
        found.venue,
        list(found.authors),
        sorted(shelves.paths[key] for key in shelves.tree.filed[item] if key in shelves.paths),
        [like[other] for other in reasons.like if other in like],
        reasons,
        _described(app, shelves, others),
    )


@use_case(Lane.INSTANT)
def item_filings(app: App, source: str, key: str) -> ItemFilings:
    """The suggestions for the item with this key in Zotero."""
    forget_undone(app)
    listing = find_listings(app.ledger, source, [key]).get(key)
    if not listing or source not in load_sources(app.ledger):
        return ItemFilings(False, [])
    shelves = shelves_of(app, source, listing.item)
    filings = [
        filing for filing in _open(shelves, load_filings(app.ledger, source, listing.item)) if _due(shelves, filing)
    ]
    return ItemFilings(bool(filings) or is_fresh(app), _described(app, shelves, filings[:MOST_IN_PANE]))


def _listed(app: App, shelves: Shelves, low: bool, collection: str | None, guess_all: bool = False) -> Iterator[Filing]:
    """Surest first."""
    tree, seen = shelves.tree, set()
    for filing in surest_filings(app.ledger, shelves.source.id):
        if collection not in (None, filing.collection) or not _stands(shelves, filing):
            continue
        asked_for = (low and tree.is_open(filing.collection)) or (guess_all and filing.item not in seen)
        seen.add(filing.item)
        if collection is not None or _due(shelves, filing) or (asked_for and not tree.homes(filing.item)):
            yield filing


def _has_weak(app: App, shelves: Shelves, item: int) -> bool:
    filings = _open(shelves, load_filings(app.ledger, shelves.source.id, item))
    return any(not filing.offered and shelves.tree.is_open(filing.collection) for filing in filings)


def _due(shelves: Shelves, filing: Filing) -> bool:
    return filing.offered and shelves.tree.is_open(filing.collection)


def _open(shelves: Shelves, filings: Iterable[Filing]) -> list[Filing]:
    """Those that still stand, surest first."""
    standing = (filing for filing in filings if _stands(shelves, filing))
    return sorted(standing, key=lambda filing: (-filing.probability, filing.item, filing.collection))


def _stands(shelves: Shelves, filing: Filing) -> bool:
    """False if the library has overtaken it since it was worked out."""
    tree = shelves.tree
    return (
        filing.item in tree.filed
        and filing.collection in tree.collections
        and filing.collection not in tree.with_ancestors(tree.filed[filing.item])
        and (filing.item, filing.collection) not in shelves.rejected
    )


def _described(app: App, shelves: Shelves, filings: list[Filing]) -> list[Suggestion]:
    ids = {item for filing in filings for item in (filing.item, *filing.reasons.like)}
    items = {item.id: item for item in load_items(app.ledger, ids)}
    return [
        Suggestion(
            filing.item,
            items[filing.item].citekey,
            items[filing.item].title,
            shelves.source.id,
            filing.collection,
            shelves.paths[filing.collection],
            filing.probability,
            level_of(filing.probability),
            _because(filing.reasons, items),
        )
        for filing in filings
        if filing.item in items
    ]


def _because(reasons: Reasons, items: Mapping[int, Item]) -> list[str]:
    like = [f"“{items[item].title}”" for item in reasons.like if item in items and items[item].title]
    parts = (("Like", like), ("Shares the words", reasons.phrases), ("Other items there are by", reasons.authors))
    lines = [f"{start} {', '.join(things)}" for start, things in parts if things]
    if reasons.by_name:
        lines.append("Judged by the collection's name, since it has too few items to learn from")
    return lines or ["The nearest collection, though nothing in it is much like this item"]


def _count(shelves: Shelves, state: str) -> int:
    return sum(verdict.state == state for verdict in shelves.verdicts)
