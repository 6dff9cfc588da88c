"""How alike two items are, for the purpose of filing them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zotopics.records import Item

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
Sparse = sparse.csr_array

SHARPNESS = 1.5
LETTERS, AUTHORS, VENUE, KIND = 0.6, 0.5, 0.2, 0.1  # weights beside 1 for the vectors and 1 for the words
YEARS, YEARS_SCALE = 0.25, 3.0  # a project's papers tend to be of about the same time
COMMON = 0.03  # a feature of more than this share of the items is quicker to multiply as a dense column
LONGEST_TITLE = 300


@dataclass(frozen=True)
class Traits:
    """One row for each item."""

    vectors: Floats  # centred, of length 1
    marks: Sparse  # words, letters of the title, authors, venue and type, each scaled by its weight
    years: Floats  # NaN where unknown


def traits_of(items: Sequence[Item], centred: Floats, words: Sparse) -> Traits:
    parts = [
        (1.0, words),
        (LETTERS, _letter_grams([item.title for item in items])),
        (AUTHORS, weighed_lists([author_key(author) for author in item.authors] for item in items)),
        (VENUE, weighed_lists(re.findall(r"[^\W\d]+", item.venue.casefold()) for item in items)),
        (KIND, weighed_lists([item.kind] for item in items)),
    ]
    marks = sparse.hstack([part * np.float32(weight**0.5) for weight, part in parts], format="csr")
    years = np.array([item.year or np.nan for item in items], dtype=np.float32)
    return Traits(centred, Sparse(marks), years)


def likeness(traits: Traits, rows: Rows, columns: Rows) -> Floats:
    """A positive definite kernel, rows × columns."""
    result = traits.vectors[rows] @ traits.vectors[columns].T
    result -= 1
    result *= SHARPNESS
    np.exp(result, out=result)
    result += products(traits.marks[rows], traits.marks[columns])
    result *= _year_factor(traits.years[rows], traits.years[columns])
    return result


def products(left: Sparse, right: Sparse) -> Floats:
    """Every row of one with every row of the other."""
    common = np.bincount(right.indices, minlength=right.shape[1]) > COMMON * right.shape[0]
    result: Floats = left[:, common].toarray() @ right[:, common].toarray().T
    result += (left[:, ~common] @ right[:, ~common].T).toarray()
    return result


def unit(vectors: Floats) -> Floats:
    result: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return result


def author_key(author: str) -> str:
    """Surname and first initial, since sources abbreviate first names as they please."""
    last, _, first = author.casefold().partition(",")
    return f"{last.strip()} {first.strip()[:1]}"


def _year_factor(left: Floats, right: Floats) -> Floats:
    """Items without a year are like each other, and far from all that have one."""
    years, places = np.unique(np.nan_to_num(np.concatenate([left, right]), nan=-1e4), return_inverse=True)
    table = 1 - YEARS + YEARS * np.exp(-np.abs(years[:, None] - years) / YEARS_SCALE)
    result: Floats = table[places[: len(left)]][:, places[len(left) :]]
    return result


def _letter_grams(titles: Sequence[str]) -> Sparse:
    """Runs of 3 to 5 letters within a word: they join inflections, compounds and formulae in any language."""
    padded = [" " + "  ".join(title[:LONGEST_TITLE].casefold().split()) + " " for title in titles]
    letters = np.frombuffer("".join(padded).encode("utf-32-le", "replace"), dtype="<u4").astype(np.uint64)
    owners = np.repeat(np.arange(len(titles), dtype=np.int32), [len(title) for title in padded])
    between = (letters[:-1] == ord(" ")) & (letters[1:] == ord(" "))
    codes, whole, parts = letters, np.ones(len(letters), dtype=bool), []
    for length in range(2, 6):
        codes = codes[:-1] * np.uint64(0x9E3779B97F4A7C15) + letters[length - 1 :]
        whole = whole[:-1] & ~between[length - 2 :]
        if length >= 3:
            parts.append(_counts(owners[: len(codes)][whole], codes[whole], len(titles)))
    return _weighed(Sparse(sparse.hstack(parts, format="csr")))


def weighed_lists(lists: Iterable[Sequence[str]]) -> Sparse:
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(value, len(numbers)) for value in values] for values in lists]
    owners = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
    return _weighed(_counts(owners, np.array([number for row in rows for number in row], np.uint64), len(rows)))


def _counts(owners: NDArray[np.int32], codes: NDArray[np.uint64], size: int) -> Sparse:
    distinct, columns = np.unique(codes, return_inverse=True)
    return Sparse((np.ones(len(codes), np.float32), (owners, columns.astype(np.int32))), shape=(size, len(distinct)))


def _weighed(counts: Sparse) -> Sparse:
    """TF-IDF rows of length 1, or of length 0 where there is nothing."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = (1 + np.log((1 + counts.shape[0]) / (1 + holders))).astype(np.float32)
    counts.data = (1 + np.log(counts.data)) * rarity[counts.indices]
    counts.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
    return counts
