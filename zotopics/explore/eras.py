"""The words that set a topic's items of one time apart from its others."""

import math

import numpy as np

from zotopics.explore.records import Era
from zotopics.explore.trends import Times
from zotopics.text.corpus import Corpus
from zotopics.text.tokens import is_han, joined
from zotopics.text.weights import Vocabulary, count_grams, fit_vocabulary
from zotopics.topics.naming.grammar import FILLER, VERBS, is_filler

MOST_ERAS = 5
ITEMS_PER_ERA = 8
WORDS = 6
LEAST_ITEMS = 2.0  # that use a word at that time, as weighted
LEAST_LIFT = 1.3
OWN = 3  # times as common in the topic as in the library


def eras_of(corpus: Corpus, times: Times, library: Vocabulary, step: float) -> list[Era]:
    """A few moments, spread over the time in which the topic was active. The oldest first."""
    if len(times) < 2 * ITEMS_PER_ERA:
        return []
    first, last = np.quantile(times, [0.08, 0.96])
    count = min(MOST_ERAS, len(times) // ITEMS_PER_ERA, int((last - first) / max(step, 1 / 12)) + 1)
    if count < 2:
        return []
    vocabulary = fit_vocabulary(corpus, min_items=3)
    uses = count_grams(corpus, vocabulary).sign()
    moments = np.linspace(first, last, count)
    weights = np.exp(-2 * (np.subtract.outer(moments, times) / (moments[1] - moments[0])) ** 2)
    seen = weights @ uses
    # Expected by the amount of text, or every word would belong to the years whose items have abstracts.
    expected = np.outer(seen.sum(axis=1), uses.sum(axis=0) / max(1, uses.sum())) + 1e-9
    shares = uses.sum(axis=0) / len(times)
    telling = np.array([_telling(gram, share, library) for gram, share in zip(vocabulary.grams, shares, strict=True)])
    scores = (seen - expected) / np.sqrt(expected + 1) * telling
    scores[(seen < LEAST_ITEMS) | (seen < LEAST_LIFT * expected) | (scores < scores.max(axis=0))] = 0
    spelling = _spellings(corpus)
    eras = [
        Era(round(float(at), 2), [joined([spelling[word] for word in gram]) for gram in _best(row, vocabulary.grams)])
        for at, row in zip(moments, scores, strict=True)
    ]
    return [era for era in eras if era.words]


def _telling(gram: str, share: float, library: Vocabulary) -> float:
    """A word must be the topic's own, by the share of its items that use it. A pair says more than a word."""
    if gram not in library.column_of or (is_han(gram) and " " not in gram):
        return 0.0
    if all(map(is_filler, words := gram.split())) or any(word in FILLER or word in VERBS for word in words):
        return 0.0  # "this article discusses" is a publisher's habit
    over_library = math.log(share) + library.idf[library.column_of[gram]] - 1  # the logarithm of the ratio
    return min(1.5, max(0.0, over_library - math.log(OWN))) * (1.25 if " " in gram else 1)


def _best(scores: Times, grams: list[str]) -> list[list[str]]:
    chosen: list[list[str]] = []
    for column in np.argsort(-scores, kind="stable")[: 10 * WORDS].tolist():
        words = grams[column].split()
        if scores[column] > 0 and not any(set(words) & set(other) for other in chosen):
            chosen.append(words)
    return chosen[:WORDS]


def _spellings(corpus: Corpus) -> dict[str, str]:
    """Each word as its authors write it most often. Titles count little, since many capitalise every word."""
    uses = np.bincount(corpus.tokens, np.where(corpus.in_title, 0.1, 1), len(corpus.forms))
    return {corpus.words[corpus.word_of_form[form]]: corpus.forms[form] for form in np.argsort(uses, kind="stable")}
