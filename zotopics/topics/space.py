"""The space in which items are compared: centred vectors and word weights, fixed between fits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from zotopics.records import Item, is_zotero
from zotopics.text.corpus import Corpus
from zotopics.text.weights import Vocabulary, count_grams, fit_vocabulary, items_with, tfidf

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
Labels = NDArray[np.intp]  # a group or a topic id for each row
NONE = -1

WORDS_WEIGHT = 0.5
WORDS_KEPT = 48  # an item's strongest; common words say little, and they make comparing all pairs slow
AUTHORS_WEIGHT = 0.15
AUTHORS_KEPT, AUTHOR_COLUMNS = 30, 2**20
BLOCK = 1_500_000  # similarities held at once
SAMPLE = 500
HOUSE_WORD = 0.5  # a word marks a source if it is in this much larger a share of its items than of the others
# On this grid float32 adds up a cosine exactly, so that it is the same alone, in a batch and on any machine.
GRID = 2048


@dataclass(frozen=True)
class Points:
    vectors: Floats  # centred, of length 1
    lengths: Floats  # that they had after centring
    words: "csr_array[np.float32]"  # words, then authors, scaled so that a product of rows adds to the cosine

    def __len__(self) -> int:
        return len(self.vectors)

    def select(self, rows: Rows | slice) -> "Points":
        return Points(self.vectors[rows], self.lengths[rows], self.words[rows])

    @cached_property
    def by_word(self) -> "csr_array[np.float32]":
        return self.words.T.tocsr()


@dataclass(frozen=True)
class Space:
    means: dict[str, Floats]  # by source; "" for any other
    vocabulary: Vocabulary
    words_scale: float

    def locate(self, items: Sequence[Item], corpus: Corpus, vectors: Floats) -> Points:
        centred = vectors - self.means[""]
        for row, item in enumerate(items) if len(self.means) > 1 else ():
            centred[row] = vectors[row] - self.means.get(_source(item), self.means[""])
        lengths = _lengths(centred)
        words = _strongest(tfidf(corpus, self.vocabulary)) * np.float32(math.sqrt(self.words_scale))
        return Points(put_on_grid(centred), lengths, csr_array(hstack([words, _authors(items)], format="csr")))

    @property
    def most_similar(self) -> float:
        """The similarity of an item to its copy."""
        return 1 + self.words_scale + AUTHORS_WEIGHT


def fit_space(items: Sequence[Item], corpus: Corpus, vectors: Floats, by_source: bool) -> tuple[Space, Points]:
    means = {"": _mean(vectors, np.zeros_like(vectors[0]))}
    sources = np.array([_source(item) for item in items])
    for source in np.unique(sources).tolist() if by_source else ():
        means[source] = _mean(vectors[sources == source], means[""])
    vocabulary = fit_vocabulary(corpus)
    if len(means) > 2:
        vocabulary = _without_house_words(corpus, vocabulary, sources)
    points = Space(means, vocabulary, 1).locate(items, corpus, vectors)
    scale = _words_scale(points.vectors, points.words[:, : len(vocabulary.grams)])
    points.words.data[points.words.indices < len(vocabulary.grams)] *= np.float32(math.sqrt(scale))
    return Space(means, vocabulary, scale), points


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(_lengths(vectors), 1e-9)[:, None], dtype=np.float32)


def put_on_grid(vectors: Floats) -> Floats:
    """Makes them of length 1, on the grid. In place, since each copy of a large library's counts."""
    vectors *= GRID / np.maximum(_lengths(vectors), 1e-9)[:, None]
    np.rint(vectors, out=vectors)
    vectors /= GRID
    return vectors


def best_columns(scores: Floats, k: int) -> Rows:
    """For each row, the columns of its k highest scores, the highest first."""
    k = min(k, scores.shape[1])
    if not k:
        return np.empty((len(scores), 0), np.intp)
    best = np.sort(np.argpartition(scores, -k, axis=1)[:, -k:], axis=1)
    order = np.argsort(-np.take_along_axis(scores, best, axis=1), axis=1, kind="stable")
    return np.take_along_axis(best, order, axis=1)


def _lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.vecdot(vectors, vectors)))


def _source(item: Item) -> str:
    """Of several, the one whose text the item has: Zotero before an export of it."""
    return min(item.sources, key=lambda source: not is_zotero(source), default="")


def _mean(vectors: Floats, prior: Floats) -> Floats:
    """Drawn towards a prior, because the plain mean of a few items would take away what they are about."""
    return np.asarray((vectors.sum(axis=0, dtype=np.float64) + 3 * prior) / (len(vectors) + 3), dtype=np.float32)


def _without_house_words(corpus: Corpus, vocabulary: Vocabulary, sources: NDArray[np.str_]) -> Vocabulary:
    """Centring takes a source's style out of its vectors, and this takes it out of its words."""
    counts, kept = count_grams(corpus, vocabulary), np.ones(len(vocabulary.grams), bool)
    everywhere = items_with(counts)
    for source in np.unique(sources).tolist():
        rows = np.flatnonzero(sources == source)
        own = items_with(counts[rows])
        kept &= own / (len(rows) + 3) - (everywhere - own) / (len(sources) - len(rows)) < HOUSE_WORD
    return Vocabulary(list(compress(vocabulary.grams, kept)), list(compress(vocabulary.idf, kept)), vocabulary.lexicon)


def _strongest(words: "csr_array[np.float32]") -> "csr_array[np.float32]":
    for row in np.flatnonzero(np.diff(words.indptr) > WORDS_KEPT).tolist():
        weights = words.data[words.indptr[row] : words.indptr[row + 1]]
        weights[np.argsort(weights, kind="stable")[:-WORDS_KEPT]] = 0
        weights /= np.linalg.norm(weights)
    words.eliminate_zeros()
    return words


def _authors(items: Sequence[Item]) -> "csr_array[np.float32]":
    """By surname and first initial, hashed, so that no list of them has to be kept."""
    weights: list[float] = []
    columns: list[int] = []
    starts = [0]
    for item in items:
        names = (name.casefold().partition(",") for name in item.authors[:AUTHORS_KEPT])
        hashed = {crc32(f"{last} {first.strip()[:1]}".encode(errors="replace")) for last, _, first in names}
        columns += sorted({number % AUTHOR_COLUMNS for number in hashed})
        weights += [math.sqrt(AUTHORS_WEIGHT / max(1, len(hashed)))] * (len(columns) - starts[-1])
        starts.append(len(columns))
    parts = np.array(weights, np.float32), np.array(columns, np.int32), np.array(starts, np.int32)
    return csr_array(parts, shape=(len(items), AUTHOR_COLUMNS))


def _words_scale(vectors: Floats, words: "csr_array[np.float32]") -> float:
    """Makes the ten nearest by words count WORDS_WEIGHT times as much as the ten nearest by vector."""
    k = min(10, len(vectors) // 3)
    if not k:
        return WORDS_WEIGHT
    sample = np.arange(0, len(vectors), max(1, len(vectors) // min(SAMPLE, 4 * BLOCK // len(vectors))))
    by_vector, by_words = (
        np.sort(np.partition(scores, -k - 1, axis=1)[:, -k - 1 :], axis=1)[:, :-1].mean()  # the last is the item itself
        for scores in (vectors[sample] @ vectors.T, (words[sample] @ words.T).toarray())
    )
    return WORDS_WEIGHT * float(np.clip(by_vector / max(by_words, 1e-6), 1, 5))
