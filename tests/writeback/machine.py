"""A user and zotopics take turns on one library, and every change that zotopics makes is held to the write rules.

The machine keeps its own account of who put each tag and filing there. It never asks the journal.
"""

import copy
import tempfile
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from tests.writeback.addon import WithAddon
from tests.writeback.install import SUBJECTS, Install, change_path, changes, paper
from tests.zotero.standin import StandIn
from zotopics.errors import UnavailableError
from zotopics.home import Home
from zotopics.ledger.decisions import load_decisions
from zotopics.service.filing_runs import NewCollection, file_items
from zotopics.service.pauses import pauses
from zotopics.service.reading import read_library
from zotopics.service.resuming import resume
from zotopics.service.runs import list_runs, undo_all, undo_run
from zotopics.service.topics import wanted_tags
from zotopics.writeback.addon_writer import AddonWriter
from zotopics.writeback.api_writer import ApiWriter

pick = st.integers(0, 11)
subjects = st.lists(st.sampled_from(SUBJECTS[:4]), min_size=1, max_size=3, unique=True).map(" ".join)
crashes = st.sampled_from([None, None, None, (0, False), (0, True), (1, False), (1, True)])
THEIRS = [{"tag": "to read"}, {"tag": "Keyword", "type": 1}]


def choose(options, index):
    options = list(options)
    return options[index % len(options)] if options else None


