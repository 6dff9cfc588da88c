"""Says where items belong among the user's collections."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

import numpy as np

from zotopics.seeds.calibration import earned, probabilities
from zotopics.seeds.evidence import gather_evidence
from zotopics.seeds.library import Library
from zotopics.seeds.likeness import Floats, Rows, Sparse
from zotopics.seeds.names import plain_name
from zotopics.seeds.phrases import Phrases
from zotopics.seeds.reasons import with_reasons
from zotopics.seeds.records import LEVELS, MEDIUM, NEVER_STRONG, STRONG, Filing, Trial, level_of
from zotopics.seeds.ridge import CHUNK, best_columns
from zotopics.seeds.tree import FEWEST, Tree

Chances = dict[str, float]  # for one item: a few collections, and the probability of each
WORTH_KEEPING = 0.15


def suggest_filings(
    library: Library,
    tree: Tree,
    rejected: Set[tuple[int, str]] = frozenset(),
    newly_saved: Set[int] = frozenset(),
) -> tuple[list[Filing], list[Trial]]:
    """`rejected` holds (item, collection). A newly saved item is wherever it landed, so it counts as unfiled."""
    collections = {key: collection for key, collection in tree.collections.items() if key not in tree.tags}
    untagged = replace(tree, collections=collections, tags=frozenset())
    filings, trials = _filings(library, untagged, rejected, newly_saved)
    if tree.tags:  # learned apart, with the collections as rivals; any item may lack a tag, filed or not
        both, _ = _filings(library, replace(tree, tags=frozenset()), rejected, tree.filed.keys())
        filings += [filing for filing in both if filing.collection in tree.tags and filing.offered]
    return with_reasons(library, tree, filings), trials


def _filings(
    library: Library, tree: Tree, rejected: Set[tuple[int, str]], newly_saved: Set[int]
) -> tuple[list[Filing], list[Trial]]:
    chances, trials = collection_chances(library, tree, rejected)
    filings = []
    for item, found in zip(library.items, chances, strict=True):
        there = tree.with_ancestors(tree.filed[item.id])
        allowed = {key: chance for key, chance in found.items() if key not in there and (item.id, key) not in rejected}
        filings += _filings_of(item.id, allowed, tree, waiting=item.id in newly_saved or not tree.homes(item.id))
    return filings, trials


def collection_chances(
    library: Library, tree: Tree, rejected: Set[tuple[int, str]] = frozenset()
) -> tuple[list[Chances], list[Trial]]:
    """For each item, its likeliest collections as if it were in none; and how such guesses did."""
    chances = _learned(library, tree, rejected)
    trials = _trials(library, tree, chances)
    _add_by_name(library, tree, chances)
    return chances, trials


def _filings_of(item: int, chances: Chances, tree: Tree, waiting: bool) -> list[Filing]:
    """A waiting item keeps its best guess however weak, and also its best among the collections still open."""
    ranked = _deepest(chances, tree)
    best = {*ranked[:1], *[key for key in ranked if tree.is_open(key)][:1]} if waiting else set()
    keep, offer = (WORTH_KEEPING, MEDIUM) if waiting else (MEDIUM, STRONG)
    return [
        Filing(item, key, round(chances[key], 4), tree.is_open(key) and chances[key] >= offer)
        for key in ranked
        if chances[key] >= keep or key in best
    ]


def _deepest(chances: Chances, tree: Tree) -> list[str]:
    """Surest first, without the collections that have one sure enough below them."""
    passed = set()
    for key, chance in chances.items():
        for above in tree.lines[key][1:]:
            if chance >= _sure_enough(chances.get(above, 0), tree.is_container(above)):
                passed.add(above)
    return sorted(chances.keys() - passed, key=lambda key: (-chances[key], key))


def _sure_enough(parent: float, container: bool) -> float:
    """What a subcollection needs to stand in for its parent: the same level, or just medium under a mere heading."""
    if parent >= STRONG and not container:
        return STRONG
    return MEDIUM if parent >= MEDIUM else parent / 2


def _learned(library: Library, tree: Tree, rejected: Set[tuple[int, str]]) -> list[Chances]:
    keys = sorted((key for key in tree.collections if tree.members[key]), key=lambda key: (len(tree.lines[key]), key))
    members = _membership(library, tree, keys)
    filed = np.diff(members.indptr) > 0
    if filed.sum() < FEWEST:
        return [{} for _ in library.items]
    column_of = {key: column for column, key in enumerate(keys)}
    related = np.zeros((len(keys), len(keys)), dtype=bool)
    for key, column in column_of.items():
        line = [column_of[above] for above in tree.lines[key] if above in column_of]
        related[column, line] = related[line, column] = True
    refusals = _refusals(library, tree, rejected, column_of)
    evidence = gather_evidence(library, members, related, _names(library, tree, keys), refusals)
    right = Sparse(members[np.arange(len(filed))[:, None], evidence.columns]).toarray() > 0
    ceiling = np.where(members.sum(axis=0) < FEWEST, NEVER_STRONG, 1)[evidence.columns]
    chances = np.minimum(probabilities(evidence, right, filed), ceiling)
    guesses = np.array(list(_first_guesses(library, tree, _by_key(keys, evidence.columns, chances)))).reshape(-1, 2)
    return _by_key(keys, evidence.columns, earned(chances, guesses[:, 0], guesses[:, 1] > 0))


def _by_key(keys: Sequence[str], columns: Rows, chances: Floats) -> list[Chances]:
    return [
        {keys[column]: chance for column, chance in zip(*row, strict=True)}
        for row in zip(columns.tolist(), chances.tolist(), strict=True)
    ]


def _membership(library: Library, tree: Tree, keys: Sequence[str]) -> Sparse:
    pairs = [(library.row_of[item], column) for column, key in enumerate(keys) for item in tree.members[key]]
    rows, columns = np.array(pairs, dtype=np.int32).reshape(-1, 2).T
    return Sparse((np.ones(len(pairs), np.float32), (rows, columns)), shape=(len(library.items), len(keys)))


def _refusals(
    library: Library, tree: Tree, rejected: Set[tuple[int, str]], column_of: Mapping[str, int]
) -> dict[int, Rows]:
    """Only those of unfiled items: a filed item already counts against every collection that it is not in."""
    rows: dict[int, list[int]] = {}
    for item, key in sorted(rejected):
        if key in column_of and item in library.row_of and not tree.homes(item):
            rows.setdefault(column_of[key], []).append(library.row_of[item])
    return {column: np.array(found) for column, found in rows.items()}


def _names(library: Library, tree: Tree, keys: Sequence[str]) -> Phrases:
    return Phrases(library, [plain_name(tree.collections[key].name) for key in keys])


def _add_by_name(library: Library, tree: Tree, chances: list[Chances]) -> None:
    """Collections with too few items to learn from are matched by their names."""
    keys = sorted(key for key, items in tree.members.items() if len(items) < FEWEST)
    if not keys:
        return
    names = _names(library, tree, keys)
    for start in range(0, len(chances), CHUNK):
        rows = np.arange(start, min(start + CHUNK, len(chances)))
        matches = np.minimum(names.probability(rows), NEVER_STRONG)
        for row, values, columns in zip(rows, matches, best_columns(matches, min(3, len(keys))), strict=True):
            for column in columns:
                chances[row][keys[column]] = max(float(values[column]), chances[row].get(keys[column], 0))


def _trials(library: Library, tree: Tree, chances: Sequence[Chances]) -> list[Trial]:
    outcomes = Counter((level_of(chance), right) for chance, right in _first_guesses(library, tree, chances))
    return [Trial(level, outcomes[level, True] + outcomes[level, False], outcomes[level, True]) for level in LEVELS]


def _first_guesses(library: Library, tree: Tree, chances: Sequence[Chances]) -> Iterator[tuple[float, bool]]:
    """For each filed item, the probability of its first suggestion and whether the user did put it there."""
    for item, found in zip(library.items, chances, strict=True):
        if found and (homes := tree.checked_homes(item.id)):
            first = _deepest(found, tree)[0]
            if first in homes or first not in tree.homes(item.id):  # one accepted in bulk is neither right nor wrong
                yield found[first], first in homes
