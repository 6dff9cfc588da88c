"""Links between topics: by the items that they share, and by meaning."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.special import pdtrc

from zotopics.explore.records import TopicLink

LEAST_SHARED = 2
CHANCE = 0.01
NEAREST = 2  # links by meaning from each topic
CLOSE, STANDS_OUT = 0.25, 1.2  # a cosine; or standard deviations above the mean, where topics lie further apart
BRIDGE_SHARE, BRIDGE_ITEMS = 0.2, 3


def links_of(belonging: Iterable[Sequence[int]], centres: Mapping[int, NDArray[np.float32]]) -> list[TopicLink]:
    """`belonging` has, for each item, the topics that it has a part in."""
    several = [sorted(set(topics)) for topics in belonging]
    shared = Counter(pair for topics in several for pair in combinations(topics, 2))
    # Chance keeps the number of items that each topic shares, and pairs them at random.
    ends = Counter(topic for pair in shared.elements() for topic in pair)
    lifts = {}
    for (one, other), count in shared.items():
        expected = ends[one] * ends[other] / ends.total()
        if count >= LEAST_SHARED and pdtrc(count - 1, expected) <= CHANCE:
            lifts[one, other] = round(count / expected, 1)
    close = _nearest(centres)
    return [
        TopicLink(*pair, shared[pair], lifts.get(pair, 0.0), _cosine(centres, *pair), pair in close)
        for pair in sorted(lifts.keys() | close)
    ]


def bridged(items: set[int], collections: Mapping[str, set[int]]) -> list[str]:
    """The collections that a topic joins, if there are two or more: each holds a good part that the others lack."""
    left = {item for held in collections.values() for item in items & held}
    least, found = max(BRIDGE_ITEMS, BRIDGE_SHARE * len(left)), []
    while left:
        name = max(collections, key=lambda name: len(left & collections[name]))
        if len(left & collections[name]) < least:
            break
        found.append(name)
        left -= collections[name]
    return found if len(found) > 1 else []


def _nearest(centres: Mapping[int, NDArray[np.float32]]) -> set[tuple[int, int]]:
    if len(centres) < 2:
        return set()
    ids, vectors = list(centres), np.array(list(centres.values()))
    cosines = vectors @ vectors.T - 2 * np.eye(len(ids))
    pairs = cosines[np.triu_indices(len(ids), 1)]
    least = np.clip(pairs.mean() + STANDS_OUT * pairs.std(), 0, CLOSE)
    return {
        (min(ids[row], ids[column]), max(ids[row], ids[column]))
        for row, best in enumerate(np.argsort(-cosines, axis=1, kind="stable")[:, :NEAREST].tolist())
        for column in best
        if cosines[row, column] > least
    }


def _cosine(centres: Mapping[int, NDArray[np.float32]], one: int, other: int) -> float:
    return round(float(centres[one] @ centres[other]), 3) if one in centres and other in centres else 0.0
