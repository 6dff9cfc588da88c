"""Takes a reading of a source into the ledger. Missing is not deleted: a doubtful reading removes nothing."""

from dataclasses import dataclass, replace

import msgspec

from zotopics.errors import UserError
from zotopics.ledger.database import Ledger, as_json, now
from zotopics.ledger.entries import Listing, Status, find_listings, listed_keys, load_listings
from zotopics.ledger.identity import clues
from zotopics.ledger.items import REVISION, library_revision
from zotopics.ledger.linking import link
from zotopics.ledger.sources import (
    Source,
    collections_under,
    load_collections,
    load_sources,
    save_collections,
    save_outline,
    save_source,
)
from zotopics.ledger.state import set_state
from zotopics.records import Entry, Reading, is_zotero, refuse_too_many

ASK_ABOVE = 1 / 5  # of a source's entries lost at once
ENOUGH_TO_TELL = 20  # entries; a smaller library may have been replaced by hand


@dataclass(frozen=True)
class Recorded:
    added: int = 0
    changed: int = 0
    removed: int = 0
    missing: int = 0  # gone from the source, and kept until the user confirms it

    def __add__(self, later: "Recorded") -> "Recorded":
        return Recorded(
            self.added + later.added, self.changed + later.changed, self.removed + later.removed, later.missing
        )


def record(ledger: Ledger, reading: Reading, leave_out: tuple[str, ...] = (), *, confirmed: bool = False) -> Recorded:
    """`leave_out` holds paths of collections. `confirmed` lets any number of entries vanish."""
    listed = {entry.key for entry in reading.entries} | {spot.key for spot in reading.outline}
    refuse_too_many(reading.name, len(listed))
    with ledger.transaction():
        source = load_sources(ledger).get(reading.source) or Source(reading.source, reading.name)
        before = listed_keys(ledger, source.id) if reading.complete else set()
        _refuse_another_library(source, reading, before)
        save_source(ledger, source)
        revision = library_revision(ledger) + 1
        refiled = _record_collections(ledger, reading)
        left_out = collections_under(load_collections(ledger, source.id), leave_out)
        new, edited = _record_entries(ledger, reading, left_out, revision)
        absent = list(find_listings(ledger, source.id, sorted(before - listed)).values())
        lost = _lost(ledger, reading, absent)
        held = set() if confirmed or len(lost) <= ASK_ABOVE * len(before) else lost
        gone = [listing for listing in absent if listing.entry.key not in held]
        _vanish(ledger, gone, revision)
        if refiled or new or edited or gone:
            set_state(ledger, REVISION, revision)
        save_outline(ledger, source.id, reading.outline)
        save_source(ledger, _after(source, reading, leave_out, len(held)))
    return Recorded(new, edited, len(gone), len(held))


def forget(ledger: Ledger, source: Source) -> None:
    """Its entries vanish. The user's decisions about them stay, in case it is read again."""
    with ledger.transaction():
        revision = library_revision(ledger) + 1
        _vanish(ledger, load_listings(ledger, source.id), revision)
        save_collections(ledger, source.id, ())
        save_outline(ledger, source.id, ())
        save_source(ledger, Source(source.id, source.name, forgotten=True))
        set_state(ledger, REVISION, revision)


def _refuse_another_library(source: Source, reading: Reading, before: set[str]) -> None:
    """The same library under a new identity (another computer, the Web API) still has its item keys."""
    if not is_zotero(source.id) or (source.identity and source.identity == reading.identity):
        return
    known = sum(entry.key in before for entry in reading.entries)
    if source.identity and reading.identity:
        another = not reading.complete or 2 * known < len(before)
    else:  # before Zotero 10 only its items tell one database from another
        another = reading.complete and bool(reading.entries) and not known and len(before) >= ENOUGH_TO_TELL
    if another:
        raise UserError(
            f"Zotero is showing another library than the one that zotopics knows as {source.name}.",
            f"Open the usual Zotero profile. To change to this one, run `zotopics sources --forget {source.id}`.",
        )


