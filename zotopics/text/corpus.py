"""Many texts, tokenised once into flat arrays."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from zotopics.text.languages import Lexicon, find_lexicon
from zotopics.text.tokens import BREAK, pieces_of, tokens_of
from zotopics.text.words import Kind, word_of

Numbers = NDArray[np.integer]
Flags = NDArray[np.bool_]
LONGEST_TEXT = 20_000  # characters; a book pasted into an abstract is read this far


@dataclass(frozen=True)
class Corpus:
    """A row is an item: its title, a break, its abstract, a break. A place is an index into `tokens`."""

    lexicon: Lexicon
    forms: list[str]  # every distinct token, as written
    words: list[str]  # every distinct word, sorted
    word_of_form: Numbers
    kind_of_form: Numbers
    tokens: Numbers  # the form at each place
    starts: Numbers  # of each row, and the end of the last
    title_lengths: Numbers  # with the break

    def __len__(self) -> int:
        return len(self.title_lengths)

    @cached_property
    def number_of(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def form_uses(self) -> Numbers:
        return np.bincount(self.tokens, minlength=len(self.forms))

    @cached_property
    def word_at(self) -> Numbers:
        return self.word_of_form[self.tokens]

    @cached_property
    def kind_at(self) -> Numbers:
        return self.kind_of_form[self.tokens]

    @cached_property
    def row_at(self) -> Numbers:
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    @cached_property
    def in_title(self) -> Flags:
        flags = np.zeros(len(self.tokens), dtype=bool)
        flags[spans(self.starts[:-1], self.title_lengths)] = True
        return flags

    def tally(self, places: Numbers, columns: Numbers, width: int) -> "csr_array[np.float32]":
        """How often each row has each column, given the column at some places."""
        ones = np.ones(len(places), dtype=np.float32)
        return csr_array((ones, (self.row_at[places], columns.astype(np.int32))), shape=(len(self), width))

    @cached_property
    def word_counts(self) -> "csr_array[np.float32]":
        """Rows by `words`, of content words."""
        places = np.flatnonzero(self.kind_at == Kind.CONTENT)
        return self.tally(places, self.word_at[places], len(self.words))

    @cached_property
    def pair_counts(self) -> tuple[Numbers, "csr_array[np.float32]"]:
        """Neighbouring content words, each pair as first * len(words) + second, and rows by those pairs."""
        content = self.kind_at == Kind.CONTENT
        places = np.flatnonzero(content[:-1] & content[1:])
        codes = self.word_at[places].astype(np.int64) * len(self.words) + self.word_at[places + 1]
        pairs, columns = np.unique(codes, return_inverse=True)
        return pairs, self.tally(places, columns, len(pairs))


def spans(starts: Numbers, lengths: Numbers) -> Numbers:
    """range(start, start + length) for each, end to end."""
    places: Numbers = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    return places


class _Pieces(dict[str, tuple[int, ...]]):
    """The forms of each piece of text seen so far."""

    def __init__(self) -> None:
        self.forms = {BREAK: 0}

    def __missing__(self, piece: str) -> tuple[int, ...]:
        self[piece] = forms = tuple(self.forms.setdefault(token, len(self.forms)) for token in tokens_of(piece))
        return forms


def read_corpus(
    titles: Sequence[str], abstracts: Sequence[str] | None = None, lexicon: Lexicon | None = None
) -> Corpus:
    """Without a lexicon, one is found from these texts."""
    abstracts = [""] * len(titles) if abstracts is None else abstracts
    lexicon = find_lexicon([*titles, *abstracts]) if lexicon is None else lexicon
    pieces, tokens, ends = _Pieces(), array("i"), [0]
    for text in chain.from_iterable(zip(titles, abstracts, strict=True)):
        tokens.extend(chain.from_iterable(map(pieces.__getitem__, pieces_of(text[:LONGEST_TEXT]))))
        tokens.append(0)
        ends.append(len(tokens))
    read = [word_of(form, lexicon) for form in pieces.forms]
    words = sorted({word for word, _ in read})
    number_of = {word: number for number, word in enumerate(words)}
    return Corpus(
        lexicon,
        list(pieces.forms),
        words,
        word_of_form=np.array([number_of[word] for word, _ in read], dtype=np.int32),
        kind_of_form=np.array([kind for _, kind in read], dtype=np.int8),
        tokens=np.array(tokens, dtype=np.int32),
        starts=np.array(ends[::2]),
        title_lengths=np.diff(ends)[::2],
    )
