"""Each item's nearest items, and the graph that they make."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from zotopics.progress import Progress, silent
from zotopics.topics.space import BLOCK, NONE, Floats, Points, Rows, best_columns, put_on_grid

NEIGHBOURS = 30
ALL_PAIRS = 6000  # items; in a larger library each is compared with those in its part of the space
CELL, CELLS_NEAR = 100, 16  # items in a part, and the parts in which each item is a candidate
SMOOTHED_BY, SMOOTHING = 10, 1.5  # neighbours, and their weight beside the item's own vector


@dataclass(frozen=True)
class Neighbours:
    rows: Rows  # (items, k), the nearest first
    similarities: Floats
    cosines: Floats  # of the centred vectors alone

    @cached_property
    def weights(self) -> Floats:
        """They fall with rank, and where similarity drops off, so that a small subject is not tied to the next."""
        if not self.rows.size:
            return self.similarities
        near = np.maximum(self.similarities[:, :6][:, -5:].mean(axis=1, keepdims=True), 1e-3)
        ranks = np.arange(1, self.rows.shape[1] + 1, dtype=np.float32)
        return np.asarray(np.clip(self.similarities / near, 0.01, 1) ** 2 / np.sqrt(ranks))

    def select(self, rows: Rows | slice) -> "Neighbours":
        return Neighbours(self.rows[rows], self.similarities[rows], self.cosines[rows])

    def spread(self, values: Floats) -> "csr_array[np.float32]":
        """Items by items, with these values at the first neighbours. For a library compared with itself."""
        count, k = values.shape
        parts = values.flatten(), self.rows[:, :k].astype(np.int32).ravel(), np.arange(count + 1, dtype=np.int32) * k
        return csr_array(parts, shape=(count, count))


def nearest(points: Points, among: Points, own: Rows, k: int | None = None) -> Neighbours:
    """`own` is each point's row in `among`, or NONE: nothing is its own neighbour."""
    found = _empty(len(points), _wanted(len(among)) if k is None else k)
    step = max(1, BLOCK // len(among))
    for start in range(0, len(points) if found.rows.size else 0, step):
        block = slice(start, start + step)
        scores = (points.words[block] @ among.by_word).toarray()
        by_vector = points.vectors[block] @ among.vectors.T
        scores += by_vector
        inside = np.flatnonzero(own[block] != NONE)
        scores[inside, own[block][inside]] = -np.inf
        found.rows[block] = best = best_columns(scores, found.rows.shape[1])
        found.similarities[block] = np.take_along_axis(scores, best, axis=1)
        found.cosines[block] = np.take_along_axis(by_vector, best, axis=1)
    return found


def nearest_within(points: Points, progress: Progress = silent) -> Neighbours:
    """Of every item among the others. The time that an item takes does not grow with the library."""
    progress("Comparing items", 0, len(points))
    if len(points) <= ALL_PAIRS:
        return nearest(points, points, np.arange(len(points)))
    found, done, points = _empty(len(points), NEIGHBOURS), 0, _with_used_words(points)
    for rows, candidates in _cells(points.vectors):
        near = nearest(points.select(rows), points.select(candidates), np.searchsorted(candidates, rows), NEIGHBOURS)
        found.rows[rows] = candidates[near.rows]
        found.similarities[rows], found.cosines[rows] = near.similarities, near.cosines
        progress("Comparing items", done := done + len(rows), len(points))
    return found


def smoothed(vectors: Floats, near: Neighbours, known: "csr_array[np.float32]") -> Floats:
    """Each vector drawn towards its neighbours and known partners, which damps what is only its wording."""
    weights = near.weights[:, :SMOOTHED_BY]
    drawn = (near.spread(SMOOTHING * weights / weights.sum(axis=1, keepdims=True)) + known) @ vectors
    drawn += vectors
    return put_on_grid(drawn)


def ranked_by(vectors: Floats, near: Neighbours) -> Neighbours:
    """The same neighbours, in the order that other vectors give them."""
    cosines = np.empty_like(near.cosines)
    for start in range(0, len(vectors), 100):
        block = slice(start, start + 100)
        cosines[block] = (vectors[near.rows[block]] @ vectors[block, :, None])[:, :, 0]
    similarities = near.similarities - near.cosines + cosines
    order = np.argsort(-similarities, axis=1, kind="stable")
    similarities, cosines = (np.take_along_axis(each, order, axis=1) for each in (similarities, cosines))
    return Neighbours(np.take_along_axis(near.rows, order, axis=1), similarities, cosines)


def _wanted(items: int) -> int:
    return min(NEIGHBOURS, max(2, items // 3), items - 1)


def _empty(items: int, k: int) -> Neighbours:
    return Neighbours(np.empty((items, k), np.intp), np.empty((items, k), np.float32), np.empty((items, k), np.float32))


def _with_used_words(points: Points) -> Points:
    """Most columns are hashed authors that no item has, and each cell would pay for them."""
    words = points.words
    shared = np.flatnonzero(np.bincount(words.indices) > 1)
    return Points(points.vectors, points.lengths, csr_array(words[:, shared]))


def _cells(vectors: Floats) -> Iterator[tuple[Rows, Rows]]:
    """The rows of each cell of a rough k-means, and those (ascending) for which the cell is among the nearest."""
    centres, sample = vectors[::CELL], vectors[::4]
    for _ in range(3):
        cell_of = (sample @ centres.T).argmax(axis=1)
        inside = csr_array((np.ones(len(sample), np.float32), (cell_of, np.arange(len(sample)))))
        centres = put_on_grid(inside @ sample)
    blocks = np.array_split(vectors, len(vectors) * len(centres) // BLOCK + 1)
    near = np.vstack([best_columns(block @ centres.T, CELLS_NEAR) for block in blocks])
    for cell in np.unique(near[:, 0]).tolist():
        candidates = np.flatnonzero(near.ravel() == cell) // near.shape[1]
        if len(candidates) < CELL:  # a remote cell, which few others have near them
            candidates = np.union1d(candidates, best_columns(centres[cell : cell + 1] @ vectors.T, CELL))
        yield np.flatnonzero(near[:, 0] == cell), candidates
