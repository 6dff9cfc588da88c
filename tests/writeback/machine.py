"""A user and zotopics take turns on one library, and every change that zotopics makes is held to the write rules."""

import copy
import tempfile
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import ANY, patch

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.writeback.addon import WithAddon
from tests.writeback.install import SUBJECTS, Install, change_path, changes
from tests.writeback.user import EDITS, User
from tests.zotero.standin import StandIn
from zotopics.errors import UnavailableError
from zotopics.home import Home
from zotopics.ledger.verdicts import load_verdicts
from zotopics.service.filing.filings import Choice, accept_filings, create_collection, undo_review, write_filings
from zotopics.service.library.reading import read_library
from zotopics.service.topics.current import wanted_tags
from zotopics.service.writing.pauses import pauses
from zotopics.service.writing.resuming import resume
from zotopics.service.writing.runs import list_runs, undo_all, undo_run
from zotopics.writeback.addon_writer import AddonWriter
from zotopics.writeback.api_writer import ApiWriter

ACTIONS = {
    "sync": 8,
    "sync_one": 2,
    "refit": 4,
    "apply": 3,
    "undo": 5,
    "undo_all": 1,
    "file": 4,
    "die_after_reading": 1,
}


class WriteRules(RuleBasedStateMachine):
    @initialize(random=st.randoms(use_true_random=True))
    def begin(self, random):
        self.random, self.stack = random, ExitStack()
        self.zotero = self.stack.enter_context(random.choice([WithAddon, StandIn])())
        folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        self.install = self.stack.enter_context(Install(Home(Path(folder)), self.zotero))
        self.app, self.library = self.install.app, self.zotero.library
        self.user = User(self.library, random)
        self.unwanted = set()  # (key, tag) whose writing was undone
        self.agreed = self.undoing = self.putting_back = False
        for _ in range(6):
            self.user.add()
        self.sync()
        self.apply()

    def teardown(self):
        if hasattr(self, "stack"):
            self.stack.close()

    @rule()
    def take_turns(self):
        """One rule, since hypothesis leaves a random half of the rules out of each example, and faults need several."""
        for edit in self.random.choices(EDITS, k=self.random.randint(0, 3)):
            note(f"the user: {edit}")
            getattr(self.user, edit)()
        [action] = self.random.choices(list(ACTIONS), ACTIONS.values())
        action = "resume" if pauses(self.app) and self.random.random() < 0.6 else action
        note(f"zotopics: {action}")
        getattr(self, action)()

    def sync(self):
        decisions, was_paused = self.decisions(), pauses(self.app)
        outcome = self.act(self.install.sync, may_crash=True)
        if was_paused or pauses(self.app):
            assert outcome.pause and self.decisions() == decisions, "a pause changes no decision"
        elif outcome:
            self.undoing = False
            sent = len(changes(self.zotero))
            assert (self.install.sync().waiting, len(changes(self.zotero))) == (0, sent), "a second sync writes nothing"
            self.check_caught_up(outcome)

    def decisions(self):
        """As stored: `load_decisions` moves them from item to item when duplicates are merged."""
        return [self.app.ledger.execute(f"SELECT * FROM {kind}_decisions").fetchall() for kind in ("topic", "item")]

    def sync_one(self):
        self.act(lambda: self.install.sync([self.user.entry()]), whole=False)

    def read(self):
        self.act(lambda: self.install.sync(dry_run=True))

    def die_after_reading(self):
        read_library(self.app, "zotero")

    def refit(self):
        topic = self.random.randint(1, 4)
        if self.random.random() < 0.5:
            self.install.labels[topic] = f"Found {self.random.random():.6f}"
        else:
            self.install.words[topic] = self.random.choice(SUBJECTS)
        self.sync()

    def apply(self):
        self.read()
        if not pauses(self.app):
            self.agreed, self.undoing = True, False
            self.unwanted.clear()
            self.act(self.install.apply, may_crash=True)

    def resume(self):
        choice = self.random.choice(["put back", "put back", "keep edits", "read only"])
        self.agreed, self.putting_back = choice != "read only", choice == "put back"
        if choice != "keep edits":
            self.user.refused.clear()
        self.act(lambda: resume(self.app, choice).libraries[0], may_crash=True, whole=self.agreed)
        self.putting_back = False
        assert not pauses(self.app)

    def undo(self):
        self.read()
        runs = [run for run in list_runs(self.app) if run.can_undo and (run.kind == "filing" or not pauses(self.app))]
        if not runs:
            return
        run = self.random.choice(runs)
        tags = {pair for pair, by in self.user.written.items() if by == run.id}
        spared = set() if self.undoing else self.user.written.keys() - tags
        filings = {pair for pair, by in self.user.filed.items() if by == run.id}
        if run.kind == "tags":
            self.undoing, self.unwanted = True, tags
        if self.act(lambda: undo_run(self.app, run.id), may_crash=True, whole=run.kind == "tags", undone=run.id):
            assert not any(name in self.library.tags(key) for key, name in tags), "undo removes the run's tags"
            assert all(name in self.library.tags(key) for key, name in spared), "undo spares other runs' tags"
            assert not any(it in self.library.items[key]["collections"] for key, it in filings), "undo takes items out"

    def undo_all(self):
        self.agreed, self.undoing = False, True
        self.user.refused.clear()
        if self.act(lambda: undo_all(self.app), may_crash=True):
            automatic = {name for tags in self.install.all_tags().values() for name in tags if tags[name]}
            assert automatic <= {"Keyword"}, "no tag of zotopics is left"

    def file(self):
        """As in the review pane. If Zotero hangs up, the user tries again or takes the decision back."""
        self.read()
        items = [self.install.item(self.user.entry()) for _ in range(3)]
        if self.random.random() < 0.4:
            step = create_collection(self.app, "zotero", f"New {self.random.random()}", items, self.user.thesis).step
        else:
            step = accept_filings(self.app, [Choice(item, "zotero", self.user.thesis) for item in items]).step
        before = self.shelved()

        def write():
            assert not write_filings(self.app).failed
            return SimpleNamespace(run=next((it.run for it in load_verdicts(self.app.ledger, step=step)), None))

        written = step and self.act(write, may_crash=True, whole=False, accepted=items)
        if step and self.random.random() < 0.3:
            self.act(
                lambda: undo_review(self.app, step), whole=False, accepted=items, undone=written.run if written else ANY
            )
            assert self.shelved() == before, "undoing a decision at once leaves no trace"
        elif step and not written:
            self.act(write, whole=False, accepted=items)

    def shelved(self):
        shown = {key for key, data in self.library.collections.items() if not data.get("deleted")}
        return shown, {key: set(item["collections"]) for key, item in self.library.items.items()}

    def act(self, action, may_crash=False, whole=True, accepted=(), undone=None):
        """Checks all that the action changes. Returns its result, or None if Zotero hung up."""
        before, result = copy.deepcopy(self.library.items), None
        if may_crash and self.random.random() < 0.3:
            when = {"skip": self.random.randint(0, 1), "after": self.random.random() < 0.7}
            note(f"Zotero will hang up: {when}")
            self.zotero.drop(**when, **change_path(self.zotero))
        with suppress(UnavailableError):
            result = action()
        crashed = any(not fault.times for fault in self.zotero.faults)
        self.zotero.faults.clear()
        assert result or crashed
        assert all(pause.reason == "tags removed" for pause in pauses(self.app)), "there is no other install"
        run = None if crashed or undone else result.run
        for key, was in before.items():
            check_fields(was, self.library.items[key])
            self.check_tags(key, was, run)
            self.check_filings(key, was, run, accepted, undone)
        if crashed:  # a removal by the user may now be mistaken for one that was under way
            self.user.written.clear()
        if whole and not pauses(self.app):
            self.user.was_read()
        return None if crashed else result

    def check_tags(self, key, was, run):
        before, now = {tag["tag"]: tag.get("type") == 1 for tag in was["tags"]}, self.library.tags(key)
        if before == now:
            return
        assert not pauses(self.app), "nothing is written while paused"
        reached = "deleted" not in was or self.putting_back  # what an undo restored in the trash is put back there too
        assert self.undoing or (self.agreed and reached), "nothing is written unasked"
        assert all(now[name] == before[name] for name in before.keys() & now.keys()), "no tag is retyped"
        for name in before.keys() - now.keys():
            assert (key, name) not in self.user.theirs, "the user's tags stay"
            self.user.written.pop((key, name), None)
        for name in now.keys() - before.keys():
            assert name.startswith("topic/") and (now[name] or name in self.user.renamed), "only topic tags are added"
            assert (key, name) not in self.user.refused, "a removed tag stays off"
            assert (key, name) not in self.unwanted, "what was undone is not planned again"
            assert sum(now[tag] for tag in self.user.topic_tags(key)) <= 3, "at most three tags"
            if run and not self.undoing and "deleted" not in was:
                self.user.written[key, name] = run

    def check_filings(self, key, was, run, accepted, undone):
        before, now = set(was["collections"]), set(self.library.items[key]["collections"])
        for collection in now - before:
            assert self.install.item(key) in accepted, "only accepted filings are made"
            self.user.filed[key, collection] = run
        for collection in before - now:
            assert (key, collection) not in self.user.theirs, "the user's filings stay"
            assert undone and self.user.filed.pop((key, collection)) in (undone, None), (
                "only its undo takes an item out"
            )

    def check_caught_up(self, outcome):
        """Every item outside the trash has what the topics say, and no other tag of zotopics."""
        if outcome.state == "writing" and not outcome.holding:
            wanted = wanted_tags(self.app)
            for key in self.user.entries():
                tags, names = self.library.tags(key), set(wanted[self.install.item(key)].values())
                assert {name for name in self.user.topic_tags(key) if tags[name]} <= names <= tags.keys(), (
                    "nothing is lost"
                )


def check_fields(was, now):
    free = dict.fromkeys(("tags", "collections", "version", "dateModified"))
    assert was | free == now | free, "no field changes"
    seconds = {datetime.fromisoformat(item["dateModified"]).timestamp() // 2 for item in (was, now)}
    assert len(seconds) == 1, "Date Modified stays within a second"


def explore(examples=25):
    """With batches of two items, so that crashes fall inside runs. Shrinking a failure would take minutes."""
    seeded = settings(
        max_examples=examples,
        stateful_step_count=20,
        phases=[Phase.generate],
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    with patch.object(ApiWriter, "batch", 2), patch.object(AddonWriter, "batch", 2):
        run_state_machine_as_test(WriteRules, settings=seeded)
