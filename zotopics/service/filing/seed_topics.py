"""What seeds add to the topics. No fit ever sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count

from zotopics.ledger import topics
from zotopics.service.app import App
from zotopics.topics.records import Topic


@dataclass(frozen=True)
class SeedTopic:
    key: str  # keeps the topic's id steady
    name: str
    items: frozenset[int]


def label_topics(app: App, labels: Mapping[int, str]) -> None:
    """Replaces the labels that seeds lend to topics. The user's own names win, and the same items are tagged."""
    with app.ledger.transaction():
        if labels != topics.load_seed_labels(app.ledger):
            topics.save_seed_labels(app.ledger, dict(labels))
            topics.raise_revision(app.ledger)


def set_seed_topics(app: App, seeds: Iterable[SeedTopic]) -> None:
    """Replaces the seeds that are topics of their own, whose items all get their tag."""
    with app.ledger.transaction():
        before = {topic.id: topic for topic in topics.load_topics(app.ledger).values() if topic.seed}
        ended = topics.load_topics(app.ledger, active=False)
        ids = {topic.seed: topic.id for topic in (*ended.values(), *before.values()) if topic.seed}
        fresh_ids = count(topics.next_topic_id(app.ledger))
        after: dict[int, Topic] = {}
        members: dict[int, list[int]] = {}
        for seed in seeds:
            topic = ids.get(seed.key) or next(fresh_ids)
            after[topic] = Topic(topic, seed.name, seed=seed.key)
            for item in seed.items:
                members[item] = sorted([*members.get(item, ()), topic])
        held = topics.load_seed_members(app.ledger)
        moved = [item for item in {*held, *members} if held.get(item) != members.get(item)]
        if moved or after != before:
            topics.save_topics(app.ledger, after.values(), ended=before)
            topics.save_seed_members(app.ledger, members)
            topics.raise_revision(app.ledger, moved if after == before else None)
