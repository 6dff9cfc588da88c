"""Reading a .bib file, beside bibtexparser: python -m tests.bench.bib_reading LIBRARY.jsonl.gz"""

import sys
import tempfile
import time
from pathlib import Path

import bibtexparser

from tests.bench.libraries import load, write_bib
from zotopics.progress import silent
from zotopics.sources.bib import read_bib

PEER_ENTRIES = 3000  # it would take minutes over a large library


def timed(name, entries, work):
    start = time.process_time()
    result = work()
    seconds = time.process_time() - start
    print(f"{name:34} {entries:7,} entries {seconds:7.2f} CPU s {entries / seconds:9,.0f} a second")
    return result


def main(library):
    papers = load(library)
    with tempfile.TemporaryDirectory() as folder:
        path = write_bib(papers[:PEER_ENTRIES], Path(folder, "library.bib"))
        timed("bibtexparser", len(papers[:PEER_ENTRIES]), lambda: bibtexparser.loads(path.read_text(encoding="utf-8")))
        write_bib(papers, path)
        reading = timed("zotopics, first reading", len(papers), lambda: read_bib(path, (), silent))
        write_bib([*papers[:-1], papers[-1] | {"title": "Changed"}], path)
        timed("zotopics, after one entry changed", len(papers), lambda: read_bib(path, reading.outline, silent))


if __name__ == "__main__":
    main(*sys.argv[1:])
