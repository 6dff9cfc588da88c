"""Joins entries into items, touching only those near a change."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import msgspec

from zotopics.ledger.database import Ledger, as_json
from zotopics.ledger.identity import same_work
from zotopics.records import Entry, Item, digest_of, is_zotero

CROWD = 50  # a clue that more entries share is compared between neighbours only, so that the work stays linear


@dataclass(frozen=True, slots=True)
class _Row:
    id: int
    source: str
    item: int | None
    status: str
    entry: Entry


def link(ledger: Ledger, changed: Iterable[int], revision: int) -> None:
    """Brings the items of these rows of `entries` up to date. An id stays with the oldest entry that had it."""
    rows = _load(ledger, _connected(ledger, set(changed)))
    works = [(work, _as_item(work)) for work in _works(ledger, rows)]
    taken: set[int] = set()
    now_in: dict[int, int] = {}
    # New ids are given in the order of the texts, so that the order of a file decides nothing.
    for work, item in sorted(works, key=lambda pair: _seniority(*pair)):
        earlier = [row.item for row in work if row.item is not None]
        number = min(set(earlier) - taken, default=None) or ledger.execute("INSERT INTO items DEFAULT VALUES").lastrowid
        assert number is not None
        if parted := taken.intersection(earlier):
            _keep_bars(ledger, parted, number)
        taken.add(number)
        now_in |= dict.fromkeys(earlier, number)
        ledger.execute(
            "UPDATE items SET active = ?, merged_into = NULL, digest = ?, changed = ?, record = ? WHERE id = ?",
            (_is_active(work), item.digest, revision, msgspec.json.encode(replace(item, id=number)).decode(), number),
        )
        ledger.executemany("UPDATE entries SET item = ? WHERE id = ?", [(number, row.id) for row in work])
    ledger.executemany(
        "UPDATE items SET active = 0, merged_into = ?2, changed = ?3 WHERE id = ?1 OR merged_into = ?1",
        [(old, new, revision) for old, new in now_in.items() if old not in taken],
    )


def _keep_bars(ledger: Ledger, parted: set[int], item: int) -> None:
    """A tag that the user took off an entry stays off when an edit parts the entry from its duplicate."""
    query = """
        INSERT OR IGNORE INTO item_decisions (item, topic, pinned) SELECT ?1, topic, 0 FROM (
            SELECT topic, pinned, max(serial) FROM item_decisions CROSS JOIN items ON items.id = item
            WHERE coalesce(merged_into, id) IN (SELECT value FROM json_each(?2)) GROUP BY topic
        ) WHERE NOT pinned"""
    ledger.execute(query, (item, as_json(parted)))


def _seniority(work: list[_Row], item: Item) -> tuple[int, str, tuple[str, str]]:
    oldest = min((row.id for row in work if row.item is not None), default=2**63)
    return oldest, item.digest, min((row.entry.key, row.source) for row in work)


def _connected(ledger: Ledger, rows: set[int]) -> set[int]:
    """These rows, and all that share an item or a clue with them, however indirectly."""
    query = """
        WITH given AS (SELECT value FROM json_each(?))
        SELECT id FROM entries WHERE item IN (SELECT item FROM entries WHERE id IN given)
        UNION SELECT entry FROM clues WHERE clue IN (SELECT clue FROM clues WHERE entry IN given)"""
    found, new = set(rows), rows
    while new:
        new = {row for (row,) in ledger.execute(query, (as_json(new),))} - found
        found |= new
    return found


def _load(ledger: Ledger, ids: set[int]) -> dict[int, _Row]:
    query = "SELECT id, source, item, status, record FROM entries WHERE id IN (SELECT value FROM json_each(?))"
    decode = msgspec.json.Decoder(Entry).decode
    return {
        number: _Row(number, source, item, status, decode(record))
        for number, source, item, status, record in ledger.execute(query, (as_json(ids),))
    }


def _works(ledger: Ledger, rows: dict[int, _Row]) -> list[list[_Row]]:
    query = """
        SELECT json_group_array(entry) FROM clues WHERE entry IN (SELECT value FROM json_each(?))
        GROUP BY clue HAVING count(*) > 1"""
    work_of = {number: [row] for number, row in rows.items()}
    for (sharing,) in ledger.execute(query, (as_json(rows),)).fetchall():
        near = sorted((rows[number] for number in msgspec.json.decode(sharing)), key=lambda row: row.entry.title)
        for one, other in combinations(near, 2) if len(near) <= CROWD else pairwise(near):
            apart = work_of[one.id] is not work_of[other.id]
            if apart and same_work(one.entry, other.entry, same_source=one.source == other.source):
                work_of[one.id] += work_of[other.id]
                work_of |= {row.id: work_of[one.id] for row in work_of[other.id]}
    return list({id(work): work for work in work_of.values()}.values())


def _is_active(work: list[_Row]) -> bool:
    """Zotero's trash, and what the user leaves out there, win over an export that still lists the paper."""
    statuses = defaultdict(list)
    for row in work:
        if row.status != "vanished":
            statuses[is_zotero(row.source)].append(row.status)
    return "present" in (statuses[True] or statuses[False])


def _as_item(work: list[_Row]) -> Item:
    """Each field from the best entry that has it: Zotero's before an export's, then the fullest."""
    current = [row for row in work if row.status == "present"] or work
    entries = [row.entry for row in sorted(current, key=_rank)]
    names = ("title", "abstract", "authors", "year", "date", "added", "venue", "kind", "citekey")
    fields = {name: value for name in names for entry in reversed(entries) if (value := getattr(entry, name))}
    item = Item(id=0, digest="", sources=tuple(sorted({row.source for row in current})), **{"title": "", **fields})
    return replace(item, digest=digest_of(item.text))


def _rank(row: _Row) -> tuple[object, ...]:
    entry = row.entry
    return not is_zotero(row.source), -len(entry.abstract), -len(entry.title), entry.title, entry.abstract, entry.key
