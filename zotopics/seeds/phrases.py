"""Matches items to a phrase, or to a collection's name, with no examples to learn from."""

from collections.abc import Sequence, Set

import numpy as np

from zotopics.records import Item
from zotopics.seeds.library import Library
from zotopics.seeds.likeness import Floats, Rows, Sparse
from zotopics.text.corpus import Corpus
from zotopics.text.weights import items_with
from zotopics.text.words import words_of

# Log-odds that an item belongs under a phrase. docs/figures/filing.md says how they were measured.
BASE, COSINE, IN_TITLE, IN_TEXT = -3.9, 6.3, 1.4, 1.6
MATCH, TITLE_MATCH = 0.5, 0.3  # the second is enough if the title has the very phrase
LEEWAY = 0.08  # keeps a tag from flickering as the library grows
AT_ONCE = 200


class Phrases:
    """Every method gives rows × phrases."""

    def __init__(self, library: Library, phrases: Sequence[str]) -> None:
        corpus = library.corpus
        self.items = library.centred
        self.vectors = library.centre(library.encode(phrases))
        shares = _word_shares(corpus, phrases).T
        places = np.flatnonzero(corpus.in_title)
        self.titles = Sparse(corpus.tally(places, corpus.word_at[places], len(corpus.words)).sign() @ shares)
        self.texts = Sparse(corpus.word_counts.sign() @ shares)

    def cosine(self, rows: Rows) -> Floats:
        return self.items[rows] @ self.vectors.T

    def in_title(self, rows: Rows) -> Floats:
        """1 if the title has every word of the phrase. Squared, since half of a phrase means much less than half."""
        return np.square(self.titles[rows].toarray())

    def in_text(self, rows: Rows) -> Floats:
        return np.square(self.texts[rows].toarray())

    def probability(self, rows: Rows) -> Floats:
        odds = BASE + COSINE * self.cosine(rows) + IN_TITLE * self.in_title(rows) + IN_TEXT * self.in_text(rows)
        result: Floats = 1 / (1 + np.exp(-odds))
        return result


def matching_items(library: Library, phrases: Sequence[str], before: Sequence[Set[int]]) -> list[frozenset[int]]:
    """For each phrase, the ids of the items that it is true of. Those that matched `before` need a little less."""
    found: list[frozenset[int]] = []
    for start in range(0, len(phrases), AT_ONCE):
        chances = Phrases(library, phrases[start : start + AT_ONCE]).probability(np.arange(len(library.items)))
        for column, phrase, old in zip(chances.T, phrases[start:], before[start:], strict=False):
            near = (
                (library.items[row], column[row]) for row in np.flatnonzero(column >= TITLE_MATCH - LEEWAY).tolist()
            )
            matches = (
                item.id for item, chance in near if _matches(library, item, phrase, chance + LEEWAY * (item.id in old))
            )
            found.append(frozenset(matches))
    return found


def _matches(library: Library, item: Item, phrase: str, chance: float) -> bool:
    if chance >= MATCH or chance < TITLE_MATCH:
        return chance >= MATCH
    wanted, title = (f" {' '.join(words_of(text, library.corpus.lexicon))} " for text in (phrase, item.title))
    return bool(wanted.strip()) and wanted in title


def _word_shares(corpus: Corpus, phrases: Sequence[str]) -> Sparse:
    """Phrases × words. A phrase's words share 1 by their rarity; those that no item has keep their share."""
    holders = np.append(items_with(corpus.word_counts), 0)
    rarity = 1 + np.log((1 + len(corpus)) / (1 + holders))
    rows, columns, shares = [], [], []
    for row, phrase in enumerate(phrases):
        words = [corpus.number_of.get(word, len(corpus.words)) for word in set(words_of(phrase, corpus.lexicon))]
        rows += [row] * len(words)
        columns += words
        shares += (rarity[words] / (rarity[words].sum() or 1)).tolist()
    return Sparse((np.array(shares, np.float32), (rows, columns)), shape=(len(phrases), len(holders)))[:, :-1]
