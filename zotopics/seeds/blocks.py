"""Cuts a large library into overlapping neighbourhoods, so that time and memory grow in step with the items."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from zotopics.seeds.likeness import Floats, Rows, unit

WHOLE = 3000  # up to this many filed items are learned from all at once
TEACHERS = 2400  # beyond it, each neighbourhood learns from this many
INSIDE = 1500  # of which at most this many are its own; the rest lie around it
PROBES = 48


@dataclass(frozen=True)
class Block:
    rows: Rows  # the items that it scores
    teachers: Rows  # the filed items that it learns from, in order: those among `rows` and some others


def blocks_of(vectors: Floats, filed: NDArray[np.bool_]) -> Iterator[Block]:
    everything, teachers = np.arange(len(vectors)), np.flatnonzero(filed)
    if len(teachers) <= WHOLE:
        yield Block(everything, teachers)
        return
    for rows in _cells(vectors, filed, everything, -(-len(teachers) // INSIDE)):
        closeness = (vectors @ _probes(vectors[rows]).T).max(axis=1)
        closeness[rows] = np.inf
        yield Block(rows, np.sort(teachers[np.argsort(-closeness[teachers], kind="stable")[:TEACHERS]]))


def _cells(vectors: Floats, filed: NDArray[np.bool_], rows: Rows, count: int) -> Iterator[Rows]:
    """That many cells with equally many filed items, each cut made across the direction of widest spread."""
    if count == 1:
        yield np.sort(rows)
        return
    spread = vectors[rows] - vectors[rows].mean(axis=0)
    direction = np.linalg.eigh(spread.T @ spread)[1][:, -1]
    rows = rows[np.argsort(spread @ direction, kind="stable")]
    so_far = np.cumsum(filed[rows])
    cut = int(np.searchsorted(so_far, so_far[-1] * (count // 2) / count))
    yield from _cells(vectors, filed, rows[:cut], count // 2)
    yield from _cells(vectors, filed, rows[cut:], count - count // 2)


def _probes(vectors: Floats) -> Floats:
    """A few directions that stand for all the vectors: three rounds of k-means."""
    probes = vectors[:: max(1, len(vectors) // PROBES)][:PROBES]
    for _ in range(3):
        nearest = (vectors @ probes.T).argmax(axis=1)
        probes = unit(np.eye(len(probes), dtype=np.float32)[nearest].T @ vectors)
    return probes
