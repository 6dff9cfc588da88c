"""Finds the file that a .bib entry points to, which may have been written on another machine."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

DEEPEST = 12  # folders of a foreign path that are tried


def locate(written: str, folder: Path) -> Path | None:
    """`folder` holds the .bib file."""
    spellings = dict.fromkeys((written, unicodedata.normalize("NFC", written), unicodedata.normalize("NFD", written)))
    candidates = (path for spelling in spellings for path in _candidates(spelling.replace("\\", "/"), folder))
    return next(filter(os.path.isfile, candidates), None)  # Path.is_file raises on a name that is too long


def _candidates(written: str, folder: Path) -> Iterator[Path]:
    if written.startswith("~/"):
        yield Path.home() / written[2:]
    # A .bib file from a stranger must not make Windows call the server that it names.
    elif not written.startswith("//") or (folder.drive and Path(written).drive == folder.drive):
        yield folder / written
        yield Path("/" + written.lstrip("/"))  # Mendeley drops the first slash
    parts = [part for part in written.split("/") if part and ":" not in part and part != ".."][-DEEPEST:]
    for start in range(len(parts) - 1):
        yield folder.joinpath(*parts[start:])
        yield Path.home().joinpath(*parts[start:])
    if parts and re.search(r"\d{2}|.{20}", parts[-1]):  # a bare "main.pdf" could be any paper
        yield folder / parts[-1]
