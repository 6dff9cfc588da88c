"""A refit beside UMAP and HDBSCAN on the same vectors, and placing one new item in a warm worker.

    python -m tests.bench.refit HOME... [--alone]

Each HOME is the home folder of a synced library; a copy is used. --alone leaves out UMAP and HDBSCAN.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.bench.processes import measure

NEW_ITEMS = 15


def save_vectors(folder):
    import numpy as np

    from zotopics.ledger.items import load_items
    from zotopics.service.work.item_vectors import item_vectors

    with _opened(folder) as app:
        np.save(folder / "vectors.npy", item_vectors(app, load_items(app.ledger)))


def requested(folder):
    """As `sync --refit` runs it after a few new items: words, neighbours, groups, names, tags and storing them."""
    from zotopics.service.topics.current import update_topics

    with _opened(folder) as app:
        _tell(folder, update_topics(app, refit=True).fit)


def whole(folder):
    """The refit that is due when a fifth of the library has changed, in which every topic takes part."""
    from zotopics.service.topics.current import Due
    from zotopics.service.work.fitting import run_fit
    from zotopics.topics.records import Reach

    with _opened(folder) as app:
        _tell(folder, run_fit(app, Due(Reach.GROWTH, "Benchmark")))


def _tell(folder, fit):
    (folder / "fit.txt").write_text(f"{fit.topics} topics, {fit.moved} items moved, {fit.retagged} retagged")


def peer(folder):
    """Groups alone, with the settings that BERTopic gives them."""
    import numpy as np
    from hdbscan import HDBSCAN
    from umap import UMAP

    reducer = UMAP(n_neighbors=15, n_components=5, min_dist=0, metric="cosine", low_memory=False)
    HDBSCAN(min_cluster_size=10).fit(reducer.fit_transform(np.load(folder / "vectors.npy")))


def place(folder):
    """Each new item joins one item's title to another's abstract. Encoding it is counted."""
    from zotopics.ledger.items import load_items
    from zotopics.ledger.recording import record
    from zotopics.records import Entry, Reading
    from zotopics.service.topics.current import update_topics

    with _opened(folder) as app:
        items, entries, seconds = load_items(app.ledger)[: NEW_ITEMS + 1], [], []
        for number in range(NEW_ITEMS):
            entries.append(
                Entry(f"new{number}", title=f"On {items[number].title}", abstract=items[number + 1].abstract)
            )
            record(app.ledger, Reading("/new.bib", "new.bib", tuple(entries)))
            start = time.perf_counter(), time.process_time()
            assert len(update_topics(app, defer_refit=True).placed) == 1
            seconds.append((time.perf_counter() - start[0], time.process_time() - start[1]))
    (folder / "placing.json").write_text(json.dumps([median(column) for column in zip(*seconds[1:], strict=True)]))


def _opened(folder):
    from zotopics.home import Home
    from zotopics.service.app import open_app

    return open_app(Home(folder))


def _process(step, folder):
    script = f"import sys, pathlib, tests.bench.refit as bench; bench.{step.__name__}(pathlib.Path(sys.argv[1]))"
    return measure([sys.executable, "-c", script, str(folder)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("homes", nargs="+", type=Path)
    parser.add_argument("--alone", action="store_true")
    arguments = parser.parse_args()
    for home in arguments.homes:
        with tempfile.TemporaryDirectory() as name:
            folder = shutil.copytree(home, Path(name, "home"))
            _process(save_vectors, folder)
            print(home, flush=True)
            _process(place, folder)
            seconds, cpu = json.loads((folder / "placing.json").read_text())
            print(f"  one new item      {seconds * 1000:7.1f} ms {cpu * 1000:7.1f} CPU ms", flush=True)
            ours = {}
            for step in (requested, whole):
                ours[step.__name__] = _process(step, folder)
                print(
                    f"  {step.__name__ + ' refit':18}{ours[step.__name__]}  {(folder / 'fit.txt').read_text()}",
                    flush=True,
                )
            if not arguments.alone:
                print(f"  UMAP and HDBSCAN  {(theirs := _process(peer, folder))}")
                for name, one in ours.items():
                    ratios = f"{theirs.seconds / one.seconds:.1f} times as fast, {theirs.cpu / one.cpu:.1f} by CPU time"
                    print(f"  the {name} refit is {ratios}", flush=True)


if __name__ == "__main__":
    main()
