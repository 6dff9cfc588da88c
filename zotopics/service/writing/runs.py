"""Listing runs, and taking them back."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import islice

from zotopics.errors import UserError
from zotopics.ledger import journal
from zotopics.ledger.agreements import load_agreement, update_agreement, withdraw_agreement
from zotopics.ledger.journal import Kind, Run, State
from zotopics.ledger.known_tags import find_tracked, load_tracked, pending_keys, save_known, set_pending
from zotopics.ledger.sources import Source, load_sources
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.writing.filing_runs import undo_filings
from zotopics.service.writing.libraries import find_library, require_libraries, writer_for
from zotopics.service.writing.noticing import refresh
from zotopics.service.writing.pauses import refuse_while_paused
from zotopics.service.writing.planning import steps_for
from zotopics.service.writing.tagging import HeldBack, LibraryOutcome, TagsOutcome, write_tags
from zotopics.writeback.planner import call_off, undo_additions, undo_removals
from zotopics.writeback.records import Action, Known
from zotopics.writeback.tag_names import has_prefix
from zotopics.writeback.writer import Writer

_WORDS = {
    Action.ADD_TAG: ("tag", "added"),
    Action.REMOVE_TAG: ("tag", "removed"),
    Action.CREATE_COLLECTION: ("collection", "created"),
    Action.FILE: ("item", "filed"),
    Action.UNFILE: ("item", "taken out"),
    Action.REMOVE_COLLECTION: ("collection", "removed"),
}


@dataclass(frozen=True)
class RunReport:
    id: int
    source: str
    name: str  # of the library
    kind: Kind
    started: str
    state: State
    undoes: int | None
    summary: str  # "120 tags added, 3 tags removed"
    can_undo: bool


@dataclass(frozen=True)
class Undone:
    run: int | None  # None for `undo_all`
    summary: str
    waiting: int = 0  # items that a later sync sees to
    held_back: list[HeldBack] = field(default_factory=list)


@use_case(Lane.INSTANT)
def list_runs(app: App, limit: int = 100) -> list[RunReport]:
    """The newest first. Those that changed nothing are left out."""
    return list(islice(_reports(app), max(limit, 0)))


def _reports(app: App) -> Iterator[RunReport]:
    sources = load_sources(app.ledger)
    for run in journal.load_runs(app.ledger):
        cut_off = run.state == "unfinished" and journal.has_steps(app.ledger, run.id)
        if summary := _summary(app, run.id) or ("Cut off before Zotero answered" if cut_off else ""):
            name = sources[run.source].name if run.source in sources else run.source
            can_undo = run.kind in ("tags", "filing") and run.state != "undone" and run.source in sources
            yield RunReport(run.id, run.source, name, run.kind, run.started, run.state, run.undoes, summary, can_undo)


def _summary(app: App, run: int | None) -> str:
    return _in_words(journal.count_steps(app.ledger, run)) if run else ""


def _in_words(counts: Mapping[str, int]) -> str:
    parts = ((counts[action], *words) for action, words in _WORDS.items() if counts.get(action))
    return ", ".join(f"{number:,} {noun}{'' if number == 1 else 's'} {verb}" for number, noun, verb in parts)


@use_case(Lane.QUICK, changes=True)
def undo_run(app: App, run: int | None = None) -> Undone:
    """Takes back a run, or else the last one, sparing what the user has changed since."""
    with app.turn():
        chosen = _run_to_undo(app, run)
        library = find_library(app, chosen.source)
        if chosen.kind == "tags":
            return _undo_tags(app, library, chosen)
        undoing, left = undo_filings(app, library, chosen.id)
        if left:
            raise UserError(f"{len(left):,} of the run's filings could not be taken back.", left[0])
        return Undone(chosen.id, _summary(app, undoing) or "Nothing was left to take back")


def _run_to_undo(app: App, number: int | None) -> Run:
    if number is None:
        # Asking again after an undo was cut off finishes that one, and does not take back a second run.
        number = next((it.undoes for it in journal.load_runs(app.ledger, 1) if it.state == "unfinished"), None)
        number = number or next((report.id for report in _reports(app) if report.can_undo), None)
    if number is None:
        require_libraries(app)
        raise UserError("There is no run to undo.", "`zotopics runs` lists what has been written.")
    run = journal.find_run(app.ledger, number)
    if run is None:
        raise UserError(f"There is no run {number}.", "`zotopics runs` lists them.")
    if run.kind not in ("tags", "filing"):
        raise UserError(f"Run {number} is itself an undo.", "`zotopics apply` writes undone tags again.")
    return run


def _undo_tags(app: App, library: Source, run: Run) -> Undone:
    refresh(app, library.id)
    refuse_while_paused(app, library)
    with _writer(app, library) as writer:
        with app.ledger.transaction():
            undoing = journal.undoing_run(app.ledger, run.id)
            if run.state != "undone":
                undoing = journal.start_run(app.ledger, library.id, "undo", run.id)
                _hold_run(app, library.id, run.id, undoing)
        outcome = _carry_out(app, library, writer)
    summary = _summary(app, undoing) if outcome.added or outcome.removed else ""
    return Undone(run.id, summary or "Nothing was left to take back", outcome.waiting, outcome.held_back)


def _hold_run(app: App, source: str, run: int, undoing: int) -> None:
    removals = defaultdict(list)
    for step in journal.done_steps(app.ledger, run, Action.REMOVE_TAG):
        removals[step.item].append(step)
    unwritten = {}
    if (last := journal.last_run(app.ledger, source, "tags")) and last.id == run:  # what it did not get to
        keys = [*pending_keys(app.ledger, source, "waiting"), *pending_keys(app.ledger, source, "held back")]
        unwritten = steps_for(app, find_tracked(app.ledger, source, keys=keys))
    journal.set_run_state(app.ledger, run, "undone")
    undone = journal.undone_runs(app.ledger)

    def held(key: str, known: Known) -> Known:
        known = call_off(known, [step for step in unwritten.get(key, ()) if not step.run], undoing)
        return undo_removals(undo_additions(known, run, undoing), removals[key], undone, undoing)

    _hold(app, source, held)


def _hold(app: App, source: str, held: Callable[[str, Known], Known]) -> None:
    """Undoing is only this. The planner does the rest, so that a sync finishes what a crash has cut off."""
    known = {key: row.known for key, row in load_tracked(app.ledger, source).items() if row.known}
    changed = {key: after for key, before in known.items() if (after := held(key, before)) != before}
    save_known(app.ledger, source, changed)
    set_pending(app.ledger, source, changed, "waiting")
    update_agreement(app.ledger, source, holding=True, planned=None)


def _writer(app: App, library: Source) -> AbstractContextManager[Writer]:
    if not load_agreement(app.ledger, library.id).covers(find_library(app, library.id).identity):
        raise UserError(
            f"Zotero is showing another copy of {library.name} than the one that zotopics wrote to.",
            "Open the usual Zotero profile, or run `zotopics apply` to move to this one.",
        )
    return writer_for(app, library, may_ask=True)


def _carry_out(app: App, library: Source, writer: Writer) -> LibraryOutcome:
    return TagsOutcome.of([write_tags(app, library, writer, only_undoing=True)]).unless_failed().libraries[0]


@use_case(Lane.QUICK, changes=True)
def undo_all(app: App) -> Undone:
    """Removes every tag of zotopics from every library, and withdraws the agreement. Filings stay."""
    with app.turn():
        libraries = [it for it in require_libraries(app) if load_agreement(app.ledger, it.id).ever]
        outcomes, errors = [], []
        for library in libraries:
            try:
                outcomes.append(_remove_all(app, library))
            except UserError as error:  # one library must not keep the tags in the others
                errors.append(error)
        if errors:
            raise errors[0]
        _tell_what_stays(app)
    held_back = [item for outcome in outcomes for item in outcome.held_back]
    removed = {Action.REMOVE_TAG.value: sum(outcome.removed for outcome in outcomes)}
    summary = _in_words(removed) or "There was no tag of zotopics to remove"
    return Undone(None, summary, sum(outcome.waiting for outcome in outcomes), held_back)


def _remove_all(app: App, library: Source) -> LibraryOutcome:
    # First, so that nothing more is written even if Zotero is closed just now.
    withdraw_agreement(app.ledger, library.id)
    refresh(app, library.id, losses="forget")
    with _writer(app, library) as writer:
        with app.ledger.transaction():
            undoing = journal.start_run(app.ledger, library.id, "undo all")
            journal.undo_tag_runs(app.ledger, library.id)
            _hold(app, library.id, lambda _, known: undo_additions(known, None, undoing))
        return _carry_out(app, library, writer)


def _tell_what_stays(app: App) -> None:
    tagged = {run.source for run in journal.load_runs(app.ledger) if run.kind == "tags" and run.state != "undone"}
    for source in sorted(tagged - load_sources(app.ledger).keys()):
        app.notes.append(
            f"{source} is no longer read, and keeps its tags. Run `zotopics sync {source}` and undo again."
        )
    for library in require_libraries(app):
        rows = [
            row.known for row in load_tracked(app.ledger, library.id).values() if row.known and row.status != "vanished"
        ]
        staying = sum(
            has_prefix(app.settings.tag_prefix, name) for it in rows for name in it.tags if name not in it.holds
        )
        if staying:
            app.notes.append(
                f"{library.name} keeps topic tags that this install did not write there ({staying:,}): added by hand, "
                "imported, copied, or from another install. Zotero's tag selector can delete them."
            )
