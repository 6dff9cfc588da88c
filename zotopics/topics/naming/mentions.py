"""Where items use a phrase, or its words in some other form or order."""

from bisect import bisect_left
from enum import IntEnum
from functools import reduce

import numpy as np

from zotopics.text.corpus import Corpus, Flags, Numbers
from zotopics.text.tokens import is_han
from zotopics.text.words import Kind, read_words
from zotopics.topics.naming.grammar import is_empty_head, root_of
from zotopics.topics.naming.name import Subject


class Mention(IntEnum):
    NONE = 0
    WORDS = 1  # all its words are somewhere in the text
    PHRASE = 2  # once, in the abstract
    REPEATED = 3  # in the abstract
    TITLE_WORDS = 4
    TITLE_PHRASE = 5


class Concordance:
    """Every place of every word."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._places = np.argsort(corpus.word_at, kind="stable").astype(np.int32)
        self._firsts = np.concatenate([[0], np.cumsum(np.bincount(corpus.word_at, minlength=len(corpus.words)))])
        self._kin: dict[str, tuple[Flags, Flags]] = {}

    def mentions(self, subject: Subject) -> Numbers:
        """Each row's clearest Mention of the subject."""
        corpus = self.corpus
        found = np.zeros(len(corpus), dtype=np.int8)
        spellings = [read_words(text, corpus.lexicon) for text in (subject.text, *subject.aliases)]
        places = np.concatenate([self.places_of([word for word, _ in words]) for words in spellings])
        rows = corpus.row_at[places]
        needed = _needed(spellings[0], subject.understood)
        kin = [self._rows_with_kin(word) for word in needed]
        if kin:
            found[reduce(np.logical_and, (anywhere for anywhere, _ in kin))] = Mention.WORDS
        found[rows] = Mention.PHRASE
        found[np.bincount(rows, minlength=len(corpus)) > 1] = Mention.REPEATED
        if kin:
            found[reduce(np.logical_and, (in_title for _, in_title in kin))] = Mention.TITLE_WORDS
        found[rows[corpus.in_title[places]]] = Mention.TITLE_PHRASE
        return found

    def places_of(self, words: list[str]) -> Numbers:
        """Where the phrase starts, unless "non" or "without" comes before it."""
        numbers = [self.corpus.number_of.get(word, -1) for word in words]
        if not numbers or min(numbers) < 0:
            return np.zeros(0, dtype=np.int32)
        rarest = min(range(len(numbers)), key=lambda k: self._firsts[numbers[k] + 1] - self._firsts[numbers[k]])
        places = self._places[self._firsts[numbers[rarest]] : self._firsts[numbers[rarest] + 1]] - rarest
        for offset, number in enumerate(numbers):
            if offset != rarest:
                places = places[self.corpus.word_at.take(places + offset, mode="clip") == number]
        for denial in ("non", "without"):
            places = places[self.corpus.word_at[places - 1] != self.corpus.number_of.get(denial, -1)]
        return places

    def _rows_with_kin(self, word: str) -> tuple[Flags, Flags]:
        """The rows that have a word of the same root, anywhere and in the title."""
        if word not in self._kin:
            corpus, root = self.corpus, root_of(word)
            first = bisect_left(corpus.words, root or word)
            end = bisect_left(corpus.words, root + "\U0010ffff" if root else word + "\0")
            places = self._places[self._firsts[first] : self._firsts[end]]
            anywhere, in_title = np.zeros((2, len(corpus)), dtype=bool)
            anywhere[corpus.row_at[places]] = True
            in_title[corpus.row_at[places[corpus.in_title[places]]]] = True
            self._kin[word] = anywhere, in_title
        return self._kin[word]


def _needed(words: list[tuple[str, Kind]], understood: tuple[str, ...]) -> list[str]:
    """The words that a text must have to be about the phrase. Scattered Chinese characters show nothing."""
    if any(is_han(word) for word, _ in words):
        return []
    meant = [word for word, kind in words if kind >= Kind.MINOR]
    return [word for word in meant if word not in understood and not is_empty_head(word)] or meant
