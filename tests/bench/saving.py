"""The daemon's share of the time from saving a paper in Zotero to its tag, on the stand-in.

python -m tests.bench.saving LIBRARY.jsonl.gz
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.bench import libraries
from tests.bench.processes import ZOTOPICS, measure
from tests.daemon.fixtures import Daemon, eventually
from tests.zotero.fixtures import point_at
from tests.zotero.standin import StandIn
from zotopics.home import Home
from zotopics.service.app import open_app

ROUNDS = 3
READ = "from zotopics.sources.zotero.reader import *; from zotopics.settings import *; import sys;" + (
    "read_zotero('zotero', ZoteroSettings(address=sys.argv[1]), lambda *_: None, None)"
)


def rest(daemon):
    while True:
        before = daemon.log
        time.sleep(4)
        if daemon.log == before and not daemon.jobs():
            return


def save(daemon, zotero, paper):
    """Seconds from the add-on's event to the write."""
    key = zotero.library.add(f"Once more: {paper['title']}", abstractNote=paper["abstract"])
    start = time.perf_counter()
    daemon.http.post("/zotero/changed", json={"keys": [key]})
    eventually(lambda: zotero.library.tags(key))
    return time.perf_counter() - start


def end_workers(daemon):
    workers = psutil.Process(daemon.door["pid"]).children()
    for worker in workers:
        worker.kill()
    psutil.wait_procs(workers)


def in_zotero(papers, home, vectors_from=None):
    """Named figures. `vectors_from` is a home with the same papers, which spares encoding them again."""
    with StandIn() as zotero:
        by_key = {zotero.library.add(paper["title"], abstractNote=paper["abstract"]): paper for paper in papers}
        with open_app(home) as app:
            if vectors_from:
                app.ledger.execute("ATTACH ? AS other", (str(vectors_from.ledger),))
                app.ledger.execute("INSERT INTO vectors SELECT * FROM other.vectors")
        point_at(home, zotero)
        measure([*ZOTOPICS, "sync", "zotero"], home.folder)
        measure([*ZOTOPICS, "apply"], home.folder)
        measure([*ZOTOPICS, "sync"], home.folder)
        yield "Zotero: one full read", measure([sys.executable, "-c", READ, zotero.settings.address]).seconds
        yield "Zotero: `sync`, nothing changed", measure([*ZOTOPICS, "sync"], home.folder).seconds
        tagged = (paper for key, paper in by_key.items() if len(zotero.library.tags(key)) > 1)
        with Daemon(home) as daemon, daemon.events("/events?client=addon"):
            for state in ("cold", "warm"):
                costs = []
                for _ in range(ROUNDS):
                    rest(daemon)
                    if state == "cold":
                        end_workers(daemon)
                    costs.append(save(daemon, zotero, next(tagged)))
                yield f"Zotero: one new item to its tag, {state} daemon", statistics.median(costs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, seconds in in_zotero(libraries.load(sys.argv[1]), Home(Path(folder))):
            print(f"{name:48}{seconds:7.2f} s")
