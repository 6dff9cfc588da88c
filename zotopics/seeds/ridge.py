"""Kernel ridge regression from items to collections. A filed item is scored as if it had been left out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from zotopics.seeds.blocks import Block, blocks_of
from zotopics.seeds.likeness import Floats, Rows, Sparse, Traits, likeness

RIDGE = 0.5
NEIGHBOURS = 15
CHUNK = 1000
MOST_REJECTIONS = 1000  # in one neighbourhood; the rest are still never suggested again


@dataclass(frozen=True)
class Scores:
    """Some items, against every collection."""

    rows: Rows
    ridge: Floats  # rows × collections; about 1 for a member and 0 for others
    vote: Floats  # rows × collections; the share of the nearest filed items that are members
    familiar: Floats  # the mean cosine to the three nearest filed items


def score_items(traits: Traits, members: Sparse, rejected: Mapping[int, Rows]) -> Iterator[Scores]:
    """`members` is items × collections. `rejected` gives, for a collection, the unfiled items turned away from it."""
    filed = np.diff(members.indptr) > 0
    for block in blocks_of(traits.vectors, filed):
        fit = _Fit(traits, members, block, rejected)
        for rows, score in ((block.rows[filed[block.rows]], fit.left_out), (block.rows[~filed[block.rows]], fit.new)):
            for start in range(0, len(rows), CHUNK):
                yield score(rows[start : start + CHUNK])


class _Fit:
    def __init__(self, traits: Traits, members: Sparse, block: Block, rejected: Mapping[int, Rows]) -> None:
        self.traits, self.teachers = traits, block.teachers
        self.members = members[block.teachers]
        self.kernel = likeness(traits, block.teachers, block.teachers)
        self.inverse = _inverse(self.kernel)
        self.weights: Floats = (self.members.T @ self.inverse).T
        self.refused = np.intersect1d(np.concatenate([block.rows[:0], *rejected.values()]), block.rows)
        self.refused = self.refused[:MOST_REJECTIONS]
        if len(self.refused):
            self._learn_rejections(rejected)

    def left_out(self, rows: Rows) -> Scores:
        places = np.searchsorted(self.teachers, rows)
        ridge = self.members[places].toarray() - self.weights[places] / self.inverse.diagonal()[places, None]
        kernel = self.kernel[places]
        kernel[np.arange(len(rows)), places] = -1
        return self._with_neighbours(rows, ridge, kernel, len(self.teachers) - 1)

    def new(self, rows: Rows) -> Scores:
        kernel = likeness(self.traits, rows, self.teachers)
        ridge = kernel @ self.weights
        if len(self.refused):
            ridge -= (likeness(self.traits, rows, self.refused) - kernel @ self.through) @ self.lessons
        return self._with_neighbours(rows, ridge, kernel, len(self.teachers))

    def _learn_rejections(self, rejected: Mapping[int, Rows]) -> None:
        """A rejection is a 0 for one collection and says nothing of the others, so each column gets its own update."""
        kernel = likeness(self.traits, self.refused, self.teachers)
        self.through = self.inverse @ kernel.T
        unexplained = likeness(self.traits, self.refused, self.refused) - kernel @ self.through
        errors = kernel @ self.weights
        self.lessons = np.zeros_like(errors)
        for column, rows in rejected.items():
            if len(places := np.flatnonzero(np.isin(self.refused, rows))):
                self.lessons[places, column] = _inverse(unexplained[np.ix_(places, places)]) @ errors[places, column]

    def _with_neighbours(self, rows: Rows, ridge: Floats, kernel: Floats, others: int) -> Scores:
        count = min(NEIGHBOURS, others)
        nearest = best_columns(kernel, count)
        weights = (1 / np.sqrt(np.arange(1, count + 1))).astype(np.float32)
        weights = np.tile(weights / weights.sum(), len(rows))
        links = Sparse((weights, nearest.ravel(), np.arange(len(rows) + 1) * count), shape=kernel.shape)
        vectors = self.traits.vectors
        cosines = np.einsum("id,ikd->ik", vectors[rows], vectors[self.teachers[nearest]])
        familiar = np.sort(cosines, axis=1)[:, -3:].mean(axis=1)
        return Scores(rows, ridge, (links @ self.members).toarray(), familiar)


def best_columns(values: Floats, count: int) -> Rows:
    """For each row, the columns of its highest values, highest first."""
    best = np.argpartition(values, -count, axis=1)[:, -count:]
    return np.take_along_axis(best, np.argsort(-np.take_along_axis(values, best, 1), axis=1, kind="stable"), 1)


def _inverse(kernel: Floats) -> Floats:
    """Of the kernel plus the ridge, by Cholesky: a third of the work of a general inverse."""
    matrix = np.array(kernel.T, dtype=np.float32, order="F")
    matrix[np.diag_indices_from(matrix)] += RIDGE
    factor, _ = lapack.spotrf(matrix, lower=1, overwrite_a=1)
    lower, _ = lapack.spotri(factor, lower=1, overwrite_c=1)
    lower += np.tril(lower, -1).T
    result: Floats = lower.T
    return result
