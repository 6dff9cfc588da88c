"""The lines of a PDF, through pymupdf."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pymupdf

from zotopics.text.cleaning.layout import Line

MOST_PAGES = 1000
KERNING = 1.2  # points; a smaller gap lies inside a word
# Old TeX fonts name no characters. Their codes at least tell the ligatures.
_FLAGS = pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_CID_FOR_UNKNOWN_UNICODE

_pymupdf: Any = pymupdf  # its own annotations are incomplete
_pymupdf.TOOLS.mupdf_display_errors(False)


class EncryptedError(Exception):
    """The PDF opens only with a password."""


def read_lines(path: Path) -> tuple[list[Line], int]:
    """The lines in reading order, and the number of pages."""
    lines: list[Line] = []
    with _pymupdf.open(path, filetype="pdf") as document:
        if document.needs_pass:
            raise EncryptedError
        if not document.is_pdf or not document.page_count:  # such as a login page saved under a PDF's name
            raise ValueError(f"{path} is not a PDF")
        pages = min(document.page_count, MOST_PAGES)
        for number in range(pages):
            lines += _page_lines(document[number], number, lines[-1].block + 1 if lines else 0)
    return lines, pages


def _page_lines(page: Any, number: int, first_block: int) -> Iterator[Line]:
    content = page.get_text("dict", flags=_FLAGS)
    directions = Counter(round(line["dir"][0]) for block in content["blocks"] for line in block["lines"])
    upright = max(directions, key=directions.__getitem__, default=1)
    for block_number, block in enumerate(content["blocks"], first_block):
        for row in _rows([line for line in block["lines"] if round(line["dir"][0]) == upright]):  # no margin stamps
            if (text := _text(row)).strip():
                main = max((span for line in row for span in line["spans"]), key=lambda span: len(span["text"]))
                height = (row[0]["bbox"][1] + row[0]["bbox"][3]) / 2 / (content["height"] or 1)
                bold = bool(main["flags"] & pymupdf.TEXT_FONT_BOLD)
                yield Line(text, number, block_number, height, round(main["size"], 1), bold)


def _text(row: list[Any]) -> str:
    """In a bitmap font, pymupdf starts a new line even at every kerned pair."""
    parts, right = [], row[0]["bbox"][0]
    for line in row:
        parts += ["" if abs(line["bbox"][0] - right) < KERNING else "  ", *(span["text"] for span in line["spans"])]
        right = line["bbox"][2]
    return "".join(parts).strip(" ")


def _rows(lines: list[Any]) -> list[list[Any]]:
    """pymupdf starts a new line at every wide gap, as between "[12]" and its reference."""
    rows: list[list[Any]] = []
    for line in lines:
        left, top, _, bottom = line["bbox"]
        if rows and (last := rows[-1][-1]["bbox"]) and last[1] < (top + bottom) / 2 < last[3] and left > last[0]:
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows
