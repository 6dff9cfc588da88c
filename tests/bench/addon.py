"""The add-on in a real Zotero: the first tagging, a saved paper's wait for its tag, and the daemon at rest.

ZOTERO_BIN=... python -m tests.bench.addon LIBRARY.jsonl.gz
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

import httpx2
import psutil

from tests.addon.library import fill
from tests.addon.user import User, build, clean_prefs, until
from tests.bench.libraries import load
from tests.zotero.real import WRITE_KEY, RealZotero
from zotopics.daemon.automatic import FOLLOW_UP_SECONDS

API_ITEMS = 100  # the local API would take minutes for all
REST_SECONDS = 20
WARM_SAVES = 5

WATCH_WINDOW = """
const seen = (window.pauses = { longest: 0, last: Date.now() });
window.clearInterval(window.pauseTimer);
window.pauseTimer = window.setInterval(() => {
  seen.longest = Math.max(seen.longest, Date.now() - seen.last);
  seen.last = Date.now();
}, 10);
"""
LONGEST_PAUSE = "window.clearInterval(window.pauseTimer); return window.pauses.longest / 1000"
SAVE = """
const item = new Zotero.Item();
item.fromJSON({ itemType: "journalArticle", title: args.title, abstractNote: args.abstract });
const start = Date.now();
await item.saveTx();
while (!item.getTags().length && Date.now() - start < 15000) await Zotero.Promise.delay(10);
return item.getTags().length ? (Date.now() - start) / 1000 : null;
"""
# Timed inside Zotero, from the press to the last tag that it stores, so that asking costs it nothing.
WATCH_TAGS = """
const seen = (window.tagging = { start: Date.now(), items: new Set() });
const notify = (action, type, ids) => { ids.forEach(id => seen.items.add(id)); seen.end = Date.now(); };
Zotero.Notifier.registerObserver({ notify }, ["item"]);
"""


def as_item(paper):
    creators = [{"creatorType": "author", "name": name} for name in paper["authors"] if name.strip()]
    fields = {"title": paper["title"], "abstractNote": paper["abstract"], "date": str(paper["year"] or "")}
    return fields | {"publicationTitle": paper["venue"], "creators": creators, "collections": []}


def first_tagging(user):
    user.run(WATCH_WINDOW)
    user.run(WATCH_TAGS)
    user.press_in_page("Add these tags")
    user.run("while (!(Date.now() - window.tagging.end > 4000)) await Zotero.Promise.delay(500)")
    items, seconds = user.run("const { items, start, end } = window.tagging; return [items.size, (end - start) / 1000]")
    return items, seconds, user.run(LONGEST_PAUSE)


def through_local_api(user):
    """Items a second, for the bare writes alone."""
    with httpx2.Client(base_url=f"{user.zotero.address}/api/users/0", trust_env=False, timeout=600) as client:
        listed = client.get("/items/top", params={"limit": API_ITEMS})
        headers = {"Zotero-API-Key": WRITE_KEY, "Zotero-Server-ID": listed.headers["Zotero-Server-ID"]}
        writes = [
            {"key": item["key"], "version": item["version"], "tags": [*item["data"]["tags"], {"tag": "x", "type": 1}]}
            for item in listed.json()
        ]
        start = time.perf_counter()
        for at in range(0, len(writes), 50):
            assert not client.post("/items", json=writes[at : at + 50], headers=headers).json()["failed"]
        return len(writes) / (time.perf_counter() - start)


def papers_to_save(user):
    """Sequels to tagged papers, since a paper that earns no tag cannot be timed."""
    for key, (tag, *_) in user.tags().items():
        item = user.library.item(key)
        if item.get("abstractNote") and tag.removeprefix("topic/").casefold() in item["title"].casefold():
            yield {"title": f"A second look: {item['title']}", "abstract": item["abstractNote"][20:]}


def wait_for_tag(user, papers):
    while (seconds := user.run(SAVE, **next(papers))) is None:
        print("A saved paper got no tag within 15 s; trying another.")
    return seconds


def cpu_seconds(daemon):
    return sum(sum(each.cpu_times()[:4]) for each in [daemon, *daemon.children(recursive=True)])


def let_finish(daemon):
    """Until the work that follows a change is done."""
    before = 0
    while (now := cpu_seconds(daemon)) - before > 0.05:
        before = now
        time.sleep(FOLLOW_UP_SECONDS + 1)


def at_rest(daemon):
    """The workers are ended as the daemon itself ends them, only without the idle minutes first."""
    let_finish(daemon)
    workers = daemon.children()
    for worker in workers:
        worker.kill()
    psutil.wait_procs(workers)
    before = cpu_seconds(daemon)
    time.sleep(REST_SECONDS)
    megabytes = sum(each.memory_info().rss for each in [daemon, *daemon.children(recursive=True)]) / 2**20
    return megabytes, (cpu_seconds(daemon) - before) / REST_SECONDS


def measure(user, xpi):
    time.sleep(5)  # Zotero is still drawing what was put in
    user.install(xpi)
    user.sees("Set up")
    user.run(WATCH_WINDOW)
    start = time.perf_counter()
    user.press("Set up")
    user.sees_in_page("Add these tags", seconds=900)
    print(f"Set up, to the preview   {time.perf_counter() - start:6.1f} s, longest pause {user.run(LONGEST_PAUSE)} s")
    user.run("window.Zotero_Tabs.select('zotero-pane')")  # as for the local API, the library is on the screen
    let_finish(user.daemon())  # someone reads the preview
    items, seconds, pause = first_tagging(user)
    print(f"First tagging            {seconds:6.1f} s, {items} items, {items / seconds:.0f}/s, longest pause {pause} s")
    papers, warm = papers_to_save(user), []
    for _ in range(WARM_SAVES):
        warm.append(wait_for_tag(user, papers))
        time.sleep(4)
    print(f"Saving to tag, warm      {statistics.median(warm):6.2f} s (median; at most {max(warm):.2f} s)")
    megabytes, share = at_rest(user.daemon())
    print(f"At rest                  {megabytes:6.0f} MB, {share:.2%} of a core")
    print(f"Saving to tag, cold      {wait_for_tag(user, papers):6.2f} s")
    user.switch(on=False)
    until(lambda: not user.daemon())
    rate = through_local_api(user)
    print(f"Through the local API    {rate:6.1f} items/s; the add-on is {items / seconds / rate:.1f} times as fast")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    papers = load(parser.parse_args().library)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ZOTOPICS_HOME"] = str(Path(folder, "home"))
        xpi = build(folder)
        with RealZotero(folder, prefs=clean_prefs()) as zotero:
            fill(zotero.run, [as_item(paper) for paper in papers], [])
            measure(User(zotero), xpi)


if __name__ == "__main__":
    main()
