"""What suggestions cost.

    python -m tests.bench.suggesting time LIBRARY.jsonl.gz      beside a first sync, as whole processes
    python -m tests.bench.suggesting growth LIBRARY.jsonl.gz    on an eighth, a quarter, half and all of the library

A fifth of the papers are unfiled.
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.bench.libraries import load, write_filed
from tests.bench.processes import ZOTOPICS, measure
from zotopics.home import Home
from zotopics.service.app import open_app
from zotopics.service.filing.filings import Choice, accept_filings
from zotopics.service.filing.review import review


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), 1000 * (time.process_time() - start)


def cost(papers, folder):
    home = folder / "home"
    first = measure([*ZOTOPICS, "sync", write_filed(papers, folder / "library.bib")], home)
    suggesting = measure([*ZOTOPICS, "suggest", "--all", "--json"], home)
    print(f"first sync        {first}\nall suggestions   {suggesting}")
    print(f"share             {suggesting.seconds / first.seconds:7.2f}    {suggesting.cpu / first.cpu:7.2f}")
    print(f"again, unchanged  {measure([*ZOTOPICS, 'suggest', '--all', '--json'], home)}")
    page(home)


def page(home):
    with open_app(Home(home)) as app:
        listed, listing = min((timed(review, app) for _ in range(3)), key=lambda result: result[1])
        choice = Choice(listed.rows[0].item.id, listed.library.source, listed.rows[0].collection)
        print(f"list of {len(listed.rows):,}: {listing:.0f} CPU ms")
        print(f"accepting one: {timed(accept_filings, app, [choice])[1]:.0f} CPU ms")


def growth(papers, folder):
    for part in (8, 4, 2, 1):  # one home, so that each paper is embedded once
        measure([*ZOTOPICS, "sync", write_filed(papers[::part], folder / "library.bib")], folder / "home")
        print(
            f"{len(papers[::part]):7,} papers {measure([*ZOTOPICS, 'suggest', '--json'], folder / 'home')}", flush=True
        )
    page(folder / "home")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        {"time": cost, "growth": growth}[sys.argv[1]](load(sys.argv[2]), Path(folder))
