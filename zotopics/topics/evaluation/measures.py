"""The measures, each of one label for every row."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

from zotopics.text.words import words_of
from zotopics.topics.evaluation.records import Scores
from zotopics.topics.membership import centres_of, strongest
from zotopics.topics.naming import topic_terms
from zotopics.topics.space import NONE, Labels, Rows
from zotopics.topics.survey import Survey

Collections = Mapping[str, Set[int]]  # each path, and the ids of the items filed there
SMALLEST = 5  # a collection with fewer items says little


@dataclass(frozen=True)
class Repeated:
    """A fit from nothing, and the same on samples."""

    labels: Labels
    samples: list[tuple[Rows, Labels]]


def scores_of(survey: Survey, labels: Labels, repeated: Repeated, collections: Collections) -> Scores:
    words = top_words(survey, labels)
    listed = [word for some in words.values() for word in some]
    coherences = [found for some in words.values() if (found := coherence(survey, some)) is not None]
    agreements = [adjusted_rand_score(repeated.labels[rows], again) for rows, again in repeated.samples]
    return Scores(
        topics=len(words),
        outliers=_mean(labels == NONE) or 0,
        stability=_mean(agreements) if len(words) > 1 else None,
        coherence=_mean(coherences),
        diversity=round(len(set(listed)) / len(listed), 3) if listed else None,
        agreement=agreement(survey, labels, collections),
    )


def top_words(survey: Survey, labels: Labels) -> dict[int, list[int]]:
    """Each topic's terms, as numbers of the corpus's words."""
    corpus = survey.library.corpus
    firsts = {
        topic: [word for term in terms for word in words_of(term, corpus.lexicon)[:1]]
        for topic, terms in topic_terms(survey.library, labels).items()
    }
    return {
        topic: sorted({corpus.number_of[w] for w in words if w in corpus.number_of}) for topic, words in firsts.items()
    }


def coherence(survey: Survey, words: Sequence[int]) -> float | None:
    """The mean normalised pointwise mutual information of pairs of these words, over the library's items."""
    if len(words) < 2:
        return None
    has = survey.library.corpus.word_counts[:, np.array(words)].sign()
    joint = (has.T @ has).toarray().astype(float) / (len(survey) + 1)  # so that no word is in every item
    one, other = np.triu_indices(len(words), 1)
    both = np.maximum(joint[one, other], 1e-12)
    npmi = np.log(both / np.maximum(joint[one, one] * joint[other, other], 1e-12)) / -np.log(both)
    return _mean(np.where(joint[one, other] > 0, npmi, -1))


def agreement(survey: Survey, labels: Labels, collections: Collections) -> float | None:
    """Between each filed item's smallest collection and its topic or, for an outlier, its closest."""
    large = [path for path in collections if len(collections[path]) >= SMALLEST]
    home = {
        item: path
        for path in sorted(large, key=lambda path: (-len(collections[path]), path))
        for item in collections[path]
    }
    filed = {row: home[item.id] for row, item in enumerate(survey.items) if item.id in home}
    centres = centres_of(labels, survey.points.vectors)
    if len(set(filed.values())) < 2 or not len(centres.ids):
        return None
    closest = strongest(survey.points.vectors, survey.neighbours, labels, centres).topics[:, 0]
    topics = np.where(labels == NONE, closest, labels)[list(filed)]
    return round(float(adjusted_mutual_info_score(list(filed.values()), topics)), 3)


def found_again(inside: np.ndarray, repeated: Repeated) -> float:
    """The Jaccard index of these rows with the topic most like them, as a mean over the samples."""
    best = []
    for rows, labels in repeated.samples:
        sizes, shared = Counter(labels.tolist()), Counter(labels[inside[rows]].tolist())
        alike = (both / (sizes[topic] + shared.total() - both) for topic, both in shared.items() if topic != NONE)
        best.append(max(alike, default=0))
    return _mean(best) or 0


def likest_collection(items: Set[int], collections: Collections) -> tuple[str | None, int]:
    """By the Jaccard index; and how many of the items are in it."""
    shared = {path: both for path, filed in collections.items() if (both := len(items & filed)) > 1}
    path = max(
        shared, key=lambda path: shared[path] / (len(items) + len(collections[path]) - shared[path]), default=None
    )
    return path, shared.get(path or "", 0)


def _mean(values: Sequence[float] | np.ndarray) -> float | None:
    return round(float(np.mean(values)), 3) if len(values) else None
