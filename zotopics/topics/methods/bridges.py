"""Two passes of Leiden, on mutual neighbours and on shared rare terms. Groups that both find are merged.

The second pass finds what the first cannot: items on different subjects that share a method, a place or a source.
"""

from collections import Counter

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from zotopics.text.weights import count_grams, items_with
from zotopics.topics.membership import members
from zotopics.topics.methods import Groups
from zotopics.topics.methods.graph import communities, resolution_for
from zotopics.topics.space import NONE, Floats, Labels
from zotopics.topics.survey import Survey

MEANING, TERMS, BOTH = "meaning", "terms", "both"
RARE, RARE_RANGE = 0.03, (15, 60)  # a rare term is in at most this share of the items, kept within these numbers
LINKS = 15  # that each item keeps by terms
SAME = 0.25  # the Jaccard index from which a group of each pass are one
BLOCK = 2000


def find_groups(survey: Survey, start: Labels | None) -> Groups:
    graphs = _mutual_neighbours(survey), _shared_terms(survey)
    by_meaning, by_terms = (communities(links, resolution_for(survey), survey.options.seed, start) for links in graphs)
    by_terms += len(survey)  # numbers of their own
    merged = _merged(by_meaning, by_terms)
    renamed = np.array([merged.get(group, group) for group in by_terms.tolist()])
    # Where the passes disagree, an item goes to the group that holds more of its links.
    held = [sum(_share_held(links, labels) for links in graphs) for labels in (by_meaning, by_terms)]
    labels = np.where(held[0] >= held[1], by_meaning, renamed)
    found_by = dict.fromkeys(by_meaning.tolist(), MEANING) | dict.fromkeys(by_terms.tolist(), TERMS)
    linked = sum(np.diff(links.indptr) for links in graphs) > 0
    return Groups(np.where(linked, labels, NONE), found_by | dict.fromkeys(merged.values(), BOTH))


def _mutual_neighbours(survey: Survey) -> "csr_array[np.float32]":
    outward = survey.neighbours.spread(survey.neighbours.weights)
    return csr_array(outward.multiply(outward.T).sqrt() + survey.known_links)


def _shared_terms(survey: Survey) -> "csr_array[np.float32]":
    """The sum of 1 / log(1 + df) over the rare words and pairs of words that two items share."""
    counts = count_grams(survey.library.corpus, survey.space.vocabulary)
    holders = items_with(counts)
    rare = np.flatnonzero(holders <= np.clip(RARE * len(survey), *RARE_RANGE))
    has = csr_array(counts[:, rare].sign())
    weighted = csr_array((has @ diags_array(1 / np.log1p(holders[rare]).astype(np.float32))).T)
    blocks = [_strongest(csr_array(has[row : row + BLOCK] @ weighted), row) for row in range(0, len(survey), BLOCK)]
    outward = csr_array(vstack(blocks))
    return csr_array(outward.maximum(outward.T))


def _strongest(shared: "csr_array[np.float32]", first_row: int) -> "csr_array[np.float32]":
    for row in range(shared.shape[0]):
        span = slice(shared.indptr[row], shared.indptr[row + 1])
        weights = shared.data[span]
        weights[shared.indices[span] == first_row + row] = 0
        weights[np.argsort(weights, kind="stable")[:-LINKS]] = 0
    shared.eliminate_zeros()
    return shared


def _merged(first: Labels, second: Labels) -> dict[int, int]:
    """For some groups of the second pass, the group of the first that each joins. The most alike go first."""
    sizes, shared = (
        Counter([*first.tolist(), *second.tolist()]),
        Counter(zip(first.tolist(), second.tolist(), strict=True)),
    )
    jaccard = Counter({(a, b): both / (sizes[a] + sizes[b] - both) for (a, b), both in shared.items() if both > 1})
    merged: dict[int, int] = {}
    for (one, other), alike in jaccard.most_common():
        if alike >= SAME and other not in merged and one not in merged.values():
            merged[other] = one
    return merged


def _share_held(links: "csr_array[np.float32]", labels: Labels) -> Floats:
    inside = members(labels, np.unique(labels))
    return np.asarray((links @ inside).multiply(inside).sum(axis=1) / np.maximum(links.sum(axis=1), 1e-9))