def _record_collections(ledger: Ledger, reading: Reading) -> bool:
    known = {collection.key: collection for collection in load_collections(ledger, reading.source)}
    read = {collection.key: collection for collection in reading.collections}
    current = read if reading.complete and (reading.entries or reading.outline or read) else known | read
    if current != known:
        save_collections(ledger, reading.source, current.values())
    return current != known


def _record_entries(ledger: Ledger, reading: Reading, left_out: set[str], revision: int) -> tuple[int, int]:
    """Returns how many are new, and how many have changed."""
    before = find_listings(ledger, reading.source, (entry.key for entry in reading.entries))
    changed, new = [], 0
    for entry in reading.entries:
        status: Status = "trashed" if entry.trashed else "left out" if left_out & {*entry.collections} else "present"
        was = before.get(entry.key)
        if not was or was.status != status or was.entry != entry:
            row = _save(ledger, reading.source, entry, status)
            _save_clues_and_citekey(ledger, row, reading.source, entry)
            changed.append(row)
            new += was is None or was.status == "vanished"
    link(ledger, changed, revision)
    return new, len(changed) - new


def _save(ledger: Ledger, source: str, entry: Entry, status: Status) -> int:
    query = """
        INSERT INTO entries (source, key, status, record) VALUES (?, ?, ?, ?)
        ON CONFLICT (source, key) DO UPDATE SET status = excluded.status, record = excluded.record RETURNING id"""
    return int(ledger.execute(query, (source, entry.key, status, msgspec.json.encode(entry).decode())).fetchone()[0])


def _save_clues_and_citekey(ledger: Ledger, row: int, source: str, entry: Entry) -> None:
    ledger.execute("DELETE FROM clues WHERE entry = ?", (row,))
    ledger.executemany("INSERT INTO clues VALUES (?, ?)", [(row, clue) for clue in clues(source, entry)])
    moment = now()
    ledger.execute(
        "UPDATE citekeys SET until = ? WHERE entry = ? AND until IS NULL AND citekey IS NOT ?",
        (moment, row, entry.citekey),
    )
    if entry.citekey:
        query = "INSERT INTO citekeys VALUES (?, ?, ?, NULL) ON CONFLICT (entry, citekey) DO UPDATE SET until = NULL"
        ledger.execute(query, (row, entry.citekey, moment))


def _lost(ledger: Ledger, reading: Reading, absent: list[Listing]) -> set[str]:
    """Keys of those that are really gone: not emptied from the trash, nor still there under a new citekey."""
    keys = {listing.entry.key for listing in absent}
    siblings = load_listings(ledger, reading.source, items={listing.item for listing in absent})
    item_of = {listing.entry.key: listing.item for listing in siblings}
    still_there = {item for key, item in item_of.items() if key not in keys}
    return {
        listing.entry.key
        for listing in absent
        if listing.status != "trashed" and item_of.get(listing.entry.key) not in still_there
    }


def _vanish(ledger: Ledger, listings: list[Listing], revision: int) -> None:
    query = "UPDATE entries SET status = 'vanished' WHERE source = ? AND key = ? RETURNING id"
    rows = [ledger.execute(query, (listing.source, listing.entry.key)).fetchone()[0] for listing in listings]
    ledger.execute(
        "UPDATE citekeys SET until = ? WHERE until IS NULL AND entry IN (SELECT value FROM json_each(?))",
        (now(), as_json(rows)),
    )
    link(ledger, rows, revision)


def _after(source: Source, reading: Reading, leave_out: tuple[str, ...], missing: int) -> Source:
    source = replace(source, problems=reading.problems, writable=reading.writable, read_at=now())
    if not reading.complete:
        return replace(source, fingerprint="")  # so that the next sync reads it again
    identity = reading.identity or source.identity
    return replace(
        source,
        name=reading.name,
        identity=identity,
        fingerprint=reading.fingerprint,
        leave_out=leave_out,
        missing=missing,
    )
