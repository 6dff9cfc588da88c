"""How good topics are, and how still they hold. docs/figures/topics.md explains each measure.

python -m tests.bench.topics MEASURE LIBRARY... [--method METHOD] [--model MODEL]
"""

import argparse
import random
import tempfile
from collections import Counter
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from tests.bench.libraries import load
from zotopics.home import Home
from zotopics.ledger.items import load_items
from zotopics.ledger.placements import item_keys
from zotopics.ledger.recording import record
from zotopics.progress import silent
from zotopics.records import Entry, Reading
from zotopics.service.app import open_app
from zotopics.service.topics.browsing import topics_overview
from zotopics.service.topics.current import current_options, update_topics
from zotopics.service.topics.evaluation import METHODS
from zotopics.service.work import embedding
from zotopics.service.work.fitting import survey_of
from zotopics.text.gist import gist
from zotopics.topics.evaluation.measures import scores_of
from zotopics.topics.evaluation.refits import repeated_fits
from zotopics.topics.survey import survey_items
from zotopics.vectors.encoder import load_encoder
from zotopics.vectors.models import ENGLISH
from zotopics.vectors.words import WordsEncoder

SOURCE = "/library.bib"


class Remembering:
    """Encodes each text once, however many installs ask for it."""

    def __init__(self):
        self.known = {}

    def encode(self, texts):
        if new := [text for text in texts if text not in self.known]:
            self.known.update(zip(new, load_encoder(Install.model).encode(new), strict=True))
        return np.array([self.known[text] for text in texts])


class Install:
    method, model = "graph", ENGLISH

    def __init__(self, app):
        self.app = app

    def put(self, papers):
        record(self.app.ledger, Reading(SOURCE, "library.bib", tuple(map(_entry, papers))), confirmed=True)

    def sync(self, papers, **how):
        """Each paper's row by its key, and each topic's label by its id."""
        self.put(papers)
        update_topics(self.app, **how)
        overview = topics_overview(self.app)
        return {row.key: row for row in overview.items}, {topic.id: topic.label for topic in overview.topics}


@contextmanager
def install():
    with tempfile.TemporaryDirectory() as folder, open_app(Home(Path(folder))) as app:
        app.home.settings.write_text(f'model = "{Install.model}"\nmethod = "{Install.method}"')
        yield Install(app)


def fit(papers):
    with install() as fresh:
        return fresh.sync(papers)


def agreement(papers, rows):
    from sklearn.metrics import adjusted_mutual_info_score

    sizes = Counter(collection for paper in papers for collection in set(paper["collections"]))
    filed = {p["key"]: big for p in papers if (big := [(sizes[c], c) for c in p["collections"] if sizes[c] >= 5])}
    topics = [rows[key].topic or rows[key].affinities[0].topic for key in filed]
    return adjusted_mutual_info_score([min(collections)[1] for collections in filed.values()], topics)


def quality(papers, others):
    from sklearn.metrics import adjusted_rand_score

    (rows, labels), repeats = fit(papers), []
    for draw in (1, 2, 3):
        chosen = np.random.default_rng(draw).choice(len(papers), int(0.9 * len(papers)), replace=False)
        again, _ = fit([papers[number] for number in chosen])
        repeats.append(adjusted_rand_score(*([each[key].topic or 0 for key in again] for each in (rows, again))))
    sizes = Counter(row.topic for row in rows.values() if row.topic)
    return {
        "topics": len(labels),
        "largest": max(sizes.values()) / len(rows),
        "placed": sizes.total() / len(rows),
        "tagged": np.mean([bool(row.tags) for row in rows.values()]),
        "agreement": agreement(papers, rows),
        "stability": np.mean(repeats),
    }


def growth(papers, others, refit=False):
    shuffled = (papers[number] for number in np.random.default_rng(0).permutation(len(papers)))
    papers, half, moved = sorted(shuffled, key=lambda paper: paper["year"] or 0), len(papers) // 2, 0
    with install() as growing:
        rows, first = growing.sync(papers[:half])
        for size in np.linspace(half, len(papers), 11).astype(int)[1:]:
            before, (rows, labels) = rows, growing.sync(papers[:size], refit=refit)
            moved += sum(row.topic not in (None, rows[key].topic) for key, row in before.items())
    return {
        "moved": moved / (len(papers) - half),
        "kept": np.mean([labels.get(topic) == label for topic, label in first.items()]),
        "grown": agreement(papers, rows),
        "fresh": agreement(papers, fit(papers)[0]),
        "tagged": np.mean([bool(row.tags) for row in rows.values()]),
    }


def refreshed(papers, others):
    """Growth, with a refit on request at every step."""
    return growth(papers, others, refit=True)


