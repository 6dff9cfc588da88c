"""From what the user typed, or a topic's name, to the phrases that are looked for. No numeric library."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise

from zotopics.text.english import FUNCTION_WORDS, singular
from zotopics.text.words import unaccented

MOST_WORDS = 32
UNSPACED = "\u0e01-\u0e5b\u3041-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
_WORD = re.compile(rf"([{UNSPACED}]+)|([^\W_{UNSPACED}]+)")
_QUOTED = re.compile(r'["“„]([^"“”„]*\w[^"“”„]*)["”“]')


def keywords(text: str) -> list[str]:
    """The words that carry meaning. In a script without spaces, each two characters in a row."""
    words: list[str] = []
    for run, word in _WORD.findall(unicodedata.normalize("NFC", text)):
        words += [word] if word else ["".join(pair) for pair in pairwise(run)] or [run]
    telling = [word for word in words if word.lower() not in FUNCTION_WORDS or word[1:].isupper()]
    return list(dict.fromkeys(word.lower() for word in telling or words))[:MOST_WORDS]


def quoted(text: str) -> list[str]:
    """Phrases in quotes, which every result must have."""
    return _QUOTED.findall(text)[:MOST_WORDS]


def mention_of(names: Iterable[str]) -> Callable[[str], bool]:
    """Tells if a text has one of the names, in the singular or the plural.

    The index alone would not do, since it knows words by their stems: accountability and account are one.
    """
    phrases = ("[\\W_]*".join(map(_either_number, re.findall(r"[^\W_]+", _plain(name)))) for name in names)
    pattern = re.compile(f"(?<![a-z0-9])(?:{'|'.join(filter(None, phrases))})(?![a-z0-9])")
    return lambda text: pattern.search(_plain(text)) is not None


def _either_number(word: str) -> str:
    one = singular(word)
    return f"(?:{word}|{one}(?:e?s)?|{re.sub('y$', 'ies', one)})"


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else unaccented(text.lower())
