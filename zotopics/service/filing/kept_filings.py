"""Filings accepted for .bib files, which zotopics never changes: they are kept in the ledger and exported."""

import csv
import io
from dataclasses import astuple, dataclass, fields
from datetime import datetime
from pathlib import Path

from zotopics.errors import UserError
from zotopics.ledger.entries import load_listings
from zotopics.records import is_zotero
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.filing.shelves import all_shelves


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


@use_case(Lane.INSTANT)
def export_filings(app: App, file: str | None = None) -> str:
    """Writes them as CSV to a new file, by default in ~/zotopics-export, and returns its path."""
    name = f"accepted-filings-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.csv"
    path, text = Path(file) if file else Path.home() / "zotopics-export" / name, kept_filings(app).csv
    if not path.is_absolute() or "\0" in str(path):
        raise UserError("The file needs its full path.", "Give one that starts at the top folder or drive.")
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("x", encoding="utf-8-sig", newline="") as output:  # the mark tells Excel the encoding
            output.write(text)
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}.", "Name a new file.") from error
    return str(path)


def _as_csv(rows: list[KeptFiling]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(field.name for field in fields(KeptFiling))
    for row in rows:  # a spreadsheet would run a cell that starts like a formula
        writer.writerow(f"'{cell}" if (cell or "").startswith(tuple("=+-@\t\r")) else cell for cell in astuple(row))
    return text.getvalue()
