"""A document as the cleaner sees it: lines with their place and type."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    page: int = 0
    block: int = 0  # lines of one paragraph share it; counted through the document
    height: float = 0.5  # of its middle: 0 at the top of the page, 1 at the bottom
    size: float = 10.0  # of most of its letters
    bold: bool = False


def body_size(lines: Sequence[Line]) -> float:
    """The size of the running text."""
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    return max(letters, key=letters.__getitem__, default=0.0)


def block_end(lines: Sequence[Line], at: int, most: int) -> int:
    """Just past the paragraph that holds this line, at most `most` lines further."""
    end = at + 1
    while end < min(len(lines), at + 1 + most) and lines[end].block == lines[at].block:
        end += 1
    return end
