"""The passages that stand for a whole paper."""

import re
from collections.abc import Sequence

from zotopics.fulltext import Body

MOST_CHUNKS = 16
LENGTH = 700  # characters: about 150 tokens of prose
LENGTH_UNSPACED = 200  # Chinese and Japanese take a token for each character
LONGEST_COVER = 6000  # characters before the abstract

_ABSTRACT = re.compile(r"^(?:Abstract|ABSTRACT)\b", re.MULTILINE)
_WORDS = re.compile(r"[^\W\d_]{3,}")


def all_chunks(text: str, length: int = LENGTH) -> list[str]:
    """The whole text in order, cut after a sentence where one ends near the limit, else between words."""
    text = " ".join(text.split())
    if text.count(" ") < len(text) / 20:
        length = LENGTH_UNSPACED
    chunks, start = [], 0
    while start < len(text):
        end = start + length
        if end < len(text):
            late = start + length * 2 // 3
            sentence = max(text.rfind(stop, late, end) for stop in (". ", "? ", "。"))
            end = sentence + 1 or text.rfind(" ", late, end) + 1 or end
        chunks.append(text[start:end].strip())
        start = end
    return [chunk for chunk in chunks if chunk]


def spread(chunks: Sequence[str], most: int) -> list[str]:
    """The first, and the others evenly from the rest."""
    return list(chunks) if len(chunks) <= most else [chunks[n * len(chunks) // most] for n in range(most)]


def body_of(text: str) -> Body:
    """Cover sheets, tables and formulae are passed over: to the encoder they all look alike."""
    abstract = _ABSTRACT.search(text, 0, LONGEST_COVER)
    chunks = all_chunks(text[abstract.start() :] if abstract and abstract.start() > LENGTH / 2 else text)
    prose = [chunk for chunk in chunks if sum(map(len, _WORDS.findall(chunk))) > len(chunk) / 2]
    return Body("full text", tuple(spread(prose or chunks, MOST_CHUNKS)))
