"""Fits in which the user, not a method, says what the topics are. Nothing else moves."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from zotopics.errors import UserError
from zotopics.topics.decisions import same_name
from zotopics.topics.describing import holds, name_of, named
from zotopics.topics.fitting import Assigned, Fit, assign, finish
from zotopics.topics.lineage import Past, renumbered
from zotopics.topics.membership import FEW, Flags, votes
from zotopics.topics.methods.graph import communities
from zotopics.topics.naming import borne_out, name_from_label, name_topics
from zotopics.topics.records import MOST_TAGS, Limits, Placement, Reach, Topic, Topics
from zotopics.topics.space import NONE, Labels
from zotopics.topics.survey import Survey

BORNE_OUT = 0.2


def divide(topic: int, survey: Survey, before: Topics, reach: Reach, limits: Limits) -> Fit:
    """The topic in as few parts as it falls into. The part that has most of its tags keeps the id."""
    past = Past.of(survey, before)
    rows = np.flatnonzero(past.labels == topic)
    parts = _parts(survey, rows)
    tagged = np.array([topic in before.placements[survey.items[row].id].earned for row in rows.tolist()])
    heir = np.bincount(parts, weights=tagged + 0.01).argmax()
    labels = past.labels.copy()
    labels[rows] = np.where(parts == heir, topic, past.next_id + parts)
    labels = renumbered(labels, past)
    if topic not in limits.named and not holds(survey, rows[parts == heir], name_of(before.topics[topic])):
        before = replace(before, topics={other: was for other, was in before.topics.items() if other != topic})
    return _finish(survey, labels, _untagged(survey, before, labels != past.labels), limits)


def impose(groups: Mapping[str, Sequence[int]], survey: Survey, before: Topics, reach: Reach, limits: Limits) -> Fit:
    """New topics with these labels and items, which are taken out of the topics they were in."""
    past = Past.of(survey, before)
    new = {topic: named(topic, name_from_label(label)) for topic, label in enumerate(groups, past.next_id)}
    topic_of = {item: topic for topic in new for item in groups[new[topic].label]}
    labels = np.array([topic_of.get(item.id, old) for item, old in zip(survey.items, past.labels, strict=True)])
    taken = {same_name(label) for label in groups}
    left = {t.id: t for t in before.topics.values() if t.id in limits.named or same_name(t.label) not in taken}
    before = replace(_untagged(survey, before, labels != past.labels), topics=left | new)
    return _finish(survey, labels, before, limits)


def start_from(tags: Mapping[int, Sequence[str]], survey: Survey, before: Topics, reach: Reach, limits: Limits) -> Fit:
    """Topics as another install's tags show them, given each item's labels. Every item keeps the tags it has."""
    topics = _topics_for(sorted({label for labels in tags.values() for label in labels}), before, limits)
    ids = {same_name(limits.given.get(topic.id, topic.label)): topic.id for topic in topics.values()}
    earned = [[ids[same_name(label)] for label in sorted(tags.get(item.id, ()))] for item in survey.items]
    labels = _likeliest(survey, earned)
    own = Past.of(survey, before).labels
    labels = np.where((labels == NONE) & np.isin(own, list(topics)), own, labels)
    next_id = max(before.next_id, max(topics) + 1)
    held = replace(limits, lasting=frozenset(topics), named=frozenset(topics), whole=frozenset(topics))
    labels = assign(
        survey, Past(labels, np.ones(len(survey), bool), labels != NONE, next_id), Reach.GROWTH, held
    ).labels
    topics |= _found_names(survey, labels, {t: topics[t] for t in topics if t not in limits.given})
    placements = {
        item.id: Placement(item.id, item.digest, None if topic == NONE else topic, tuple(has[:MOST_TAGS]))
        for item, topic, has in zip(survey.items, labels.tolist(), earned, strict=True)
        if has
    }
    return _finish(survey, labels, Topics(topics, before.themes, placements, next_id), held)


def _finish(survey: Survey, labels: Labels, before: Topics, limits: Limits) -> Fit:
    whys = ["" if topic != NONE else FEW for topic in labels.tolist()]
    return finish(survey, Assigned(labels, whys), before, Reach.BIRTHS, limits)


def _parts(survey: Survey, rows: Labels) -> Labels:
    smallest = survey.options.min_topic_size
    links = survey.links[rows][:, rows]
    for step in range(12 if len(rows) >= 2 * smallest else 0):
        parts = communities(links, 0.4 * math.pow(1.2, step), survey.options.seed)
        sizes = np.bincount(parts)
        large = np.flatnonzero(sizes >= max(smallest, len(rows) // 8))
        if len(large) > 1:
            vectors = survey.points.vectors[rows]
            centres = np.array([vectors[parts == part].mean(axis=0) for part in large])
            return np.where(np.isin(parts, large), parts, large[(vectors @ centres.T).argmax(axis=1)])
    raise UserError(
        f"The topic has {len(rows)} items, and they fall into no two groups of {smallest} or more.",
        "Move single items with `zotopics topic pin` or `zotopics topic bar`.",
    )


def _untagged(survey: Survey, before: Topics, moved: Flags) -> Topics:
    """Items that the user moves earn their tags anew."""
    gone = {survey.items[row].id for row in np.flatnonzero(moved).tolist()}
    return replace(before, placements={item: was for item, was in before.placements.items() if item not in gone})


def _topics_for(labels: list[str], before: Topics, limits: Limits) -> dict[int, Topic]:
    """One for each label, and those of this install that must last. A topic with the same name keeps its id."""
    known = {same_name(limits.given.get(topic.id, topic.label)): topic for topic in before.topics.values()}
    topics = {topic.id: topic for topic in before.topics.values() if topic.id in limits.lasting}
    new_id = before.next_id
    for label in labels:
        if same_name(label) not in known:
            known[same_name(label)] = named(new_id, name_from_label(label))
            new_id += 1
        topic = known[same_name(label)]
        topics[topic.id] = topic if topic.id in limits.given else named(topic.id, name_from_label(label))
    return topics


def _found_names(survey: Survey, labels: Labels, topics: Mapping[int, Topic]) -> dict[int, Topic]:
    """A label that the texts do not bear out ("Chapter 2") was the user's, and cannot tag new items."""
    kept = {}
    for topic in topics.values():
        rows = np.flatnonzero(labels == topic.id)
        if len(rows) and borne_out(survey.library.concordance, rows, name_of(topic)) >= BORNE_OUT:
            kept[topic.id] = name_of(topic)
    names = name_topics(survey.library, labels, kept=kept)
    return {topic: named(topic, names[topic]) for topic in topics if topic in names}


def _likeliest(survey: Survey, earned: list[list[int]]) -> Labels:
    """Of each item's tags, the one that most of its neighbours have as their only one."""
    ids = np.unique([topic for tags in earned for topic in tags]).astype(np.intp)
    shares = votes(survey.neighbours, np.array([tags[0] if len(tags) == 1 else NONE for tags in earned]), ids)
    best = [tags[shares[row, np.searchsorted(ids, tags)].argmax()] if tags else NONE for row, tags in enumerate(earned)]
    labels = np.array(best, dtype=np.intp)
    for topic in np.setdiff1d(ids, labels).tolist():  # a topic without items would lose its tags
        for row in (row for row, tags in enumerate(earned) if topic in tags):
            if (labels == labels[row]).sum() > 1:
                labels[row] = topic
    return labels
