"""Putting items into collections, and taking that back. Each is one journalled run."""

import secrets
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from zotopics.errors import UserError
from zotopics.ledger import journal
from zotopics.ledger.known_tags import find_tracked
from zotopics.ledger.sources import Source, load_collections
from zotopics.service.app import App
from zotopics.service.writing.libraries import find_library, writer_for
from zotopics.service.writing.noticing import refresh
from zotopics.service.writing.sending import TRIES
from zotopics.writeback.filings import EXPLANATIONS, checked
from zotopics.writeback.records import TAG_ACTIONS, Action, Step
from zotopics.writeback.writer import Result, Writer

FEW = 200  # more items than this are quicker read with the whole library
LONGEST_NAME = 255  # what Zotero's sync takes
_KEY_CHARACTERS = "23456789ABCDEFGHIJKLMNPQRSTUVWXYZ"


@dataclass(frozen=True)
class NewCollection:
    name: str
    parent: str | None
    items: tuple[int, ...]


@dataclass
class Filed:
    run: int | None  # None if the user had done all of it by hand
    collections: list[str] = field(default_factory=list)  # the key of each new collection
    failed: list[tuple[int, str, str]] = field(default_factory=list)  # an item, a collection's key, and why


def file_items(
    app: App, source: str, filings: Iterable[tuple[int, str]], new: Sequence[NewCollection] = (), ask: bool = True
) -> Filed:
    """Accepting a filing is the agreement to this write. Calling again with the same filings repeats nothing."""
    with app.turn():
        library = find_library(app, source)
        unsettled = [
            step for step in journal.unconfirmed_steps(app.ledger, library.id) if step.action not in TAG_ACTIONS
        ]
        if unsettled or new:  # reading any items brings all the collections along
            _read_again(app, library, [step.item for step in unsettled])
        creations = _creations(app, library, new)
        pairs = [*filings, *((item, step.target) for step, it in zip(creations, new, strict=True) for item in it.items)]
        keys = _entry_keys(app, library, {item for item, _ in pairs})
        steps = {pair: Step(Action.FILE, keys[pair[0]], pair[1]) for pair in pairs if pair[0] in keys}
        run = _Run(app, library, _unfinished(app, library, [*creations, *steps.values()]))
        results = run.carry_out([creations if steps else [], list(steps.values())], ask)
    reasons = {pair: results[steps[pair]] if pair in steps else Result.MISSING for pair in pairs}
    failed = [(*pair, EXPLANATIONS[reason]) for pair, reason in reasons.items() if reason in EXPLANATIONS]
    return Filed(run.id or _finished(app, library, list(steps.values())), [step.target for step in creations], failed)


def undo_filings(app: App, library: Source, run: int) -> tuple[int | None, list[str]]:
    """Returns the undoing run, and why anything is left. The run counts as undone only when nothing is."""
    filed = journal.done_steps(app.ledger, run, Action.FILE)
    open_keys = [step.item for step in journal.unconfirmed_steps(app.ledger, library.id) if step.run == run]
    _read_again(app, library, [*open_keys, *(step.item for step in filed)])
    unfile = [Step(Action.UNFILE, step.item, step.target) for step in journal.done_steps(app.ledger, run, Action.FILE)]
    created = journal.done_steps(app.ledger, run, Action.CREATE_COLLECTION)
    remove = [Step(Action.REMOVE_COLLECTION, "", step.target, name=step.name, parent=step.parent) for step in created]
    undoing = _Run(app, library, journal.undoing_run(app.ledger, run), undoes=run)
    results = undoing.carry_out([unfile, remove], ask=True)
    left = [EXPLANATIONS[result] for result in results.values() if result in EXPLANATIONS and result != Result.MISSING]
    if undoing.id:
        journal.set_run_state(app.ledger, undoing.id, "finished")
    if not left:
        journal.set_run_state(app.ledger, run, "undone")
    return undoing.id, left


