"""From what the user typed to the phrases that the keyword index is asked for. No numeric library."""

import re
import unicodedata
from itertools import pairwise

from zotopics.text.english import FUNCTION_WORDS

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
