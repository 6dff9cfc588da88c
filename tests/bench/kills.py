"""SIGKILL at random moments of syncs, applies, undos, filings, backups and migrations. Needs Linux or macOS.

python -m tests.bench.kills [KILLS] [SEED]

Each victim is forked from this process, with everything imported. Topics are found by the real method, with an encoder
that needs no model, and Zotero is the stand-in. The seed fixes the edits; where a kill lands is up to the scheduler.
"""

import os
import random
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from tests.topics.made_up import USUAL, WordEncoder, paper, papers
from tests.writeback.addon import WithAddon, daemon_running
from tests.writeback.agreeing import check_journal
from tests.writeback.install import changes
from tests.writeback.machine import check_fields
from tests.zotero.fixtures import point_at
from tests.zotero.standin import StandIn
from zotopics.home import Home
from zotopics.ledger import backups
from zotopics.ledger.database import FORMATS, format_of, open_ledger
from zotopics.ledger.decisions import load_decisions
from zotopics.ledger.entries import find_listings
from zotopics.service.app import open_app
from zotopics.service.backups import back_up
from zotopics.service.filing.filings import create_collection, undo_review, write_filings
from zotopics.service.sync import sync
from zotopics.service.topics.corrections import rename_topic
from zotopics.service.topics.current import topic_tags
from zotopics.service.writing.pauses import pauses
from zotopics.service.writing.runs import undo_all
from zotopics.service.writing.tagging import apply_tags
from zotopics.writeback.addon_writer import AddonWriter
from zotopics.writeback.api_writer import ApiWriter

KILLS_A_LIBRARY = 25
MIGRATION = "ALTER TABLE steps ADD COLUMN note TEXT;\nUPDATE steps SET note = target;\nCREATE TABLE more (x);\n"


def fork(work):
    if not (child := os.fork()):
        try:
            work()
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    return child


class Killer:
    def __init__(self, random):
        self.random, self.usual, self.kills, self.open_steps = random, {}, Counter(), 0

    def run(self, name, work):
        """The first run of each kind, and one in five after that, is only timed."""
        spared = name not in self.usual or self.random.random() < 0.2
        start, child = time.monotonic(), fork(work)
        deadline = float("inf") if spared else start + self.random.uniform(0, self.usual[name])
        while not (ended := os.waitpid(child, os.WNOHANG))[0]:
            if time.monotonic() > deadline:
                os.kill(child, signal.SIGKILL)
            time.sleep(0.001)
        code = os.waitstatus_to_exitcode(ended[1])
        assert code in (0, -signal.SIGKILL), f"{name} failed by itself"
        if code:
            self.kills[name] += 1
        elif spared:
            self.usual[name] = time.monotonic() - start


