"""Reads what the user, or another install, has done to the topic tags in Zotero."""

import time
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Literal

from zotopics.ledger.agreements import Agreement, Pause, load_agreement, update_agreement, written_names
from zotopics.ledger.database import now
from zotopics.ledger.entries import find_listings
from zotopics.ledger.items import changed_items, library_revision
from zotopics.ledger.known_tags import Tracked, find_tracked, load_tracked, save_known, unread_keys
from zotopics.records import Entry, Reading
from zotopics.service.app import App
from zotopics.service.library.reading import read_library
from zotopics.service.topics.corrections import keep_names
from zotopics.service.writing.deciding import decide
from zotopics.service.writing.libraries import addon_tags_in_use, find_library, topics_by_tag, zotero_libraries
from zotopics.service.writing.relatives import Relatives
from zotopics.service.writing.settling import settle
from zotopics.writeback.changes import Background, Change, adopt, compare, inherit_renamed
from zotopics.writeback.edits import Edits, Library, read_edits

Losses = Literal["judge", "forget", "keep"]
"""What to make of missing tags: pause if they look like an accident, take them for one, or take them for edits."""


def notice_edits(app: App, reading: Reading, losses: Losses = "judge") -> bool:
    """For a reading that has just been recorded. True if only a reading of the whole library can explain it."""
    agreement = load_agreement(app.ledger, reading.source)
    if not agreement.covers(reading.identity) or reading.started < agreement.written <= time.time():
        return False  # another database, or a reading that may be older than the last write
    entries = {entry.key: entry for entry in reading.entries}
    with app.ledger.transaction():
        if agreement.ever and not agreement.identity:  # Zotero has been upgraded
            update_agreement(app.ledger, reading.source, identity=reading.identity)
        settle(app.ledger, reading, entries)
        if agreement.pause and agreement.pause.reason == "tags removed":
            if losses == "judge":
                return False
            update_agreement(app.ledger, reading.source, pause=None)
        rows = find_tracked(
            app.ledger,
            reading.source,
            changed_items(app.ledger, agreement.noticed),
            unread_keys(app.ledger, reading.source),
        )
        if rows and _look_through(app, reading, rows, _current(app, reading.source, rows, entries), losses):
            return True
    if reading.complete:
        _keep_names_in_use(app, reading, agreement)
    return False


def refresh(app: App, source: str, keys: Collection[str] | None = None, losses: Losses = "judge") -> Reading:
    """Brings the ledger and the journal up to date with a library, before or after writing to it."""
    reading, _ = read_library(app, source, keys)
    return refresh(app, source, None, losses) if notice_edits(app, reading, losses) else reading


def _current(app: App, source: str, rows: Mapping[str, Tracked], read: Mapping[str, Entry]) -> list[Entry]:
    """An entry that was written to is judged only by a reading of it."""
    stored = [key for key, row in rows.items() if key not in read and not (row.known and row.known.unread)]
    listings = find_listings(app.ledger, source, stored).values()
    return [read[key] for key in rows if key in read] + [it.entry for it in listings if it.status != "vanished"]


def _look_through(
    app: App, reading: Reading, rows: Mapping[str, Tracked], entries: list[Entry], losses: Losses
) -> bool:
    source, agreement = reading.source, load_agreement(app.ledger, reading.source)
    names, relatives = written_names(app.ledger) | topics_by_tag(app).keys(), Relatives(app, source, rows)
    background = Background(app.settings.tag_prefix, names, relatives, reading.started, agreement.rival)
    changes = [compare(entry, rows[entry.key].known, background) for entry in entries]
    if not reading.complete and any(change.lost for change in changes):
        return True
    edits = (
        Edits() if _another_install(app, source, agreement, changes, reading.started) else _edits(app, source, changes)
    )
    if edits.alarming and losses == "judge" and agreement.choice == "tags":
        update_agreement(app.ledger, source, pause=_pause("tags removed", edits.missing))
        return False  # nothing is taken in, so that `resume` finds the same differences
    if edits.alarming and losses != "keep":
        edits.deleted, edits.removed = [], []
    for change in changes if edits.renamed else ():
        inherit_renamed(change, edits.renamed, background)
    save_known(app.ledger, source, {it.entry.key: it.after for it in changes if it.after != rows[it.entry.key].known})
    decide(app, source, edits, {change.entry.key: change.before for change in changes})
    update_agreement(app.ledger, source, noticed=library_revision(app.ledger))
    return False


def _another_install(app: App, source: str, agreement: Agreement, changes: list[Change], moment: float) -> bool:
    """Whether one is at work. If so, what has happened to the tags is its doing, and not the user's."""
    foreign = Counter(name for change in changes if not change.entry.trashed for name in change.foreign)
    if foreign and agreement.taking_over:
        topics = topics_by_tag(app)
        for change in changes:
            change.after = adopt(change.after, app.settings.tag_prefix, topics, moment)
    elif foreign and not agreement.pause:
        update_agreement(app.ledger, source, pause=_pause("another install", foreign), rival=True)
    return bool(foreign or agreement.pause)


def _edits(app: App, source: str, changes: list[Change]) -> Edits:
    if not any(change.lost or change.by_hand or change.restored for change in changes):
        return Edits()
    prefix, topics = app.settings.tag_prefix, topics_by_tag(app)
    if not any(change.lost for change in changes):
        return read_edits(changes, Library(prefix, topics, {}, {}))
    shown = {library.id: _outside_trash(app, library.id) for library in zotero_libraries(app)}
    entries = {row.key: row.known for row in shown.pop(source) if row.known}
    entries |= {change.entry.key: change.after for change in changes if not change.entry.trashed}
    elsewhere = Counter(name for rows in shown.values() for row in rows if row.known for name in row.known.ours)
    return read_edits(changes, Library(prefix, topics, entries, elsewhere))


def _outside_trash(app: App, source: str) -> list[Tracked]:
    return [row for row in load_tracked(app.ledger, source).values() if row.status in ("present", "left out")]


def _pause(reason: Literal["tags removed", "another install"], tags: Counter[str]) -> Pause:
    return Pause(reason, now(), tags.total(), tuple(name for name, _ in tags.most_common()))


def _keep_names_in_use(app: App, reading: Reading, agreement: Agreement) -> None:
    """Without the add-on, what it said last time stands."""
    told = addon_tags_in_use(app, find_library(app, reading.source)) if agreement.ever else None
    in_use = agreement.tags_in_use if told is None else tuple(sorted(told))
    update_agreement(app.ledger, reading.source, tags_in_use=in_use)
    keep_names(app, reading.source, {*in_use, *(reading.tags_in_use or ())})
