"""For each item, its likeliest collections and the evidence for each. An item is never evidence for itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from zotopics.seeds.library import Library
from zotopics.seeds.likeness import Floats, Rows, Sparse, author_key, weighed_lists
from zotopics.seeds.phrases import Phrases
from zotopics.seeds.ridge import Scores, best_columns, score_items

STEP = "Learning from your collections"
CANDIDATES = 6
FLOOR = 0.03  # keeps the logarithm of a score near 0 from outweighing the rest


@dataclass(frozen=True)
class Evidence:
    columns: Rows  # items × candidates: which collections
    signs: Floats  # items × candidates × kinds of evidence; the first is the ridge score
    familiar: Floats  # items; see `Scores`


def gather_evidence(
    library: Library, members: Sparse, related: NDArray[np.bool_], names: Phrases, rejected: Mapping[int, Rows]
) -> Evidence:
    """`related` is collections × collections: true where one is the other, or lies under it."""
    depth = int(np.tril(related).sum(axis=1).max())  # parents come first, and take up places among the candidates
    witness = _Witness(library, members, related, names, min(CANDIDATES + depth - 1, members.shape[1]))
    parts, done = [], 0
    library.progress(STEP, 0, len(library.items))
    for scores in score_items(library.traits, members, rejected):
        parts.append((scores.rows, *witness.examine(scores), scores.familiar))
        done += len(scores.rows)
        library.progress(STEP, done, len(library.items))
    rows, columns, signs, familiar = (np.concatenate(part) for part in zip(*parts, strict=True))
    order = np.argsort(rows)
    return Evidence(columns[order], signs[order], familiar[order])


class _Witness:
    def __init__(self, library: Library, members: Sparse, related: NDArray[np.bool_], names: Phrases, count: int):
        self.vectors, self.members, self.related, self.names = library.centred, members, related, names
        self.count = count
        self.sizes = members.sum(axis=0)
        self.sums = members.T @ self.vectors
        items = library.items
        self.habits = [
            _Habit(weighed_lists([author_key(name) for name in item.authors] for item in items), members, 1),
            _Habit(weighed_lists([item.kind] for item in items), members, 5),
            _Habit(weighed_lists([item.venue.casefold()] if item.venue else [] for item in items), members, 5),
            _Habit(weighed_lists([str((item.year or 0) // 2)] for item in items), members, 5),
        ]

    def examine(self, scores: Scores) -> tuple[Rows, Floats]:
        rows, columns = scores.rows, best_columns(scores.ridge, self.count)
        chosen = partial(np.take_along_axis, indices=columns, axis=1)
        inside = chosen(self.members[rows].toarray())
        ridge, sizes = chosen(scores.ridge), self.sizes[columns] - inside
        along = chosen(self.vectors[rows] @ self.sums.T) - inside
        central = along / np.sqrt(np.maximum(np.square(self.sums).sum(axis=1)[columns] - inside * (2 * along + 1), 0.5))
        signs = [
            ridge,
            np.log(np.maximum(ridge, 0) + FLOOR),
            self._best_rival(ridge, columns),
            np.log(chosen(scores.vote) + FLOOR),
            central,
            self._best_rival(central, columns),
            np.log1p(sizes),
            chosen(self.names.cosine(rows)),
            chosen(self.names.in_title(rows)),
            chosen(self.names.in_text(rows)),
            *(habit.lift(rows, columns, inside, sizes) for habit in self.habits),
        ]
        return columns, np.stack(signs, axis=2, dtype=np.float32)

    def _best_rival(self, values: Floats, columns: Rows) -> Floats:
        """A collection's parents and children are not its rivals."""
        related = self.related[columns[:, :, None], columns[:, None, :]]
        result: Floats = np.where(related, 0, values[:, None, :]).max(axis=2)
        return result


class _Habit:
    """Where the user files items with the same author, type, venue or years, against where they file any item."""

    def __init__(self, marks: Sparse, members: Sparse, caution: float) -> None:
        self.marks, self.caution = marks, caution  # so many items' worth of belief that the mark does not matter
        self.filed = (np.diff(members.indptr) > 0).astype(np.float32)
        self.in_each = Sparse(marks.T @ members)
        self.itself = marks.power(2).sum(axis=1)
        self.in_all = marks @ (marks.T @ self.filed) - self.itself * self.filed

    def lift(self, rows: Rows, columns: Rows, inside: Floats, sizes: Floats) -> Floats:
        usual = (sizes + 0.5) / self.filed.sum()
        alike = np.take_along_axis((self.marks[rows] @ self.in_each).toarray(), columns, axis=1)
        alike = np.maximum(alike - inside * self.itself[rows, None], 0)
        result: Floats = np.log((alike + self.caution * usual) / (self.in_all[rows, None] + self.caution) / usual)
        return result
