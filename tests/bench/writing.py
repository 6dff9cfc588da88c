"""What zotopics itself spends on tags, in a small library and a large one: `python -m tests.bench.writing`.

The libraries are made up and Zotero is the stand-in. Reading them and finding their topics are not counted.
"""

import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from tests.writeback.addon import WithAddon
from tests.writeback.install import SUBJECTS, Install, paper
from zotopics.home import Home
from zotopics.ledger.agreements import update_agreement
from zotopics.service.library.reading import read_library
from zotopics.service.writing.noticing import notice_edits
from zotopics.service.writing.tagging import write_or_preview

SIZES = (2_500, 47_000)


def measure(install, size):
    seconds = defaultdict(float)

    @contextmanager
    def timed(name):
        start = time.thread_time()  # the stand-in has a thread of its own
        yield
        seconds[name] += time.thread_time() - start

    def sync(name, keys=None):
        reading, _ = read_library(install.app, "zotero", keys)
        with timed(name):
            notice_edits(install.app, reading)
        install.fit()
        with timed(name):
            return write_or_preview(install.app).libraries[0]

    library = install.library
    keys = [paper(library, SUBJECTS[number % len(SUBJECTS)], tags=["to read"]) for number in range(size)]
    sync("First sync, with its preview")
    sync("One new item, before agreeing", [paper(library, "Birds")])
    update_agreement(install.app.ledger, "zotero", choice="tags", ever=True)
    assert sync("Writing every tag", keys[:1]).added == size + 1
    sync("The sync after that")
    assert sync("A sync with nothing changed").added == 0
    assert sync("One new item", [paper(library, "Birds")]).added == 1
    assert sync("One duplicated item", [library.duplicate(keys[0])]).pause is None
    library.remove_tag(keys[1], "topic/Bees")
    assert sync("One tag removed by the user").added == 0
    return seconds


def main():
    columns = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder, WithAddon() as zotero, Install(Home(Path(folder)), zotero) as it:
            columns.append(measure(it, size))
    print(f"{'CPU milliseconds':32}", *(f"{size:>8,}" for size in SIZES), "   ratio")
    for name in columns[0]:
        small, large = (column[name] for column in columns)
        print(f"{name:32} {small * 1000:8.0f} {large * 1000:8.0f} {large / small:8.1f}")


if __name__ == "__main__":
    main()