def planted(papers, others):
    """Three times, ten papers drawn from the other libraries: there from the start, and added later."""
    draw, outliers = random.Random(0), {"at the fit": [], "added later": []}
    with install() as later:
        later.sync(papers)
        for _ in range(3):
            strays = [_renamed(draw.choice(draw.choice(others)), f"{draw.random()}") for _ in range(10)]
            results = fit([*papers, *strays]), later.sync([*papers, *strays], defer_refit=True)
            for found, (rows, _) in zip(outliers.values(), results, strict=True):
                found += [rows[stray["key"]].topic is None for stray in strays]
    return {when: np.mean(found) for when, found in outliers.items()}


def new_subject(papers, others):
    """Up to 500 papers, then 30 from the collection of another library that is least like them."""
    papers = random.Random(0).sample(papers, min(500, len(papers)))
    subject, new = _farthest_collection(papers, others)
    with install() as growing:
        before, old_labels = growing.sync(papers)
        rows, labels = growing.sync([*papers, *new])
    born = Counter(rows[paper["key"]].topic for paper in new if rows[paper["key"]].topic not in (None, *old_labels))
    print(f"  {subject}: {', '.join(f'{labels[topic]} ({size})' for topic, size in born.most_common())}")
    return {"in a newborn topic": born.total() / len(new), "retagged": _retagged(before, rows)}


def additions(papers, others):
    """Up to 2,000 papers, then 20 more of the same library; then a refit on request."""
    papers = random.Random(0).sample(papers, min(2020, len(papers)))
    with install() as growing:
        before, old_labels = growing.sync(papers[:-20])
        rows, labels = growing.sync(papers)
        refitted, new_labels = growing.sync(papers, refit=True)
    return {
        "renamed": len(old_labels.items() - labels.items()),
        "retagged": _retagged(before, rows),
        "renamed by a refit": len(old_labels.items() - new_labels.items()),
        "retagged by a refit": _retagged(before, refitted),
    }


def methods(papers, others):
    """Every method, the baseline, and `graph` without a model, as `zotopics evaluate` measures them."""
    with install() as fresh:
        fresh.put(papers)
        survey = survey_of(fresh.app, load_items(fresh.app.ledger), current_options(fresh.app))
        item_of, collections = item_keys(fresh.app.ledger, SOURCE), {}
        for paper in papers:
            for collection in paper["collections"]:
                collections.setdefault(collection, set()).add(item_of[paper["key"]])
        vectors = WordsEncoder().encode([gist(item.title, item.abstract) for item in survey.items])
        wordy = survey_items(survey.items, vectors, None, replace(survey.options, model="none"))
        fits = repeated_fits(survey, [replace(survey.options, method=method) for method in METHODS], silent)
        fits |= repeated_fits(wordy, [wordy.options], silent)
        return {
            f"{'no model' if options.model == 'none' else options.method}:{name}": value
            for options, fit in fits.items()
            for name, value in asdict(scores_of(survey, fit.labels, fit, collections)).items()
        }


def _entry(paper):
    fields = {name: paper[name] for name in ("title", "abstract", "year", "venue")}
    return Entry(paper["key"], paper["key"], authors=tuple(paper["authors"]), **fields)


def _texts(papers):
    return [gist(paper["title"], paper["abstract"]) for paper in papers]


def _renamed(paper, number):
    return {**paper, "key": f"other{number}"}


def _retagged(before, after):
    return np.mean([set(row.tags) != set(after[key].tags) for key, row in before.items()])


def _farthest_collection(papers, others):
    def centre(some):
        return embedding.load_encoder(ENGLISH).encode(_texts(some)).mean(axis=0)

    collections = {}
    for library in others:
        for paper in library:
            for collection in paper["collections"]:
                collections.setdefault(collection, {})[paper["title"]] = paper
    large = {name: list(some.values())[:30] for name, some in collections.items() if len(some) >= 30}
    own, centres = centre(papers), {name: centre(some) for name, some in large.items()}
    subjects = [name for name in large if np.linalg.norm(centres[name]) > 0.6]  # not a to-read folder
    name = min(subjects, key=lambda name: centres[name] @ own)
    return name, [_renamed(paper, number) for number, paper in enumerate(large[name])]


MEASURES = (quality, growth, refreshed, planted, new_subject, additions, methods)


def main():
    measures = {measure.__name__: measure for measure in MEASURES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("libraries", nargs="+", type=Path)
    parser.add_argument("--method", default=Install.method)
    parser.add_argument("--model", default=Install.model)
    arguments, encoder, table = parser.parse_args(), Remembering(), []
    Install.method, Install.model = arguments.method, arguments.model
    embedding.load_encoder = lambda *_: encoder
    libraries = {path.name.partition(".")[0]: load(path) for path in arguments.libraries}
    for name, papers in libraries.items():
        table.append(measures[arguments.measure](papers, [libraries[other] for other in libraries if other != name]))
        _show(name, table[-1])
    _show("mean", {key: np.mean([row[key] for row in table]) for key in table[0]})


def _show(name, figures):
    print(f"{name:16}", *(f"{key} {value:.3f} " for key, value in figures.items()), flush=True)


if __name__ == "__main__":
    main()
