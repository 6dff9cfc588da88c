"""The process that `PdfReader` talks to: one line of JSON in, one out."""

import faulthandler
import json
import os
import sys
from pathlib import Path

import msgspec

from zotopics.fulltext import Body
from zotopics.sources.pdf.lines import EncryptedError, read_lines
from zotopics.text.chunks import body_of
from zotopics.text.cleaning import clean_pages, legibility

FEWEST_CHARACTERS = 100  # on the average page; a scan has none, or only a library's stamp
LEGIBLE = 0.35  # papers full of formulae reach 0.6, fonts without a character map stay under 0.2


def read_pdf(path: Path) -> Body:
    try:
        lines, pages = read_lines(path)
    except EncryptedError:
        return Body("encrypted")
    except Exception:  # pymupdf has no common base for its errors
        return Body("failed")
    text = clean_pages(lines)
    if len(text) < FEWEST_CHARACTERS * min(pages, 50):
        return Body("scanned")
    return body_of(text) if legibility(text) >= LEGIBLE else Body("garbled")


def main() -> None:
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # whatever the parser prints must not pass for an answer
        for line in sys.stdin.buffer:
            body = None
            if request := json.loads(line):
                path, patience = request
                faulthandler.dump_traceback_later(patience, exit=True)  # ends this process even if it is stuck in C
                body = read_pdf(Path(path))
                faulthandler.cancel_dump_traceback_later()
            answers.write(msgspec.json.encode(body) + b"\n")
            answers.flush()


if __name__ == "__main__":
    main()
