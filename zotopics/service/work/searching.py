"""The numeric half of a search."""

import numpy as np

from zotopics.explore.ranking import Ranked, fuse
from zotopics.ledger.placements import newcomer_vectors
from zotopics.ledger.search import best_matches
from zotopics.ledger.topics import load_fit
from zotopics.service.app import App
from zotopics.service.library.model import known_model
from zotopics.service.work.embedding import embed_query
from zotopics.service.work.placing import load_fitted
from zotopics.topics.placing import STORED
from zotopics.topics.space import Floats, Rows

DEPTH = 300  # items taken from the keyword index, unless more results are asked for


def query_vector(app: App, phrase: str) -> Floats | None:
    """None until there is a fit with the current model.

    It is not centred: a few words lie so far from the mean of abstracts that little else would be left of them.
    """
    fit = load_fit(app.ledger)
    return embed_query(app, phrase) if fit and fit.options.model == known_model(app) else None


def item_vector(app: App, item: int) -> Floats | None:
    if stored := newcomer_vectors(app.ledger).get(item):
        return np.frombuffer(stored, STORED).astype(np.float32)
    fitted = load_fitted(app).fitted
    return fitted.points.vectors[fitted.row_of[item]] if fitted and item in fitted.row_of else None


def ranked(
    app: App, phrases: list[str], vector: Floats | None, among: set[int] | None, most: int, without: int | None = None
) -> list[Ranked]:
    by_words = best_matches(app.ledger, phrases, among, max(DEPTH, most))
    by_words.pop(without or 0, None)
    items, cosines = _cosines(app, vector)
    kept = (items != without) & (among is None or np.isin(items, list(among)))
    return fuse(by_words, items[kept], cosines[kept], most)


def _cosines(app: App, vector: Floats | None) -> tuple[Rows, Floats]:
    with app.ledger.snapshot():
        fitted, newcomers = load_fitted(app).fitted, newcomer_vectors(app.ledger)
    if vector is None or not fitted or len(vector) != fitted.points.vectors.shape[1]:
        return np.zeros(0, np.intp), np.zeros(0, np.float32)
    new = np.array(list(newcomers), np.intp)
    stored = np.frombuffer(b"".join(newcomers.values()), STORED).reshape(len(new), len(vector))
    unedited = ~np.isin(fitted.items, new)
    cosines = (fitted.points.vectors @ vector)[unedited], stored.astype(np.float32) @ vector
    return np.concatenate([fitted.items[unedited], new]), np.concatenate(cosines)
