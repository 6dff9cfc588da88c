"""Reading a source into the ledger."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from zotopics.errors import UserError
from zotopics.ledger.agreements import written_names
from zotopics.ledger.recording import Recorded, record
from zotopics.ledger.sources import load_outline, load_sources
from zotopics.records import Entry, Reading, refuse_too_many
from zotopics.service.app import App
from zotopics.writeback.tag_names import has_prefix


def read_library(
    app: App, source: str, keys: Collection[str] | None = None, *, confirmed: bool = False
) -> tuple[Reading, Recorded]:
    """Reads and records a Zotero library, or only some of its items."""
    from zotopics.sources.zotero.reader import count_entries, read_zotero

    with app.turn():
        if source not in load_sources(app.ledger):  # a vast library would take minutes to read
            refuse_too_many("The Zotero library", count_entries(source, app.settings.zotero))
        reading = read_zotero(source, app.settings.zotero, app.progress, keys)
        return reading, record(app.ledger, reading, app.settings.leave_out, confirmed=confirmed)


def read_file(app: App, source: str, *, confirmed: bool = False) -> Recorded:
    """Reads and records a .bib file, unless it is as it was."""
    from zotopics.sources.bib import fingerprint, read_bib

    with app.turn():
        known = load_sources(app.ledger).get(source)
        if known and not Path(source).exists():
            raise UserError(
                f"{source} is no longer there.",
                f'Put it back, or sync it at its new place and then run `zotopics sources --forget "{source}"`.',
            )
        settled = known and not known.missing and known.leave_out == app.settings.leave_out
        if known and settled and known.fingerprint == fingerprint(Path(source)):
            return Recorded()
        outline = load_outline(app.ledger, source) if settled else []
        reading = _without_own_tags(app, read_bib(Path(source), outline, app.progress))
        return record(app.ledger, reading, app.settings.leave_out, confirmed=confirmed)


def _without_own_tags(app: App, reading: Reading) -> Reading:
    """Topic tags come back as keywords in an automatic export, and must not count as a change."""
    prefix, written = app.settings.tag_prefix, written_names(app.ledger)

    def without(entry: Entry) -> Entry:
        tags = tuple(tag for tag in entry.tags if tag.name not in written and not has_prefix(prefix, tag.name))
        return entry if tags == entry.tags else replace(entry, tags=tags)

    return replace(reading, entries=tuple(map(without, reading.entries)))
