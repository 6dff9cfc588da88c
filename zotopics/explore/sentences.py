"""The sentences of a text that can be quoted by themselves. Each is a slice of it, unchanged."""

import re
from collections.abc import Iterator

SHORTEST, LONGEST = 70, 330  # characters; Chinese and Japanese say as much in a third
LONGEST_TEXT = 6000
_END = re.compile(r"""[.!?]["'”’)]?(?=\s+["'“‘(]?(\w)|\s*\Z)|[。！？]""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[^\W\d]|al|approx|ca|cf|col|dr|eds?|eqs?|figs?|gen|jr|lt|mrs?|ms|nos?|pp|prof|resp|sr|st|vol|vs)|\.\w)\Z",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(?:(?:ABSTRACT|Abstract|SUMMARY)\b[:.]?|[A-Z][\w/]+(?: \w+){0,2}:)\s+(?=[A-Z])")
# It leans on the sentence before it.
_DEPENDENT = re.compile(
    r"""^(?:(?:this|that|these|those|such|both)\b
            (?!\ (?:article|book|chapter|essay|paper|review|study|survey|thesis|work))
        | (?:accordingly|additionally|also|and|another|as\ a\ result|besides|but|consequently|finally|first|firstly
            |for\ example|for\ instance|further|furthermore|he|hence|her|his|in\ addition|in\ contrast|in\ particular
            |instead|it|its|lastly|meanwhile|moreover|nevertheless|next|on\ the\ other|overall|second|secondly|she|so
            |specifically|the\ (?:first|former|latter|second)|their|they|third|thus|to\ (?:address|this|tackle)|yet
            |(?:the\ |our\ )?(?:experimental\ )?results|our\ (?:approach|method|model)|(?:extensive\ )?experiments)\b)
        | \b(?:also|however|then|therefore|these|the\ proposed)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# It is about the publication and not its subject, or holds markup or a gap.
_NOT_PROSE = re.compile(
    r"©|https?://|www\.|\bcopyright\b|\brights reserved|\bISBN\b|\bwas published [io]n\b|\bpp?\. ?\d|[\\{}$<>…]|\.\.\.",
    re.IGNORECASE,
)


def quotable(text: str) -> list[str]:
    """In order."""
    return [sentence for sentence in sentences_of(text) if _stands_alone(sentence)]


def sentences_of(text: str) -> Iterator[str]:
    """Whole ones only: what follows the last stop may have been cut off."""
    start = 0
    for end in _END.finditer(text):
        if end.end() > LONGEST_TEXT:
            return
        if (end[1] or "").islower() or (end[0] == "." and _ABBREVIATION.search(text, start, end.start())):
            continue
        sentence, start = text[start : end.end()].strip(), end.end()
        heading = _HEADING.match(sentence)
        yield sentence[heading.end() :] if heading else sentence


def _stands_alone(sentence: str) -> bool:
    length = len(sentence) * (3 if sentence[-1] in "。！？" else 1)
    if not SHORTEST <= length <= LONGEST or sentence[0].islower():
        return False
    return not _DEPENDENT.search(sentence) and not _NOT_PROSE.search(sentence)
