"""The user's corrections to topics."""

import msgspec

from zotopics.ledger.database import Ledger
from zotopics.ledger.topics import encoded
from zotopics.topics.decisions import Decisions, TopicDecision


def load_decisions(ledger: Ledger) -> Decisions:
    """A decision on a duplicate counts for the item that it was merged into."""
    topics = {
        topic: msgspec.json.decode(record, type=TopicDecision)
        for topic, record in ledger.execute("SELECT topic, record FROM topic_decisions")
    }
    items: dict[int, dict[int, bool]] = {}
    query = """SELECT coalesce(i.merged_into, i.id), d.topic, d.pinned
               FROM item_decisions AS d CROSS JOIN items AS i ON i.id = d.item ORDER BY d.serial"""
    for item, topic, pinned in ledger.execute(query):
        choices = items.setdefault(item, {})
        choices.pop(topic, None)
        choices[topic] = bool(pinned)
    return Decisions(topics, items)


def save_topic_decision(ledger: Ledger, topic: int, decision: TopicDecision) -> None:
    if decision == TopicDecision():
        ledger.execute("DELETE FROM topic_decisions WHERE topic = ?", (topic,))
    else:
        ledger.execute("REPLACE INTO topic_decisions VALUES (?, ?)", (topic, encoded(decision)))


def save_item_decision(ledger: Ledger, item: int, topic: int, pinned: bool | None) -> None:
    """None takes the decision back."""
    ledger.execute(
        """DELETE FROM item_decisions WHERE topic = ?2
           AND (item = ?1 OR item IN (SELECT id FROM items WHERE merged_into = ?1))""",
        (item, topic),
    )
    if pinned is not None:
        ledger.execute("INSERT INTO item_decisions (item, topic, pinned) VALUES (?, ?, ?)", (item, topic, pinned))


def surviving_item(ledger: Ledger, item: int) -> int | None:
    """The item itself, or the one that it was merged into. None if there never was such an item."""
    row = ledger.execute("SELECT coalesce(merged_into, id) FROM items WHERE id = ?", (str(item),)).fetchone()
    return row[0] if row else None