class World(ExitStack):
    """One library and its install. No connection to the ledger is open during a fork."""

    def __init__(self, kind, killer):
        super().__init__()
        self.killer, self.random = killer, killer.random
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.zotero, self.home = self.enter_context(kind()), Home(self.folder / "home")
        self.zotero._server.handle_error = lambda *_: None  # a client that dies in mid-request is the point
        self.library, self.saved, self.barred = self.zotero.library, {}, set()
        self.home.create()
        point_at(self.home, self.zotero)
        if kind is WithAddon:
            self.enter_context(daemon_running(self.home))
        self.save(papers(each=8))
        self.attack("first sync", sync, ("zotero",))
        self.call(sync, ("zotero",))
        self.call(apply_tags)

    def call(self, use_case, *arguments, **options):
        with open_app(self.home) as app:
            return use_case(app, *arguments, **options)

    def attack(self, name, use_case, *arguments, **options):
        decisions = self.call(lambda app: load_decisions(app.ledger)) if self.home.ledger.exists() else None
        self.killer.run(name, lambda: self.call(use_case, *arguments, **options))
        self.zotero.close()  # lets it finish the request that it was working on
        self.zotero.open()
        self.zotero._server.handle_error = lambda *_: None
        with open_app(self.home) as app:
            app.ledger.check()
            self.killer.open_steps += bool(app.ledger.execute("SELECT 1 FROM steps WHERE state = 'sent'").fetchone())
            if decisions and use_case is not sync:  # a sync reads new ones from Zotero
                assert load_decisions(app.ledger) == decisions

    def save(self, entries):
        for entry in entries:
            title = f"{entry.title} {len(self.saved)}"  # no duplicates
            key = self.library.add(title, abstractNote=entry.abstract, citationKey=entry.citekey, tags=["mine"])
            self.saved[key] = self.library.item(key)

    def tags(self):
        return {(key, name) for key in self.library.items for name in self.library.tags(key) if name != "mine"}

    def sync(self):
        """With new papers, a tag that the user took off, and a rename that has yet to reach Zotero."""
        topics = {name: topic for topic, name in self.call(topic_tags).items()}
        key, name = self.random.choice(sorted(self.tags()))
        self.library.remove_tag(key, name)
        self.saved[key]["dateModified"] = self.library.items[key]["dateModified"]
        self.barred.add((key, topics[name]))
        topic, label = self.random.choice(sorted(topics.values())), f"Name {len(self.saved)}"
        self.call(rename_topic, topic, label)
        self.save(paper(self.random.choice(USUAL), len(self.saved) + number) for number in range(2))
        self.attack("sync", sync, refit=self.random.random() < 0.3)
        self.call(sync)
        assert self.call(topic_tags)[topic] == f"topic/{label}", "a rename is lost"

    def undo_and_apply(self):
        tags = self.tags()
        self.attack("undo", undo_all)
        self.call(undo_all)
        assert not self.tags()
        self.check()
        self.attack("apply", apply_tags)
        self.call(sync)
        if not self.tags():  # it died before the agreement was recorded
            self.call(apply_tags)
        assert self.tags() == tags

    def file_and_undo(self):
        keys = self.random.sample(sorted(self.saved), 20)
        items = [it.item for it in self.call(lambda app: find_listings(app.ledger, "zotero", keys)).values()]
        step = self.call(create_collection, "zotero", "Chosen", items).step
        self.attack("filing", write_filings)
        self.call(sync)
        [made] = self.shown()
        assert {key for key, item in self.library.items.items() if made in item["collections"]} == set(keys)
        self.attack("undo of a filing", undo_review, step)
        self.call(undo_review, step)
        assert not self.shown() and not any(item["collections"] for item in self.library.items.values())

    def shown(self):
        return [key for key, data in self.library.collections.items() if not data.get("deleted")]

    def back_up(self):
        self.attack("backup", back_up)
        for backup in filter(Path.exists, backups.backups_of(self.home.ledger)):
            with closing(open_ledger(backup)) as ledger:
                ledger.check()

    def migrate(self):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(shutil.copy(self.home.ledger, folder))
            formats = shutil.copytree(FORMATS, Path(folder, "formats"))
            with closing(open_ledger(file)) as ledger:
                before, number = contents(ledger), format_of(ledger) + 1
            (formats / str(number)).mkdir()
            (formats / str(number) / "change.sql").write_text(MIGRATION)
            self.killer.run("migration", lambda: open_ledger(file, formats).close())
            with closing(open_ledger(file, formats)) as ledger:
                ledger.check()
                steps = [(*step, step[6]) for step in before["steps"]]
                assert contents(ledger) == before | {"steps": steps, "more": []}
            with closing(open_ledger(file.with_suffix(f".format{number - 1}.sqlite"))) as ledger:
                assert contents(ledger) == before

    def race(self):
        """No kill: three processes at once."""
        tags = self.tags()
        self.call(undo_all)
        children = [fork(lambda work=work: self.call(work)) for work in (apply_tags, sync, apply_tags)]
        assert [os.waitpid(child, 0)[1] for child in children] == [0, 0, 0]
        assert self.tags() == tags

    def check(self):
        self.call(sync)
        sent = len(changes(self.zotero))
        assert (self.call(sync).tags.waiting, len(changes(self.zotero))) == (0, sent), "a second sync writes"
        for key, was in self.saved.items():
            check_fields(was, self.library.items[key])
            assert self.library.tags(key)["mine"] is False
        with open_app(self.home) as app:
            assert not pauses(app)
            check_journal(app.ledger, self.library, removed_by_hand=len(self.barred))
            decisions, listings = load_decisions(app.ledger), find_listings(app.ledger, "zotero", self.saved)
        made = {(item, topic, pinned) for item, its in decisions.items.items() for topic, pinned in its.items()}
        assert made == {(listings[key].item, topic, False) for key, topic in self.barred}, "a bar is lost or invented"
        assert not any(decision.hidden for decision in decisions.topics.values())


def contents(ledger):
    tables = ledger.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {table: ledger.execute(f"SELECT * FROM {table}").fetchall() for (table,) in tables}


def main(kills=200, seed=0):
    killer, kills = Killer(random.Random(int(seed))), int(kills)
    with (
        threadpool_limits(1),  # a pool of threads does not survive a fork
        patch("zotopics.service.work.embedding.load_encoder", lambda model, *_: WordEncoder(model)),
        patch.object(backups, "BYTES_A_SECOND", float("inf")),
        patch.object(ApiWriter, "batch", 6),  # so that many kills fall between a step's journalling and its answer
        patch.object(AddonWriter, "batch", 6),
    ):
        while killer.kills.total() < kills:
            kind = killer.random.choice([StandIn, WithAddon, lambda: StandIn(web=True)])
            enough = min(kills, killer.kills.total() + KILLS_A_LIBRARY)
            with World(kind, killer) as world:
                world.race()
                while killer.kills.total() < enough:
                    for turn in (world.sync, world.undo_and_apply, world.sync, world.file_and_undo):
                        turn()
                        world.check()
                    world.back_up()
                    world.migrate()
    print(f"{killer.kills.total()} kills, {killer.open_steps} with steps unanswered: {dict(killer.kills)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
