"""What the ledger knows about entries and their citekeys, and the check of a manuscript against it."""

import difflib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from zotopics.errors import UserError
from zotopics.fulltext import TextStatus
from zotopics.ledger.citekeys import Clash, FormerKey, clashes, former_keys
from zotopics.ledger.entries import Listing, load_listings
from zotopics.ledger.fulltext import text_statuses
from zotopics.ledger.sources import load_outline, load_sources
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.sources.manuscript import Citation, read_citations

MOST_HINTS = 20  # looking for a near miss among tens of thousands of keys takes a moment each


@dataclass(frozen=True)
class EntryRow:
    citekey: str | None
    title: str
    source: str
    status: str
    item: int
    key: str
    line: int | None
    text: TextStatus  # what the models have read of its item


@dataclass(frozen=True)
class SourceProblem:
    source: str
    line: int | None
    message: str


@dataclass(frozen=True)
class LedgerReport:
    entries: list[EntryRow]
    problems: list[SourceProblem]
    without_key: list[EntryRow]
    clashes: list[Clash]
    renamed: list[FormerKey]
    vanished: list[FormerKey]
    duplicates: list[list[EntryRow]]


@dataclass(frozen=True)
class BadCitation:
    citekey: str
    file: str
    line: int
    fault: Literal["unknown", "renamed", "vanished", "trashed", "clashing"]
    message: str
    became: str | None = None


@dataclass(frozen=True)
class ManuscriptCheck:
    cited: int  # distinct keys
    faults: list[BadCitation]


@use_case(Lane.QUICK)
def ledger_report(app: App) -> LedgerReport:
    """Every entry that was read, and all that is amiss with their citekeys."""
    with app.ledger.snapshot():
        listings = load_listings(app.ledger)
        texts = text_statuses(app.ledger, {listing.item for listing in listings})
        former, clashing, sources = former_keys(app.ledger), clashes(app.ledger), load_sources(app.ledger)
        lines = {(source, spot.key): spot.line for source in sources for spot in load_outline(app.ledger, source)}
    rows = [_row(each, lines.get((each.source, each.entry.key)), texts[each.item]) for each in listings]
    rows.sort(key=lambda row: (row.source, row.line or 0))
    kept = [row for row in rows if row.status != "trashed"]
    copies = defaultdict(list)
    for row in kept:
        copies[row.source, row.item].append(row)  # an export that repeats Zotero holds no duplicates
    return LedgerReport(
        entries=rows,
        problems=[
            SourceProblem(s.id, problem.line, problem.message) for s in sources.values() for problem in s.problems
        ],
        without_key=[row for row in kept if row.citekey is None],
        clashes=clashing,
        renamed=[key for key in former if key.became],
        vanished=[key for key in former if not key.became],
        duplicates=[same for same in copies.values() if len(same) > 1],
    )


@use_case(Lane.QUICK)
def check_manuscript(app: App, paths: list[str]) -> ManuscriptCheck:
    """Finds the citations whose key does not name exactly one paper of the library."""
    citations = list(dict.fromkeys(citation for path in paths for citation in read_citations(Path(path))))
    report = ledger_report(app)
    if not report.entries:
        raise UserError("The ledger is empty.", "First run `zotopics sync zotero` or `zotopics sync library.bib`.")
    keys = _Keys(report)
    faults = [fault for citation in citations if (fault := keys.fault(citation))]
    return ManuscriptCheck(len({citation.citekey for citation in citations}), faults)


def _row(listing: Listing, line: int | None, text: TextStatus) -> EntryRow:
    entry = listing.entry
    return EntryRow(entry.citekey, entry.title, listing.source, listing.status, listing.item, entry.key, line, text)


class _Keys:
    def __init__(self, report: LedgerReport) -> None:
        kept = [row for row in report.entries if row.citekey and row.status != "trashed"]
        self._current = {row.citekey for row in kept if row.citekey}
        self._key_of = {row.item: row.citekey for row in kept}
        self._trashed = {row.citekey: row.item for row in report.entries if row.status == "trashed"}
        self._former = {key.citekey: key for key in (*report.renamed, *report.vanished)}
        self._clashes = {clash.citekey.casefold(): clash for clash in report.clashes}
        self._hints: dict[str, str] = {}

    def fault(self, citation: Citation) -> BadCitation | None:
        key, place = citation.citekey, (citation.citekey, citation.file, citation.line)
        if key in self._current:
            clash = self._clashes.get(key.casefold())
            return (
                BadCitation(*place, "clashing", f"is the key of {len(clash.items)} different papers") if clash else None
            )
        if key in self._trashed:
            if became := self._key_of.get(self._trashed[key]):
                return BadCitation(*place, "renamed", f"belongs to a duplicate in the trash; use {became}", became)
            return BadCitation(*place, "trashed", "belongs to an item in Zotero's trash")
        if former := self._former.get(key):
            if former.became:
                return BadCitation(*place, "renamed", f"became {former.became} on {former.date[:10]}", former.became)
            return BadCitation(*place, "vanished", f"left the library on {former.date[:10]}")
        return BadCitation(*place, "unknown", f"was never given by any source{self._hint(key)}")

    def _hint(self, key: str) -> str:
        if key not in self._hints and len(self._hints) < MOST_HINTS:
            close = [known for known in self._current if known.casefold() == key.casefold()]
            close = close or difflib.get_close_matches(key, self._current, n=1, cutoff=0.85)
            self._hints[key] = f"; the nearest key is {min(close)}" if close else ""
        return self._hints.get(key, "")
