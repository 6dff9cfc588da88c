"""What a publisher prints around a paper: running heads, page numbers and copyright notices."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median_high, median_low

from zotopics.text.cleaning.layout import Line, block_end, body_size

MARGIN = 0.2  # of the page's height
OUTER_LINES = 3

_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:page\s*)?(?:\d{1,4}(?:[:-]\d{1,3})?|[ivx]{1,5})(?:\s*(?:of|/)\s*\d{1,4})?[-–—)\] ]*", re.I
)
_YEAR = r"(?:19|20|00)\d\d\b"
_NOTICE = re.compile(
    rf"(?:©|c\s?[⃝○]|^\(c\)|^copyright\b)\s*(?:\(c\)|©|c\W{{0,2}})?\s*{_YEAR}|^(?:copyright\s*)?©\s*[a-z]{{3}}"
    r"|all rights reserved|^copyright (?:(?:is )?held )?by |^this content downloaded|^downloaded (?:from|on|by)\b"
    r"|^authorized licensed use|^all use subject to|/\d\d\b.{0,16}\$\s?\d+\.\d\d"
    r"|^(?:acm )?is[bs]n:? [\d-]{9}|^this work is licensed under|^reproduced with permission of the copyright",
    re.IGNORECASE,
)
_NOTICE_HINT = re.compile(r"[©⃝○$]|\(c\)|right|ownload|licen|subject|is[bs]n|permission|personal use|copied|jstor")
_PERMISSION = re.compile(
    r"^\W*permission\s+(?:to\s+(?:make|copy)|is\s+granted)|^personal use of this material|^jstor is a not-for-profit"
    r"|^your use of the jstor|^this work may not be copied",
    re.IGNORECASE,
)
_PERMISSION_END = re.compile(r"permission|\bfee\b|copyright|jstor|terms|republish", re.IGNORECASE)


def running_heads(lines: Sequence[Line]) -> Iterator[int]:
    """Page numbers, and outer lines that come back at the same height on other pages."""
    repeats = defaultdict(list)
    for at in _outer(lines):
        if _PAGE_NUMBER.fullmatch(lines[at].text):
            yield at
        elif len(letters := re.sub(r"[\W\d_]", "", lines[at].text.lower())) > 2:
            repeats[letters].append(at)
    enough = 3 if lines and lines[-1].page >= 6 else 2
    largest = body_size(lines) * 1.25  # a title or a heading is larger
    groups = [_level(lines, [at for at in places if lines[at].size <= largest]) for places in repeats.values()]
    heads = {at for group in groups if len({lines[at].page for at in group}) >= enough for at in group}
    top, bottom = _text_area([line for at, line in enumerate(lines) if at not in heads and len(line.text) > 20])
    yield from (at for at in heads if not top <= lines[at].height <= bottom)


def _level(lines: Sequence[Line], places: list[int]) -> list[int]:
    middle = median_low(lines[at].height for at in places) if places else 0
    return [at for at in places if abs(lines[at].height - middle) < 0.025]


def _text_area(lines: Sequence[Line]) -> tuple[float, float]:
    """Where the text begins and ends on most pages. What repeats inside it, such as a table's head, is text."""
    pages = [[line.height for line in page] for _, page in groupby(lines, key=lambda line: line.page)] or [[0.5]]
    return median_high(map(min, pages)), median_low(map(max, pages))


def copyright_notices(lines: Sequence[Line]) -> Iterator[int]:
    for at, line in enumerate(lines):
        if not _NOTICE_HINT.search(line.text.lower()):
            continue
        if _PERMISSION.match(line.text):
            paragraph = range(at, max(block_end(lines, at, 12), min(at + 7, len(lines))))
            last = max(n for n in paragraph if n == at or _continues_notice(lines[n], line))
            yield from range(at, last + 1)
        elif _NOTICE.search(line.text):
            yield at


def _continues_notice(line: Line, first: Line) -> bool:
    return line.page == first.page and line.height >= first.height and bool(_PERMISSION_END.search(line.text))


def _outer(lines: Sequence[Line]) -> Iterator[int]:
    for _, page in groupby(range(len(lines)), key=lambda at: lines[at].page):
        down = sorted(page, key=lambda at: lines[at].height)
        yield from (at for at in down[:OUTER_LINES] if lines[at].height < MARGIN)
        yield from (at for at in down[-OUTER_LINES:] if lines[at].height > 1 - MARGIN)
