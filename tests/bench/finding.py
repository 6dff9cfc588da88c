"""How often `find` has the wanted item in its top five, against keywords alone and vectors alone.

    python -m tests.bench.finding LIBRARY.jsonl.gz...

One sentence is taken out of some abstracts before the library is read, so no query was ever indexed. It is asked as
it stands, and as five of its words in a row. Papers that finding_queries.tsv lists are also asked for in other words.
"""

import argparse
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from tests.bench.libraries import load, write_bib
from zotopics.explore.query import keywords
from zotopics.explore.sentences import sentences_of
from zotopics.home import Home
from zotopics.ledger.entries import load_listings
from zotopics.records import digest_of
from zotopics.service.app import open_app
from zotopics.service.exploring.finding import LONGEST, find
from zotopics.service.sync import sync

WAYS = ("keywords", "vectors", "both")


def hold_out(papers, most):
    """Changes the papers, and returns each query's kind, text and wanted key."""
    draw, queries = random.Random(0), []
    for paper in draw.sample(papers, len(papers)):
        sentences, title = list(sentences_of(paper["abstract"])), {word[:5] for word in keywords(paper["title"])}
        usable = [each for each in sentences if sum(word[:5] not in title for word in keywords(each)) >= 8]
        if len(sentences) >= 4 and usable and len(queries) < 2 * most:
            sentence = draw.choice(usable)
            paper["abstract"] = paper["abstract"].replace(sentence, "")
            start = draw.randrange(len(keywords(sentence)) - 4)
            queries.append(("sentence", re.sub('["“”„]', "", sentence)[:LONGEST], paper["key"]))
            queries.append(("five words", " ".join(keywords(sentence)[start : start + 5]), paper["key"]))
    return queries


def in_other_words(papers):
    lines = Path(__file__).with_name("finding_queries.tsv").read_text(encoding="utf-8").splitlines()
    keys = {digest_of(paper["title"])[:8]: paper["key"] for paper in papers}
    return [("other words", line[9:], keys[line[:8]]) for line in lines if line[:8] in keys]


def measure(path, most):
    papers, hits = load(path), Counter()
    queries = [*hold_out(papers, most), *in_other_words(papers)]
    with tempfile.TemporaryDirectory() as folder, open_app(Home(Path(folder, "home"))) as app:
        sync(app, (str(write_bib(papers, Path(folder, "library.bib"))),))
        items = {listing.entry.citekey: listing.item for listing in load_listings(app.ledger)}
        for kind, query, key in queries:
            for way in WAYS:
                hits[kind, way] += items[key] in [hit.item.id for hit in find(app, query, limit=5, using=way).items]
    for kind, count in Counter(kind for kind, _, _ in queries).items():
        shares = " | ".join(f"{hits[kind, way] / count:.3f}" for way in WAYS)
        print(f"| {path.name.split('.')[0]} ({len(papers):,}) | {kind} | {count} | {shares} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", type=Path)
    parser.add_argument("--queries", type=int, default=300)
    arguments = parser.parse_args()
    print(f"| Library | Query | Queries | {' | '.join(WAYS)} |")
    for library in arguments.libraries:
        measure(library, arguments.queries)
