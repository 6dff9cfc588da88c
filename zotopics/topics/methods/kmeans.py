"""Round groups of about one size, by k-means. Their number is given, or else chosen by how well they stand apart."""

import warnings

import numpy as np
from sklearn.cluster import KMeans

from zotopics.topics.membership import centres_of
from zotopics.topics.methods import Groups, given_count, usual_count
from zotopics.topics.space import NONE, Floats, Labels
from zotopics.topics.survey import Survey

TRIED = (0.5, 0.7, 1.0, 1.3)  # times the usual number
SAMPLE = 5000  # items on which they are tried


def find_groups(survey: Survey, start: Labels | None) -> Groups:
    vectors, seed, given = survey.smoothed_vectors(), survey.options.seed, given_count(survey)
    centres = vectors[:0] if start is None else centres_of(start, vectors).vectors
    if start is None or not len(centres) or given not in (0, len(centres)):
        return Groups(_fit(vectors, given or _best_count(survey, vectors), seed).labels_.astype(np.intp), {}, given > 0)
    # New items may be a new subject. They get further centres, as many as the library's growth calls for.
    new = vectors[start == NONE]
    if not given and len(new) >= survey.options.min_topic_size:
        more = round(len(centres) * (np.sqrt(len(vectors) / (len(vectors) - len(new))) - 1))
        centres = np.vstack([centres, _fit(new, min(max(1, more), len(new)), seed).cluster_centers_])
    return Groups(_fit(vectors, len(centres), seed, centres).labels_.astype(np.intp), {}, given > 0)


def _fit(vectors: Floats, count: int, seed: int, centres: Floats | None = None) -> KMeans:
    with warnings.catch_warnings(action="ignore"):  # that equal texts make fewer groups than were asked for
        return KMeans(count, init="k-means++" if centres is None else centres, n_init=1, random_state=seed).fit(vectors)


def _best_count(survey: Survey, vectors: Floats) -> int:
    sample = vectors[:: len(vectors) // SAMPLE + 1]

    def silhouette(count: int) -> float:
        """Simplified: how much nearer items are to their own centre than to the next."""
        own, other = np.sort(_fit(sample, count, survey.options.seed).transform(sample), axis=1)[:, :2].T
        return float(np.mean(1 - own / np.maximum(other, 1e-6)))

    return max(sorted({usual_count(survey, factor) for factor in TRIED} - {1}), key=silhouette, default=1)
