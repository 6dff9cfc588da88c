"""How good the filings are, on libraries that people filed themselves.

    python -m tests.bench.filing flat|nested|newest|phrases LIBRARY.jsonl.gz...

flat: five folds with each collection on its own. nested: the same with the tree, where a parent of the item's
collection counts as right. newest: nested, with the fifth that was `added` last unfiled.
phrases: the collections' names as typed phrases, with no item filed.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from tests.bench.libraries import load
from zotopics.records import Collection, Item
from zotopics.seeds.filings import suggest_filings
from zotopics.seeds.library import Library
from zotopics.seeds.names import plain_name
from zotopics.seeds.phrases import Phrases, matching_items
from zotopics.seeds.records import STRONG
from zotopics.seeds.tree import Tree
from zotopics.text.gist import gist
from zotopics.vectors.encoder import load_encoder
from zotopics.vectors.models import ENGLISH

SMALLEST, FOLDS = 5, 5


def library_of(path):
    """One item for each title, and the paths of its collections of five items or more."""
    papers = load(path)
    sizes = Counter(name for paper in papers for name in paper["collections"])
    papers = list({paper["title"].casefold(): paper for paper in reversed(papers)}.values())[::-1]
    items = [
        Item(n, "", p["title"], p["abstract"], tuple(p["authors"]), p["year"], venue=p["venue"], kind=p["type"])
        for n, p in enumerate(papers)
    ]
    items = [replace(item, added=paper.get("added", "")) for item, paper in zip(items, papers, strict=True)]
    encode = load_encoder(ENGLISH).encode
    filed = {n: frozenset(c for c in paper["collections"] if sizes[c] >= SMALLEST) for n, paper in enumerate(papers)}
    return Library(items, encode([gist(item.title, item.abstract) for item in items]), encode), filed


def tree_of(filed, nested):
    paths = {path for paths in filed.values() for path in paths}
    if not nested:
        return Tree({path: Collection(path, path.replace("/", " - ")) for path in paths}, filed)
    paths |= {"/".join(path.split("/")[:depth]) for path in paths for depth in range(1, path.count("/") + 1)}
    return Tree({path: Collection(path, path.split("/")[-1], path.rpartition("/")[0] or None) for path in paths}, filed)


def first_guesses(library, tree):
    filings = sorted(suggest_filings(library, tree)[0], key=lambda filing: filing.probability)
    return {filing.item: filing for filing in filings}


def held_out(library, filed, measure):
    whole, answers = tree_of(filed, measure != "flat"), []
    known = np.array([item for item, paths in filed.items() if paths])
    folds = np.array_split(known[np.random.RandomState(0).permutation(len(known))], FOLDS)
    if measure == "newest":
        folds = [np.array(sorted(known, key=lambda item: library.items[item].added))[-len(known) // FOLDS :]]
    for fold in folds:
        best = first_guesses(library, Tree(whole.collections, filed | dict.fromkeys(fold.tolist(), frozenset())))
        for guess in (best[item] for item in fold):
            places = whole.homes(guess.item), filed[guess.item]
            answers.append((guess.probability, *(guess.collection in place for place in places)))
    chance, right, exact = np.array(sorted(answers, key=lambda answer: -answer[0])).T
    good, strong = np.flatnonzero(np.cumsum(right) >= 0.9 * np.arange(1, len(right) + 1)), chance >= STRONG
    figures = {
        "top1": right.mean(),
        "cover90": (good[-1] + 1) / len(right) if len(good) else 0,
        "strong": strong.mean(),
        "strong_right": right[strong].mean() if strong.any() else np.nan,
    }
    return figures | ({"forced": forced(library, filed)} if measure == "flat" else {"exact": exact.mean()})


def forced(library, filed):
    """With every fifth collection deleted, the share of the homeless items that still get a strong suggestion."""
    gone = set(sorted({path for paths in filed.values() for path in paths})[2::5])
    best = first_guesses(library, tree_of({item: paths - gone for item, paths in filed.items()}, nested=False))
    homeless = [best[item] for item, paths in filed.items() if paths and paths <= gone]
    above = [any(path.startswith(f"{guess.collection}/") for path in filed[guess.item]) for guess in homeless]
    return np.mean([guess.probability >= STRONG and not fine for guess, fine in zip(homeless, above, strict=True)])


def phrases(library, filed):
    names = sorted({path for paths in filed.values() for path in paths})
    truth = np.array([[name in filed[item.id] for name in names] for item in library.items])
    typed = [plain_name(name.split("/")[-1]) for name in names]
    chances = Phrases(library, typed).probability(np.arange(len(truth)))
    figures = {}
    for least in (0.2, 0.3, 0.4, 0.5, 0.7):
        hits = truth[chances >= least]
        figures |= {f"right@{least}": hits.mean(), f"found@{least}": hits.sum() / truth.sum()}
    hits = [
        truth[row, column]
        for column, rows in enumerate(matching_items(library, typed, [set()] * len(typed)))
        for row in rows
    ]
    return figures | {"right": np.mean(hits), "found": np.sum(hits) / truth.sum()}


def show(name, figures):
    print(f"{name:16}", *(f"{key}={value:.3f}" for key, value in figures.items()), flush=True)


def main(measure, *paths):
    table = []
    for path in paths:
        library, filed = library_of(path)
        table.append(phrases(library, filed) if measure == "phrases" else held_out(library, filed, measure))
        show(Path(path).name.split(".")[0], table[-1])
    show("mean", {key: np.nanmean([row[key] for row in table]) for key in table[0]})


if __name__ == "__main__":
    main(*sys.argv[1:])
