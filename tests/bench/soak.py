"""The daemon under constant edits: its memory stays flat, and it stops writing when the edits stop.

python -m tests.bench.soak [MINUTES] [SECONDS_BETWEEN_EDITS]

Zotero is the stand-in, with the made-up library. The daemon, its waits and the model are the real ones.
"""

import random
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from threading import Lock

import psutil

from tests.bench import processes
from tests.daemon.fixtures import Daemon, made_up_entries
from tests.zotero.fixtures import point_at
from tests.zotero.standin import StandIn
from zotopics.home import Home

SIZE = 110
IDLE_SECONDS, LONGEST_SETTLING, QUIET_SECONDS = 20, 300, 90
MOST_GROWTH = 1.1  # from the second quarter to the last; the first loads models and fills caches
PAGES = ("status", "list_topics", "tag_preview", "topic_column")


class Edited(StandIn):
    """Edits and requests take turns. Requests are counted and not kept."""

    def __init__(self):
        self.turn, self.written = Lock(), 0
        super().__init__()

    def serve(self, request):
        with self.turn:
            # Each full reading also asks, by a POST, whether the add-on is there.
            self.written += request.is_write and request.path != "/zotopics/library"
            return self.respond(request)


class Editor:
    """Keeps the library at about one size, so that any growth is the daemon's own."""

    def __init__(self, library):
        self.library, self.random, self.saved = library, random.Random(0), 0
        for entry in made_up_entries()[:SIZE]:
            library.add(entry.title, abstractNote=entry.abstract, tags=["to read"])

    def edit(self):
        keys = [key for key, item in self.library.items.items() if "deleted" not in item]
        key, model = self.random.choice(keys), self.random.choice(made_up_entries())
        kind = self.random.choice(["add" if len(keys) <= SIZE else "trash"] * 10 + ["edit"] * 8 + ["own tag", "untag"])
        if kind == "add":
            self.saved += 1
            words = self.random.sample(model.title.split(), len(model.title.split()))
            self.library.add(f"{' '.join(words)}, part {self.saved}", abstractNote=model.abstract, tags=["to read"])
        elif kind == "trash":
            for old in self.library.items.keys() - keys:
                self.library.erase(old)
            self.library.trash(key)
        elif kind == "edit":
            self.library.edit(key, abstractNote=f"{model.abstract} Revised in {self.random.randrange(1900, 2030)}.")
        elif kind == "own tag":
            self.library.add_tag(key, "important")
        elif automatic := [name for name, automatic in self.library.tags(key).items() if automatic]:
            self.library.remove_tag(key, automatic[0])
        return kind


def sample(daemon):
    """Megabytes, threads and open files of the daemon, and the megabytes of each worker."""
    process = psutil.Process(daemon.door["pid"])
    handles = process.num_handles() if psutil.WINDOWS else process.num_fds()
    found = {"daemon MB": process.memory_info().rss / 2**20, "threads": process.num_threads(), "open files": handles}
    for worker in process.children():
        with suppress(psutil.Error):
            found[f"{worker.cmdline()[-1]} worker MB"] = worker.memory_info().rss / 2**20
    return found


def soak(daemon, zotero, editor, seconds, gap):
    quarters, edits, start = defaultdict(lambda: [[], [], [], []]), Counter(), time.monotonic()
    while (share := (time.monotonic() - start) / seconds) < 1:
        with zotero.turn:
            edits[editor.edit()] += 1
        daemon.call(PAGES[edits.total() % len(PAGES)])
        time.sleep(gap)
        for name, value in (found := sample(daemon)).items():
            quarters[name][int(share * 4)].append(value)
        if edits.total() % 50 == 0:
            print(f"{share:4.0%}", {name: round(value) for name, value in found.items()}, flush=True)
    print(f"{edits.total()} edits {dict(edits)}, {zotero.written} write requests")
    return {name: [statistics.median(values or [0]) for values in four] for name, four in quarters.items()}


def settle(daemon):
    """Waits for the work that the last edits began. A refit runs at low priority, so its end has no fixed time."""
    start = busy = time.monotonic()
    log = daemon.log
    while time.monotonic() - busy < IDLE_SECONDS:
        assert time.monotonic() - start < LONGEST_SETTLING, "the daemon never comes to rest"
        time.sleep(1)
        if daemon.jobs() or daemon.log != log:
            busy, log = time.monotonic(), daemon.log
    print(f"At rest {busy - start:.0f} s after the last edit")


def main(minutes=60, gap=6):
    with tempfile.TemporaryDirectory() as folder, Edited() as zotero:
        editor = Editor(zotero.library)
        point_at(home := Home(Path(folder)), zotero)
        processes.measure([*processes.ZOTOPICS, "sync", "zotero"], folder)
        processes.measure([*processes.ZOTOPICS, "apply"], folder)
        zotero.written = 0
        with Daemon(home) as daemon:
            medians = soak(daemon, zotero, editor, float(minutes) * 60, float(gap))
            settle(daemon)
            settled = zotero.written
            time.sleep(QUIET_SECONDS)
            daemon.call("sync")
            late, log, status = zotero.written - settled, daemon.log, daemon.call("status")
    print(f"{'Median by quarter':20}", *(f"{quarter:6}" for quarter in range(1, 5)))
    for name, values in medians.items():
        print(f"{name:20}", *(f"{value:6.1f}" for value in values))
    trouble = [line for line in log.splitlines() if " ERROR " in line or " WARNING " in line]
    print(f"{late} writes once the edits had stopped; {len(trouble)} warnings in the log", *trouble[:20], sep="\n")
    print(status)
    grown = [name for name, values in medians.items() if values[1] and values[3] > values[1] * MOST_GROWTH + 2]
    assert settled, "nothing was written during the edits"
    assert not (late or trouble)
    assert not grown or float(minutes) < 60, grown  # in a shorter run the slow worker may load its model late


if __name__ == "__main__":
    main(*sys.argv[1:])
