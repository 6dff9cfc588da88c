"""Giving new items their topics, while nothing else moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zotopics.records import Item
from zotopics.topics.membership import (
    FAR,
    FEW,
    SIMILAR,
    Centres,
    Strongest,
    centres_of,
    closeness,
    details,
    strongest,
    votes,
)
from zotopics.topics.naming import Name, earn_tags
from zotopics.topics.neighbours import Neighbours, nearest
from zotopics.topics.records import MOST_TAGS, Placement
from zotopics.topics.space import NONE, Floats, Labels, Points, Rows, Space, best_columns
from zotopics.topics.survey import corpus_of

STORED = np.dtype("<f2")  # holds the space's grid exactly
AMONG_TOPICS = 0.25  # of an item's neighbourhood
PULL = 2  # an edited item moves to a topic that holds this many times as much of its neighbourhood
COMPANY = 7  # newcomers nearer to a newcomer than nearly any old item, for them to count as a group


@dataclass(frozen=True)
class Fitted:
    """What a fit leaves behind for placing. A row is an item."""

    space: Space
    points: Points
    items: Rows
    labels: Labels
    lonely_below: float

    @cached_property
    def centres(self) -> Centres:
        return centres_of(self.labels, self.points.vectors)

    @cached_property
    def row_of(self) -> dict[int, int]:
        return {item: row for row, item in enumerate(self.items.tolist())}


def place(
    fitted: Fitted,
    names: Mapping[int, Name],
    items: Sequence[Item],
    vectors: Floats,
    newcomers: Mapping[int, bytes],
    held: Mapping[int, int],
) -> tuple[list[Placement], bool]:
    """The items' placements, and whether some of them form a group of their own with other newcomers.

    Only fitted items vote, so an item gets the same topics alone as in a batch. `held` has the topics that edited
    items were in, which they leave only for a much better one.
    """
    corpus = corpus_of(items, fitted.space.vocabulary.lexicon)
    points = fitted.space.locate(items, corpus, vectors)
    near = nearest(points, fitted.points, np.array([fitted.row_of.get(i.id, NONE) for i in items]))
    lonely = closeness(points, near, fitted.points) < fitted.lonely_below
    best = strongest(points.vectors, near, fitted.labels, fitted.centres)
    labels = _chosen(fitted, near, best, [held.get(item.id, NONE) for item in items])
    labels[lonely] = NONE
    whys = [FAR if far else FEW if topic == NONE else "" for far, topic in zip(lonely, labels, strict=True)]
    new_ids, new_cosines = _nearest_newcomers(fitted, items, points, newcomers)
    detail = details(
        best,
        np.hstack([fitted.items[near.rows], new_ids]),
        np.hstack([near.cosines, new_cosines]),
        whys,
    )
    earned, stored = earn_tags(corpus, vectors, labels, names), points.vectors.astype(STORED)
    placements = [
        Placement(item.id, item.digest, None if topic == NONE else topic, tags[:MOST_TAGS], told, vector.tobytes())
        for item, topic, tags, told, vector in zip(items, labels.tolist(), earned, detail, stored, strict=True)
    ]
    return placements, _form_a_group(near.cosines, new_cosines)


def _chosen(fitted: Fitted, near: Neighbours, best: Strongest, held: list[int]) -> Labels:
    """Each item's strongest topic, unless nearly all its neighbours are outliers."""
    ids = fitted.centres.ids
    if not len(ids):
        return np.full(len(held), NONE)
    shares = votes(near, fitted.labels, ids)
    stays = (shares * np.equal.outer(held, ids)).max(axis=1) * PULL > shares.max(axis=1)
    chosen = np.where(stays, held, best.topics[:, 0])
    return np.where(shares.sum(axis=1) >= AMONG_TOPICS, chosen, NONE)


def _nearest_newcomers(
    fitted: Fitted, items: Sequence[Item], points: Points, earlier: Mapping[int, bytes]
) -> tuple[Rows, Floats]:
    own = np.array([item.id for item in items])
    others = sorted(earlier.keys() - set(own.tolist()))
    stored = np.frombuffer(b"".join(earlier[item] for item in others), STORED)
    ids = np.concatenate([np.array(others, np.intp), own])
    vectors = np.vstack([stored.reshape(len(others), points.vectors.shape[1]), points.vectors], dtype=np.float32)
    cosines = points.vectors @ vectors.T
    edited = np.array([item in fitted.row_of for item in ids.tolist()])  # these are there as fitted ones
    cosines[np.equal.outer(own, ids) | edited] = -1
    best = best_columns(cosines, SIMILAR)
    return ids[best], np.take_along_axis(cosines, best, axis=1)


def _form_a_group(to_fitted: Floats, to_newcomers: Floats) -> bool:
    if to_newcomers.shape[1] < COMPANY or to_fitted.shape[1] < 2:
        return False
    return bool((to_newcomers[:, COMPANY - 1] > np.sort(to_fitted, axis=1)[:, -2]).any())
