"""Items in two dimensions: UMAP's layout of the graph of neighbours.

umap-learn compiles for most of a minute when first imported, and cannot hold old items still while new ones settle.
Its descent is short, so it is here in numpy. A place is a complex number.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from zotopics.progress import Progress, silent

Places = NDArray[np.complex64]
Rows = NDArray[np.intp]
Links = csr_array[np.float32]
Point = tuple[float, float]

OTHER_TOPIC, OTHER_THEME = 0.45, 0.12  # of a link's weight, so that what has one colour lies together
KIN = 0.3
EPOCHS, LARGE_EPOCHS, LARGE = 500, 300, 10_000
STRANGERS = 10  # that push each item away in an epoch
PUSH, GRAVITY, SOFTNESS = 2.0, 0.012, 0.05
SMALL = 900  # items; in a library well under this, islands need help to stay together
STEP = 0.5
WIDE = 1.2  # screens are wider than high


def lay_out(
    neighbours: Mapping[int, list[int]],
    groups: Mapping[int, tuple[int, int]],
    before: Mapping[int, Point],
    *,
    hold: bool,
    seed: int,
    progress: Progress = silent,
) -> dict[int, Point]:
    """Places for the items of `neighbours`. `groups` has the topic and theme of those that are not outliers.

    Items start from where they were `before`. With `hold` they stay there, and only the others are returned.
    """
    items, draw = list(neighbours), np.random.default_rng(seed)
    topics, themes = np.array([groups.get(item, (0, 0)) for item in items]).T
    links, known = _links(neighbours, topics, themes, draw), np.array([item in before for item in items])
    if known.any():
        places = np.array([complex(*before.get(item, (0, 0))) for item in items], np.complex64)
        _put_beside_neighbours(places, known, links, draw)
    else:
        places = _by_topic(links, topics, themes, draw)
    moving = np.flatnonzero(~known) if hold else np.arange(len(items))
    epochs = EPOCHS if len(moving) < LARGE else LARGE_EPOCHS
    _descend(places, links, moving, epochs, draw, progress)
    return {items[row]: (round(float(places[row].real), 3), round(float(places[row].imag), 3)) for row in moving}


def _links(neighbours: Mapping[int, list[int]], topics: Rows, themes: Rows, draw: np.random.Generator) -> Links:
    row_of = {item: row for row, item in enumerate(neighbours)}
    found = [
        (row, row_of[other], rank)
        for row, others in enumerate(neighbours.values())
        for rank, other in enumerate(others, 1)
        if other in row_of
    ]
    ones, others, ranks = np.array(found, np.intp).reshape(-1, 3).T
    apart = np.where(themes[ones] == themes[others], OTHER_TOPIC, OTHER_THEME)
    together = (topics[ones] == topics[others]) & (topics[ones] > 0)
    weights = np.where(together, 1, np.where(topics[ones] > 0, apart, OTHER_TOPIC)) / np.sqrt(ranks)
    # Each item is also tied, loosely, to some other of its theme, since a theme's topics may have no link at all.
    order = np.lexsort((draw.random(len(themes)), themes))
    kin = np.flatnonzero((themes[order[:-1]] == themes[order[1:]]) & (topics[order[:-1]] != topics[order[1:]]))
    ends = np.append(ones, order[kin]), np.append(others, order[kin + 1])
    weights = np.append(weights, np.full(len(kin), KIN * SMALL / (SMALL + len(themes))))
    outward = csr_array((weights.astype(np.float32), ends), shape=(len(row_of),) * 2)
    return csr_array(outward + outward.T - outward * outward.T)  # UMAP's fuzzy union


def _by_topic(links: Links, topics: Rows, themes: Rows, draw: np.random.Generator) -> Places:
    """The topics are laid out first, which settles the broad picture."""
    _, first, column = np.unique(topics, return_index=True, return_inverse=True)
    members = csr_array((np.ones(len(topics), np.float32), (np.arange(len(topics)), column)))
    between = (members.T @ links @ members).toarray() * (1 - np.eye(len(first)))
    kin = np.equal.outer(themes[first], themes[first])
    ties = 2 * between / np.maximum(between.sum(axis=1, keepdims=True), 1e-9) + 2 * kin / kin.sum(axis=1)
    centres = 3 * _scatter(themes.max() + 1, draw)[themes[first]] + _scatter(len(first), draw)
    _descend(centres, csr_array((ties + ties.T).astype(np.float32) / 2), np.arange(len(first)), EPOCHS, draw)
    return np.asarray(centres[column] + 0.3 * _scatter(len(topics), draw))


def _put_beside_neighbours(places: Places, known: NDArray[np.bool_], links: Links, draw: np.random.Generator) -> None:
    """Outwards from the known items. A group with no tie to them starts on the rim."""
    middle = places[known].mean()
    rim, known = np.quantile(np.abs(places[known] - middle), 0.95) + 1, known.copy()
    while not known.all():
        rows = np.flatnonzero(~known)
        pull = links[rows] @ known.astype(np.float32)
        if reached := np.flatnonzero(pull).tolist():
            rows, beside = rows[reached], np.asarray(links[rows] @ (places * known))[reached] / pull[reached]
        else:
            linked = rows[np.diff(links.indptr)[rows] > 0]
            rows = linked[:1] if len(linked) else rows
            beside = middle + rim * np.exp(2j * np.pi * draw.random(len(rows)))
        places[rows], known[rows] = beside + 0.1 * _scatter(len(rows), draw), True


def _descend(
    places: Places, links: Links, moving: Rows, epochs: int, draw: np.random.Generator, progress: Progress = silent
) -> None:
    """Neighbours pull and strangers push, ever more gently. Gravity keeps islands in sight."""
    own = csr_array(links[moving])
    counts, weight = np.diff(own.indptr), own.sum(axis=1).clip(1)
    gravity = GRAVITY * (1 + SMALL / len(places))  # or a small library would be a few specks
    every = np.ones(len(places), np.float32)
    for epoch in range(epochs):
        progress("Drawing the map", epoch, epochs)
        here = places[moving]
        gaps = places[own.indices] - np.repeat(here, counts)
        pulls = csr_array((gaps * (own.data / (1 + _squared(gaps))), own.indices, own.indptr), shape=own.shape) @ every
        gaps = here - places[draw.integers(len(places), size=(STRANGERS, len(moving)))]
        squares = _squared(gaps)
        pushes = (gaps / ((SOFTNESS + squares) * (1 + squares))).sum(axis=0) * (PUSH * 2 / STRANGERS)
        inwards = -gravity * (here.real / WIDE + 1j * here.imag * WIDE) / np.sqrt(1 + _squared(here))
        places[moving] = here + 2 * STEP * (1 - epoch / epochs) * (pulls / weight + pushes + inwards)


def _squared(gaps: Places) -> NDArray[np.float32]:
    return gaps.real**2 + gaps.imag**2


def _scatter(count: int, draw: np.random.Generator) -> Places:
    return np.asarray(draw.normal(size=count) + 1j * draw.normal(size=count), np.complex64)