def _creations(app: App, library: Source, new: Sequence[NewCollection]) -> list[Step]:
    """A collection of that name in that place is used, not doubled. Keys are chosen here, so a repeat is harmless."""
    keys = {(it.name, it.parent or ""): it.key for it in load_collections(app.ledger, library.id)}
    steps = []
    for collection in new:
        name, parent = unicodedata.normalize("NFC", " ".join(collection.name.split())), collection.parent or ""
        if not 0 < len(name) <= LONGEST_NAME:
            raise UserError("That cannot be a collection's name.", f"Use 1 to {LONGEST_NAME} characters.")
        key = keys.setdefault((name, parent), "".join(secrets.choice(_KEY_CHARACTERS) for _ in range(8)))
        steps.append(Step(Action.CREATE_COLLECTION, "", key, name=name, parent=parent))
    return steps


def _entry_keys(app: App, library: Source, items: set[int]) -> dict[int, str]:
    """Of several duplicates, always the same one is filed."""
    rows = sorted(find_tracked(app.ledger, library.id, items).values(), key=lambda row: row.key, reverse=True)
    return {row.item: row.key for row in rows if row.status == "present"}


def _unfinished(app: App, library: Source, steps: list[Step]) -> int | None:
    """The run that was cut off while doing these same filings."""
    last = journal.last_run(app.ledger, library.id, "filing")
    if not last or last.state != "unfinished":
        return None
    done = [
        step
        for action in (Action.FILE, Action.CREATE_COLLECTION)
        for step in journal.done_steps(app.ledger, last.id, action)
    ]
    return (
        last.id if {(step.item, step.target) for step in done} & {(step.item, step.target) for step in steps} else None
    )


def _finished(app: App, library: Source, steps: list[Step]) -> int | None:
    """The run that has done these same filings already."""
    pairs = {(step.item, step.target) for step in steps}
    standing = journal.standing_filings(app.ledger, library.id, (step.item for step in steps))
    return max((step.run for step in standing if (step.item, step.target) in pairs), default=None)


def _read_again(app: App, library: Source, keys: list[str], whole: bool = False) -> None:
    refresh(app, library.id, None if whole or len(keys) > FEW else [key for key in keys if key])


@dataclass
class _Run:
    app: App
    library: Source
    id: int | None = None
    undoes: int | None = None

    def carry_out(self, stages: list[list[Step]], ask: bool) -> dict[Step, Result]:
        results: dict[Step, Result] = {}
        if not any(stages):
            return results
        with writer_for(self.app, self.library, ask) as writer:
            for stage in (list(dict.fromkeys(steps)) for steps in stages):
                for start in range(0, len(stage), writer.batch):
                    self.app.progress("Undoing" if self.undoes else "Filing", start, len(stage))
                    batch = stage[start : start + writer.batch]
                    for _ in range(TRIES):
                        results |= self._send(writer, batch) if batch else {}
                        batch = [step for step in batch if results[step] == Result.STALE]
        removed = any(step.action == Action.REMOVE_COLLECTION for step in results)  # only a whole reading shows that
        _read_again(self.app, self.library, [step.item for step in results], whole=removed)
        if self.id:
            journal.set_run_state(self.app.ledger, self.id, "finished")
        return results

    def _send(self, writer: Writer, batch: list[Step]) -> dict[Step, Result]:
        ledger, source = self.app.ledger, self.library.id
        collections = {key for step in batch for key in (step.target, step.parent) if key}
        found = writer.look({step.item for step in batch if step.item}, collections)
        results = {step: result for step in batch if (result := checked(step, found))}
        if not (steps := [step for step in batch if step not in results]):
            return results
        with ledger.transaction():
            self.id = self.id or journal.start_run(ledger, source, "undo" if self.undoes else "filing", self.undoes)
            # An earlier run's filing of the same item was taken back by the user, or this one would not be needed.
            pairs = {(step.item, step.target) for step in steps if step.action == Action.FILE}
            earlier = journal.standing_filings(ledger, source, {item for item, _ in pairs})
            journal.overtake_steps(ledger, [step for step in earlier if (step.item, step.target) in pairs])
            sent = journal.journal_steps(ledger, source, [replace(step, run=self.id) for step in steps])
        answers = writer.change(sent)
        with ledger.transaction():
            journal.confirm_steps(ledger, [s for s, answer in zip(sent, answers, strict=True) if answer == Result.DONE])
            journal.drop_steps(ledger, [s for s, answer in zip(sent, answers, strict=True) if answer != Result.DONE])
        return results | dict(zip(steps, answers, strict=True))
