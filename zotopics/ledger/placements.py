"""Where each item stands among the topics."""

from collections.abc import Iterable

import msgspec

from zotopics.ledger.database import Ledger, as_json
from zotopics.ledger.topics import encoded
from zotopics.topics.records import Detail, Placement

_DETAIL, _EARNED = msgspec.json.Decoder(Detail), msgspec.json.Decoder(tuple[int, ...])
_IN_LIBRARY = "FROM placements AS p CROSS JOIN items AS i ON i.id = p.item WHERE i.active"


def load_placements(ledger: Ledger, items: Iterable[int] | None = None, *, detail: bool = True) -> dict[int, Placement]:
    """Of the items in the library now. One in the trash keeps its placement until the next fit."""
    query = f"SELECT p.item, p.digest, p.topic, p.earned, {'p.detail' if detail else 'NULL'}, p.vector {_IN_LIBRARY}"
    if items is None:
        rows = ledger.execute(query)
    else:
        rows = ledger.execute(query + " AND p.item IN (SELECT value FROM json_each(?))", (as_json(items),))
    none = Detail()
    return {
        item: Placement(item, digest, topic, _EARNED.decode(earned), _DETAIL.decode(text) if text else none, vector)
        for item, digest, topic, earned, text, vector in rows
    }


def save_placements(ledger: Ledger, placements: Iterable[Placement], *, only: bool = False) -> None:
    """With `only`, all others are dropped."""
    if only:
        ledger.execute("DELETE FROM placements")
    ledger.executemany(
        "REPLACE INTO placements VALUES (?, ?, ?, ?, ?, ?)",
        ((p.item, p.digest, p.topic, encoded(p.earned), encoded(p.detail), p.vector) for p in placements),
    )


def unplaced_items(ledger: Ledger, since: int) -> list[int]:
    """Items that are new, or whose text was edited, among those changed after that revision of the library."""
    query = """SELECT i.id FROM items AS i LEFT JOIN placements AS p ON p.item = i.id
               WHERE i.changed > ? AND +i.active AND p.digest IS NOT i.digest"""
    return [item for (item,) in ledger.execute(query, (since,))]


def newcomer_vectors(ledger: Ledger) -> dict[int, bytes]:
    return dict(ledger.execute(f"SELECT p.item, p.vector {_IN_LIBRARY} AND p.vector IS NOT NULL AND length(p.vector)"))


def newcomers_near(ledger: Ledger, item: int) -> list[tuple[int, float]]:
    """Newcomers that list this item among their most similar, with the cosine."""
    query = """SELECT p.item, json_extract(s.value, '$[1]') FROM placements AS p, json_each(p.detail, '$.similar') AS s
               WHERE p.vector IS NOT NULL AND json_extract(s.value, '$[0]') = ?"""
    return list(ledger.execute(query, (item,)))


def count_newcomers(ledger: Ledger) -> int:
    return int(ledger.execute(f"SELECT count(*) {_IN_LIBRARY} AND p.vector IS NOT NULL").fetchone()[0])


def mark_shifted(ledger: Ledger, items: Iterable[int]) -> None:
    ledger.executemany("REPLACE INTO shifted_items (item) VALUES (?)", [(item,) for item in items])


def shifted_items(ledger: Ledger) -> tuple[int, int]:
    """How many there are, and the serial of the latest."""
    count, latest = ledger.execute("SELECT count(*), coalesce(max(serial), 0) FROM shifted_items").fetchone()
    return count, latest


def clear_shifted(ledger: Ledger, up_to: int) -> None:
    ledger.execute("DELETE FROM shifted_items WHERE serial <= ?", (up_to,))


def reconsider_outliers(ledger: Ledger, items: Iterable[int]) -> int:
    """Makes those of the items that are outliers count as edited. Returns how many are."""
    query = "UPDATE placements SET digest = '' WHERE topic IS NULL AND item IN (SELECT value FROM json_each(?))"
    return ledger.execute(query, (as_json(items),)).rowcount


def item_keys(ledger: Ledger, source: str) -> dict[str, int]:
    """The key of each entry that is present in a source, and its item."""
    return dict(ledger.execute("SELECT key, item FROM entries WHERE source = ? AND status = 'present'", (source,)))
