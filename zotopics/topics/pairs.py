"""Items that are known to belong together: those that the user related, and a preprint with its article."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from zotopics.records import Item
from zotopics.topics.neighbours import Neighbours
from zotopics.topics.space import NONE, Labels, Rows

LOOKED_AT = 5  # of a preprint's neighbours
SAME_TITLE = 0.5  # the share of words that two versions' titles have in common
_EARLY_KINDS = {"preprint", "unpublished", "manuscript", "misc", "online", "report", "techreport"}
_EARLY_VENUE = re.compile(r"rxiv|preprint|working paper|\b(ssrn|corr|nber|research square)\b", re.IGNORECASE)


def known_pairs(items: Sequence[Item], near: Neighbours, related: Iterable[tuple[int, int]]) -> Rows:
    """Two rows for each, the lower first. `related` holds items' ids."""
    row_of = {item.id: row for row, item in enumerate(items)}
    linked = [(row_of[one], row_of[other]) for one, other in related if one in row_of and other in row_of]
    pairs = {(min(pair), max(pair)) for pair in (*linked, *_versions(items, near)) if pair[0] != pair[1]}
    return np.array(sorted(pairs), np.intp).reshape(-1, 2)


def pair_links(pairs: Rows, count: int) -> "csr_array[np.float32]":
    """Both ways, each of weight 1. An item related to many shares that among them, so a reading list is no topic."""
    partners = np.bincount(pairs.ravel(), minlength=count)[pairs].max(axis=1)
    links = csr_array(((1 / partners).astype(np.float32), tuple(pairs.T.astype(np.int32))), shape=(count, count))
    return csr_array(links + links.T)


def count_together(pairs: Rows, labels: Labels) -> int:
    one, other = labels[pairs].T
    return int(((one == other) & (one != NONE)).sum())


def _versions(items: Sequence[Item], near: Neighbours) -> Iterator[tuple[int, int]]:
    early = [item.kind in _EARLY_KINDS or bool(_EARLY_VENUE.search(item.venue)) for item in items]
    for row in np.flatnonzero(early).tolist():
        for other in near.rows[row, :LOOKED_AT].tolist():
            if not early[other] and _same_paper(items[row], items[other]):
                yield row, other
                break


def _same_paper(one: Item, other: Item) -> bool:
    surnames = [{name.partition(",")[0].casefold() for name in item.authors[:1]} for item in (one, other)]
    if not surnames[0] & surnames[1]:
        return False
    ours, theirs = (set(re.findall(r"\w+", item.title.casefold())) for item in (one, other))
    return bool(ours) and len(ours & theirs) >= SAME_TITLE * len(ours | theirs)
