"""Carrying the user's decisions to another computer.

Item ids differ between ledgers, so the file also says which paper each id stands for. Each kind of decision is a
section of the file, which any module of this package can add with `add_section`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from zotopics.errors import UserError
from zotopics.ledger.entries import load_listings
from zotopics.ledger.identity import same_work
from zotopics.ledger.items import count_items
from zotopics.records import Entry
from zotopics.service.api import Lane, use_case, use_cases
from zotopics.service.app import App
from zotopics.textfile import read_text

T = TypeVar("T")
FORMAT = 1
LIMIT_MB = 100


@dataclass(frozen=True)
class Section(Generic[T]):
    name: str
    kind: type[T]  # a dataclass that msgspec can decode
    export: Callable[[App], tuple[T, Iterable[int]]]  # the decisions, and the item ids that they hold
    apply: Callable[[App, T, Mapping[int, int]], int]  # gets each id's item here; returns how many it applied


@dataclass(frozen=True)
class Paper:
    title: str = ""
    citekey: str | None = None
    doi: str = ""
    year: int | None = None
    authors: tuple[str, ...] = ()  # only the first


@dataclass(frozen=True)
class DecisionsFile:
    zotopics_decisions: int
    papers: dict[int, Paper] = field(default_factory=dict)
    sections: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Imported:
    applied: dict[str, int]  # by section
    missing: tuple[str, ...]  # titles of the file's papers that this library lacks


_sections: dict[str, Section[Any]] = {}


def add_section(section: Section[T]) -> None:
    _sections[section.name] = section


@use_case(Lane.INSTANT)
def export_decisions(app: App) -> DecisionsFile:
    with app.ledger.snapshot():
        exported = {name: section.export(app) for name, section in _all_sections().items()}
        listings = load_listings(app.ledger, items={i for _, items in exported.values() for i in items}, vanished=True)
    papers = {
        each.item: Paper(each.entry.title, each.entry.citekey, each.entry.doi, each.entry.year, each.entry.authors[:1])
        for each in sorted(listings, key=lambda each: (each.status == "present", bool(each.entry.doi)))
    }
    return DecisionsFile(FORMAT, papers, {name: msgspec.to_builtins(data) for name, (data, _) in exported.items()})


@use_case(Lane.SLOW, changes=True)
def import_decisions(app: App, path: str) -> Imported:
    """Adds a file's decisions to those made here. Where the two differ, the one made here stands."""
    file, sections = _read(Path(path))
    if not count_items(app.ledger):
        raise UserError("There is no library here yet to apply decisions to.", "Run `zotopics sync` first.")
    item_of = _recognised(app, file.papers)
    applied = {name: _sections[name].apply(app, data, item_of) for name, data in sections.items()}
    return Imported(applied, tuple(paper.title for number, paper in file.papers.items() if number not in item_of))


def _all_sections() -> dict[str, Section[Any]]:
    use_cases()  # imports every module that may add one
    return _sections


def _read(path: Path) -> tuple[DecisionsFile, dict[str, Any]]:
    """All of the file is checked before any of it is applied."""
    known = _all_sections()
    try:
        file = msgspec.json.decode(read_text(path, LIMIT_MB), type=DecisionsFile)
        if file.zotopics_decisions > FORMAT or not file.sections.keys() <= known.keys():
            raise UserError(f"{path} was written by a newer zotopics.", "Upgrade zotopics to import it.")
        return file, {name: msgspec.convert(data, known[name].kind) for name, data in file.sections.items()}
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(
            f"{path} is not a whole file of decisions: {error}.", "Make one with `zotopics decisions export`."
        ) from error


def _recognised(app: App, papers: Mapping[int, Paper]) -> dict[int, int]:
    """By the rule that joins duplicates, since a citekey alone may stand for another paper here."""
    candidates: dict[str, list[tuple[int, Entry]]] = {}
    for listing in sorted(load_listings(app.ledger), key=lambda listing: listing.status != "present"):
        for clue in _clues(listing.entry):
            candidates.setdefault(clue, []).append((listing.item, listing.entry))
    item_of = {}
    for number, paper in papers.items():
        theirs = Entry("", paper.citekey, title=paper.title, authors=paper.authors, year=paper.year, doi=paper.doi)
        near = [pair for clue in _clues(theirs) for pair in candidates.get(clue, ())]
        same = [item for item, entry in near if same_work(theirs, entry, same_source=False)]
        titled = {item for item, entry in near if entry.title.casefold() == paper.title.casefold()}
        if same or len(titled) == 1:
            item_of[number] = same[0] if same else titled.pop()
    return item_of


def _clues(entry: Entry) -> list[str]:
    return [clue.casefold() for clue in (entry.doi, entry.citekey, entry.title) if clue]
