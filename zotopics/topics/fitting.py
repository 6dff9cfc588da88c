"""A fit, from a survey to topics."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from zotopics.topics.describing import describe
from zotopics.topics.lineage import (
    Past,
    at_most,
    carry_on,
    mostly,
    renumbered,
    stirred,
    unchanged_groups,
    without,
    without_starved,
)
from zotopics.topics.membership import BETWEEN, FAR, FEW, by_neighbours, centres_of, closeness, ids_in, loneliness_limit
from zotopics.topics.methods import Groups, group_items
from zotopics.topics.naming import carved, divided, ill_named, united
from zotopics.topics.naming.library import SMALL
from zotopics.topics.placing import Fitted
from zotopics.topics.records import Limits, Reach, Topics
from zotopics.topics.space import NONE, Labels, best_columns
from zotopics.topics.survey import Survey

CLOSEST = 10  # neighbours of each item
LOOSE = 0.43  # a group that holds less of those does not keep together
NEAR_GROUPS = 5  # that a new group may be joined to, itself included


@dataclass(frozen=True)
class Fit:
    topics: Topics
    fitted: Fitted


@dataclass(frozen=True)
class Assigned:
    labels: Labels  # each row's topic id
    whys: list[str]  # for each outlier, the reason
    found_by: Mapping[int, str] = field(default_factory=dict)  # by topic, if the method tells


def fit_topics(survey: Survey, before: Topics, reach: Reach, limits: Limits) -> Fit:
    return finish(survey, assign(survey, Past.of(survey, before), reach, limits), before, reach, limits)


def assign(survey: Survey, past: Past, reach: Reach, limits: Limits) -> Assigned:
    if reach == Reach.LOCAL and not (loose := stirred(survey, past))[survey.neighbours.rows[loose]].any():
        groups = past.labels.copy()  # no two changes are near each other, so the method could find nothing new
        rows = np.flatnonzero(loose & (groups == NONE))
        groups[rows] = by_neighbours(survey.neighbours.select(rows), past.labels)
        return settle(survey, Groups(groups), past, reach, limits)
    return settle(survey, group_items(survey, None if reach.from_nothing else past.core), past, reach, limits)


def settle(survey: Survey, found: Groups, past: Past, reach: Reach, limits: Limits) -> Assigned:
    """From a method's groups to topics and outliers."""
    close = closeness(survey.points, survey.neighbours, survey.points)
    far = close < loneliness_limit(close)
    far[survey.pairs[~far[survey.pairs[:, ::-1]]]] = False  # its partner ties it to the library
    groups = np.where(far, NONE, found.labels)
    if not found.counted:
        groups = _one_subject_each(survey, groups, past, reach)
    labels = without_starved(survey, carry_on(survey, groups, past, reach, limits), past, limits)
    if found.counted:
        labels = at_most(len(ids_in(found.labels)), labels, past)
    elif len(survey) >= SMALL and survey.options.fineness <= 0:
        labels = _without_leftovers(survey, labels, past)
    homeless = (labels == NONE) & (groups != NONE)  # their group was too small, or was not let be born
    if reach == Reach.BIRTHS:
        homeless &= ~past.fitted
    elif reach == Reach.LOCAL:
        homeless &= ~past.fitted | (past.labels != NONE)
    labels[homeless] = by_neighbours(survey.neighbours.select(np.flatnonzero(homeless)), labels)
    labels = renumbered(labels, past)
    whys = np.select([labels != NONE, far, groups == NONE], ["", FAR, BETWEEN], FEW)
    return Assigned(labels, whys.tolist(), _found_by(labels, found))


def _one_subject_each(survey: Survey, groups: Labels, past: Past, reach: Reach) -> Labels:
    """A refit neither carves up nor joins the topics that there are, since their names would change."""
    library, joins = survey.library, survey.options.fineness <= 0  # whoever asked for finer topics wants the parts
    if reach.from_nothing:
        groups = carved(library, divided(library, groups)).astype(np.intp)
        return (united(library, groups) if joins else groups).astype(np.intp)
    # Looking for names is the slow part of a fit, so it is done only where something has happened.
    groups = divided(library, groups, _uneventful(survey, groups, past, reach)).astype(np.intp)
    spared = _far_from_others(survey, groups, _uneventful(survey, groups, past, reach))
    return (united(library, groups, past.core, spared) if joins else groups).astype(np.intp)


def _uneventful(survey: Survey, groups: Labels, past: Past, reach: Reach) -> set[int]:
    quiet = set(ids_in(groups).tolist()) - mostly(stirred(survey, past), groups) if reach.partial else set()
    return unchanged_groups(groups, past) | quiet


def _without_leftovers(survey: Survey, labels: Labels, past: Past) -> Labels:
    """No topic is born of items that neither keep together nor have a name: they are what other groups left over."""
    together = (labels[survey.neighbours.rows[:, :CLOSEST]] == labels[:, None]).mean(axis=1)
    ids, sizes = np.unique(labels[labels != NONE], return_counts=True)
    born = ids[(ids >= past.next_id) & (sizes * len(ids) <= len(labels))].tolist()  # and no larger than the average
    loose = {topic for topic in born if together[labels == topic].mean() < LOOSE}
    leftovers = np.array(sorted(ill_named(survey.library, labels, loose)), np.intp)
    rest = without(leftovers, labels, past)
    rows = np.flatnonzero((rest == NONE) & (labels != NONE))
    rest[rows] = by_neighbours(survey.neighbours.select(rows), rest, least=0.05)
    return rest


def _far_from_others(survey: Survey, groups: Labels, some: set[int]) -> set[int]:
    """Those of some groups that are not among the nearest of any other group."""
    centres = centres_of(groups, survey.points.vectors)
    others = centres.vectors[~np.isin(centres.ids, list(some))]
    return some - set(centres.ids[best_columns(others @ centres.vectors.T, NEAR_GROUPS)].ravel().tolist())


def finish(survey: Survey, assigned: Assigned, before: Topics, reach: Reach, limits: Limits) -> Fit:
    items = np.array([item.id for item in survey.items])
    fitted = Fitted(
        survey.space,
        survey.points,
        items,
        assigned.labels,
        loneliness_limit(closeness(survey.points, survey.neighbours, survey.points)),
    )
    whys = list(assigned.whys)
    for row in np.flatnonzero(assigned.labels == NONE).tolist() if reach.partial else ():
        was = before.placements.get(survey.items[row].id)  # an outlier that was left alone keeps its reason
        if was and was.digest == survey.items[row].digest and was.detail.why:
            whys[row] = was.detail.why
    after = describe(survey, assigned.labels, whys, before, reach, limits)
    found_by = {topic.id: topic.found_by for topic in before.topics.values() if not reach.from_nothing}
    found_by = dict(assigned.found_by) | {topic: found for topic, found in found_by.items() if found}
    topics = {number: replace(topic, found_by=found_by.get(number, "")) for number, topic in after.topics.items()}
    return Fit(replace(after, topics=topics), fitted)


def _found_by(labels: Labels, found: Groups) -> dict[int, str]:
    """For each topic, the pass that found most of its items."""
    pairs = zip(labels.tolist(), found.labels.tolist(), strict=True)
    passes = Counter((topic, found.found_by[group]) for topic, group in pairs if group in found.found_by)
    return dict(pair for pair, _ in reversed(passes.most_common()))
