"""One ranking from two: by keywords and by meaning."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

KEYWORD_SHARE = 0.55
DEPTH = 200  # items taken from each ranking, at least
NEAR = 0.15  # the cosine under which an item is not like a query at all
VOTERS = 30


@dataclass(frozen=True)
class Ranked:
    item: int
    score: float  # 0 to 1
    by_words: bool
    by_meaning: bool


def fuse(
    by_words: Mapping[int, float], items: NDArray[np.intp], cosines: NDArray[np.float32], most: int
) -> list[Ranked]:
    """Adds the two scores, each scaled to its best. Ranks alone would lose how far a best match stands out."""
    depth = min(max(DEPTH, most), len(items))
    nearest = np.argpartition(-cosines, depth - 1)[:depth] if depth else items[:0]
    rows = np.union1d(nearest[cosines[nearest] >= NEAR], np.flatnonzero(np.isin(items, list(by_words))))
    by_meaning = dict(zip(items[rows].tolist(), cosines[rows].clip(0).tolist(), strict=True))
    best_words, best_meaning = max([1e-9, *by_words.values()]), max([NEAR, *by_meaning.values()])
    share = KEYWORD_SHARE if by_meaning and by_words else float(bool(by_words))
    ranked = [
        Ranked(
            item,
            share * by_words.get(item, 0) / best_words + (1 - share) * by_meaning.get(item, 0) / best_meaning,
            item in by_words,
            by_meaning.get(item, 0) >= NEAR,
        )
        for item in by_words.keys() | by_meaning.keys()
    ]
    return sorted(ranked, key=lambda each: (-each.score, each.item))[:most]


def voted(topics: list[int | None]) -> dict[int, float]:
    """From the topics of the best results in order, each topic's share of them. The first results count most."""
    weights = [1 / (rank + 3) for rank in range(min(len(topics), VOTERS))]
    shares: dict[int, float] = {}
    for topic, weight in zip(topics, weights, strict=False):
        if topic is not None:
            shares[topic] = shares.get(topic, 0) + weight / sum(weights)
    return dict(sorted(shares.items(), key=lambda pair: -pair[1]))
