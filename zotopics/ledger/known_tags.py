"""The tags of each Zotero entry as the journal knows them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from zotopics.ledger.database import Ledger, as_json
from zotopics.ledger.entries import Status, find_listings
from zotopics.records import Tag
from zotopics.writeback.records import Action, Known, Step

Pending = Literal["waiting", "held back"]
_KNOWN = msgspec.json.Decoder(Known)
_ROWS = """
    SELECT entries.key, item, status, known_tags.record FROM entries
    LEFT JOIN known_tags ON known_tags.source = entries.source AND known_tags.key = entries.key"""


@dataclass(frozen=True, slots=True)
class Tracked:
    key: str
    item: int
    status: Status
    known: Known | None  # None until a reading of it has been looked through


def load_tracked(ledger: Ledger, source: str) -> dict[str, Tracked]:
    """Every entry of a library, vanished ones too."""
    return _tracked(ledger, "entries.source = ?", source)


def find_tracked(
    ledger: Ledger, source: str, items: Iterable[int] = (), keys: Iterable[str] = ()
) -> dict[str, Tracked]:
    """The entries of these items, and those with these keys."""
    among = "IN (SELECT value FROM json_each(?))"
    by_item = _tracked(ledger, f"+entries.source = ? AND item {among}", source, as_json(items))  # "+": index on items
    return by_item | _tracked(ledger, f"entries.source = ? AND entries.key {among}", source, as_json(keys))


def _tracked(ledger: Ledger, condition: str, *values: object) -> dict[str, Tracked]:
    rows = ledger.execute(f"{_ROWS} WHERE {condition}", values)
    return {key: Tracked(key, item, status, record and _KNOWN.decode(record)) for key, item, status, record in rows}


def save_known(ledger: Ledger, source: str, known: Mapping[str, Known]) -> None:
    query = """
        INSERT INTO known_tags (source, key, record, unread) VALUES (?, ?, ?, ?)
        ON CONFLICT (source, key) DO UPDATE SET record = excluded.record, unread = excluded.unread"""
    with ledger.transaction():
        ledger.executemany(query, [(source, k, msgspec.json.encode(it).decode(), it.unread) for k, it in known.items()])


def store_written(ledger: Ledger, source: str, steps: Sequence[Step]) -> None:
    """Puts confirmed tag steps into the stored entries, so that the next reading does not take them for a change."""
    entries = {key: it.entry for key, it in find_listings(ledger, source, {step.item for step in steps}).items()}
    for step in steps:
        tags = [tag for tag in entries[step.item].tags if tag.name != step.target]
        tags += [Tag(step.target, step.automatic)] if step.action == Action.ADD_TAG else []
        entries[step.item] = replace(entries[step.item], tags=tuple(sorted(tags, key=lambda tag: tag.name)))
    rows = [(msgspec.json.encode(entry).decode(), source, key) for key, entry in entries.items()]
    ledger.executemany("UPDATE entries SET record = ? WHERE source = ? AND key = ?", rows)


def written_topics(ledger: Ledger) -> set[int]:
    """The topics whose tag zotopics has on some item now."""
    query = """
        SELECT DISTINCT json_extract(mark.value, '$[1]') FROM known_tags, json_each(record, '$.marks') AS mark
        WHERE json_extract(mark.value, '$[0]') = 'ours'"""
    return {topic for (topic,) in ledger.execute(query) if topic is not None}


def oldest_keys(ledger: Ledger, source: str, limit: int) -> list[str]:
    query = "SELECT key FROM entries WHERE +source = ? AND status != 'vanished' ORDER BY id LIMIT ?"
    return [key for (key,) in ledger.execute(query, (source, limit))]


def unread_keys(ledger: Ledger, source: str) -> list[str]:
    query = "SELECT key FROM known_tags INDEXED BY known_tags_unread WHERE source = ? AND unread"
    return [key for (key,) in ledger.execute(query, (source,))]


def pending_keys(ledger: Ledger, source: str, pending: Pending) -> list[str]:
    query = "SELECT key FROM known_tags INDEXED BY known_tags_pending WHERE source = ? AND pending = ?"
    return [key for (key,) in ledger.execute(query, (source, pending))]


def set_pending(ledger: Ledger, source: str, keys: Iterable[str], pending: Pending | None) -> None:
    query = """
        UPDATE known_tags SET pending = ?1
        WHERE source = ?2 AND key IN (SELECT value FROM json_each(?3)) AND pending IS NOT ?1"""
    ledger.execute(query, (pending, source, as_json(keys)))
