"""Seeds and review decisions, as a section of the decisions file. Filings that reached Zotero travel with Zotero."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from msgspec import Meta

from zotopics.ledger import verdicts
from zotopics.ledger.seeds import Marking, SeedKind, load_seeds, save_marking, save_seeds
from zotopics.ledger.verdicts import State, Verdict
from zotopics.records import Collection, is_zotero
from zotopics.seeds.proposals import unsettled
from zotopics.seeds.records import Proposal
from zotopics.service.app import App
from zotopics.service.decisions import Section, add_section
from zotopics.service.filing.filings import NEW
from zotopics.service.filing.shelves import TAG, Shelves, all_shelves
from zotopics.topics.decisions import same_name

KINDS: tuple[SeedKind, ...] = ("phrase", "tag")
SUMMARY = "Imported decisions"


@dataclass(frozen=True)
class CarriedLibrary:
    source: str  # Zotero's id, or a file's name without its folder
    markings: dict[str, Marking] = field(default_factory=dict)
    rejected: tuple[tuple[int, str], ...] = ()
    kept: tuple[tuple[int, str], ...] = ()
    created: tuple[Collection, ...] = ()  # for a .bib file
    settled: tuple[Proposal, ...] = ()


@dataclass(frozen=True)
class CarriedSeeds:
    seeds: dict[SeedKind, list[Annotated[str, Meta(min_length=1, max_length=255)]]] = field(default_factory=dict)
    libraries: tuple[CarriedLibrary, ...] = ()


def _export(app: App) -> tuple[CarriedSeeds, Iterable[int]]:
    libraries = tuple(
        CarriedLibrary(
            _portable(shelves),
            shelves.markings,
            tuple(sorted(shelves.rejected)),
            tuple((verdict.item, verdict.collection) for verdict in shelves.verdicts if verdict.state == "kept"),
            ()
            if is_zotero(source := shelves.source.id)
            else (*verdicts.load_new_collections(app.ledger, source).values(),),
            tuple(verdicts.load_settled(app.ledger, shelves.source.id)),
        )
        for shelves in all_shelves(app)
    )
    items = {item for library in libraries for item, _ in (*library.rejected, *library.kept)}
    items |= {item for library in libraries for proposal in library.settled for item in proposal.items}
    return CarriedSeeds({kind: load_seeds(app.ledger, kind) for kind in KINDS}, libraries), items


def _apply(app: App, carried: CarriedSeeds, item_of: Mapping[int, int]) -> int:
    applied = 0
    with app.ledger.transaction():
        for kind, names in carried.seeds.items():
            here = load_seeds(app.ledger, kind)
            joined = {same_name(name): name for name in (*names, *here)}
            save_seeds(app.ledger, kind, joined.values())
            applied += len(joined) - len(here)
        libraries = {_portable(shelves): shelves for shelves in all_shelves(app)}
        for library in carried.libraries:
            if shelves := libraries.pop(library.source, None):
                applied += _apply_verdicts(app, shelves, library, item_of) + _apply_settled(
                    app, shelves, library, item_of
                )
    return applied


def _apply_verdicts(app: App, shelves: Shelves, library: CarriedLibrary, item_of: Mapping[int, int]) -> int:
    source, key_of = shelves.source.id, _keys_here(app, shelves, library)
    markings = {key_of[k]: m for k, m in library.markings.items() if k in key_of and key_of[k] not in shelves.markings}
    for key, marking in markings.items():
        save_marking(app.ledger, source, key, marking)
    kept = [pair for pair in library.kept if not is_zotero(source) or pair[1].startswith(TAG)]
    theirs: dict[tuple[int, str], State] = dict.fromkeys(library.rejected, "rejected")
    theirs.update(dict.fromkeys(kept, "kept"))
    new = {
        (item_of[item], key_of[key]): state
        for (item, key), state in theirs.items()
        if item in item_of and key in key_of
    }
    for verdict in shelves.verdicts:
        new.pop((verdict.item, verdict.collection), None)
    if new:
        step = verdicts.add_step(app.ledger, SUMMARY)
        verdicts.save_verdicts(app.ledger, (Verdict(source, *pair, step, state) for pair, state in new.items()))
    return len(markings) + len(new)


def _keys_here(app: App, shelves: Shelves, library: CarriedLibrary) -> dict[str, str]:
    """For each collection's key in the file, its key here. Collections that were created there are created here."""
    collections = shelves.tree.collections
    key_of = {key: key for key in collections if not key.startswith(NEW)}
    named = {collection.name.casefold(): key for key, collection in collections.items()}
    for new in () if is_zotero(shelves.source.id) else library.created:
        if new.name.casefold() not in named:
            step = verdicts.add_step(app.ledger, SUMMARY)
            made = Collection(f"{NEW}{step}", new.name, key_of.get(new.parent or ""))
            verdicts.add_new_collection(app.ledger, step, shelves.source.id, made)
            named[new.name.casefold()] = made.key
        key_of[new.key] = named[new.name.casefold()]
    return key_of


def _apply_settled(app: App, shelves: Shelves, library: CarriedLibrary, item_of: Mapping[int, int]) -> int:
    theirs = [replace(p, items=tuple(item_of[i] for i in p.items if i in item_of), others=()) for p in library.settled]
    new = unsettled(theirs, verdicts.load_settled(app.ledger, shelves.source.id))
    for proposal in new:
        verdicts.settle_proposal(app.ledger, verdicts.add_step(app.ledger, SUMMARY), shelves.source.id, proposal)
    return len(new)


def _portable(shelves: Shelves) -> str:
    return shelves.source.id if is_zotero(shelves.source.id) else shelves.source.name


add_section(Section("seeds", CarriedSeeds, _export, _apply))
