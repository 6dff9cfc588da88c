"""Topics merged upward into a few themes."""

from collections import Counter
from collections.abc import Mapping
from itertools import count

import numpy as np

from zotopics.topics.membership import Centres
from zotopics.topics.space import Floats, unit

FEWEST, MOST = 6, 8
ROUNDS = 5
RELATED = 0.05  # the centred cosine from which topics have something in common


def themes_of(
    centres: Centres, sizes: Floats, links: Floats, before: Mapping[int, int], next_id: int
) -> dict[int, int]:
    """Each topic's theme. Topics keep the themes they had, until these have become too few.

    `links` says how strongly each topic's items are linked to each other topic's.
    """
    ids, wanted = centres.ids.tolist(), _wanted(len(centres.ids))
    kept = {topic: before[topic] for topic in ids if topic in before}
    if kept and len(kept) * 2 >= len(ids) and len(set(kept.values())) >= min(wanted, FEWEST) - (wanted < FEWEST):
        return _joined(centres, sizes, kept, next_id)
    vectors = unit(np.hstack([centres.vectors, _company(links)]))
    groups = _settled(vectors, sizes, _merged(vectors, centres.vectors, sizes, wanted))
    overlaps: Counter[tuple[int, int]] = Counter()
    for topic, group, size in zip(ids, groups, sizes.tolist(), strict=True):
        if topic in kept:
            overlaps[group, kept[topic]] += size
    theme_of: dict[int, int] = {}
    for (group, theme), _ in overlaps.most_common():
        if group not in theme_of and theme not in theme_of.values():
            theme_of[group] = theme
    theme_of.update(zip((group for group in dict.fromkeys(groups) if group not in theme_of.copy()), count(next_id)))
    return {topic: theme_of[group] for topic, group in zip(ids, groups, strict=True)}


def _wanted(topics: int) -> int:
    if topics < 2 * FEWEST:
        return max(1, topics // 2)
    return min(MOST, FEWEST + topics // 25)


def _company(links: Floats) -> Floats:
    """Vectors that are alike for topics that link to the same topics, or to each other."""
    others = links - np.diag(links.diagonal())
    company = others + np.diag(others.max(axis=1, initial=1e-6))
    shares = np.sqrt(company / company.sum(axis=1, keepdims=True))
    return unit(shares - shares.sum(axis=0) / max(1, len(shares)))


def _settled(vectors: Floats, sizes: Floats, merged: list[int]) -> list[int]:
    """Merging never looks back, so each topic then moves to the theme that suits it best, the smallest first."""
    themes, groups = np.unique(np.array(merged, int), return_inverse=True)
    weighted = vectors * np.sqrt(sizes)[:, None]
    sums = np.array([weighted[groups == theme].sum(axis=0) for theme in range(len(themes))])
    for topic in np.argsort(sizes, kind="stable").tolist() * ROUNDS:
        if (groups == groups[topic]).sum() > 2:
            sums[groups[topic]] -= weighted[topic]
            groups[topic] = (unit(sums) @ vectors[topic]).round(5).argmax()
            sums[groups[topic]] += weighted[topic]
    return list(groups.tolist())


def _merged(vectors: Floats, meanings: Floats, sizes: Floats, wanted: int) -> list[int]:
    """Ward's rule on cosines. Unrelated topics share a theme only where there would otherwise be too many."""
    weights = np.sqrt(sizes)  # not in proportion, or all the small topics would end up together
    sums, meant, groups = vectors * weights[:, None], meanings * weights[:, None], np.arange(len(sizes))
    alive = list(range(len(sizes)))
    while len(alive) > wanted:
        centres, weight = unit(sums[alive]), weights[alive]
        cosines = centres @ centres.T - 2 * np.eye(len(alive))
        costs = (1 - cosines) * np.outer(weight, weight) / (weight[:, None] + weight)
        related = unit(meant[alive]) @ unit(meant[alive]).T - 2 * np.eye(len(alive)) >= RELATED
        if not related.any() and len(alive) <= MOST:
            break
        costs[~related if related.any() and len(alive) <= MOST else np.eye(len(alive), dtype=bool)] = np.inf
        one, other = sorted(alive[k] for k in np.unravel_index(costs.round(5).argmin(), costs.shape))
        sums[one] += sums[other]
        meant[one] += meant[other]
        weights[one] += weights[other]
        groups[groups == other] = one
        alive.remove(other)
    return list(groups.tolist())


def _joined(centres: Centres, sizes: Floats, kept: dict[int, int], next_id: int) -> dict[int, int]:
    theme_of, new_ids = dict(kept), count(next_id)
    ids, weighted = centres.ids.tolist(), centres.vectors * sizes[:, None]
    for row, topic in enumerate(ids):
        if topic not in theme_of:
            themes = sorted(set(theme_of.values()))
            sums = np.array([weighted[[theme_of.get(t) == theme for t in ids]].sum(axis=0) for theme in themes])
            cosines = unit(sums) @ centres.vectors[row]
            alone = cosines.max() < RELATED and len(themes) < MOST
            theme_of[topic] = next(new_ids) if alone else themes[int(cosines.argmax())]
    return theme_of
