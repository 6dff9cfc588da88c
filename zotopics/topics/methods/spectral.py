"""Ward's groups among the eigenvectors of a graph in which each item measures distance by its own neighbourhood."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from scipy.sparse import csr_array, diags_array, eye_array
from sklearn.utils.extmath import randomized_svd

from zotopics.topics.membership import centres_of
from zotopics.topics.methods import Groups, given_count, usual_count
from zotopics.topics.space import NONE, Floats, Labels, unit
from zotopics.topics.survey import Survey

NEIGHBOURS = 15
SCALE = 7  # the neighbour whose distance is an item's own unit
DIMENSIONS = 120  # at most
SAMPLE = 5000  # Ward compares all pairs, so other items join the nearest group
SPARSE = 1.3  # an item whose unit is this many times its neighbours' lies in no group's core


def find_groups(survey: Survey, start: Labels | None) -> Groups:
    near, given = survey.neighbours, given_count(survey)
    distances = np.sqrt(np.maximum(1 - near.similarities[:, :NEIGHBOURS] / survey.space.most_similar, 1e-3))
    rows, scales = near.rows[:, :NEIGHBOURS], distances[:, SCALE - 1]
    outward = near.spread(np.exp(-3 * distances**2 / (scales[:, None] * scales[rows]) + 2))
    count = given or usual_count(survey)
    labels = _by_ward(
        _eigenvectors(csr_array(outward + outward.T + survey.known_links), count, survey.options.seed), count
    )
    return Groups(np.where(scales > SPARSE * scales[rows].mean(axis=1), NONE, labels), {}, given > 0)


def _eigenvectors(links: "csr_array[np.float32]", count: int, seed: int) -> Floats:
    """Adding the identity makes the largest singular values the largest eigenvalues."""
    scaling = diags_array(1 / np.sqrt(links.sum(axis=1) + 1e-9))
    shifted = scaling @ links @ scaling + eye_array(links.shape[0], dtype=np.float32)
    vectors, values, _ = randomized_svd(shifted, min(count, DIMENSIONS), n_iter=20, random_state=seed)
    return unit(vectors * (values - 1))


def _by_ward(points: Floats, count: int) -> Labels:
    sampled = slice(None, None, (len(points) - 1) // max(SAMPLE, 2 * count) + 1)
    labels = np.full(len(points), NONE)
    labels[sampled] = fcluster(ward(points[sampled]), count, "maxclust")
    centres = centres_of(labels, points)
    return np.where(labels == NONE, centres.ids[(points @ centres.vectors.T).argmax(axis=1)], labels)
