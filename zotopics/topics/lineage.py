"""From a method's groups to topics that carry on from the ones before."""

from collections import Counter
from dataclasses import dataclass
from itertools import count

import numpy as np

from zotopics.topics.membership import Flags, by_neighbours, ids_in, members
from zotopics.topics.records import GROWTH, Limits, Reach, Topics
from zotopics.topics.space import NONE, Floats, Labels
from zotopics.topics.survey import Survey

ALIKE = 0.3  # the Jaccard index from which a group found afresh is a topic that there was before
TAGGED = 4  # how many more items a tagged one counts for
UNCHANGED = 0.85  # the share of their fitted items that a group and a topic have in common


@dataclass(frozen=True)
class Past:
    """Where a survey's rows stood before the fit."""

    labels: Labels  # NONE for an outlier, and for an item that is new or was edited
    fitted: Flags  # it took part in the last fit, so it is no newcomer
    tagged: Flags  # it has its topic's tag
    next_id: int

    @classmethod
    def of(cls, survey: Survey, before: Topics) -> "Past":
        labels, fitted = np.full(len(survey), NONE), np.zeros(len(survey), bool)
        tagged = np.zeros_like(fitted)
        for row, item in enumerate(survey.items):
            if (placed := before.placements.get(item.id)) and placed.digest == item.digest:
                labels[row], fitted[row] = placed.topic or NONE, placed.vector is None
                tagged[row] = placed.topic in placed.earned
        return cls(labels, fitted, tagged, before.next_id)

    @property
    def core(self) -> Labels:
        """The topics as they were fitted."""
        return np.where(self.fitted, self.labels, NONE)


def carry_on(survey: Survey, groups: Labels, past: Past, reach: Reach, limits: Limits) -> Labels:
    """Each row's topic id. Ids from `past.next_id` on are newborn topics."""
    proposed = _with_ids(groups, past, reach, limits.whole)
    if reach.from_nothing:
        labels = _restored(proposed, past, limits)
    elif reach == Reach.BIRTHS:
        labels = _births_only(survey, proposed, past)
    elif reach == Reach.LOCAL:
        labels = _only_where_stirred(survey, _held_still(survey, proposed, past, limits), past)
    else:
        labels = _held_still(survey, proposed, past, limits)
    return np.where(
        np.isin(past.core, list(limits.whole)) | _whole_newcomers(labels, past, limits), past.labels, labels
    )


def stirred(survey: Survey, past: Past) -> Flags:
    """The newcomers, and the items of each topic that they have made a fifth larger."""
    new, core = np.flatnonzero(~past.fitted), past.core
    joined = np.where(past.labels[new] == NONE, by_neighbours(survey.neighbours.select(new), core), past.labels[new])
    sizes, least = Counter(core.tolist()), survey.options.min_topic_size
    grown = [t for t, more in Counter(joined.tolist()).items() if t != NONE and more >= max(least, GROWTH * sizes[t])]
    return ~past.fitted | np.isin(past.labels, grown)


def quiet_topics(labels: Labels, past: Past) -> set[int]:
    """The topics that less than a fifth of their items have entered or left."""
    core = past.core
    sizes, changes = Counter(core.tolist()), Counter([*labels[labels != core].tolist(), *core[labels != core].tolist()])
    return {topic for topic in sizes if topic != NONE and changes[topic] < GROWTH * sizes[topic]}


def mostly(rows: Flags, labels: Labels) -> set[int]:
    """The labels that have more of these rows than of others."""
    sizes = Counter(labels.tolist())
    return {label for label, some in Counter(labels[rows].tolist()).items() if some * 2 > sizes[label]} - {NONE}


def unchanged_groups(groups: Labels, past: Past) -> set[int]:
    """Those that are a fitted topic much as it was, with no more than the usual growth."""
    shared = Counter(zip(groups.tolist(), past.core.tolist(), strict=True))
    sizes, fitted = Counter(groups.tolist()), Counter(past.core.tolist())
    return {
        group
        for (group, topic), both in shared.items()
        if NONE not in (group, topic)
        and both >= UNCHANGED * max(fitted[topic], sizes[group] - shared[group, NONE], sizes[group] * 0.75)
    }


def without_starved(survey: Survey, labels: Labels, past: Past, limits: Limits) -> Labels:
    """Ends the topics that are too small."""
    ids, sizes = np.unique(labels, return_counts=True)
    return without(np.setdiff1d(ids[sizes < survey.options.min_topic_size], [NONE, *limits.lasting]), labels, past)


def at_most(topics: int, labels: Labels, past: Past) -> Labels:
    """Topics are born only while there is room for them, the largest first."""
    born = [topic for topic, _ in Counter(labels[labels >= past.next_id].tolist()).most_common()]
    room = max(0, topics - len(ids_in(labels)) + len(born))
    return without(np.array(born[room:], np.intp), labels, past)


