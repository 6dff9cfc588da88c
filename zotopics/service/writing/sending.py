"""Carries out a plan of tag steps, batch by batch: look, journal, send, confirm."""

import time
from collections import Counter
from dataclasses import dataclass, field

from msgspec.structs import replace

from zotopics.ledger import journal
from zotopics.ledger.agreements import add_written_names, update_agreement
from zotopics.ledger.known_tags import set_pending
from zotopics.service.app import App
from zotopics.service.writing.planning import Plan
from zotopics.service.writing.settling import confirm_tags
from zotopics.writeback.planner import still_holds
from zotopics.writeback.records import Action, Step
from zotopics.writeback.writer import Result, Writer

TRIES = 3  # for an item that changes between the look and the write


def queue(app: App, source: str, plan: Plan) -> None:
    """From here on a crash loses nothing: whatever is still to do is pending."""
    with app.ledger.transaction():
        set_pending(app.ledger, source, plan.rows.keys() - plan.steps.keys(), None)
        set_pending(app.ledger, source, plan.steps, "waiting")
        if plan.made_from:
            update_agreement(app.ledger, source, planned=plan.made_from)
        # A removal that is no longer meant must not be credited with the user's own removal later.
        open_steps = journal.unconfirmed_steps(app.ledger, source)
        removals = [step for step in open_steps if step.action == Action.REMOVE_TAG and step.item in plan.rows]
        meant = {(step.item, step.target) for key in {it.item for it in removals} for step in plan.steps.get(key, ())}
        if given_up := [step for step in removals if (step.item, step.target) not in meant]:
            journal.drop_steps(app.ledger, given_up)


@dataclass
class Sender:
    """Its counts stay right when Zotero goes away half way."""

    app: App
    source: str
    plan: Plan
    run: int | None = None
    done: Counter[Action] = field(default_factory=Counter)

    def send(self, writer: Writer) -> None:
        keys = list(self.plan.steps)
        for start in range(0, len(keys), writer.batch):
            self.app.progress("Writing tags", start, len(keys))
            batch = keys[start : start + writer.batch]
            for _ in range(TRIES):
                if batch:
                    batch = self._send_batch(writer, batch)

    def _send_batch(self, writer: Writer, keys: list[str]) -> list[str]:
        """Returns the items that are worth another try at once."""
        steps = [step for key in self._ready(writer, keys) for step in self.plan.steps[key]]
        if not steps:
            return []
        ledger = self.app.ledger
        with ledger.transaction():
            steps = journal.journal_steps(ledger, self.source, [self._in_run(step) for step in steps])
            add_written_names(ledger, (step.target for step in steps))
        results = list(zip(steps, writer.change(steps), strict=True))
        self._confirm(results)
        return sorted({step.item for step, result in results if result == Result.STALE})

    def _ready(self, writer: Writer, keys: list[str]) -> list[str]:
        """The others are erased, would be damaged, or have an edit that the next reading must see first."""
        found = writer.look(keys).items
        set_pending(self.app.ledger, self.source, [key for key in keys if key not in found], None)
        set_pending(self.app.ledger, self.source, [key for key, state in found.items() if state.fragile], "held back")
        return [
            key
            for key in keys
            if key in found and not found[key].fragile and (known := self.plan.rows[key].known)
            if found[key].trashed == (self.plan.rows[key].status == "trashed")
            if still_holds(known, self.plan.steps[key], found[key].tags)
        ]

    def _in_run(self, step: Step) -> Step:
        """A run that was cut off goes on, so that one undo takes all of it back."""
        if step.run:
            return step
        if self.run is None:
            last = journal.last_run(self.app.ledger, self.source, "tags")
            unfinished = last.id if last and last.state == "unfinished" else None
            self.run = unfinished or journal.start_run(self.app.ledger, self.source, "tags")
        return replace(step, run=self.run)

    def _confirm(self, results: list[tuple[Step, Result]]) -> None:
        """Any other step stays open in the journal, since a write reported as failed can still show."""
        ledger, moment = self.app.ledger, time.time()
        done = [step for step, result in results if result == Result.DONE]
        left = {step.item for step, result in results if result not in (Result.DONE, Result.MISSING)}
        with ledger.transaction():
            confirm_tags(ledger, self.source, done, moment)
            set_pending(ledger, self.source, {step.item for step, _ in results} - left, None)
            update_agreement(ledger, self.source, written=moment)
            if any(step.action == Action.ADD_TAG for step in done):
                update_agreement(ledger, self.source, taking_over=False)
        self.done.update(step.action for step in done)
