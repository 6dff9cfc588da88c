"""The authors and their addresses, under the title and in the footnotes of the first page."""

import re
from collections.abc import Iterator, Sequence

from zotopics.text.cleaning.layout import Line, block_end, body_size

FRONT_PAGES = 3  # a cover sheet may come first
LONGEST_FRONT = 80  # lines between the title and the text

_AFFILIATION = re.compile(
    r"(?<![A-Za-z])(?:Universi|Univ\.|Institut|Department|Dept\b|Laborator|Labs?\b|School of|College|Faculty"
    r"|Cent(?:er|re) for|Corporation|Inc\b|Ltd\b|GmbH|Research Cent|Academy of|Hospital|E-?mail)|@",
    re.IGNORECASE,
)
_START = re.compile(
    r"\W*(?:[1I]\W+)?(?:a ?b ?s ?t ?r ?a ?c ?t|summary|introduction|contents$|preface|key ?words|摘\s*要)", re.I
)
_FOOTNOTE = re.compile(
    r"\W*(?:authors?\W{0,2}s?\W{0,2} ?(?:present |current )?address|corresponding author|e-?mail(?: address(?:es)?)?:"
    r"|(?:present|current) address|(?:the authors?|(?:\w\. ?)+[\w -]{2,60}) (?:is|are|was) with )",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_](?:[¨´`˜¸]?[^\W\d_])+")  # TeX sets an accent before its letter
_PHRASE = re.compile(r"\b(?:an?|the|of|in|on|for|to|with|using) [^\W\d_]{4}", re.IGNORECASE)
_SUBJECT = re.compile(r"\w{4}(?:tions?|ings?|isms?|ences?|ity|ics|ems)\b", re.IGNORECASE)
_LINKS = frozenset(("and", "by", "de", "del", "der", "den", "di", "da", "du", "van", "von", "et", "al", "la", "le"))


def author_lines(lines: Sequence[Line]) -> Iterator[int]:
    size = body_size(lines)
    for page in range(FRONT_PAGES):
        places = [at for at, line in enumerate(lines[:1000]) if line.page == page]
        if page == 0 or sum(_is_prose(line.text) for line in lines[: places[0] if places else 0]) < 10:
            yield from _under_title(lines, places, size)
            yield from _footnotes(lines, places, size)


def _under_title(lines: Sequence[Line], page: list[int], size: float) -> Iterator[int]:
    """Names and addresses from the title, which is the largest type near the top, down to the first prose."""
    upper = [at for at in page if lines[at].height < 0.6 and len(_WORD.findall(lines[at].text)) > 0]
    if not upper:
        return
    title = max(upper, key=lambda at: (lines[at].size * (len(lines[at].text) > 4), -at))
    if _is_prose(lines[title].text) and lines[title].size <= size * 1.1:
        return
    below = sorted((at for at in page if lines[at].height > lines[title].height), key=lambda at: lines[at].height)
    in_title, named, prose = lines[title].size > size * 1.1, False, 0
    for at in below[:LONGEST_FRONT]:
        line, is_prose = lines[at], _is_prose(lines[at].text)
        in_title = in_title and line.size >= lines[title].size * 0.95 and line.bold == lines[title].bold
        prose += is_prose and line.size <= size * 1.2
        if _START.match(line.text) or prose >= 2:
            return
        if in_title or is_prose or line.size >= size * 1.5:  # the largest type may have been a journal's name
            continue
        is_subtitle = (line.bold or not named) and (_PHRASE.search(line.text) or _SUBJECT.search(line.text))
        if _AFFILIATION.search(line.text) or (_is_names(line.text) and not is_subtitle):
            named = True
            yield at


def _footnotes(lines: Sequence[Line], page: list[int], size: float) -> Iterator[int]:
    for at in page:
        line = lines[at]
        if line.height > 0.6 and _FOOTNOTE.match(line.text):
            yield from range(at, block_end(lines, at, 6))
        elif line.height > 0.7 and line.size < size and _AFFILIATION.search(line.text) and not _is_prose(line.text):
            yield at


def _is_prose(text: str) -> bool:
    words = _WORD.findall(re.sub(r"\{[^{}]*\}|\S*@\S*", "", text[:300]))
    plain = sum(word.islower() and word not in _LINKS for word in words)
    return (plain >= 4 and plain > len(words) / 2) or any(len(word) > 20 and not word.isascii() for word in words)


def _is_names(text: str) -> bool:
    """Names of people or places have capitals."""
    words = [word for word in _WORD.findall(text) if word not in _LINKS]
    return bool(words) and sum(word.islower() for word in words) <= len(words) // 4
