"""Finds reference lists by how their lines look. A heading helps, and is neither needed nor enough."""

import re
from collections.abc import Iterator, Sequence

from zotopics.text.cleaning.layout import Line, block_end

WITH_HEADING = 2.0  # evidence that a list needs: about one reference
WITHOUT_HEADING = 16.0
PATIENCE = 10.0  # evidence against, after which a list has ended

_HEADING = re.compile(
    r"(?:[ivx]{1,4}|[a-h])?(?:(?:selected|cited|select|listof|notes|notesand)?(?:references?|bibliography)"
    r"(?:cited|andnotes|andfurtherreading)?|workscited|literature(?:cited)?|literatur(?:verzeichnis)?|bibliographie"
    r"|références(?:bibliographiques)?|referencias|referências|bibliograf[ií]a|litteratur|referenties"
    r"|(?:список)?литератур[аы]|参考文献|참고문헌)"
)
_AFTER = re.compile(r"(?:[A-Z\d]\W{1,2})?(?:APPENDI|Appendi|A PPENDI|ANNEX|Annex|Supplementa|SUPPLEMENTA|附录)")
_SECTION = re.compile(r"(?!Fig|FIG|Tab|TAB).{0,8}[^\W\d_]{4}")  # captions float into a list
_LABEL = re.compile(r"\[[^\[\]=]{1,24}\]\s*\W?[^\W\d_a-z]|\[[A-Z][\w +]{1,12}\]$|\d{1,3}[.)]\s*[A-Z][^\W\d_]*[.,]")
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-d]?\b")
_INITIALS = re.compile(r"\b[A-ZА-Я]\.[ ,-]|\b[A-Z][a-z]+ [A-Z]{1,2}[,.]|\bet al\b")
_SOURCE = re.compile(
    r"\b(?:Proc\b|Proceedings|Journal|Conf|Symp|Trans|Press\b|Springer|ACM\b|IEEE|[Vv]ol\b|pp\b|pages\b|arXiv|[Tt]hesis"
    r"|Tech(?:\.|nical) [Rr]ep|Workshop|Universit|doi\b|https?:|[Ee]ds?\.)|\d\s?\(\d+\)|\d\s?[–-]+\s?\d+[.,]|\[[JMCD]\]"
)
_PROSE = re.compile(r"\b(?:is|are|was|were|we|We|that|this|This|which|be|can|has|have|it|if|then|not|our|also|by)\b")


def reference_lines(lines: Sequence[Line]) -> Iterator[int]:
    """Every list, as a book has one for each chapter. Appendices after a list are not part of it."""
    scores = [_score(line.text) for line in lines]
    at = 0
    while at < len(lines):
        headed = _is_heading(lines[at].text)
        if not headed and (scores[at] < 1 or not _may_open_list(lines, at)):
            at += 1
            continue
        end, evidence = _extent(lines, scores, at, headed)
        if evidence >= (WITH_HEADING if headed else WITHOUT_HEADING) and evidence / (end - at) >= (
            0.1 if headed else 0.4
        ):
            yield from range(at, end)
            at = end
        else:
            at += 1


def _score(text: str) -> float:
    """Above zero for a line of a reference, below for prose."""
    if len(text) < 4:  # a label in a figure
        return 0
    text = text[:400]
    signs = sum(bool(sign.search(text)) for sign in (_YEAR, _INITIALS, _SOURCE)) + 2 * bool(_LABEL.match(text))
    prose = len(_PROSE.findall(text))
    return signs * 0.75 - min(prose, 2) * (0.5 if signs else 0.6) - 0.25


def _is_heading(text: str) -> bool:
    return len(text) < 60 and not text[0].islower() and bool(_HEADING.fullmatch(re.sub(r"[\W\d_]", "", text.lower())))


def _is_next_heading(lines: Sequence[Line], heading: int, at: int) -> bool:
    """In the type of the list's own heading, where that stands out."""
    line, first_references = lines[at], lines[heading + 1 : heading + 4]
    large = line.size >= lines[heading].size > max(each.size for each in first_references) * 1.15
    return large and at > heading + 1 and bool(_SECTION.match(line.text)) and not _is_heading(line.text)


def _may_open_list(lines: Sequence[Line], at: int) -> bool:
    """Without a heading, a list starts with a label or a paragraph, and not among the authors of the first page."""
    return lines[at].page > 0 and (bool(_LABEL.match(lines[at].text)) or lines[at].block != lines[at - 1].block)


def _extent(lines: Sequence[Line], scores: Sequence[float], start: int, headed: bool) -> tuple[int, float]:
    """Where the evidence for a list that starts here peaks, and how much there is."""
    total, best, last = 0.0, 0.0, start
    for at in range(start + headed, len(lines)):
        if scores[at] <= 0 and (_AFTER.match(lines[at].text) or (headed and _is_next_heading(lines, start, at))):
            break
        total += scores[at]
        if total > best:
            best, last = total, at
        elif total < (best - PATIENCE if headed or best >= WITHOUT_HEADING else best - 3) or (not headed and total < 0):
            break
    end = block_end(lines, last, 2)
    return next((at for at in range(last + 1, end) if lines[at - 1].text.endswith(".")), end), best
