"""The daemon's share of the time from saving a paper to its tag: from the event to the write, on the stand-in.

python -m tests.bench.saving LIBRARY.jsonl.gz
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.bench import libraries, processes
from tests.daemon.fixtures import Daemon, eventually
from tests.zotero.fixtures import point_at
from tests.zotero.standin import StandIn
from zotopics.home import Home

ROUNDS = 5


def rest(daemon):
    while True:
        before = daemon.log
        time.sleep(4)
        if daemon.log == before and not daemon.jobs():
            return


def save(daemon, zotero, paper):
    """Seconds, and the CPU seconds that workers took."""

    def cpu():
        return sum(sum(worker.cpu_times()[:2]) for worker in psutil.Process(daemon.door["pid"]).children())

    start, before = time.perf_counter(), cpu()
    key = zotero.library.add(f"Once more: {paper['title']}", abstractNote=paper["abstract"])
    daemon.http.post("/zotero/changed", json={"keys": [key]})
    eventually(lambda: zotero.library.tags(key))
    return time.perf_counter() - start, cpu() - before


def main(path):
    with tempfile.TemporaryDirectory() as folder, StandIn() as zotero:
        papers = {zotero.library.add(it["title"], abstractNote=it["abstract"]): it for it in libraries.load(path)}
        point_at(home := Home(Path(folder)), zotero)
        print("First sync ", processes.measure([*processes.ZOTOPICS, "sync", "zotero"], folder))
        processes.measure([*processes.ZOTOPICS, "apply"], folder)
        tagged = (paper for key, paper in papers.items() if len(zotero.library.tags(key)) > 1)
        with Daemon(home) as daemon, daemon.events("/events?client=addon"):
            for state in ("cold", "warm"):
                costs = []
                for _ in range(ROUNDS):
                    rest(daemon)
                    workers = psutil.Process(daemon.door["pid"]).children() if state == "cold" else []
                    for worker in workers:
                        worker.kill()
                    psutil.wait_procs(workers)
                    costs.append(save(daemon, zotero, next(tagged)))
                seconds, cpu = (statistics.median(column) for column in zip(*costs, strict=True))
                print(f"Worker {state} {seconds:7.2f} s  {cpu:7.2f} CPU s  (slowest {max(costs)[0]:.2f} s)")


if __name__ == "__main__":
    main(*sys.argv[1:])
