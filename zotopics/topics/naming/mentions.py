"""Where items use a phrase, or its words in some other form or order."""

from bisect import bisect_left
from enum import IntEnum
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

import numpy as np

from zotopics.text.corpus import Corpus, Numbers
from zotopics.text.languages import Lexicon
from zotopics.text.tokens import is_han
from zotopics.text.words import Kind, read_words
from zotopics.topics.naming.grammar import COMPOUNDING, EMPTY_HEADS, KIN, VAGUE, inflections_of, root_of
from zotopics.topics.naming.name import Subject

CLOSE = 2  # tokens that may come between the words of a phrase
EARLY = 30  # tokens into an abstract; what comes later is often a data set, a rival or an aside


class Mention(IntEnum):
    NONE = 0
    WORDS = 1  # its words, more than once each, here and there
    TITLE_PART = 2  # only its telling words: "cyber" for "cyber power"
    PHRASE = 3  # once, late in the abstract
    STRESSED = 4  # the phrase, early in the abstract or more than once
    TITLE_HINT = 5  # its telling words in the title, and the others somewhere unless they go without saying
    TITLE_WORDS = 6  # in another form or order: "generating code"
    TITLE_PHRASE = 7


class _Kin(NamedTuple):
    uses: Numbers  # in each row
    in_titles: Numbers  # places, sorted


class Concordance:
    """Every place of every word."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._places = np.argsort(corpus.word_at, kind="stable").astype(np.int32)
        self._firsts = np.concatenate([[0], np.cumsum(np.bincount(corpus.word_at, minlength=len(corpus.words)))])
        self._kin: dict[str, _Kin] = {}

    def may_mention(self, subject: Subject) -> bool:
        """False only if no row does. For an item or two, that is so of nearly every subject, and quick to see."""
        corpus = self.corpus
        spellings = [_read(text, corpus.lexicon) for text in (subject.text, *subject.aliases, *subject.synonyms)]
        if any(all(word in corpus.number_of for word, _ in words) for words in spellings):
            return True
        meant = _meant(subject.text, corpus.lexicon)
        return bool(meant) and all(map(self._kindred, _needed_and_telling(meant, subject.understood)[1]))

    def mentions(self, subject: Subject) -> Numbers:
        """Each row's clearest Mention of the subject."""
        corpus = self.corpus
        spellings = [_read(text, corpus.lexicon) for text in (subject.text, *subject.aliases)]
        places = np.concatenate([self.places_of([word for word, _ in words]) for words in spellings])
        rows = corpus.row_at[places]
        found = np.zeros(len(corpus), dtype=np.int8)
        found[rows] = Mention.PHRASE
        found[np.bincount(rows, minlength=len(corpus)) > 1] = Mention.STRESSED
        found[rows[places - corpus.starts[rows] - corpus.title_lengths[rows] < EARLY]] = Mention.STRESSED
        found[rows[corpus.in_title[places]]] = Mention.TITLE_PHRASE
        meant = _meant(subject.text, corpus.lexicon)
        if not meant or any(map(is_han, meant)):  # scattered Chinese characters show nothing
            return found
        return np.maximum(found, self._loose_mentions(meant, subject.understood))

    def titles_with(self, text: str) -> Numbers:
        """The rows whose titles have this very phrase."""
        places = self.places_of([word for word, _ in _read(text, self.corpus.lexicon)])
        return self.corpus.row_at[places[self.corpus.in_title[places]]]

    def _loose_mentions(self, meant: list[str], understood: tuple[str, ...]) -> Numbers:
        needed, telling = _needed_and_telling(meant, understood)
        anywhere = reduce(np.minimum, (self._kin_of(word).uses for word in needed)) > 0
        often = reduce(np.minimum, (self._kin_of(word).uses for word in telling)) >= (2 if len(telling) > 1 else 3)
        found = np.zeros(len(self.corpus), dtype=np.int8)
        found[anywhere & often] = Mention.WORDS
        hinted = self._titles_with_kin(telling, reach=len(self.corpus.tokens))
        found[hinted] = Mention.TITLE_PART
        for word in set(needed) - set(understood):
            hinted = hinted[self._kin_of(word).uses[hinted] > 0]
        found[hinted] = Mention.TITLE_HINT
        found[self._titles_with_kin(meant, reach=len(meant) + CLOSE)] = Mention.TITLE_WORDS
        return found

    def _titles_with_kin(self, words: list[str], reach: int) -> Numbers:
        """The rows whose titles have kin of all these words, within so many tokens of one another."""
        row_at = self.corpus.row_at
        places, *others = sorted((self._kin_of(word).in_titles for word in words), key=len)
        for other in others:
            after = np.searchsorted(other, places)
            nearest = other.take([after - 1, after], mode="clip") if len(places) else places[None]
            places = places[((abs(nearest - places) <= reach) & (row_at[nearest] == row_at[places])).any(axis=0)]
        return row_at[places]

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

    def _kin_of(self, word: str) -> _Kin:
        if word not in self._kin:
            corpus = self.corpus
            spans = [self._places[self._firsts[one] : self._firsts[one + 1]] for one in sorted(self._kindred(word))]
            places = self._affirmed(np.concatenate([self._places[:0], *spans]))
            uses = np.minimum(np.bincount(corpus.row_at[places], minlength=len(corpus)), 9).astype(np.int8)
            self._kin[word] = _Kin(uses, np.sort(places[corpus.in_title[places]]))
        return self._kin[word]

    def _kindred(self, word: str) -> set[int]:
        """The corpus's words of the same root and, in a language that writes compounds as one, those that end in it."""
        corpus, (root, relatives) = self.corpus, _relatives(word)
        words = [*relatives, *_of_root(corpus.words, root)]
        if root and COMPOUNDING.intersection(corpus.lexicon.lemmatised):
            words += [one[::-1] for one in _starting(self._backwards, word[::-1]) if len(one) > len(word) + 3]
        return {corpus.number_of[one] for one in words if one in corpus.number_of}

    @cached_property
    def _backwards(self) -> list[str]:
        return sorted(word[::-1] for word in self.corpus.words)


_read = lru_cache(10_000)(read_words)


def _meant(text: str, lexicon: Lexicon) -> list[str]:
    """Its content words. A small word counts too where a hyphen joins it on: few-shot is not zero-shot."""
    joined_on = "-" in text.partition(" ")[0]
    return [word for k, (word, kind) in enumerate(_read(text, lexicon)) if kind >= Kind.MINOR or (joined_on and not k)]


def _needed_and_telling(meant: list[str], understood: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The words that say anything, and those of them that say most."""
    needed = meant[:-1] if meant[-1] in EMPTY_HEADS and not set(meant[:-1]) <= set(understood) else meant
    return needed, [word for word in needed if word not in understood and word not in VAGUE] or needed


@lru_cache(10_000)
def _relatives(word: str) -> tuple[str | None, list[str]]:
    """Its root, and the kin that may not start with that."""
    place = [word[:-1]] if word.endswith("ian") else [f"{word}n"] if word.endswith("ia") else []  # Russia, Russian
    return root_of(word), [word, *KIN.get(word, ()), *inflections_of(word), *place]


def _of_root(ordered: list[str], root: str | None) -> list[str]:
    """Naturalness is not what a paper on natural language is about."""
    return [word for word in _starting(ordered, root) if not word.endswith("ness")] if root else []


def _starting(ordered: list[str], start: str) -> list[str]:
    return ordered[bisect_left(ordered, start) : bisect_left(ordered, start + "\U0010ffff")]
