"""Topics, themes and the history of their fits."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from zotopics.ledger.database import Ledger, as_json
from zotopics.ledger.state import get_state, set_state
from zotopics.topics.records import Chapter, Options, Theme, Topic

_TOPIC = msgspec.json.Decoder(Topic)
_FIT, _REVISION, _ALL_RETAGGED, _SEED_LABELS = "fit", "topics revision", "all retagged", "seed labels"


@dataclass(frozen=True)
class FitState:
    """The last fit, and what has happened since."""

    token: str  # differs between any two fits, of any ledger
    options: Options
    themes: tuple[Theme, ...]
    items: int  # in the library at the last fit that could move old items
    seen: int  # the library's revision up to which every item is placed
    absorbed: int = 0  # newcomers since that fit, which later births have taken into the space
    group_seen: bool = False  # some newcomers form a group of their own


def load_fit(ledger: Ledger) -> FitState | None:
    return get_state(ledger, _FIT, FitState)


def save_fit(ledger: Ledger, fit: FitState) -> None:
    set_state(ledger, _FIT, fit)


def load_topics(ledger: Ledger, *, active: bool = True) -> dict[int, Topic]:
    rows = ledger.execute("SELECT id, record FROM topics WHERE active = ? ORDER BY id", (active,))
    return {topic: _TOPIC.decode(record) for topic, record in rows}


def save_topics(ledger: Ledger, topics: Iterable[Topic], ended: Iterable[int] = ()) -> None:
    ledger.execute("UPDATE topics SET active = 0 WHERE id IN (SELECT value FROM json_each(?))", (as_json(ended),))
    ledger.executemany("REPLACE INTO topics VALUES (?, 1, ?)", [(t.id, encoded(t)) for t in topics])


def next_topic_id(ledger: Ledger) -> int:
    return int(ledger.execute("SELECT coalesce(max(id), 0) + 1 FROM topics").fetchone()[0])


def load_space(ledger: Ledger) -> bytes:
    with ledger.blobopen("space", "arrays", 1, readonly=True) as blob:
        return blob.read()


def save_space(ledger: Ledger, arrays: bytes) -> None:
    ledger.execute("REPLACE INTO space VALUES (1, zeroblob(?))", (len(arrays),))
    with ledger.blobopen("space", "arrays", 1) as blob:  # as a parameter, it would be copied twice
        blob.write(arrays)


def load_seed_labels(ledger: Ledger) -> dict[int, str]:
    return get_state(ledger, _SEED_LABELS, dict[int, str]) or {}


def save_seed_labels(ledger: Ledger, labels: dict[int, str]) -> None:
    set_state(ledger, _SEED_LABELS, labels)


def load_seed_members(ledger: Ledger) -> dict[int, list[int]]:
    """Items, and the seeds' topics that each is in."""
    topics: dict[int, list[int]] = {}
    for item, topic in ledger.execute("SELECT item, topic FROM seed_members ORDER BY item, topic"):
        topics.setdefault(item, []).append(topic)
    return topics


def save_seed_members(ledger: Ledger, members: dict[int, list[int]]) -> None:
    ledger.execute("DELETE FROM seed_members")
    rows = [(item, topic) for item, topics in members.items() for topic in topics]
    ledger.executemany("INSERT INTO seed_members VALUES (?, ?)", rows)


def add_chapter(ledger: Ledger, chapter: Chapter) -> None:
    ledger.execute("INSERT INTO history (record) VALUES (?)", (encoded(chapter),))


def load_chapters(ledger: Ledger, limit: int) -> list[Chapter]:
    """The latest first."""
    rows = ledger.execute("SELECT record FROM history ORDER BY id DESC LIMIT ?", (limit,))
    return [msgspec.json.decode(record, type=Chapter) for (record,) in rows]


def revision(ledger: Ledger) -> int:
    return get_state(ledger, _REVISION, int) or 0


def all_retagged_at(ledger: Ledger) -> int:
    """The last revision that may have changed any item's tags."""
    return get_state(ledger, _ALL_RETAGGED, int) or 0


def raise_revision(ledger: Ledger, items: Iterable[int] | None = None) -> None:
    """Records a change to the topics of these items, or of any."""
    raised = revision(ledger) + 1
    set_state(ledger, _REVISION, raised)
    if items is None:
        set_state(ledger, _ALL_RETAGGED, raised)
        ledger.execute("DELETE FROM retagged_items")
    else:
        ledger.executemany("REPLACE INTO retagged_items VALUES (?, ?)", [(item, raised) for item in items])


def retagged_since(ledger: Ledger, since: int) -> list[int]:
    return [item for (item,) in ledger.execute("SELECT item FROM retagged_items WHERE revision > ?", (since,))]


def encoded(record: object) -> str:
    return msgspec.json.encode(record).decode()
