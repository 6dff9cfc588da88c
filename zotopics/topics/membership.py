"""How strongly items belong to topics, and which belong to none."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from zotopics.topics.neighbours import Neighbours
from zotopics.topics.records import Affinity, Detail
from zotopics.topics.space import NONE, Floats, Labels, Points, Rows, best_columns, put_on_grid

Flags = NDArray[np.bool_]
AFFINITIES = 3
SIMILAR = 8
AT_ONCE = 2000  # items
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


@dataclass(frozen=True)
class Strongest:
    """Each item's best few topics, the best first."""

    topics: Labels
    affinities: Floats

    def to(self, labels: Labels) -> Floats:
        """Each item's affinity to the topic given for it, or 0 if that is not among its best."""
        return np.asarray((self.affinities * (self.topics == labels[:, None])).sum(axis=1))


def members(labels: Labels, ids: Labels) -> "csr_array[np.float32]":
    """Rows by `ids` (ascending), with a 1 where the row has that label."""
    rows = np.flatnonzero(labels != NONE)
    ones = np.ones(len(rows), np.float32)
    return csr_array((ones, (rows, np.searchsorted(ids, labels[rows]))), shape=(len(labels), len(ids)))


def ids_in(labels: Labels) -> Labels:
    return np.unique(labels[labels != NONE])


def centres_of(labels: Labels, vectors: Floats) -> Centres:
    ids = ids_in(labels)
    return Centres(ids, put_on_grid(members(labels, ids).T @ vectors))


def votes(near: Neighbours, labels: Labels, ids: Labels) -> Floats:
    """For each item, the share of its neighbourhood that each of `ids` holds."""
    shares = np.zeros((len(near.rows), len(ids) + 1), np.float32)  # the last column takes the outliers
    theirs = labels[near.rows]
    columns = np.where(theirs == NONE, len(ids), np.searchsorted(ids, theirs))
    weights = near.weights / near.weights.sum(axis=1, keepdims=True)
    np.add.at(shares, (np.arange(len(shares))[:, None], columns), weights)
    return shares[:, :-1]


def by_neighbours(near: Neighbours, labels: Labels, least: float = 1 / 3) -> Labels:
    """The topic that holds most of each item's neighbours, if it holds a fair share."""
    ids = ids_in(labels)
    if not len(ids):
        return np.full(len(near.rows), NONE)
    shares = votes(near, labels, ids)
    return np.where(shares.max(axis=1) >= least, ids[shares.argmax(axis=1)], NONE)


def strongest(vectors: Floats, near: Neighbours, labels: Labels, centres: Centres) -> Strongest:
    """An affinity runs from 0 to 1: half is from the item's neighbours, half from its own text."""
    topics, affinities = [], []
    for start in range(0, len(vectors), AT_ONCE):
        block = slice(start, start + AT_ONCE)
        strength = (
            (vectors[block] @ centres.vectors.T).clip(0, 1) + votes(near.select(block), labels, centres.ids)
        ) / 2
        best = best_columns(strength, AFFINITIES)
        topics.append(centres.ids[best])
        affinities.append(np.take_along_axis(strength, best, axis=1))
    return Strongest(np.vstack(topics), np.vstack(affinities))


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


def details(best: Strongest, others: Rows, cosines: Floats, whys: list[str]) -> list[Detail]:
    """`others` holds, for each row, the ids of the items that `cosines` were taken to."""
    alike = best_columns(cosines, SIMILAR)
    affinities = zip(best.topics.tolist(), _rounded(best.affinities), strict=True)
    ids, cosines = np.take_along_axis(others, alike, axis=1), np.take_along_axis(cosines, alike, axis=1)
    similar = zip(ids.tolist(), _rounded(cosines), strict=True)
    return [
        Detail(why, tuple(map(Affinity, *affinity)), tuple(pair for pair in zip(*like, strict=True) if pair[1] > 0))
        for why, affinity, like in zip(whys, affinities, similar, strict=True)
    ]


def without_text(ids: list[int]) -> Detail:
    return Detail(NO_TEXT, tuple(Affinity(topic, 0.0) for topic in ids[:AFFINITIES]))


def _rounded(values: Floats) -> list[list[float]]:
    rounded: list[list[float]] = values.astype(float).clip(max=1).round(3).tolist()
    return rounded
