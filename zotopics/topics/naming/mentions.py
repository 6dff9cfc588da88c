"""Where items use a phrase, or its words in some other form or order."""

from bisect import bisect_left
from enum import IntEnum
from functools import reduce

import numpy as np

from zotopics.text.corpus import Corpus, Flags, Numbers
from zotopics.text.tokens import is_han
from zotopics.text.words import Kind, read_words
from zotopics.topics.naming.grammar import EMPTY_HEADS, KIN, VAGUE, inflections_of, root_of
from zotopics.topics.naming.name import Subject

EARLY = 30  # tokens into an abstract; what comes later is often a data set, a rival or an aside


class Mention(IntEnum):
    NONE = 0
    WORDS = 1  # all its words are somewhere in the text
    PHRASE = 2  # once, in the abstract
    WORDS_REPEATED = 3
    STRESSED = 4  # the phrase, early in the abstract or more than once
    TITLE_HINT = 5  # its words are in the title, but for some that go without saying
    TITLE_WORDS = 6
    TITLE_PHRASE = 7


class Concordance:
    """Every place of every word."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._places = np.argsort(corpus.word_at, kind="stable").astype(np.int32)
        self._firsts = np.concatenate([[0], np.cumsum(np.bincount(corpus.word_at, minlength=len(corpus.words)))])
        self._kin: dict[str, tuple[Numbers, Flags]] = {}

    def mentions(self, subject: Subject) -> Numbers:
        """Each row's clearest Mention of the subject."""
        corpus = self.corpus
        spellings = [read_words(text, corpus.lexicon) for text in (subject.text, *subject.aliases)]
        places = np.concatenate([self.places_of([word for word, _ in words]) for words in spellings])
        rows = corpus.row_at[places]
        found = np.zeros(len(corpus), dtype=np.int8)
        found[rows] = Mention.PHRASE
        found[np.bincount(rows, minlength=len(corpus)) > 1] = Mention.STRESSED
        found[rows[places - corpus.starts[rows] - corpus.title_lengths[rows] < EARLY]] = Mention.STRESSED
        found[rows[corpus.in_title[places]]] = Mention.TITLE_PHRASE
        meant = [word for word, kind in spellings[0] if kind >= Kind.MINOR]
        if not meant or any(map(is_han, meant)):  # scattered Chinese characters show nothing
            return found
        return np.maximum(found, self._loose_mentions(meant, subject.understood))

    def _loose_mentions(self, meant: list[str], understood: tuple[str, ...]) -> Numbers:
        if meant[-1] in EMPTY_HEADS and not set(meant[:-1]) <= set(understood):
            meant = meant[:-1]
        telling = [word for word in meant if word not in understood and word not in VAGUE] or meant
        anywhere = reduce(np.minimum, (self._kin_of(word)[0] for word in meant)) > 0
        often = reduce(np.minimum, (self._kin_of(word)[0] for word in telling)) >= (2 if len(telling) > 1 else 3)
        hinted = reduce(np.logical_and, (self._kin_of(word)[1] for word in telling))
        titled = reduce(np.logical_and, (self._kin_of(word)[1] for word in meant))
        found = anywhere.astype(np.int8)
        found[anywhere & often] = Mention.WORDS_REPEATED
        found[hinted] = Mention.TITLE_HINT
        found[titled] = Mention.TITLE_WORDS
        return found

    def places_of(self, words: list[str]) -> Numbers:
        """Where the phrase starts."""
        numbers = [self.corpus.number_of.get(word, -1) for word in words]
        if not numbers or min(numbers) < 0:
            return np.zeros(0, dtype=np.int32)
        rarest = min(range(len(numbers)), key=lambda k: self._firsts[numbers[k] + 1] - self._firsts[numbers[k]])
        places = self._places[self._firsts[numbers[rarest]] : self._firsts[numbers[rarest] + 1]] - rarest
        for offset, number in enumerate(numbers):
            if offset != rarest:
                places = places[self.corpus.word_at.take(places + offset, mode="clip") == number]
        return self._affirmed(places)

    def _affirmed(self, places: Numbers) -> Numbers:
        """A paper on "detection without labels" is not about labels."""
        kept: Numbers = places[self.corpus.word_at[places - 1] != self.corpus.number_of.get("without", -1)]
        return kept

    def _kin_of(self, word: str) -> tuple[Numbers, Flags]:
        """How often each row has a word of the same root, and whether its title has one."""
        if word not in self._kin:
            corpus, root = self.corpus, root_of(word)
            ranges = [(one, one + "\0") for one in (word, *KIN.get(word, ()), *inflections_of(word))]
            ranges += [(root, root + "\U0010ffff")] if root else []
            bounds = [[self._firsts[bisect_left(corpus.words, one)] for one in ends] for ends in ranges]
            places = self._affirmed(np.unique(np.concatenate([self._places[first:end] for first, end in bounds])))
            in_title = np.zeros(len(corpus), dtype=bool)
            in_title[corpus.row_at[places[corpus.in_title[places]]]] = True
            uses = np.bincount(corpus.row_at[places], minlength=len(corpus))
            self._kin[word] = np.minimum(uses, 9).astype(np.int8), in_title
        return self._kin[word]
