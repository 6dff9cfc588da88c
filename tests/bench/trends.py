"""Which topics are marked emerging and fading in a library that is cut off at a year, and how many by chance.

    python -m tests.bench.trends LIBRARY.jsonl.gz YEAR [--home FOLDER]

Later papers are left out before the topics are found. `--home` lends the vectors of a home that has read the library.
"""

import argparse
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np

from tests.bench.libraries import load, write_bib
from zotopics.explore.trends import clock_of, courses
from zotopics.home import Home
from zotopics.ledger.vectors import cache_vectors
from zotopics.service.app import open_app
from zotopics.service.exploring.trends import trends
from zotopics.service.sync import sync

SHUFFLES = 20


def borrow_vectors(app, home):
    with closing(sqlite3.connect(Home(home).ledger)) as other:
        for (model,) in other.execute("SELECT DISTINCT model FROM vectors").fetchall():
            rows = other.execute("SELECT digest, vector FROM vectors WHERE model = ?", (model,))
            cache_vectors(app.ledger, model, dict(rows))


def by_chance(papers, sizes):
    """The share of topics of these sizes that are marked when their items are drawn at random."""
    times, draw = np.array([paper["year"] + 0.5 for paper in papers]), np.random.default_rng(0)
    members = {place: draw.choice(len(times), size, replace=False) for place, size in enumerate(sizes * SHUFFLES)}
    found = courses(clock_of(times, 1), times, members).values()
    return np.mean([course.mark in ("emerging", "fading") for course in found])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("year", type=int)
    parser.add_argument("--home", type=Path)
    arguments = parser.parse_args()
    papers = [paper for paper in load(arguments.library) if paper["year"] and paper["year"] <= arguments.year]
    with tempfile.TemporaryDirectory() as folder, open_app(Home(Path(folder, "home"))) as app:
        if arguments.home:
            borrow_vectors(app, arguments.home)
        sync(app, (str(write_bib(papers, Path(folder, "library.bib"))),))
        found = trends(app)
    print(f"{found.dated:,} items, {len(found.topics)} topics, recent from {found.recent_from}")
    for mark in ("emerging", "fading", "strong"):
        marked = [trend for trend in found.topics if trend.course.mark == mark]
        print(f"\n{mark}: {len(marked)}")
        for trend in sorted(marked, key=lambda trend: -abs(trend.course.recent - trend.course.earlier)):
            print(f"| {trend.label} | {trend.size} | {trend.course.earlier:.2%} | {trend.course.recent:.2%} |")
    print(f"\nMarked emerging or fading by chance: {by_chance(papers, [trend.size for trend in found.topics]):.1%}")


if __name__ == "__main__":
    main()
