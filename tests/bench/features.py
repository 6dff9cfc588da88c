"""Every feature through the command line, HTTP and the pages, as a Markdown table with a column for each library.

python -m tests.bench.features LIBRARY.jsonl.gz...
"""

import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from threading import Thread

from playwright.sync_api import sync_playwright

from tests.bench import saving
from tests.bench.libraries import load, write_filed
from tests.bench.processes import ZOTOPICS, measure
from tests.daemon.fixtures import Daemon, eventually
from tests.web.fixtures import BROWSERS, build_pages
from zotopics.home import Home

ROUNDS = 5
PAGES = ("topics", "topic?id=1", "outliers", "collections", "map", "graph", "trends", "review", "seeds", "status")
PHRASE = "methods of measurement and their errors"


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def usual(work, *arguments, **options):
    """The median after a first go."""
    return statistics.median([seconds(work, *arguments, **options) for _ in range(ROUNDS + 1)][1:])


def command_line(papers, bib, home):
    def run(*words):
        return measure([*ZOTOPICS, *words], home.folder)

    tenth = measure([*ZOTOPICS, "sync", write_filed(papers[::10], bib.with_name("tenth.bib"))], bib.with_name("tenth"))
    first = run("sync", write_filed(papers, bib))
    yield "first `sync`", first.seconds
    yield "… its memory, MB", round(first.megabytes)
    yield "… time per item, against a tenth of the library", first.seconds / tenth.seconds / 10
    yield "`sync`, nothing changed", usual(run, "sync")
    for words in (["--help"], ["status"], ["topics"], ["ledger", "--problems"], ["collections"], ["summary", "1"]):
        yield f"`{' '.join(words)}`", run(*words).seconds
    for name in ("trends", "graph"):
        yield f"`{name}`", run(name).seconds
    for words in (["suggest"], ["find", PHRASE], ["map"]):
        yield f"`{words[0]}`, the first time", run(*words).seconds
        yield f"`{words[0]}`", run(*words).seconds
    yield "`export`", run("export", bib.with_name("export")).seconds
    yield "`sync --refit`", run("sync", "--refit").seconds


def http(daemon, papers, bib):
    entry = {"source": str(bib), "key": papers[0]["key"]}

    def pane():
        for name in ("item_topics", "item_filings", "item_text"):
            daemon.call(name, **entry)

    waited_on = {
        "item pane": pane,
        "suggestions": lambda: daemon.call("review"),
        "find": lambda: daemon.call("find", phrase=f"{PHRASE} {time.time_ns()}"),  # never a cached vector
    }
    saving.rest(daemon)
    for name, work in waited_on.items():
        yield f"HTTP: {name}", usual(work)
    yield "HTTP: rename a topic", seconds(daemon.call, "rename_topic", topic=1, name="A name of my own")
    saving.rest(daemon)
    job = Thread(target=daemon.http.post, args=["/api/evaluate"], kwargs={"json": {}, "timeout": None})
    job.start()
    running = eventually(lambda: [each for each in daemon.jobs() if each["name"] == "evaluate" and each["step"]])[0]
    for name, work in waited_on.items():
        yield f"HTTP: {name}, with a job running", usual(work)
    assert daemon.http.delete(f"/jobs/{running['id']}").is_success, "the job ended too early"
    job.join()


def pages(daemon):
    """From opening a page until it has all that it asked for, and has drawn it."""
    build_pages()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS)), None))
        page, asked = browser.new_page(), set()
        page.on("request", lambda request: "/api/" in request.url and asked.add(request))
        for end in ("requestfinished", "requestfailed"):
            page.on(end, lambda request: asked.discard(request))

        def show(name):
            page.goto("about:blank")
            page.goto(daemon.link(name))
            page.wait_for_selector("main > *", state="attached")
            while True:
                page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")
                if not asked and not page.locator(".loading").count():
                    return

        for name in PAGES:
            yield f"Page: {name.partition('?')[0]}", min(seconds(show, name) for _ in range(2))
        browser.close()


def one_more_entry(daemon, bib):
    """At the top of the file, which moves every other entry."""
    costs = []
    for number in range(3):
        saving.rest(daemon)
        new = f"@article{{new{number}, title = {{A note on part {number} of {PHRASE}}}, year = 2020}}\n"
        bib.write_text(new + bib.read_text(encoding="utf-8"), encoding="utf-8")
        costs.append(seconds(daemon.call, "keep_up", changes={str(bib): None}))
        assert daemon.call("identify_item", text=f"new{number}")
    yield "One new entry in the .bib file, warm daemon", statistics.median(costs)


def features(papers, folder):
    bib, home = folder.resolve() / "library.bib", Home(folder / "home")
    yield "Items", len(papers)
    yield from command_line(papers, bib, home)
    with Daemon(home) as daemon:
        yield from http(daemon, papers, bib)
        yield from pages(daemon)
        yield from one_more_entry(daemon, bib)
    yield from saving.in_zotero(papers, Home(folder / "zotero"), vectors_from=home)


def main(*libraries):
    table = defaultdict(list)
    for library in libraries:
        with tempfile.TemporaryDirectory() as folder:
            for name, value in features(load(library), Path(folder)):
                table[name].append(f"{value:,}" if isinstance(value, int) else f"{value:.2f}")
                print(name, table[name][-1], file=sys.stderr)
    print("| Seconds |", *(f"`{Path(library).name.partition('.')[0]}` |" for library in libraries))
    print("|---|" + "--:|" * len(libraries))
    for name, cells in table.items():
        print(f"| {name} |", *(f"{cell} |" for cell in cells))


if __name__ == "__main__":
    main(*sys.argv[1:])
