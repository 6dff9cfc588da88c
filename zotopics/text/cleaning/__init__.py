"""Takes out of a paper what is not about its subject, and nothing else."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from zotopics.text.cleaning.authors import author_lines
from zotopics.text.cleaning.furniture import copyright_notices, running_heads
from zotopics.text.cleaning.layout import Line
from zotopics.text.cleaning.references import reference_lines
from zotopics.text.cleaning.repair import running_text

_LATIN_WORD = re.compile(r"[A-Z]?[a-z]*[aeiouy][a-z]*|[AEIOU][a-z]*")
_OTHER_SCRIPTS = re.compile(r"[\u0400-\u1dff\u3040-\ud7ff]")
_GREEK = re.compile(r"[Α-ω]{4}")  # a word, not a symbol


def clean_pages(lines: Sequence[Line]) -> str:
    return running_text(_without(lines, running_heads, copyright_notices, author_lines, reference_lines))


def clean_text(text: str) -> str:
    """For text without pages, such as Zotero's index of a web page."""
    lines = [Line(row.strip(), block=at) for at, row in enumerate(text.splitlines()) if row.strip()]
    short = [line for line in lines if len(line.text) < 200]  # a longer line is a whole paragraph
    notices = {short[at].block for at in copyright_notices(short)}
    return running_text(_without([line for line in lines if line.block not in notices], reference_lines))


def legibility(text: str) -> float:
    """The share of characters that are in words. A font without a character map gives few."""
    tokens = text.split()
    sample = tokens[:: len(tokens) // 3000 + 1]
    legible = sum(len(token) for token in sample if _is_word(token))
    return legible / (sum(map(len, sample)) or 1)


def _is_word(token: str) -> bool:
    plain = unicodedata.normalize("NFD", token[:40].strip(".,;:()?!\"'“”’"))
    plain = re.sub(r"[\u0300-\u036f'’-]", "", plain)
    return bool(
        _LATIN_WORD.fullmatch(plain) or _OTHER_SCRIPTS.search(token) or (len(plain) > 3 and _GREEK.match(plain))
    )


def _without(lines: Sequence[Line], *finders: Callable[[Sequence[Line]], Iterable[int]]) -> Sequence[Line]:
    for find in finders:
        found = set(find(lines))
        lines = [line for at, line in enumerate(lines) if at not in found]
    return lines
