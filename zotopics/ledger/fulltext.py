"""Attachments that have been read, their text, and each item's text status."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec

from zotopics.fulltext import Body, FileStatus, Seen, TextStatus
from zotopics.ledger.database import Ledger, as_json
from zotopics.ledger.state import get_state, set_state
from zotopics.records import Attachment

REVISION = "full text revision"
_SEEN = msgspec.json.Decoder(Seen)
_ATTACHMENTS = msgspec.json.Decoder(tuple[Attachment, ...])


class ItemText(NamedTuple):
    status: FileStatus
    digest: str | None


def attachments_by_item(ledger: Ledger) -> dict[int, list[tuple[str, Attachment]]]:
    """For the items in the library that have any: each attachment with its source."""
    found: dict[int, list[tuple[str, Attachment]]] = {}
    for item, source, attachments in ledger.execute(
        "SELECT item, source, json_extract(entries.record, '$.attachments') AS listed FROM entries "
        "JOIN items ON items.id = item WHERE status = 'present' AND +active AND listed != '[]' ORDER BY source, key"
    ):
        found.setdefault(item, []).extend((source, each) for each in _ATTACHMENTS.decode(attachments))
    return found


def load_seen(ledger: Ledger) -> dict[str, Seen]:
    return {place: _SEEN.decode(record) for place, record in ledger.execute("SELECT place, record FROM attachments")}


def save_seen(ledger: Ledger, seen: Mapping[str, Seen], bodies: Mapping[str, Body]) -> None:
    with ledger.transaction():
        rows = [(digest, body.status, "\n".join(body.chunks)) for digest, body in bodies.items()]
        ledger.executemany("REPLACE INTO bodies VALUES (?, ?, ?)", rows)
        records = [(place, msgspec.json.encode(each).decode()) for place, each in seen.items()]
        ledger.executemany("REPLACE INTO attachments VALUES (?, ?)", records)


def body_statuses(ledger: Ledger) -> dict[str, FileStatus]:
    return dict(ledger.execute("SELECT digest, status FROM bodies"))


def load_chunks(ledger: Ledger, digest: str) -> list[str]:
    row = ledger.execute("SELECT chunks FROM bodies WHERE digest = ?", (digest,)).fetchone()
    return row[0].split("\n") if row else []


def without_vector(ledger: Ledger, model: str, digests: Iterable[str]) -> list[str]:
    """A body's pooled vector is cached with all the others, under the body's digest."""
    query = "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM vectors WHERE model = ? AND digest = value)"
    return [digest for (digest,) in ledger.execute(query, (as_json(digests), model))]


def load_item_texts(ledger: Ledger, items: Iterable[int] | None = None) -> dict[int, ItemText]:
    query = "SELECT item, status, digest FROM item_texts"
    if items is None:
        rows = ledger.execute(query)
    else:
        rows = ledger.execute(f"{query} WHERE item IN (SELECT value FROM json_each(?))", (as_json(items),))
    return {item: ItemText(status, digest) for item, status, digest in rows}


def save_item_texts(ledger: Ledger, texts: Mapping[int, ItemText]) -> None:
    """Replaces them all."""
    with ledger.transaction():
        ledger.execute("DELETE FROM item_texts")
        ledger.executemany("INSERT INTO item_texts VALUES (?, ?, ?)", [(item, *text) for item, text in texts.items()])
        set_state(ledger, REVISION, fulltext_revision(ledger) + 1)


def forget_attachments(ledger: Ledger, places: Iterable[str]) -> None:
    """And every body that nothing points to any more."""
    with ledger.transaction():
        ledger.execute("DELETE FROM attachments WHERE place IN (SELECT value FROM json_each(?))", (as_json(places),))
        ledger.execute(
            "DELETE FROM bodies WHERE digest NOT IN (SELECT json_extract(record, '$.digest') FROM attachments "
            "UNION SELECT digest FROM item_texts WHERE digest IS NOT NULL)"
        )


def fulltext_revision(ledger: Ledger) -> int:
    """Rises whenever an item's full text or its status changes."""
    return get_state(ledger, REVISION, int) or 0


def body_texts(ledger: Ledger, items: Iterable[int]) -> dict[int, str]:
    """Passages from the whole paper, for those of the items that have full text."""
    query = (
        "SELECT item, chunks FROM item_texts JOIN bodies USING (digest) WHERE item IN (SELECT value FROM json_each(?))"
    )
    return dict(ledger.execute(query, (as_json(items),)))


def text_statuses(ledger: Ledger, items: Iterable[int] | None = None) -> dict[int, TextStatus]:
    """What the models have read of these items, or of all; or why an attachment gave nothing."""
    query = (
        "SELECT id, coalesce(status, iif(json_extract(record, '$.abstract') != '', 'abstract', 'title only')) "
        "FROM items LEFT JOIN item_texts ON item = id"
    )
    if items is None:
        return dict(ledger.execute(f"{query} WHERE active = 1"))
    return dict(ledger.execute(f"{query} WHERE id IN (SELECT value FROM json_each(?))", (as_json(items),)))
