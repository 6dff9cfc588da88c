"""How strongly items belong to topics, and which belong to none."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from zotopics.topics.neighbours import Neighbours
from zotopics.topics.records import Affinity, Detail
from zotopics.topics.space import NONE, Floats, Labels, Points, Rows, best_columns, on_grid, unit

Flags = NDArray[np.bool_]
AFFINITIES = 3
SIMILAR = 8
COMPANY = 6
BY_WORDS = 0.4  # what shared words and authors count for in closeness
LONELY = 0.7  # of the library's median closeness
FRINGE, MOST_LONELY = 0.025, 0.1  # shares of the library
SMALL = 200
NO_TEXT = "It has no title or abstract."
FAR = "Nothing else in the library is much like it."
FEW = "Too few items are like it to make a topic."
BETWEEN = "It lies between topics, in none of their cores."


@dataclass(frozen=True)
class Centres:
    ids: Labels  # ascending
    vectors: Floats

    def columns(self, labels: Labels) -> Rows:
        return np.searchsorted(self.ids, labels)


def members(labels: Labels, ids: Labels) -> "csr_array[np.float32]":
    """Rows by `ids` (ascending), with a 1 where the row has that label."""
    rows = np.flatnonzero(labels != NONE)
    ones = np.ones(len(rows), np.float32)
    return csr_array((ones, (rows, np.searchsorted(ids, labels[rows]))), shape=(len(labels), len(ids)))


def ids_in(labels: Labels) -> Labels:
    return np.unique(labels[labels != NONE])


def centres_of(labels: Labels, vectors: Floats) -> Centres:
    ids = ids_in(labels)
    return Centres(ids, on_grid(unit(members(labels, ids).T @ vectors)))


def votes(near: Neighbours, labels: Labels, ids: Labels) -> Floats:
    """For each item, the share of its neighbourhood that each of `ids` holds."""
    shares = np.zeros((len(near.rows), len(ids) + 1), np.float32)  # the last column takes the outliers
    theirs = labels[near.rows]
    columns = np.where(theirs == NONE, len(ids), np.searchsorted(ids, theirs))
    weights = near.weights / near.weights.sum(axis=1, keepdims=True)
    np.add.at(shares, (np.arange(len(shares))[:, None], columns), weights)
    return shares[:, :-1]


def strengths(vectors: Floats, near: Neighbours, labels: Labels, centres: Centres) -> Floats:
    """Items by topics, from 0 to 1: half from the item's neighbours, half from its own text."""
    strength = vectors @ centres.vectors.T
    strength.clip(0, 1, out=strength)
    strength += votes(near, labels, centres.ids)
    strength /= 2
    return strength


def closeness(points: Points, near: Neighbours, among: Points) -> Floats:
    """Each point's mean likeness to its nearest few, before centring, which makes all off-subject items look alike."""
    if not near.rows.shape[1]:
        return np.zeros(len(points), np.float32)
    own, theirs = points.lengths[:, None], among.lengths[near.rows]
    cosines = 1 - (own**2 + theirs**2) / 2 + own * theirs * near.cosines
    cosines += BY_WORDS * (near.similarities - near.cosines)
    return np.asarray(np.sort(cosines, axis=1)[:, -max(1, min(COMPANY, near.rows.shape[1] // 2)) :].mean(axis=1))


def loneliness_limit(close: Floats) -> float:
    """The closeness below which an item is an outlier. Even a tidy library has a fringe, unless it is small."""
    fringe, most, usual = np.quantile(close, [FRINGE, MOST_LONELY, 0.5]).tolist()
    return float(np.clip(LONELY * usual, fringe, most) if len(close) >= SMALL else LONELY * usual)


def details(strength: Floats, ids: Labels, others: Rows, cosines: Floats, whys: list[str]) -> list[Detail]:
    """`others` holds, for each row, the ids of the items that `cosines` were taken to."""
    best, alike = best_columns(strength, AFFINITIES), best_columns(cosines, SIMILAR)
    affinities = zip(ids[best].tolist(), _rounded(strength, best), strict=True)
    similar = zip(np.take_along_axis(others, alike, axis=1).tolist(), _rounded(cosines, alike), strict=True)
    return [
        Detail(why, tuple(map(Affinity, *affinity)), tuple(pair for pair in zip(*like, strict=True) if pair[1] > 0))
        for why, affinity, like in zip(whys, affinities, similar, strict=True)
    ]


def without_text(ids: list[int]) -> Detail:
    return Detail(NO_TEXT, tuple(Affinity(topic, 0.0) for topic in ids[:AFFINITIES]))


def _rounded(values: Floats, columns: Rows) -> list[list[float]]:
    rounded: list[list[float]] = np.take_along_axis(values, columns, axis=1).astype(float).clip(max=1).round(3).tolist()
    return rounded
