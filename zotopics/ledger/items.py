"""Items: one for each paper, however many entries list it."""

from collections.abc import Iterable

import msgspec

from zotopics.ledger.database import Ledger, as_json
from zotopics.ledger.state import get_state
from zotopics.records import Item

_ITEM = msgspec.json.Decoder(Item)
REVISION = "revision"


def load_items(ledger: Ledger, ids: Iterable[int] | None = None) -> list[Item]:
    """The items in the library now (not trashed, vanished or left out), in an order that only their text decides."""
    if ids is None:
        rows = ledger.execute("SELECT record FROM items WHERE active = 1 ORDER BY digest, id")
    else:
        query = "SELECT record FROM items WHERE +active AND id IN (SELECT value FROM json_each(?)) ORDER BY digest, id"
        rows = ledger.execute(query, (as_json(ids),))
    return [_ITEM.decode(record) for (record,) in rows]


def count_items(ledger: Ledger) -> int:
    return int(ledger.execute("SELECT count(*) FROM items WHERE active = 1").fetchone()[0])


def library_revision(ledger: Ledger) -> int:
    """Rises whenever an entry or a collection changes, tags included."""
    return get_state(ledger, REVISION, int) or 0


def changed_items(ledger: Ledger, since: int) -> list[int]:
    """Items with an entry that was added, removed or changed in any way after that revision."""
    return [item for (item,) in ledger.execute("SELECT id FROM items WHERE changed > ?", (since,))]


def merged_items(ledger: Ledger) -> dict[int, int]:
    """Ids that turned out to be duplicates, and the item that each is now. Decisions follow them."""
    return dict(ledger.execute("SELECT id, merged_into FROM items WHERE merged_into IS NOT NULL"))


def related_items(ledger: Ledger) -> list[tuple[int, int]]:
    """Pairs of items whose entries the user has linked as related."""
    query = """SELECT one.item, other.item FROM entries AS one, json_each(one.record, '$.related') AS link
               CROSS JOIN entries AS other ON other.source = one.source AND other.key = link.value
               WHERE one.status = 'present' AND other.status = 'present'"""
    return list(ledger.execute(query))