class WriteRules(RuleBasedStateMachine):
    @initialize(addon=st.booleans(), more=st.lists(subjects, max_size=3), agree=st.sampled_from([True, True, False]))
    def begin(self, addon, more, agree):
        self.stack = ExitStack()
        self.zotero = self.stack.enter_context(WithAddon() if addon else StandIn())
        folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        self.install = self.stack.enter_context(Install(Home(Path(folder)), self.zotero))
        self.app, self.library = self.install.app, self.zotero.library
        self.shelves = [self.library.add_collection(name) for name in ("Thesis", "Inbox")]
        self.theirs = set()  # (key, tag) that only the user may remove
        self.unclear = set()  # entries that have lost a tag since the last reading: a tag added there may be a rename
        self.refused = set()  # (key, tag) that the user took off
        self.unwanted = set()  # (key, tag) whose writing was undone
        self.written = {}  # (key, tag): the run that wrote it, if that is certain
        self.filed = {}  # (key, collection): the run that filed it, if that is certain
        self.by_hand = set()  # (key, collection) that only the user may take out
        self.agreed = self.undoing = self.crashed = False
        self.names, self.last_read = 0, {}
        for words in ["Birds Bees", "Birds Moss", "Bees Moss", *more]:
            self.add(words, imported=False)
        self.sync(None)
        if agree:
            self.apply(None)

    def teardown(self):
        if hasattr(self, "stack"):
            self.stack.close()

    def entry(self, index):
        return choose((key for key, item in self.library.items.items() if "deleted" not in item), index)

    def topic_tags(self, *keys):
        names = {name for key in keys or self.library.items for name in self.library.tags(key)}
        return sorted(name for name in names if name.startswith("topic/"))

    # The user

    @rule(words=subjects, imported=st.booleans())
    def add(self, words, imported):
        key = paper(
            self.library, words, tags=THEIRS, collections=self.shelves[1:], citationKey=f"k{self.library.version}"
        )
        self.theirs |= {(key, tag["tag"]) for tag in THEIRS}
        self.by_hand.add((key, self.shelves[1]))
        if imported:
            self.library.add_tag(key, "topic/Birds")
            self.theirs.add((key, "topic/Birds"))

    @rule(index=pick, words=subjects)
    def edit(self, index, words):
        key = self.entry(index)
        self.library.edit(key, title=f"{words} {self.library.items[key]['title'].split()[-1]}")

    @rule(index=pick)
    def trash_or_restore(self, index):
        key = choose(list(self.library.items)[1:], index)  # the first stays, so that there is always one to choose
        (self.library.restore if "deleted" in self.library.items[key] else self.library.trash)(key)

    @rule(index=pick)
    def duplicate(self, index):
        key = self.entry(index)
        twin = self.library.duplicate(key)
        self.theirs |= {(twin, name) for at, name in self.theirs if at == key and not name.startswith("topic/")}
        self.by_hand |= {(twin, shelf) for shelf in self.library.items[twin]["collections"]}

    @rule(index=pick, other=pick)
    def merge(self, index, other):
        key, loser = self.entry(index), self.entry(other)
        if loser not in (key, next(iter(self.library.items))):
            self.library.merge(key, loser)
            self.unclear.add(key)
            self.refused.clear()  # the other item's pins now count
            self.forget(key)

    @rule(index=pick, tag=pick)
    def remove_tag(self, index, tag):
        key = self.entry(index)
        if name := choose(self.topic_tags(key), tag):
            if (key, name) in self.written and not self.crashed:
                self.refused.add((key, name))
            self.library.remove_tag(key, name)
            self.lose(key, name)

    @rule(index=pick, tag=pick)
    def add_tag(self, index, tag):
        key = self.entry(index)
        if name := choose(self.topic_tags(), tag):
            if key not in self.unclear and self.library.tags(key).get(name, True) and not self.renamed(name):
                self.theirs.add((key, name))
            self.library.add_tag(key, name)
            self.written.pop((key, name), None)
            self.refused = {pair for pair in self.refused if pair[1] != name}

    @rule(tag=pick, onto=st.none() | pick)
    def rename_tag(self, tag, onto):
        self.names += 1
        old = choose(self.topic_tags(), tag)
        new = f"topic/Name {self.names}" if onto is None else choose(self.topic_tags(), onto)
        if old != new and old:
            for key in self.library.tagged(old):
                self.lose(key, old)
                self.written.pop((key, new), None)
            self.library.rename_tag(old, new)
            self.refused = {pair for pair in self.refused if pair[1] not in (old, new)}
            self.new_names = {*getattr(self, "new_names", ()), new}

    def renamed(self, name):
        return name in getattr(self, "new_names", ())

    @rule(tag=st.none() | pick)
    def delete_tags(self, tag):
        """One tag everywhere, or Delete Automatic Tags."""
        before = self.install.all_tags()
        if tag is None:
            self.library.delete_automatic_tags()
        elif name := choose(self.topic_tags(), tag):
            self.library.delete_tag(name)
        for key, tags in before.items():
            for name in tags.keys() - self.library.tags(key).keys():
                self.lose(key, name)

    @rule(index=pick, shelf=pick)
    def file_or_unfile(self, index, shelf):
        key, shelf = self.entry(index), choose(self.shelves, shelf)
        if shelf in self.library.items[key]["collections"]:
            self.library.unfile(key, shelf)
            self.by_hand.discard((key, shelf))
        else:
            self.library.file(key, shelf)
            if (key, shelf) not in self.filed:  # else out and back in between two readings, which cannot be seen
                self.by_hand.add((key, shelf))

    def lose(self, key, name):
        self.theirs = {(at, tag) for at, tag in self.theirs if at != key or (tag != name and not self.fresh(at, tag))}
        self.written.pop((key, name), None)
        self.unclear.add(key)

    def fresh(self, key, name):
        """Added by hand since the last reading."""
        return name.startswith("topic/") and self.last_read.get(key, {}).get(name) is not False

    def forget(self, key):
        self.written = {pair: run for pair, run in self.written.items() if pair[0] != key}

    # zotopics

    @rule(topic=st.integers(1, 4), word=st.sampled_from(SUBJECTS), rename=st.booleans())
    def refit(self, topic, word, rename):
        self.names += 1
        if rename:
            self.install.labels[topic] = f"Found {self.names}"
        else:
            self.install.words[topic] = word

    @rule()
    def crash_after_reading(self):
        read_library(self.app, "zotero")

    @rule(index=pick)
    def sync_one(self, index):
        self.act(lambda: self.install.sync([self.entry(index)]), None, whole=False)

    @rule(crash=crashes)
    def sync(self, crash):
        decisions, was_paused = load_decisions(self.app.ledger), pauses(self.app)
        outcome = self.act(self.install.sync, crash)
        if outcome.pause:
            assert load_decisions(self.app.ledger) == decisions, "a pause changes no decision"
        if was_paused:
            assert outcome.pause
        if not outcome.pause and not self.crashed:
            sent = len(changes(self.zotero))
            again = self.act(self.install.sync, None)
            assert (len(changes(self.zotero)), again.waiting) == (sent, 0), "a second sync writes nothing"
            self.check_caught_up(again)

    @rule(crash=crashes)
    def apply(self, crash):
        self.act(self.install.sync, None)
        if not pauses(self.app):
            self.agreed = True
            self.unwanted.clear()
            self.act(self.install.apply, crash)

    @precondition(lambda self: pauses(self.app))
    @rule(choice=st.sampled_from(["put back", "keep edits", "read only"]), crash=crashes)
    def resume(self, choice, crash):
        if choice != "keep edits":
            self.refused.clear()
        self.agreed = choice != "read only"
        self.act(lambda: resume(self.app, choice).libraries[0], crash, resuming=True)

    @rule(index=pick, crash=crashes)
    def undo(self, index, crash):
        self.act(lambda: self.install.sync(dry_run=True), None)
        run = choose((run for run in list_runs(self.app) if run.can_undo), index)
        if run is None or (run.kind == "tags" and pauses(self.app)):
            return
        tags = {pair for pair, by in self.written.items() if by == run.id}
        filings = {pair for pair, by in self.filed.items() if by == run.id}
        spared = {pair for pair, by in self.written.items() if by != run.id and not self.undoing}
        self.undoing |= run.kind == "tags"
        self.unwanted = tags | (self.unwanted if run.kind == "filing" else set())
        if self.act(lambda: undo_run(self.app, run.id), crash, unfiling=run.id):
            assert not any(name in self.library.tags(key) for key, name in tags), "undo removes the run's tags"
            assert not any(shelf in self.library.items[key]["collections"] for key, shelf in filings)
            assert all(name in self.library.tags(key) for key, name in spared), "undo spares other runs"

    @rule(crash=crashes)
    def undo_all(self, crash):
        self.agreed, self.undoing = False, True
        self.refused.clear()
        if self.act(lambda: undo_all(self.app), crash, resuming=True):
            automatic = {name for tags in self.install.all_tags().values() for name in tags if tags[name]}
            assert automatic <= {"Keyword"}, "no tag of zotopics is left"

    @rule(indices=st.lists(pick, min_size=1, max_size=3), new=st.booleans(), crash=crashes)
    def accept_filings(self, indices, new, crash):
        self.act(lambda: self.install.sync(dry_run=True), None)
        items = tuple(self.install.item(self.entry(index)) for index in indices)
        filings = [] if new else [(item, self.shelves[0]) for item in items]
        made = [NewCollection("Suggested", self.shelves[0], items)] if new else []
        filed = self.act(lambda: file_items(self.app, "zotero", filings, made), crash, filing=items)
        assert not filed or not filed.failed

    # The rules

    def act(self, action, crash, whole=True, resuming=False, filing=(), unfiling=None):
        """Returns the action's result, or None if Zotero hung up."""
        before, paused, result = copy.deepcopy(self.library.items), bool(pauses(self.app)), None
        if crash:
            self.zotero.drop(skip=crash[0], after=crash[1], **change_path(self.zotero))
        with suppress(UnavailableError):
            result = action()
        struck = any(not fault.times for fault in self.zotero.faults)
        self.zotero.faults.clear()
        assert result is not None or struck
        assert all(pause.reason == "tags removed" for pause in pauses(self.app)), "there is no other install"
        run = None if struck else getattr(result, "run", None) if unfiling is None else None
        for key, was in before.items():
            self.check_fields(was, self.library.items[key])
            self.check_tags(key, was, run, frozen=bool(pauses(self.app)) and (paused or not resuming))
            self.check_filings(key, was, run, filing, unfiling)
        self.crashed = struck or (self.crashed and not (whole and action == self.install.sync and not pauses(self.app)))
        self.undoing &= self.crashed or bool(pauses(self.app)) or action != self.install.sync
        if whole and not pauses(self.app) and not filing and unfiling is None:
            self.unclear.clear()
            self.last_read = self.install.all_tags()
        return None if struck and action != self.install.sync else result

    def check_fields(self, was, now):
        changing = ("tags", "collections", "version", "dateModified")
        assert {k: v for k, v in was.items() if k not in changing} == {
            k: v for k, v in now.items() if k not in changing
        }
        dates = (datetime.fromisoformat(item["dateModified"]).timestamp() // 2 for item in (was, now))
        assert len(set(dates)) == 1, "Date Modified stays within a second"

    def check_tags(self, key, was, run, frozen):
        before, now = {tag["tag"]: tag.get("type") == 1 for tag in was["tags"]}, self.library.tags(key)
        if before == now:
            return
        assert not frozen, "nothing is written while paused"
        assert self.undoing or (self.agreed and "deleted" not in was), "nothing is written unasked"
        assert all(now[name] == before[name] for name in before.keys() & now.keys()), "no tag is retyped"
        for name in before.keys() - now.keys():
            assert (key, name) not in self.theirs, "the user's tags stay"
            self.written.pop((key, name), None)
        for name in now.keys() - before.keys():
            assert name.startswith("topic/") and (now[name] or self.undoing)
            assert (key, name) not in self.refused, "a removed tag stays off"
            assert (key, name) not in self.unwanted, "what was undone is not planned again"
            assert sum(now[tag] for tag in self.topic_tags(key)) <= 3
            if run and not self.undoing:
                self.written[key, name] = run

    def check_filings(self, key, was, run, filing, unfiling):
        before, now = set(was["collections"]), set(self.library.items[key]["collections"])
        for shelf in now - before:
            assert self.install.item(key) in filing, "only accepted filings are made"
            self.filed[key, shelf] = run
        for shelf in before - now:
            assert unfiling and self.filed.get((key, shelf), 0) in (unfiling, None), "only undo takes an item out"
            assert (key, shelf) not in self.by_hand
        for pair in [pair for pair in self.filed if pair[0] == key and pair[1] not in now and pair[1] in before]:
            del self.filed[pair]

    def check_caught_up(self, outcome):
        """Nothing is lost: every item outside the trash has what the topics say, and no other tag of zotopics."""
        if outcome.state != "writing" or outcome.holding:
            return
        wanted = wanted_tags(self.app)
        for key, item in self.library.items.items():
            if "deleted" not in item:
                tags, names = self.library.tags(key), set(wanted[self.install.item(key)].values())
                assert {name for name in self.topic_tags(key) if tags[name]} <= names <= tags.keys()


def explore(examples=40):
    """With batches of two items, so that crashes fall inside runs. Shrinking a failure would take minutes."""
    seeded = settings(
        max_examples=examples,
        stateful_step_count=30,
        phases=[Phase.generate],
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    with patch.object(ApiWriter, "batch", 2), patch.object(AddonWriter, "batch", 2):
        run_state_machine_as_test(WriteRules, settings=seeded)
