"""Filings accepted for .bib files, which zotopics never changes: they are kept in the ledger and exported."""

import csv
import io
from dataclasses import astuple, dataclass, fields

from zotopics.ledger.entries import load_listings
from zotopics.records import is_zotero
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.shelves import all_shelves


@dataclass(frozen=True)
class KeptFiling:
    citekey: str | None
    title: str
    collection: str  # its path
    groups: str  # what the entry's `groups` field would be with all its accepted filings
    source: str


@dataclass(frozen=True)
class KeptFilings:
    filings: list[KeptFiling]
    csv: str


@use_case(Lane.INSTANT)
def kept_filings(app: App) -> KeptFilings:
    """Without those that the user has since made in the file itself."""
    rows = []
    with app.ledger.snapshot():
        for shelves in all_shelves(app):
            tree, items = shelves.tree, {verdict.item for verdict in shelves.verdicts if verdict.state == "kept"}
            for listing in load_listings(app.ledger, shelves.source.id, items=items):
                keys = sorted((tree.filed.get(listing.item, frozenset()) & tree.collections.keys()) - tree.tags)
                entry, groups = listing.entry, ", ".join(tree.collections[key].name for key in keys)
                rows += [
                    KeptFiling(entry.citekey, entry.title, shelves.paths[key], groups, listing.source)
                    for key in keys
                    if key not in entry.collections and not is_zotero(listing.source)
                ]
    rows.sort(key=lambda row: (row.source, row.collection))
    return KeptFilings(rows, _as_csv(rows))


def _as_csv(rows: list[KeptFiling]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(field.name for field in fields(KeptFiling))
    for row in rows:  # a spreadsheet would run a cell that starts like a formula
        writer.writerow(f"'{cell}" if (cell or "").startswith(tuple("=+-@\t\r")) else cell for cell in astuple(row))
    return text.getvalue()
