"""The slow first half of a fit, which no decision of the user changes: every item's place and its neighbours."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from zotopics.progress import Progress, silent
from zotopics.records import Item
from zotopics.text.corpus import Corpus, read_corpus
from zotopics.text.languages import Lexicon
from zotopics.topics.naming import Library
from zotopics.topics.neighbours import Neighbours, nearest_within, ranked_by, smoothed
from zotopics.topics.pairs import known_pairs, pair_links
from zotopics.topics.records import Options
from zotopics.topics.space import Floats, Points, Rows, Space, fit_space

Encode = Callable[[Sequence[str]], Floats]
PAIR_WEIGHT = 4  # beside about 12 for all of an item's links, so it settles a doubtful case and not a clear one


@dataclass(frozen=True)
class Survey:
    """A row is an item. Rows are in an order that only the items' text decides."""

    items: list[Item]
    options: Options
    library: Library
    space: Space
    points: Points
    neighbours: Neighbours
    pairs: Rows  # (pairs, 2), known to belong together

    def __len__(self) -> int:
        return len(self.items)

    @property
    def known_links(self) -> "csr_array[np.float32]":
        return PAIR_WEIGHT * pair_links(self.pairs, len(self))

    def smoothed_vectors(self) -> Floats:
        return smoothed(self.points.vectors, self.neighbours, pair_links(self.pairs, len(self)))

    @cached_property
    def links(self) -> "csr_array[np.float32]":
        """Each item is linked to its nearest, the nearer the stronger, and they to it. So is a known pair."""
        near = ranked_by(self.smoothed_vectors(), self.neighbours)
        outward = near.spread(near.weights)
        return csr_array(outward + outward.T + self.known_links)


def has_text(item: Item) -> bool:
    return any(map(str.isalnum, item.text))


def corpus_of(items: Sequence[Item], lexicon: Lexicon | None = None) -> Corpus:
    return read_corpus([item.title for item in items], [item.abstract for item in items], lexicon)


def survey_items(
    items: Sequence[Item],
    vectors: Floats,
    encode: Encode | None,
    options: Options,
    progress: Progress = silent,
    related: Iterable[tuple[int, int]] = (),
) -> Survey:
    """For one item or more, all of which have text. `vectors` are the encoder's own, and `related` holds items' ids."""
    order = sorted(range(len(items)), key=lambda row: (items[row].digest, items[row].authors, items[row].id))
    if order != list(range(len(items))):  # a copy of a large library's vectors is worth sparing
        items, vectors = [items[row] for row in order], vectors[order]
    progress("Reading words", 0, 0)
    corpus = corpus_of(items)
    space, points = fit_space(items, corpus, vectors, options.centre_by_source)
    neighbours = nearest_within(points, progress)
    authors = [item.authors for item in items]
    library = Library(corpus, vectors, encode, authors, options.ignore_words, options.surnames_in_terms)
    return Survey(list(items), options, library, space, points, neighbours, known_pairs(items, neighbours, related))
