"""The measures of the user's topics and of the alternatives, with items to judge them by."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from zotopics.progress import Progress
from zotopics.topics.evaluation import measures
from zotopics.topics.evaluation.measures import Collections, Repeated
from zotopics.topics.evaluation.records import Alternative, Findings, KnownPairs, Landing, Paper, TopicScores
from zotopics.topics.evaluation.refits import fresh_labels, repeated_fits, survey_of_rows
from zotopics.topics.membership import ids_in
from zotopics.topics.naming import name_topics
from zotopics.topics.pairs import count_together
from zotopics.topics.records import FINEST, Options
from zotopics.topics.space import NONE, Labels, Rows
from zotopics.topics.survey import Survey

COMPARED = 3000  # items at most, since the alternatives take forty fits
STEPS = (-2, -1, 0, 1, 2)  # of fineness
EXAMPLES = 4
APART = 5


@dataclass(frozen=True)
class Shown:
    """The topics as the user has them."""

    topic_of: Mapping[int, int]  # by item, without the outliers
    labels: Mapping[int, str]


def evaluate_topics(
    survey: Survey, shown: Shown, collections: Collections, methods: Sequence[str], progress: Progress
) -> Findings:
    own, labels = survey.options, np.array([shown.topic_of.get(item.id, NONE) for item in survey.items])
    steps = [replace(own, fineness=own.fineness + step) for step in STEPS if abs(own.fineness + step) <= FINEST]
    others = [replace(own, method=method) for method in dict.fromkeys([own.method, *methods])]
    # Rows are in the order of their texts' hashes, so the first are a fair sample.
    part = survey if len(survey) <= COMPARED else survey_of_rows(survey, np.arange(COMPARED))
    fits = repeated_fits(part, [*steps, *others], progress)
    repeated = fits[own] if part is survey else repeated_fits(survey, [own], progress)[own]
    examples, alternatives = _examples(part, labels[: len(part)]), {}
    for done, (options, fit) in enumerate(fits.items()):
        progress("Measuring", done, len(fits))
        alternatives[options] = _alternative(part, options, fit, collections, examples)
    return Findings(
        len(survey),
        measures.scores_of(survey, labels, repeated, collections),
        _each_topic(survey, labels, shown, repeated, collections),
        _known_pairs(survey, labels),
        len(part),
        tuple(Paper.of(part.items[row]) for row in examples),
        tuple(alternatives[options] for options in steps),
        tuple(alternatives[options] for options in others),
    )


def _by_typicality(survey: Survey, inside: np.ndarray) -> Rows:
    rows = np.flatnonzero(inside)
    vectors = survey.points.vectors[rows]
    return rows[np.argsort(-vectors @ vectors.mean(axis=0), kind="stable")]


def _examples(survey: Survey, labels: Labels) -> list[int]:
    """A middling item from topics of several sizes. Every method gets the most typical ones right."""
    topics = [topic for topic, _ in Counter(labels[labels != NONE].tolist()).most_common()]
    chosen = (_by_typicality(survey, labels == topic) for topic in topics[:: len(topics) // (EXAMPLES + 1) or 1])
    return [int(rows[len(rows) // 2]) for rows in chosen][:EXAMPLES]


def _alternative(
    survey: Survey, options: Options, fit: Repeated, collections: Collections, examples: list[int]
) -> Alternative:
    names, landings = name_topics(survey.library, fit.labels), []
    for example in examples:
        if (topic := int(fit.labels[example])) == NONE:
            landings.append(Landing(None, 0, ()))
            continue
        others = [row for row in _by_typicality(survey, fit.labels == topic).tolist() if row != example]
        beside = tuple(Paper.of(survey.items[row]) for row in others[:: len(others) // 2 + 1])
        landings.append(Landing(names[topic].label, len(others) + 1, beside))
    scores = measures.scores_of(survey, fit.labels, fit, collections)
    return Alternative(options.method, options.fineness, options == survey.options, scores, tuple(landings))


def _each_topic(
    survey: Survey, labels: Labels, shown: Shown, repeated: Repeated, collections: Collections
) -> tuple[TopicScores, ...]:
    words, found = measures.top_words(survey, labels), []
    for topic in ids_in(labels).tolist():
        items = [survey.items[row] for row in _by_typicality(survey, labels == topic).tolist()]
        scores = TopicScores(
            topic,
            shown.labels[topic],
            len(items),
            measures.found_again(labels == topic, repeated),
            measures.coherence(survey, words[topic]),
            *measures.likest_collection({item.id for item in items}, collections),
            dict(Counter(source for item in items for source in item.sources).most_common()),
            Paper.of(items[0]),
            Paper.of(items[-1]),
        )
        found.append(scores)
    return tuple(sorted(found, key=lambda scores: scores.stability))


def _known_pairs(survey: Survey, labels: Labels) -> KnownPairs:
    pairs = survey.pairs
    unaided = count_together(pairs, fresh_labels(replace(survey, pairs=pairs[:0]))) if len(pairs) else 0
    apart = [pair.tolist() for pair in pairs if not count_together(pair[None], labels)][:APART]
    papers = tuple((Paper.of(survey.items[one]), Paper.of(survey.items[other])) for one, other in apart)
    return KnownPairs(len(pairs), count_together(pairs, labels), unaided, papers)
