""".bib files, as any program exports them or any person types them."""

import time
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from zotopics import __version__
from zotopics.progress import Progress
from zotopics.records import Reading, Spot
from zotopics.textfile import read_bytes, text_of

LIMIT_MB = 256


def fingerprint(path: Path) -> str:
    """Changes whenever the file does, or the program that reads it."""
    return _fingerprint(read_bytes(path, LIMIT_MB))


def read_bib(path: Path, known: Iterable[Spot], progress: Progress) -> Reading:
    """Entries that are as they were in the outline `known` are not parsed again, and appear only in the new outline."""
    from zotopics.sources.bib.reading import reading_of

    started = time.time()
    content = read_bytes(path, LIMIT_MB)
    reading = reading_of(path, text_of(content, path), known, progress)
    return replace(reading, fingerprint=_fingerprint(content), started=started)


def _fingerprint(content: bytes) -> str:
    return f"{__version__} {sha256(content).hexdigest()}"
