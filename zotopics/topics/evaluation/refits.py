"""Fitting a library again and again: with other settings, and on samples."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from sklearn.decomposition import LatentDirichletAllocation

from zotopics.progress import Progress
from zotopics.text.weights import items_with
from zotopics.topics.evaluation.measures import Repeated
from zotopics.topics.evaluation.records import LDA
from zotopics.topics.fitting import assign
from zotopics.topics.lineage import Past
from zotopics.topics.methods import given_count, usual_count
from zotopics.topics.records import Limits, Options, Reach, Topics
from zotopics.topics.space import NONE, Labels, Rows
from zotopics.topics.survey import Survey, survey_items

DRAWS, SHARE = 3, 0.9
LDA_WORDS = 5000


def repeated_fits(survey: Survey, settings: Iterable[Options], progress: Progress) -> dict[Options, Repeated]:
    """Each sample goes through every step anew: its own mean, vocabulary, neighbours, groups and outliers."""
    settings, draws = list(dict.fromkeys(settings)), np.random.default_rng(survey.options.seed)
    found: dict[Options, Repeated] = {}
    for draw in range(DRAWS + 1):
        rows = np.sort(draws.choice(len(survey), max(1, int(SHARE * len(survey))), replace=False))
        sample = survey_of_rows(survey, rows) if draw else survey
        for number, options in enumerate(settings):
            progress("Fitting samples", draw * len(settings) + number, (DRAWS + 1) * len(settings))
            labels = fresh_labels(replace(sample, options=options))
            if draw:
                found[options].samples.append((rows, labels))
            else:
                found[options] = Repeated(labels, [])
    return found


def survey_of_rows(survey: Survey, rows: Rows) -> Survey:
    """`rows` ascend, so they keep their order."""
    related = [(survey.items[one].id, survey.items[other].id) for one, other in survey.pairs.tolist()]
    items = [survey.items[row] for row in rows.tolist()]
    return survey_items(items, survey.library.vectors[rows], survey.library.encode, survey.options, related=related)


def fresh_labels(survey: Survey) -> Labels:
    if survey.options.method == LDA:
        return _by_lda(survey)
    return assign(survey, Past.of(survey, Topics()), Reach.FRESH, Limits()).labels


def _by_lda(survey: Survey) -> Labels:
    """The classic baseline: word counts alone, and each item in its likeliest topic."""
    counts = survey.library.corpus.word_counts
    holders = items_with(counts)
    usable = np.flatnonzero((holders > 1) & (holders <= max(2, len(survey) / 2)))
    counts = counts[:, usable[np.argsort(-holders[usable], kind="stable")[:LDA_WORDS]]]
    if not counts.nnz:
        return np.full(len(survey), NONE)
    model = LatentDirichletAllocation(given_count(survey) or usual_count(survey), random_state=survey.options.seed)
    return np.where(np.diff(counts.indptr) > 0, model.fit_transform(counts).argmax(axis=1), NONE)
