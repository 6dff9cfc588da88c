"""The default method: Leiden communities in the graph of nearest neighbours, by consensus of many runs."""

import importlib
import math
import random
import sys
from types import ModuleType

import numpy as np
from scipy.sparse import csr_array, triu

from zotopics.topics.methods import Groups, fineness
from zotopics.topics.space import NONE, Labels
from zotopics.topics.survey import Survey

MOST_RUNS, FEWEST_RUNS = 16, 2
ALL_RUNS = 24_000  # items times runs: a run on a large library takes longer, and its larger groups vary less
DROPPED = 0.05  # of the links, in each run


def find_groups(survey: Survey, start: Labels | None) -> Groups:
    return Groups(communities(survey.links, resolution_for(survey), survey.options.seed, start))


def resolution_for(survey: Survey) -> float:
    return max(1, math.sqrt(len(survey)) / 10) * fineness(survey)


def communities(links: "csr_array[np.float32]", resolution: float, seed: int, start: Labels | None = None) -> Labels:
    igraph, pairs = _igraph(), triu(links, k=1, format="coo")
    graph = igraph.Graph(n=links.shape[0], edges=np.column_stack([pairs.row, pairs.col]))
    draws = np.random.default_rng(seed)
    igraph.set_random_number_generator(random.Random(seed))
    initial = None if start is None else _numbered(start).tolist()

    def leiden(weights: np.ndarray, passes: int) -> Labels:
        found = graph.community_leiden(
            "modularity", weights.tolist(), resolution, initial_membership=initial, n_iterations=passes
        )
        return np.array(found.membership, dtype=np.intp)

    together, runs = np.zeros(pairs.nnz), max(FEWEST_RUNS, min(ALL_RUNS // links.shape[0], MOST_RUNS))
    for _ in range(runs):
        groups = leiden(pairs.data * (draws.random(pairs.nnz) >= DROPPED), 1)
        together += groups[pairs.row] == groups[pairs.col]
    return leiden(pairs.data * (together / runs) ** 2, 2)


def _igraph() -> ModuleType:
    """Wherever matplotlib is installed igraph imports it, which takes longer than a fit."""
    hidden = sys.modules.setdefault("matplotlib", None) is None  # type: ignore[arg-type]
    try:
        return importlib.import_module("igraph")
    finally:
        if hidden:
            del sys.modules["matplotlib"]


def _numbered(start: Labels) -> Labels:
    """Numbers from 0, with a group of its own for each row that has none."""
    alone = np.where(start == NONE, -1 - np.arange(len(start)), start)
    return np.unique(alone, return_inverse=True)[1]
