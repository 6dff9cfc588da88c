"""The phrases of a library's titles, and how its texts use each."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from zotopics.text.corpus import Corpus, Flags, Numbers
from zotopics.text.tokens import is_han
from zotopics.text.weights import items_with
from zotopics.text.words import Kind
from zotopics.topics.naming.grammar import LINKS, UNFINISHED

Shares = NDArray[np.float64]
_INITIALS = frozenset("bcdfghjklmnpqrstvwxz")
LONGEST = 4  # words
LONGEST_CHINESE = 8  # characters
TINY = 12  # items; in fewer, a phrase from one title may have to do
READ = 1_500_000  # tokens of abstracts, which bounds time and memory
OPENING = 40  # tokens
IN_ABSTRACT = 0.35  # what a phrase in the abstract counts for, against one in the title


@dataclass(frozen=True)
class Phrases:
    corpus: Corpus
    places: list[Numbers]  # where each phrase starts
    lengths: Numbers
    used: "csr_array[np.float32]"  # rows by phrases: 1 in the title, IN_ABSTRACT in the abstract alone
    uses: Numbers
    items: Numbers  # that use it
    opens: Shares  # of its uses, those with no content word right before
    closes: Shares  # and right after
    tails: Shares  # of its uses, those that start after a hyphen or a number: "shot learning", "nm lasers"
    cut: Shares  # of its uses, those that are part of one and the same longer phrase

    def words(self, phrase: int) -> list[str]:
        """Its content words, and the small word that may open it."""
        start, corpus = self.places[phrase][0], self.corpus
        places = [
            start,
            *(start + k for k in range(1, self.lengths[phrase]) if corpus.kind_at[start + k] >= Kind.MINOR),
        ]
        return [corpus.words[corpus.word_at[place]] for place in places]


def find_phrases(corpus: Corpus) -> Phrases:
    found = list(_by_length(corpus))
    counts = [int(numbers.max(initial=-1)) + 1 for _, numbers in found]
    lengths = np.repeat(np.arange(1, len(found) + 1), counts)
    places = np.concatenate([places for places, _ in found])
    numbers = np.concatenate([one + before for (_, one), before in zip(found, np.cumsum([0, *counts]), strict=False)])
    count, after = len(lengths), places + lengths[numbers]
    uses = np.bincount(numbers, minlength=count)
    glued = _hyphenated(corpus)
    counting = np.array([form[0].isdigit() and form[-1].isdigit() for form in corpus.forms])
    leads = (corpus.kind_at[places - 1] == Kind.CONTENT) | glued[corpus.tokens[places - 1]]
    follows = (corpus.kind_at[after] == Kind.CONTENT) | glued[corpus.tokens[after - 1]]
    follows |= np.array([word in UNFINISHED or word in _INITIALS for word in corpus.words])[corpus.word_at[after]]
    titled = corpus.in_title[places]
    used = corpus.tally(places, numbers, count).sign() * IN_ABSTRACT
    return Phrases(
        corpus,
        np.split(places[np.argsort(numbers, kind="stable")], np.cumsum(uses)[:-1]),
        lengths,
        used.maximum(corpus.tally(places[titled], numbers[titled], count).sign()),
        uses=uses,
        items=items_with(used),
        opens=np.bincount(numbers, ~leads, count) / uses,
        closes=np.bincount(numbers, ~follows, count) / uses,
        tails=np.bincount(numbers, (glued | counting)[corpus.tokens[places - 1]], count) / uses,
        cut=np.maximum(_commonest(corpus, numbers, places - 1, -1, count), _commonest(corpus, numbers, after, 1, count))
        / uses,
    )


def _by_length(corpus: Corpus) -> Iterator[tuple[Numbers, Numbers]]:
    """For each length, the places where a phrase starts, and its number among those of that length."""
    word_at, kind_at = corpus.word_at, corpus.kind_at
    inner, chinese = _inner_forms(corpus), np.array([is_han(word) for word in corpus.words])
    # An item without a title offers its abstract.
    offered = corpus.in_title | (corpus.title_lengths == 1)[corpus.row_at]
    fewest = 1 if len(corpus) < TINY else 2
    opening = (kind_at >= Kind.MINOR) | _hyphenated(corpus)[corpus.tokens]  # "few-shot", "in-context"
    places = np.flatnonzero(opening & _worth_reading(corpus)).astype(np.int32)
    numbers: Numbers = np.zeros(len(places), dtype=np.int32)
    for length in range(1, LONGEST_CHINESE + 1):
        last = places + (length - 1)
        goes_on = inner[corpus.tokens[last]] if length <= LONGEST else chinese[word_at[last]] & chinese[word_at[places]]
        places, last = places[goes_on], last[goes_on]
        codes = numbers[goes_on].astype(np.int64) * len(corpus.words) + word_at[last]
        known = np.unique(codes[offered[places]])
        numbers = np.searchsorted(known, codes).astype(np.int32)
        kept = np.append(known, -1)[numbers] == codes
        kept[kept] = (np.bincount(numbers[kept]) >= fewest)[numbers[kept]]
        places, numbers = places[kept], numbers[kept]
        whole = kind_at[last[kept]] >= Kind.MINOR
        present = np.bincount(numbers[whole], minlength=len(known)) > 0
        yield places[whole], (np.cumsum(present, dtype=np.int32) - 1)[numbers[whole]]


def _inner_forms(corpus: Corpus) -> Flags:
    """The forms that a phrase may go on with: "history of science", "end-to-end"."""
    linking = np.array([form.lower() in LINKS for form in corpus.forms])
    flags: Flags = (corpus.kind_of_form >= Kind.MINOR) | linking | _hyphenated(corpus)
    return flags


def _hyphenated(corpus: Corpus) -> Flags:
    """The forms that a hyphen joins to the next."""
    return np.array([form.endswith("-") for form in corpus.forms])


def _commonest(corpus: Corpus, numbers: Numbers, beside: Numbers, step: int, count: int) -> Numbers:
    """How often each phrase has its commonest neighbour on one side, looking past an "and" or an "of"."""
    links = np.array([word in LINKS for word in corpus.words])
    beside = beside + step * links[corpus.word_at[beside]]
    real = corpus.kind_at[beside] == Kind.CONTENT
    pairs = (numbers[real], corpus.word_at[beside[real]])
    table = csr_array((np.ones(real.sum(), np.int32), pairs), (count, len(corpus.words)))
    most: Numbers = table.max(axis=1).toarray() if count else np.zeros(0, dtype=np.int32)
    return most


def _worth_reading(corpus: Corpus) -> Flags:
    """Each title and abstract once, though a book's chapters share its blurb. In a large library, their openings."""
    read, seen = np.zeros(len(corpus.tokens), dtype=bool), set()
    reach = max(OPENING, READ // max(1, len(corpus)))
    bounds = np.sort(np.concatenate([corpus.starts, corpus.starts[:-1] + corpus.title_lengths])).tolist()
    for start, end in pairwise(bounds):
        opening = corpus.word_at[start : min(end, start + OPENING)].tobytes()
        read[start : min(end, start + reach)] = opening not in seen
        seen.add(opening)
    return read
