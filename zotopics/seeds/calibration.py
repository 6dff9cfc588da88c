"""Turns evidence into probabilities, by what the same evidence meant for the items that the user filed."""

import numpy as np
from numpy.typing import NDArray

from zotopics.seeds.evidence import Evidence
from zotopics.seeds.likeness import Floats
from zotopics.seeds.records import MEDIUM, NEVER_STRONG, STRONG

Flags = NDArray[np.bool_]
# With few filed items the log-odds stay near BASE + SLOPE × ridge score. CAUTION says how near.
BASE, SLOPE, CAUTION = -3.2, 5.5, 10.0
FOLDS = 5
# Leaving an item out makes its collection a hair smaller. Blown up, such a difference would give the answer away.
LEAST_SPREAD = 0.15
STRONG_RIGHT = 0.915  # a little over the nine in ten that is promised, since new items are harder than old ones
RARE = 0.02  # an item less familiar than all but this share of the filed ones is a stranger


def probabilities(evidence: Evidence, right: Flags, filed: Flags) -> Floats:
    """Items × candidates. `right` says which candidates hold the item."""
    signs = evidence.signs.reshape(-1, evidence.signs.shape[2])
    # A filed item's answer comes from a fit that has not seen it, so that the track record is a fair one.
    fold = np.repeat(np.where(filed, np.cumsum(filed) % FOLDS, -1), right.shape[1])
    chances = np.zeros(len(signs))
    for part in range(FOLDS):
        answers = _logistic(signs, right.ravel(), (fold >= 0) & (fold != part), BASE + SLOPE * signs[:, 0])
        chances += np.where(fold < 0, answers / FOLDS, answers * (fold == part))
    return (chances.reshape(right.shape) * _has_a_home(evidence.familiar, filed)[:, None]).astype(np.float32)


def earned(chances: Floats, firsts: Floats, right: Flags) -> Floats:
    """Lowers the high chances until those called strong have a track record on this library.

    `firsts` is the chance of each filed item's first suggestion, and `right` says whether the item is there.
    """
    order = np.argsort(-firsts, kind="stable")
    proven = np.flatnonzero(np.cumsum(right[order]) >= STRONG_RIGHT * (np.arange(len(order)) + 2))  # one more, wrong
    if not len(proven):
        return np.interp(chances, [0, MEDIUM, 1], [0, MEDIUM, NEVER_STRONG]).astype(np.float32)
    least = np.clip(firsts[order][proven[-1]], STRONG, 0.999)
    return np.interp(chances, [0, MEDIUM, least, 1], [0, MEDIUM, STRONG, 1]).astype(np.float32)


def _has_a_home(familiar: Floats, filed: Flags) -> Floats:
    """The chance that an item is of a kind that the user files at all.

    Every filed item belongs somewhere, so the filed ones cannot teach this, and with few collections any stranger would
    look like a sure case. Unfiled items that belong are spread over `familiar` as the filed ones are. Where unfiled
    items are more frequent than that, the excess are strangers.
    """
    rare, usual = np.quantile(familiar[filed], [RARE, 0.5])
    reach = familiar[filed].std() / 2

    def near(others: Floats) -> NDArray[np.intp]:
        others = np.sort(others)
        return np.asarray(others.searchsorted(familiar + reach, "right") - others.searchsorted(familiar - reach))

    rate = ((familiar[~filed] >= usual).sum() + 1) / (familiar[filed] >= usual).sum()
    expected = rate * near(familiar[filed])
    belonging = (expected + 2 * np.sqrt(expected) + 1) / np.maximum(near(familiar[~filed]), 1)  # allowing for chance
    chance: Floats = np.clip(np.minimum(familiar / max(rare, 0.01), np.where(filed, 1, belonging)), 0, 1)
    return chance


def _logistic(signs: Floats, right: Flags, known: Flags, offset: Floats) -> NDArray[np.float64]:
    """Fits on the known rows by Newton's method, and answers for all."""
    scaled = (signs - signs[known].mean(axis=0)) / np.maximum(signs[known].std(axis=0), LEAST_SPREAD)
    inputs = np.column_stack([np.clip(scaled, -8, 8), np.ones(len(signs))])
    penalty = np.diag([*[CAUTION] * signs.shape[1], CAUTION / 10])
    x, y, start, weights = inputs[known], right[known], offset[known], np.zeros(inputs.shape[1])
    for _ in range(40):
        chance = _sigmoid(start + x @ weights)
        step = np.linalg.solve((x.T * (chance * (1 - chance))) @ x + penalty, x.T @ (chance - y) + penalty @ weights)
        weights -= step / max(1, np.abs(step).max())  # a full step can overshoot when the start is far off
        if np.abs(step).max() < 1e-4:
            break
    return _sigmoid(offset + inputs @ weights)


def _sigmoid(odds: NDArray[np.float64]) -> NDArray[np.float64]:
    result: NDArray[np.float64] = 1 / (1 + np.exp(-np.clip(odds, -20, 20)))
    return result
