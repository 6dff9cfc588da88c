"""Counts and TF-IDF of words and pairs of words, against a vocabulary that can be stored."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array, hstack

from zotopics.text.corpus import Corpus, Numbers
from zotopics.text.languages import Lexicon


class Vocabulary(Struct, frozen=True, dict=True):
    grams: list[str]  # a word, or two with a space between
    idf: list[float]
    lexicon: Lexicon

    @cached_property
    def column_of(self) -> dict[str, int]:
        return {gram: column for column, gram in enumerate(self.grams)}


def fit_vocabulary(corpus: Corpus, longest: int = 2, min_items: int = 2) -> Vocabulary:
    """The grams of up to `longest` words (1 or 2) that at least `min_items` rows have."""
    items = items_with(corpus.word_counts)
    kept = np.flatnonzero(items >= min_items)
    grams, items = [corpus.words[word] for word in kept.tolist()], items[kept]
    if longest > 1:
        pairs, counts = corpus.pair_counts
        pair_items = items_with(counts)
        kept = np.flatnonzero(pair_items >= min_items)
        grams, items = grams + _spelt(corpus, pairs[kept]), np.concatenate([items, pair_items[kept]])
    return Vocabulary(grams, (np.log((1 + len(corpus)) / (1 + items)) + 1).tolist(), corpus.lexicon)


def count_grams(corpus: Corpus, vocabulary: Vocabulary) -> "csr_array[np.float32]":
    """Rows by the vocabulary's grams."""
    pairs, pair_counts = corpus.pair_counts
    column_of = vocabulary.column_of
    columns = [column_of.get(word, -1) for word in corpus.words]
    for start in range(0, len(pairs), 100_000):  # a million pairs spelt out at once would take 80 MB
        columns += [column_of.get(pair, -1) for pair in _spelt(corpus, pairs[start : start + 100_000])]
    found = np.array(columns, dtype=np.int32)
    known = np.flatnonzero(found >= 0).astype(np.int32)
    moves = csr_array((np.ones(len(known), np.float32), (known, found[known])), shape=(len(found), len(column_of)))
    counts = csr_array(hstack([corpus.word_counts, pair_counts], format="csr") @ moves)
    counts.sort_indices()
    return counts


def tfidf(corpus: Corpus, vocabulary: Vocabulary) -> "csr_array[np.float32]":
    """Rows of length 1, or 0 for a text with no known word. A repeated word counts by its logarithm."""
    weights = count_grams(corpus, vocabulary)
    weights.data = (1 + np.log(weights.data)) * np.array(vocabulary.idf, dtype=np.float32)[weights.indices]
    lengths = np.sqrt((weights * weights).sum(axis=1))
    weights.data /= np.repeat(lengths, np.diff(weights.indptr))
    return weights


def items_with(counts: "csr_array[np.float32]") -> Numbers:
    """For each column, how many rows have it."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def _spelt(corpus: Corpus, pairs: Numbers) -> list[str]:
    words = corpus.words
    firsts, seconds = np.divmod(pairs, len(words))
    return [f"{words[first]} {words[second]}" for first, second in zip(firsts.tolist(), seconds.tolist(), strict=True)]
