"""What is kept of a paper's full text."""

from dataclasses import dataclass
from typing import Literal

FileStatus = Literal["full text", "scanned", "garbled", "encrypted", "missing", "failed"]
TextStatus = Literal["title only", "abstract", FileStatus]


@dataclass(frozen=True, slots=True)
class Body:
    status: FileStatus
    chunks: tuple[str, ...] = ()  # cleaned passages from the whole paper, the opening first


@dataclass(frozen=True, slots=True)
class Seen:
    """An attachment as it was last found."""

    path: str  # where it is, or is expected; empty if that is not known
    stamp: str  # its size and time; empty if it was not there
    status: FileStatus | None  # None for a web page or e-book that Zotero has not indexed
    digest: str = ""  # of its content, if that could be read
    tries: int = 0  # that found no content, in a row
    due: float = 0.0  # when to try again after those, as time.time() counts
