"""Reading a source into the ledger."""

from collections.abc import Collection
from pathlib import Path

from zotopics.ledger.entries import load_listings
from zotopics.ledger.recording import Recorded, record
from zotopics.ledger.sources import load_sources
from zotopics.records import Reading
from zotopics.service.app import App


def read_library(
    app: App, source: str, keys: Collection[str] | None = None, *, confirmed: bool = False
) -> tuple[Reading, Recorded]:
    """Reads and records a Zotero library, or only some of its items."""
    from zotopics.sources.zotero.reader import read_zotero

    with app.turn():
        reading = read_zotero(source, app.settings.zotero, app.progress, keys)
        return reading, record(app.ledger, reading, app.settings.leave_out, confirmed=confirmed)


def read_file(app: App, source: str, *, confirmed: bool = False) -> Recorded:
    """Reads and records a .bib file, unless it is as it was."""
    from zotopics.sources.bib import fingerprint, read_bib

    with app.turn():
        known = load_sources(app.ledger).get(source)
        settled = known and not known.missing and known.leave_out == app.settings.leave_out
        if known and settled and known.fingerprint == fingerprint(Path(source)):
            return Recorded()
        parsed = {listing.entry.fingerprint: listing.entry for listing in load_listings(app.ledger, source)}
        reading = read_bib(Path(source), parsed, app.progress)
        return record(app.ledger, reading, app.settings.leave_out, confirmed=confirmed)
