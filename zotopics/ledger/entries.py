"""Entries as the ledger holds them: each with its source, status and item."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import msgspec

from zotopics.ledger.database import Ledger, as_json
from zotopics.records import Entry

Status = Literal["present", "trashed", "left out", "vanished"]
_ENTRY = msgspec.json.Decoder(Entry)


@dataclass(frozen=True, slots=True)
class Listing:
    source: str
    item: int
    status: Status
    entry: Entry


def load_listings(
    ledger: Ledger, source: str | None = None, *, items: Iterable[int] | None = None, vanished: bool = False
) -> list[Listing]:
    """The entries of one source or of all, of some items or of all. Vanished ones only if asked for."""
    query = "SELECT source, item, status, record FROM entries WHERE (? OR status != 'vanished')"
    values: list[object] = [vanished]
    if source is not None:
        query += " AND +source = ?" if items is not None else " AND source = ?"  # "+" keeps the index on items
        values.append(source)
    if items is not None:
        query += " AND item IN (SELECT value FROM json_each(?))"
        values.append(as_json(items))
    return [_listing(*row) for row in ledger.execute(query + " ORDER BY +id", values)]


def find_listings(ledger: Ledger, source: str, keys: Iterable[str]) -> dict[str, Listing]:
    """The entries with these keys, vanished or not."""
    rows = ledger.execute(
        "SELECT source, item, status, record FROM entries WHERE source = ? AND key IN (SELECT value FROM json_each(?))",
        (source, as_json(keys)),
    )
    return {listing.entry.key: listing for listing in (_listing(*row) for row in rows)}


def listed_keys(ledger: Ledger, source: str) -> set[str]:
    """Of the entries that have not vanished."""
    query = "SELECT key FROM entries WHERE source = ? AND status != 'vanished'"
    return {key for (key,) in ledger.execute(query, (source,))}


def count_entries(ledger: Ledger) -> dict[str, int]:
    """How many entries each source has, outside the trash."""
    return dict(ledger.execute("SELECT source, count(*) FROM entries WHERE status = 'present' GROUP BY source"))


def _listing(source: str, item: int, status: Status, record: str) -> Listing:
    return Listing(source, item, status, _ENTRY.decode(record))
