"""Carries out steps on collections, batch by batch: look, journal, send, confirm."""

from dataclasses import dataclass

from msgspec.structs import replace

from zotopics.ledger import journal
from zotopics.service.app import App
from zotopics.service.writing.sending import TRIES
from zotopics.writeback.filings import checked
from zotopics.writeback.records import Action, Step
from zotopics.writeback.writer import Result, Writer


@dataclass
class Filer:
    app: App
    source: str
    writer: Writer
    run: int | None = None  # started with the first step that needs sending
    undoes: int | None = None

    def take(self, steps: list[Step]) -> dict[Step, Result]:
        """Steps of one action."""
        results: dict[Step, Result] = {}
        steps = list(dict.fromkeys(steps))
        for start in range(0, len(steps), self.writer.batch):
            self.app.progress("Undoing" if self.undoes else "Filing", start, len(steps))
            batch = steps[start : start + self.writer.batch]
            for _ in range(TRIES):
                if batch:
                    results |= self._send(batch)
                    batch = [step for step in batch if results[step] == Result.STALE]
        return results

    def finish(self) -> None:
        """After a reading of the items. A step of this run that is still open then never took effect."""
        if self.run:
            with (ledger := self.app.ledger).transaction():
                open_steps = journal.unconfirmed_steps(ledger, self.source)
                journal.drop_steps(ledger, [step for step in open_steps if step.run == self.run])
                journal.set_run_state(ledger, self.run, "finished")

    def _send(self, batch: list[Step]) -> dict[Step, Result]:
        collections = {key for step in batch for key in (step.target, step.parent) if key}
        found = self.writer.look({step.item for step in batch if step.item}, collections)
        results = {step: result for step in batch if (result := checked(step, found))}
        if not (steps := [step for step in batch if step not in results]):
            return results
        sent = self._journal(steps)
        answers = self.writer.change(sent)
        done = {step for step, answer in zip(sent, answers, strict=True) if answer == Result.DONE}
        with self.app.ledger.transaction():
            # A new collection is confirmed by the next reading, which shows its key.
            journal.confirm_steps(self.app.ledger, [step for step in done if step.action != Action.CREATE_COLLECTION])
            journal.drop_steps(self.app.ledger, [step for step in sent if step not in done])
        return results | dict(zip(steps, answers, strict=True))

    def _journal(self, steps: list[Step]) -> list[Step]:
        ledger = self.app.ledger
        with ledger.transaction():
            self.run = self.run or journal.start_run(
                ledger, self.source, "undo" if self.undoes else "filing", self.undoes
            )
            # An earlier run's filing of the same item was taken back by the user, or this one would not be needed.
            pairs = {(step.item, step.target) for step in steps if step.action == Action.FILE}
            earlier = journal.standing_filings(ledger, self.source, {item for item, _ in pairs})
            journal.overtake_steps(ledger, [step for step in earlier if (step.item, step.target) in pairs])
            return journal.journal_steps(ledger, self.source, [replace(step, run=self.run) for step in steps])
