"""Corrections to topics, as a section of the decisions file. Topics are recognised by name, or by their items."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta

from zotopics.ledger.decisions import save_item_decision, save_topic_decision
from zotopics.ledger.placements import load_placements
from zotopics.ledger.state import get_state, set_state
from zotopics.ledger.topics import raise_revision
from zotopics.service.app import App
from zotopics.service.decisions import Section, add_section
from zotopics.service.topics.current import FINENESS, corrected_topics, update_topics
from zotopics.topics.decisions import Corrected, same_name
from zotopics.topics.records import FINEST
from zotopics.writeback.tag_names import LONGEST

SAME = 0.5  # the Jaccard index from which two topics are one


@dataclass(frozen=True)
class CarriedTopic:
    id: int
    label: Annotated[str, Meta(min_length=1, max_length=1000)]
    items: tuple[int, ...] = ()
    name: Annotated[str, Meta(max_length=LONGEST)] = ""
    hidden: bool = False
    merged_into: int | None = None
    apart: bool = False
    pinned: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()
    gloss: Annotated[str, Meta(max_length=1000)] = ""


@dataclass(frozen=True)
class CarriedTopics:
    fineness: Annotated[int, Meta(ge=-FINEST, le=FINEST)] = 0
    topics: tuple[CarriedTopic, ...] = ()


def _export(app: App) -> tuple[CarriedTopics, Iterable[int]]:
    corrected, members, carried = corrected_topics(app), _members(app), []
    for topic in sorted(corrected.limits.lasting):
        decision = corrected.decision(topic)
        choices = {item: made[topic] for item, made in corrected.decisions.items.items() if topic in made}
        carried.append(
            CarriedTopic(
                topic,
                corrected.found[topic].label,
                tuple(sorted(members.get(topic, ()))),
                decision.name,
                decision.hidden,
                decision.merged_into,
                decision.apart,
                pinned=tuple(item for item in choices if choices[item]),
                barred=tuple(item for item in choices if not choices[item]),
                gloss=decision.gloss,
            )
        )
    items = [item for topic in carried for item in (*topic.items, *topic.pinned, *topic.barred)]
    return CarriedTopics(get_state(app.ledger, FINENESS, int) or 0, tuple(carried)), items


def _apply(app: App, carried: CarriedTopics, item_of: Mapping[int, int]) -> int:
    finer = bool(carried.fineness) and not get_state(app.ledger, FINENESS, int)
    if finer:
        set_state(app.ledger, FINENESS, carried.fineness)
    update_topics(app)
    items = {topic.id: {item_of[item] for item in topic.items if item in item_of} for topic in carried.topics}
    topic_of = _matched(app, carried, items)
    absent = {t.label: sorted(items[t.id]) for t in carried.topics if t.id not in topic_of and items[t.id]}
    if absent:
        from zotopics.service.work.reshaping import add_topics

        add_topics(app, absent)
        topic_of = _matched(app, carried, items) | topic_of
    with app.ledger.transaction():
        known = [topic for topic in carried.topics if topic.id in topic_of]
        applied = sum(_apply_topic(app, topic, topic_of) for topic in known)
        corrected = corrected_topics(app)
        applied += sum(_apply_choices(app, corrected, topic, topic_of[topic.id], item_of) for topic in known)
        raise_revision(app.ledger)
    return applied + finer


def _members(app: App) -> dict[int | None, set[int]]:
    members: dict[int | None, set[int]] = {}
    for placed in load_placements(app.ledger, detail=False).values():
        members.setdefault(placed.topic, set()).add(placed.item)
    return members


def _matched(app: App, carried: CarriedTopics, items: Mapping[int, set[int]]) -> dict[int, int]:
    """The file's topics, and the one here that each is. No two get the same."""
    corrected, members = corrected_topics(app), _members(app)
    likeness: Counter[tuple[int, int]] = Counter()
    for here in corrected.found.values():
        names = {same_name(here.label), same_name(corrected.limits.given.get(here.id, here.label))}
        inside = members.get(here.id, set())
        for there in carried.topics:
            shared = round(100 * len(inside & items[there.id]) / max(1, len(inside | items[there.id])))
            named = 200 * (same_name(there.name or there.label) in names) + 100 * (same_name(there.label) in names)
            if named or shared >= 100 * SAME:
                likeness[there.id, here.id] = named + shared
    topic_of: dict[int, int] = {}
    for (theirs, ours), _ in likeness.most_common():
        if theirs not in topic_of and ours not in topic_of.values():
            topic_of[theirs] = ours
    return topic_of


def _apply_topic(app: App, carried: CarriedTopic, topic_of: Mapping[int, int]) -> bool:
    corrected, topic = corrected_topics(app), topic_of[carried.id]
    before, into = corrected.decision(topic), topic_of.get(carried.merged_into or 0)
    if into is not None and corrected.shown_as[into] == corrected.shown_as[topic]:
        into = None
    after = replace(
        before,
        name=before.name or " ".join(carried.name.split()),
        hidden=before.hidden or carried.hidden,
        merged_into=before.merged_into or into,
        apart=before.apart or carried.apart,
        gloss=before.gloss or " ".join(carried.gloss.split()),
    )
    save_topic_decision(app.ledger, topic, after)
    return after != before


def _apply_choices(
    app: App, corrected: Corrected, carried: CarriedTopic, topic: int, item_of: Mapping[int, int]
) -> int:
    choices = {item_of[item]: item in carried.pinned for item in (*carried.barred, *carried.pinned) if item in item_of}
    new = {item: pinned for item, pinned in choices.items() if corrected.shown_as[topic] not in corrected.choices(item)}
    for item, pinned in new.items():
        save_item_decision(app.ledger, item, topic, pinned)
    return len(new)


add_section(Section("topics", CarriedTopics, _export, _apply))
