"""What the encoder reads of an item."""

import re
from functools import lru_cache
from itertools import islice

from zotopics.text.english import FILLER, FUNCTION_WORDS, singular

WORDS = 60
FEWER_WORDS, LARGE = 36, 2000
_PUNCTUATION = ".,;:?!()[]\"“”‘’'"
_BETWEEN_WORDS = re.compile(r"['’]s\b|[/–—-]")  # each would cost the encoder as much as a word


def words_to_read(items: int) -> int:
    """A large library has close neighbours for every item and finds them from less, and it is the one that waits."""
    return WORDS if items < LARGE else FEWER_WORDS


def gist(title: str, abstract: str, words: int = WORDS) -> str:
    """The title, and the abstract's first words that carry meaning.

    Encoding is most of a first sync, and its time goes with length. This is under half as long as the whole text
    and finds neighbours as good; the rest of the abstract still counts through its words.
    """
    found = (word.strip(_PUNCTUATION) for word in _BETWEEN_WORDS.sub(" ", abstract).split())
    return ". ".join(part for part in (title, " ".join(islice(filter(_tells, found), words))) if part)


@lru_cache(20_000)
def _tells(word: str) -> bool:
    lower = word.lower()
    return bool(word) and (lower not in FUNCTION_WORDS or word[1:].isupper()) and singular(lower) not in FILLER
