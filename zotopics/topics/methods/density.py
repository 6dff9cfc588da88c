"""Dense regions, found by HDBSCAN in a UMAP projection."""

import math
import warnings

import hdbscan
import numpy as np
from umap.umap_ import UMAP

from zotopics.topics.methods import Groups, fineness
from zotopics.topics.space import Labels
from zotopics.topics.survey import Survey

DIMENSIONS = 5
NEIGHBOURS = 15


def find_groups(survey: Survey, start: Labels | None) -> Groups:
    size = max(survey.options.min_topic_size, round(max(4, math.sqrt(len(survey)) / 3.5) / fineness(survey)))
    clusterer = hdbscan.HDBSCAN(
        min_cluster_size=size, min_samples=max(2, size // 2), cluster_selection_method="leaf", core_dist_n_jobs=1
    )
    return Groups(np.asarray(clusterer.fit_predict(_projected(survey)), dtype=np.intp))


def _projected(survey: Survey) -> np.ndarray:
    """UMAP starts from the survey's neighbours, so that words count as they do for placing, and nothing is n x n."""
    near, count = survey.neighbours, len(survey)
    rows = np.column_stack([np.arange(count), near.rows[:, :NEIGHBOURS]])
    distances = np.column_stack([np.zeros(count), near.similarities.max() + 1e-3 - near.similarities[:, :NEIGHBOURS]])
    with warnings.catch_warnings(action="ignore"):  # that a seed means one thread, and that it cannot `transform`
        reducer = UMAP(  # type: ignore[no-untyped-call]
            n_neighbors=rows.shape[1],
            n_components=DIMENSIONS,
            min_dist=0,
            init="pca",
            precomputed_knn=(rows, distances.astype(np.float32)),
            force_approximation_algorithm=True,
            random_state=survey.options.seed,
        )
        return np.asarray(reducer.fit_transform(survey.points.vectors))  # type: ignore[no-untyped-call]
