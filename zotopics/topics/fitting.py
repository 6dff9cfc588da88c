"""A fit, from a survey to topics."""

from dataclasses import dataclass

import numpy as np

from zotopics.topics.describing import describe
from zotopics.topics.lineage import Past, carry_on, renumbered, without_starved
from zotopics.topics.membership import BETWEEN, FAR, FEW, closeness, ids_in, loneliness_limit, votes
from zotopics.topics.methods import group_items
from zotopics.topics.naming import divided
from zotopics.topics.placing import Fitted
from zotopics.topics.records import Limits, Reach, Topics
from zotopics.topics.space import NONE, Labels
from zotopics.topics.survey import Survey


@dataclass(frozen=True)
class Fit:
    topics: Topics
    fitted: Fitted


def fit_topics(survey: Survey, before: Topics, reach: Reach, limits: Limits) -> Fit:
    labels, whys = assign(survey, Past.of(survey, before), reach, limits)
    return finish(survey, labels, whys, before, reach, limits)


def assign(survey: Survey, past: Past, reach: Reach, limits: Limits) -> tuple[Labels, list[str]]:
    """Each row's topic id, and for each outlier the reason."""
    groups = group_items(survey, None if reach.from_nothing else past.core)
    close = closeness(survey.points, survey.neighbours, survey.points)
    far = close < loneliness_limit(close)
    groups = divided(survey.library, np.where(far, NONE, groups)).astype(np.intp)
    labels = without_starved(survey, carry_on(survey, groups, past, reach, limits), past, limits)
    homeless = (labels == NONE) & (groups != NONE)  # their group was too small, or was not let be born
    if reach == Reach.BIRTHS:
        homeless &= ~past.fitted
    labels = renumbered(np.where(homeless, _by_neighbours(survey, labels), labels), past)
    whys = np.select([labels != NONE, far, groups == NONE], ["", FAR, BETWEEN], FEW)
    return labels, whys.tolist()


def finish(survey: Survey, labels: Labels, whys: list[str], before: Topics, reach: Reach, limits: Limits) -> Fit:
    items = np.array([item.id for item in survey.items])
    fitted = Fitted(
        survey.space,
        survey.points,
        items,
        labels,
        loneliness_limit(closeness(survey.points, survey.neighbours, survey.points)),
    )
    return Fit(describe(survey, labels, whys, before, reach, limits), fitted)


def _by_neighbours(survey: Survey, labels: Labels) -> Labels:
    """The topic that holds most of each row's neighbours, if it holds a fair share."""
    ids = ids_in(labels)
    if not len(ids):
        return labels
    shares = votes(survey.neighbours, labels, ids)
    return np.where(shares.max(axis=1) >= 1 / 3, ids[shares.argmax(axis=1)], NONE)
