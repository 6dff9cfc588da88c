"""The suggestions last worked out, and where each source's items are filed."""

from collections.abc import Iterable, Iterator
from contextlib import closing

import msgspec

from zotopics.ledger.database import Ledger
from zotopics.seeds.records import Filing

_FILING = msgspec.json.Decoder(Filing)
_KEYS = msgspec.json.Decoder(frozenset[str])
_DECIDED = """EXISTS (SELECT 1 FROM verdicts v
                      WHERE (v.source, v.item, v.collection) = (filings.source, filings.item, filings.collection))"""


def load_filings(ledger: Ledger, source: str, item: int | None = None) -> list[Filing]:
    """Those that the user has not decided."""
    query = f"SELECT record FROM filings WHERE source = ? {'' if item is None else 'AND item = ?'} AND NOT {_DECIDED}"
    return [_FILING.decode(row[0]) for row in ledger.execute(query, (source,) if item is None else (source, item))]


def surest_filings(ledger: Ledger, source: str) -> Iterator[Filing]:
    """The same, surest first, and read only as far as they are used."""
    query = f"""SELECT record FROM filings WHERE source = ? AND NOT {_DECIDED}
                ORDER BY json_extract(record, '$.probability') DESC, item, collection"""
    with closing(ledger.execute(query, (source,))) as rows:
        yield from (_FILING.decode(row[0]) for row in rows)


def save_filings(ledger: Ledger, source: str, filings: Iterable[Filing]) -> None:
    """Decided ones stay, so that undoing a decision brings its suggestion back at once."""
    rows = [(source, filing.item, filing.collection, msgspec.json.encode(filing).decode()) for filing in filings]
    with ledger.transaction():
        ledger.execute(f"DELETE FROM filings WHERE source = ? AND NOT {_DECIDED}", (source,))
        ledger.executemany("REPLACE INTO filings VALUES (?, ?, ?, ?)", rows)


def load_filed(ledger: Ledger, source: str, item: int | None = None) -> dict[int, frozenset[str]]:
    """Each item of the source, or just one, and the keys of the collections that any of its entries is in."""
    # Few sets of collections are distinct, so each is decoded once. "+" keeps the index on items.
    query = f"""SELECT json_extract(record, '$.collections') AS keys, json_group_array(item) FROM entries
                WHERE status = 'present' AND {"source = ?" if item is None else "+source = ? AND item = ?"}
                GROUP BY keys"""
    filed: dict[int, frozenset[str]] = {}
    for encoded, found in ledger.execute(query, (source,) if item is None else (source, item)):
        keys, items = _KEYS.decode(encoded or "[]"), msgspec.json.decode(found)
        twice = {each: filed[each] | keys for each in items if each in filed}
        filed |= dict.fromkeys(items, keys) | twice
    return filed


def share_in_zotero(ledger: Ledger, source: str) -> float:
    """Of the source's entries, how many are also in a Zotero library."""
    query = """SELECT avg(EXISTS (SELECT 1 FROM entries other WHERE other.item = entries.item
                                  AND other.status = 'present' AND +other.source GLOB 'zotero*'))
               FROM entries WHERE source = ? AND status = 'present'"""
    return float(ledger.execute(query, (source,)).fetchone()[0] or 0)