def renumbered(labels: Labels, past: Past) -> Labels:
    """Gives newborn topics the next ids, the largest first."""
    born = Counter(labels[labels >= past.next_id].tolist())
    ids = dict(zip((topic for topic, _ in born.most_common()), count(past.next_id)))
    return np.array([ids.get(topic, topic) for topic in labels.tolist()], dtype=np.intp)


def without(topics: Labels, labels: Labels, past: Past) -> Labels:
    """Their items go back to where they were, if that is still there."""
    back = np.where(np.isin(past.labels, np.setdiff1d(labels, topics)), past.labels, NONE)
    return np.where(np.isin(labels, topics), back, labels)


def _with_ids(groups: Labels, past: Past, reach: Reach, whole: frozenset[int] = frozenset()) -> Labels:
    """Each topic's id goes to one group, by largest overlap. Tagged items count most, so the name stays with them."""
    core = past.core
    both = (groups != NONE) & (core != NONE)
    overlaps = Counter(zip(groups[both].tolist(), core[both].tolist(), strict=True))
    free = both & ~np.isin(core, list(whole))  # the others stay where they are, whichever group has them
    group_sizes, topic_sizes = Counter(groups[free].tolist()), Counter(core[both].tolist())
    ids: dict[int, int] = {NONE: NONE}
    given = set()
    tagged = Counter(zip(groups[both & past.tagged].tolist(), core[both & past.tagged].tolist(), strict=True))
    all_tagged = Counter(core[both & past.tagged].tolist())
    for group, topic in sorted(overlaps, key=lambda pair: -overlaps[pair] - TAGGED * tagged[pair]):
        shared = overlaps[group, topic]
        alike = shared / (group_sizes[group] + topic_sizes[topic] - shared * (topic not in whole)) >= ALIKE
        heir = not reach.from_nothing and (
            shared * 3 >= topic_sizes[topic] or tagged[group, topic] * 2 > all_tagged[topic]
        )
        if group not in ids and topic not in given and (alike or heir):
            ids[group] = topic
            given.add(topic)
    return np.array([ids.get(group, past.next_id + group) for group in groups.tolist()], dtype=np.intp)


def _restored(proposed: Labels, past: Past, limits: Limits) -> Labels:
    """A topic that must last, and that no group resembles, keeps the items it had."""
    lost = np.setdiff1d(list(limits.lasting), proposed)
    return np.where(np.isin(past.labels, lost), past.labels, proposed)


def _births_only(survey: Survey, proposed: Labels, past: Past) -> Labels:
    """A newborn topic is mostly newcomers, and takes no item out of a topic that it was fitted in."""
    free = past.core == NONE
    born = [t for t in ids_in(proposed).tolist() if t >= past.next_id and past.fitted[proposed == t].mean() < 0.5]
    return np.where(np.isin(proposed, born) & free, proposed, past.labels)


def _only_where_stirred(survey: Survey, labels: Labels, past: Past) -> Labels:
    """A method never gives quite the same groups twice, so it is heard only where the library has changed."""
    loose, born = stirred(survey, past), labels >= past.next_id
    allowed = np.isin(labels, list(mostly(loose, labels)))
    return np.where(np.where(born, allowed & (loose | (past.labels == NONE)), loose), labels, past.labels)


def _held_still(survey: Survey, proposed: Labels, past: Past, limits: Limits) -> Labels:
    """An old item follows the method only to a topic that already holds more of its neighbourhood than its own."""
    placed = past.labels != NONE
    born = proposed >= past.next_id
    still = np.where(placed & ~born, past.labels, proposed)
    ids = np.union1d(ids_in(proposed), ids_in(past.labels))
    if not len(ids):
        return still
    held = survey.links @ members(still, ids)
    own: Floats = held.multiply(members(still, ids)).sum(axis=1)
    other: Floats = held.multiply(members(proposed, ids)).sum(axis=1)
    labels = np.where((proposed != NONE) & (other >= own), proposed, still)
    for topic in np.setdiff1d(ids_in(past.labels), proposed).tolist():  # the method joined it to others
        left = labels == topic
        if topic not in limits.lasting and other[left].sum() > own[left].sum():
            labels[left] = proposed[left]
    return _restored(labels, past, limits)


def _whole_newcomers(labels: Labels, past: Past, limits: Limits) -> Flags:
    """Newcomers leave a topic that must stay whole only for a subject that is new to the library."""
    return np.isin(past.labels, list(limits.whole)) & ~np.isin(labels, np.setdiff1d(labels, labels[past.core != NONE]))
