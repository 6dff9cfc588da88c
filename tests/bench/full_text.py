"""What full text costs and gains: python -m tests.bench.full_text speed|gain LIBRARY.jsonl.gz PDF_FOLDER

Each paper's `pdf` is a path inside PDF_FOLDER.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np

from tests.bench.libraries import load
from tests.bench.processes import ZOTOPICS
from zotopics.home import Home
from zotopics.service.app import open_app
from zotopics.service.filing.review import suggest
from zotopics.service.library.fulltext import read_full_text
from zotopics.service.library.model import current_model
from zotopics.service.library.reading import read_file
from zotopics.sources.pdf.lines import read_lines
from zotopics.text.chunks import all_chunks
from zotopics.text.cleaning import clean_pages, legibility
from zotopics.vectors.encoder import load_encoder

EVERY = 8  # one paper in so many is timed
SMALLEST = (2, 5)  # items in a collection that is kept
FOLDS, DRAWS = 5, 10  # one draw of the folds moves the result by several points


def write_bib(path, papers, with_pdf, filed=()):
    """`with_pdf` and `filed` hold keys."""
    entries = []
    for paper in papers:
        fields = {"title": paper["title"], "abstract": paper["abstract"]}
        fields["file"] = paper["pdf"] if paper["key"] in with_pdf else ""
        fields["groups"] = paper["collections"][0] if paper["key"] in filed else ""
        entries.append(f"@misc{{{paper['key']},\n" + "".join(f"{n} = {{{v}}},\n" for n, v in fields.items()) + "}\n")
    path.write_text("".join(entries), encoding="utf-8")
    return str(path)


def timed(name, work):
    """Counts the PDF process too."""
    start, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    cost = time.perf_counter() - start, sum(os.times()[:4]) - cpu
    print(f"{name:40} {cost[0]:7.1f} s {cost[1]:7.1f} CPU s", flush=True)
    return cost


def speed(papers, folder):
    """Both models are loaded beforehand. The peer is spared extraction, cleaning and the garbled papers."""
    papers = papers[::EVERY]
    home = Home(folder / "home")
    with open_app(home) as app:
        read_file(app, write_bib(folder / "library.bib", papers, {paper["key"] for paper in papers}))
        load_encoder(current_model(app))
        ours = timed(f"zotopics, {len(papers)} PDFs", lambda: read_full_text(app))
        timed("zotopics, again", lambda: read_full_text(app))
    from sentence_transformers import SentenceTransformer

    texts = [clean_pages(read_lines(Path(paper["pdf"]))[0]) for paper in papers]
    chunks = [chunk for text in texts if legibility(text) > 0.35 for chunk in all_chunks(text)]
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    theirs = timed(f"sentence-transformers, {len(chunks)} chunks", lambda: model.encode(chunks))
    print(f"share of the time {ours[0] / theirs[0]:.3f}, of the CPU time {ours[1] / theirs[1]:.3f}")


def run(home, *arguments):
    environment = {**os.environ, "ZOTOPICS_HOME": str(home)}
    command = [*ZOTOPICS, *arguments, "--json"]
    done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    return json.loads(done.stdout)


def filing(papers, folder, with_pdf, smallest):
    """For each draw of the folds, the share of first suggestions that are right, with a fifth unfiled at a time."""
    sizes = Counter(paper["collections"][0] for paper in papers)
    truth = {paper["key"]: paper["collections"][0] for paper in papers if sizes[paper["collections"][0]] >= smallest}
    run(folder / "home", "sync", write_bib(folder / "library.bib", papers, with_pdf))
    right = np.zeros(DRAWS)
    with open_app(Home(folder / "home")) as app:
        for draw, fold in product(range(DRAWS), range(FOLDS)):
            hidden = set(random.Random(draw).sample(sorted(truth), len(truth))[fold::FOLDS])
            read_file(app, write_bib(folder / "library.bib", papers, with_pdf, truth.keys() - hidden))
            filings = sorted(suggest(app, guess_all=True).filings, key=lambda row: row.probability)
            best = {row.citekey: row.collection for row in filings}
            right[draw] += sum(best.get(key) == truth[key] for key in hidden)
    return right / len(truth)


def parting(papers, folder, with_pdf):
    """How far the topics follow the collections, and how far they follow who has a PDF (0 is chance)."""
    from sklearn.metrics import adjusted_mutual_info_score as agreement

    run(folder / "home", "sync", write_bib(folder / "library.bib", papers, with_pdf))
    run(folder / "home", "sync", "--fresh", "--yes")
    topics = {row["citekey"]: str(row["topic"]) for row in run(folder / "home", "topics")["items"]}
    found = [topics[paper["key"]] for paper in papers]
    subjects, kinds = [paper["collections"][0] for paper in papers], [paper["key"] in with_pdf for paper in papers]
    return f"collections {agreement(subjects, found):.3f}, having a PDF {agreement(kinds, found):.3f}"


def gain(papers, folder):
    keys, with_titles = [paper["key"] for paper in papers], {}
    for name, with_pdf in (("titles", set()), ("full text", set(keys))):
        for smallest in SMALLEST:
            right = filing(papers, folder, with_pdf, smallest)
            gains = right - with_titles.setdefault(smallest, right)
            print(f"filing, {name}, collections of {smallest}+: {right.mean():.3f}, gains {gains.round(3)}", flush=True)
        print(f"topics, {name}:", parting(papers, folder, with_pdf), flush=True)
    read = (folder / "home").rename(folder / "read")  # spares reading the PDFs again
    for seed in range(3):
        home = shutil.copytree(read, folder / "home")
        with_pdf = set(random.Random(seed).sample(keys, len(keys) // 2))
        print("topics, half with a PDF:", parting(papers, folder, with_pdf), flush=True)
        shutil.rmtree(home)


def main(measure, library, pdfs):
    papers = [paper | {"pdf": str(Path(pdfs, paper["pdf"]).absolute())} for paper in load(library)]
    with tempfile.TemporaryDirectory() as folder:
        {"speed": speed, "gain": gain}[measure](papers, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
