"""How long exploring takes through a daemon, at rest and while jobs run, and how smoothly the map moves.

    python -m tests.bench.exploring HOME

HOME has been synced. The benchmark works on a copy, without its map and its search index.
"""

import argparse
import random
import shutil
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from threading import Event

from playwright.sync_api import sync_playwright

from tests.daemon.fixtures import Daemon, eventually
from tests.web.fixtures import BROWSERS, build_pages
from zotopics.explore.query import keywords
from zotopics.home import Home
from zotopics.ledger.database import open_ledger
from zotopics.ledger.entries import load_listings
from zotopics.ledger.search import INDEXED
from zotopics.ledger.state import set_state

ASKED = 40
JOBS = (
    ("with a background job", "draw_map", {"anew": True}),
    ("during `sync --refit`", "sync", {"refit": True}),
)
ZOOMING = """async () => {
  const plane = document.querySelector(".plane"), frames = [];
  for (let step = 0, last = performance.now(); step < 120; step++) {
    const wheel = { deltaY: step < 60 ? -15 : 15, clientX: 500, clientY: 400, bubbles: true, cancelable: true };
    plane.dispatchEvent(new WheelEvent("wheel", wheel));
    await new Promise(requestAnimationFrame);
    frames.push(-last + (last = performance.now()));
  }
  return frames;
}"""


def copy_of(original, home):
    """Returns some of its entries."""
    home.create()
    with closing(sqlite3.connect(original.ledger)) as source, closing(sqlite3.connect(home.ledger)) as copy:
        source.backup(copy)
    with closing(open_ledger(home.ledger)) as ledger:
        ledger.executescript("DELETE FROM search; DELETE FROM map_points")
        set_state(ledger, INDEXED, None)
        listings = [each for each in load_listings(ledger) if each.status == "present" and each.entry.abstract]
    return random.Random(0).sample(listings, ASKED)


def report(what, milliseconds):
    worst = f"{quantiles(milliseconds, n=10)[-1]:,.0f}" if len(milliseconds) > 9 else ""
    print(f"| {what} | {median(milliseconds):,.0f} | {worst} |", flush=True)


def timed(daemon, name, **arguments):
    began = time.perf_counter()
    daemon.http.post(f"/api/{name}", json=arguments, timeout=None).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def quick_looks(daemon, listings, when):
    phrases = [" ".join(keywords(each.entry.abstract)[3:8]) or "none" for each in listings]
    report(f"`find`, {when}", [timed(daemon, "find", phrase=phrase) for phrase in phrases])
    report(f"Items like this, {when}", [timed(daemon, "find_like", item=each.item) for each in listings])
    for name in ("item_topics", "item_filings", "item_text"):
        pane = [timed(daemon, name, source=each.source, key=each.entry.key) for each in listings]
        report(f"The item pane's `{name}`, {when}", pane)


def keep_busy(daemon, name, arguments, done):
    while not done.is_set():
        assert daemon.http.post(f"/api/{name}", json=arguments, timeout=None).status_code in (200, 409)


def frames(daemon):
    build_pages()
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)))
        page = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"]).new_page()
        page.goto(daemon.link("map"))
        page.locator(".plot-label").first.wait_for(timeout=120_000)
        report("A frame of the map while zooming", page.evaluate(ZOOMING))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder, "home"))
        listings = copy_of(Home(parser.parse_args().home), home)
        with Daemon(home) as daemon, ThreadPoolExecutor() as background:
            print("| Work | Median (ms) | 90th percentile (ms) |")
            eventually(lambda: time.sleep(3) or not daemon.jobs(), seconds=3600)
            report("The first search: index and model", [timed(daemon, "prepare_search")])
            report("Drawing the map", [timed(daemon, "draw_map")])
            quick_looks(daemon, listings, "at rest")
            topic = daemon.call("list_topics")["topics"][0]["id"]
            for name in ("list_topics", "library_map", "topic_graph", "trends", "topic_summary", "topic_mentions"):
                arguments = {"topic": topic} if name in ("topic_summary", "topic_mentions") else {}
                report(f"`{name}`", [timed(daemon, name, **arguments) for _ in range(3)])
            frames(daemon)
            report("`export`", [timed(daemon, "export", folder=str(Path(folder, "export")))])
            for when, name, arguments in JOBS:
                done = Event()
                job = background.submit(keep_busy, daemon, name, arguments, done)
                eventually(daemon.jobs)
                quick_looks(daemon, listings, when)
                done.set()
                for running in daemon.jobs():
                    daemon.http.delete(f"/jobs/{running['id']}")
                job.result()


if __name__ == "__main__":
    main()
