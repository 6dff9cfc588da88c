"""What the daemon costs while nothing happens, beside the Zotero that is running. It writes nothing to Zotero.

python -m tests.bench.idle [SECONDS]
"""

import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.bench import processes
from tests.daemon.fixtures import Daemon, eventually
from zotopics.home import Home


def measure(name, process, seconds):
    def cpu():
        return sum(process.cpu_times()[:2])

    eventually(lambda: not process.children(recursive=True), seconds=900)
    before = cpu()
    time.sleep(seconds)
    share, megabytes = (cpu() - before) / seconds, process.memory_info().rss / 2**20
    print(f"{name:22}{megabytes:5.0f} MB  {share:6.2%} of a core  {len(process.children(recursive=True))} workers")


def _synced(home):
    processes.measure([*processes.ZOTOPICS, "sync", "zotero"], home.folder)
    return home


def main(seconds=120):
    with tempfile.TemporaryDirectory() as folder, Daemon(_synced(Home(Path(folder)))) as daemon:
        process = psutil.Process(daemon.door["pid"])
        print(daemon.call("status")["items"], "items")
        eventually(lambda: "read_due_full_text" in daemon.log, seconds=900)  # the last of its work at the start
        for use_case in ("list_topics", "tag_preview", "topic_column"):  # as after a visit to the pages
            daemon.call(use_case)
        measure("Polling Zotero", process, float(seconds))
        with daemon.events("/events?client=addon"):
            time.sleep(5)
            measure("With the add-on", process, float(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
