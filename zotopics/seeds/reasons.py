"""Why an item is suggested for a collection, in terms that the user can check."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from zotopics.records import Item
from zotopics.seeds.library import Library
from zotopics.seeds.likeness import Floats, Rows, author_key
from zotopics.seeds.records import Filing, Reasons
from zotopics.seeds.ridge import CHUNK, best_columns
from zotopics.seeds.tree import FEWEST, Tree
from zotopics.text.words import Kind

MOST = 3  # of each kind of reason
MOST_COMPARED = 5000  # members; a larger collection has look-alikes enough among that many
ALIKE = 0.15  # the least cosine at which an item is named as similar
TELLING = 1.5  # how many times as frequent a phrase must be in the collection as in the library


def with_reasons(library: Library, tree: Tree, filings: Sequence[Filing]) -> list[Filing]:
    by_collection: dict[str, list[Filing]] = {}
    for filing in filings:
        by_collection.setdefault(filing.collection, []).append(filing)
    everywhere = _shares(library, np.arange(len(library.items)))
    explained = []
    for key, group in by_collection.items():
        members = np.array(sorted(library.row_of[item] for item in tree.members[key]), dtype=np.intp)
        rows = np.array([library.row_of[filing.item] for filing in group])
        reasons = _reasons(library, rows, members, everywhere)
        explained += [replace(filing, reasons=why) for filing, why in zip(group, reasons, strict=True)]
    return explained


def _reasons(library: Library, rows: Rows, members: Rows, everywhere: Floats) -> Iterator[Reasons]:
    here = _shares(library, members)
    telling = np.where((here >= TELLING * everywhere) & (here * len(members) > 1.5), here - everywhere, 0)
    authors = Counter(author_key(name) for row in members for name in library.items[row].authors)
    for row, like in zip(rows.tolist(), _look_alikes(library, rows, members), strict=True):
        item = library.items[row]
        yield Reasons(like, _phrases(library, row, telling), _shared(item, authors), len(members) < FEWEST)


def _shares(library: Library, rows: Rows) -> Floats:
    """For each phrase, the share of these items that have it."""
    counts = np.bincount(library.words[rows].indices, minlength=library.words.shape[1])
    return (counts / max(len(rows), 1)).astype(np.float32)


def _look_alikes(library: Library, rows: Rows, members: Rows) -> Iterator[tuple[int, ...]]:
    members = members[:MOST_COMPARED]
    if not len(members):
        yield from [()] * len(rows)
        return
    vectors = library.centred[members].T
    for start in range(0, len(rows), CHUNK):
        cosines = library.centred[rows[start : start + CHUNK]] @ vectors
        for values, best in zip(cosines, best_columns(cosines, min(MOST, len(members))), strict=True):
            yield tuple(library.items[row].id for row in members[best[values[best] >= ALIKE]])


def _phrases(library: Library, row: int, telling: Floats) -> tuple[str, ...]:
    """The item's phrases that say most about the collection, with no word twice."""
    words = library.words
    span = slice(words.indptr[row], words.indptr[row + 1])
    columns = words.indices[span]
    worth = words.data[span] * telling[columns]
    best = [place for place in np.argsort(-worth, kind="stable")[: 3 * MOST] if worth[place] > 0]
    grams = [library.vocabulary.grams[column].split() for column in columns[best]]
    chosen: list[list[str]] = []
    for gram in grams:
        whole = next((other for other in grams if len(other) > len(gram) and gram[0] in other), gram)
        if all(set(whole).isdisjoint(other) for other in chosen):
            chosen.append(whole)
    return tuple(_as_written(library, row, gram) for gram in chosen[:MOST])


def _as_written(library: Library, row: int, gram: Sequence[str]) -> str:
    """The last use is taken, since an abstract has no capitals that belong to a title."""
    corpus = library.corpus
    start, end = corpus.starts[row], corpus.starts[row + 1] - len(gram) + 1
    found = np.ones(end - start, dtype=bool)
    for step, word in enumerate(gram):
        span = slice(start + step, end + step)
        found &= (corpus.word_at[span] == corpus.number_of[word]) & (corpus.kind_at[span] == Kind.CONTENT)
    place = start + np.flatnonzero(found)[-1]
    forms = [corpus.forms[token] for token in corpus.tokens[place : place + len(gram)]]
    return re.sub(r"(?<=-) |-$", "", " ".join(forms))


def _shared(item: Item, authors: Counter[str]) -> tuple[str, ...]:
    shared = sorted((name for name in item.authors if authors[author_key(name)]), key=lambda n: -authors[author_key(n)])
    return tuple(dict.fromkeys(name.partition(",")[0] for name in shared))[:MOST]
