"""Writing topic tags: the user's agreement, and what each sync then does."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from zotopics.errors import UnavailableError, UserError
from zotopics.ledger.agreements import load_agreement, update_agreement
from zotopics.ledger.entries import find_listings
from zotopics.ledger.journal import finish_tag_runs
from zotopics.ledger.known_tags import load_tracked, pending_keys, save_known
from zotopics.ledger.sources import Source
from zotopics.records import ZOTERO
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.library.reading import read_library
from zotopics.service.topics.corrections import hide_topic
from zotopics.service.topics.current import topic_tags
from zotopics.service.writing.libraries import (
    addon_tags_in_use,
    choice_for,
    find_library,
    require_libraries,
    writer_for,
    zotero_libraries,
)
from zotopics.service.writing.noticing import notice_edits as notice_edits
from zotopics.service.writing.pauses import PauseReport, pause_of, refuse_while_paused
from zotopics.service.writing.planning import plan_afresh, plan_changes, plan_undoing
from zotopics.service.writing.preview import LibraryPreview, preview_of
from zotopics.service.writing.sending import Sender, queue
from zotopics.writeback.records import Action
from zotopics.writeback.writer import Writer


@dataclass(frozen=True)
class HeldBack:
    """An item whose Extra field Zotero's local API would rewrite. The add-on can write to it."""

    key: str
    title: str


@dataclass
class LibraryOutcome:
    source: str
    name: str
    state: Literal["preview", "writing", "no tags", "paused"]
    preview: LibraryPreview | None = None
    pause: PauseReport | None = None
    run: int | None = None
    added: int = 0
    removed: int = 0
    waiting: int = 0  # items whose changes a later sync tries again
    held_back: list[HeldBack] = field(default_factory=list)
    holding: bool = False  # undone changes are not written until `apply_tags`
    problem: str | None = None
    remedy: str | None = None
    retry: bool = True  # False if only the user can mend the problem


@dataclass(frozen=True)
class TagsOutcome:
    libraries: tuple[LibraryOutcome, ...] = ()
    waiting: int = 0  # items for which trying again later may help

    @classmethod
    def of(cls, outcomes: Iterable[LibraryOutcome]) -> "TagsOutcome":
        libraries = tuple(outcomes)
        return cls(libraries, sum(outcome.waiting for outcome in libraries if outcome.retry))

    def unless_failed(self) -> "TagsOutcome":
        for outcome in self.libraries:
            if outcome.problem:
                done = outcome.added + outcome.removed
                so_far = f" {done:,} tag changes were made first, and nothing is lost." if done else ""
                raise (UnavailableError if outcome.retry else UserError)(outcome.problem + so_far, outcome.remedy or "")
        return self


def write_or_preview(app: App, dry_run: bool = False) -> TagsOutcome:
    """Writes where the user has agreed, and previews elsewhere. It opens no dialog, and reports Zotero's refusals."""
    with app.turn():
        return TagsOutcome.of(write_or_preview_one(app, library, dry_run) for library in zotero_libraries(app))


def write_or_preview_one(app: App, library: Source, dry_run: bool = False) -> LibraryOutcome:
    outcome = _outcome(app, library) if dry_run else write_tags(app, library)
    if outcome.state == "preview":
        outcome.preview = preview_of(app, library, plan_afresh(app, library.id))
    elif outcome.state == "writing" and dry_run:
        outcome.preview = preview_of(
            app, library, plan_changes(app, library.id, pending_keys(app.ledger, library.id, "waiting"))
        )
    return outcome


@use_case(Lane.QUICK, changes=True)
def apply_tags(
    app: App, sources: tuple[str, ...] = (), unticked: tuple[int | str, ...] = (), no_tags: bool = False
) -> TagsOutcome:
    """Records the user's agreement to the preview, and writes the tags, undone ones too. Later syncs then write.

    With no `sources` it covers the user's own library and the groups agreed to before. `unticked` topics are hidden.
    `no_tags` records instead that these libraries get no tags.
    """
    with app.turn():
        libraries = libraries_to_apply(app, sources)
        with app.ledger.transaction():
            for topic in unticked:
                hide_topic(app, topic)
        if no_tags:
            return TagsOutcome.of([write_no_tags(app, library) for library in libraries])
        return TagsOutcome.of([_apply(app, library) for library in libraries]).unless_failed()


def libraries_to_apply(app: App, sources: Iterable[str]) -> list[Source]:
    if named := [find_library(app, source) for source in sources]:
        return named
    libraries = require_libraries(app)
    if chosen := [library for library in libraries if library.id == ZOTERO or choice_for(app, library) == "tags"]:
        return chosen
    raise UserError(
        "Other people see a group's tags, so each group must be named.", f"Run `zotopics apply {libraries[0].id}`."
    )


def write_no_tags(app: App, library: Source) -> LibraryOutcome:
    pause = load_agreement(app.ledger, library.id).pause
    # Missing tags need no answer now: with this choice, the next reading takes them for an accident.
    still = pause if pause and pause.reason == "another install" else None
    update_agreement(app.ledger, library.id, choice="no tags", identity=library.identity, pause=still, planned=None)
    return _outcome(app, library)


def _apply(app: App, library: Source) -> LibraryOutcome:
    try:
        reading, _ = read_library(app, library.id)
        library = find_library(app, library.id)
        update_agreement(app.ledger, library.id, identity=library.identity)
        notice_edits(app, reading)
        refuse_while_paused(app, library)
        if not topic_tags(app):
            raise UserError("There are no topics to write yet.", "Run `zotopics sync` first.")
        with writer_for(app, library, may_ask=True) as writer:  # nothing is agreed to where nothing can be written
            with app.ledger.transaction():
                _release_holds(app, library.id)
                update_agreement(app.ledger, library.id, choice="tags", ever=True, holding=False, planned=None)
            return write_tags(app, library, writer)
    except UserError as error:
        return _with_problem(_outcome(app, library), error)


def _release_holds(app: App, source: str) -> None:
    if load_agreement(app.ledger, source).holding:
        held = {
            key: row.known for key, row in load_tracked(app.ledger, source).items() if row.known and row.known.holds
        }
        save_known(app.ledger, source, {key: replace(known, holds={}) for key, known in held.items()})


def write_tags(app: App, library: Source, writer: Writer | None = None, only_undoing: bool = False) -> LibraryOutcome:
    """Whatever is due in one library. Where the user has not agreed to tags, that is only what is left of an undo.

    Without a `writer` it opens one if need be, and never asks Zotero for permission.
    """
    outcome = _outcome(app, library)
    agreement = load_agreement(app.ledger, library.id)
    if not agreement.covers(library.identity) or (agreement.pause and not only_undoing):
        return outcome
    pending = pending_keys(app.ledger, library.id, "waiting")
    if (held_back := pending_keys(app.ledger, library.id, "held back")) and (
        writer or addon_tags_in_use(app, library) is not None
    ):
        pending += held_back  # only the user or the add-on can have changed anything for these
    planner = plan_changes if outcome.state == "writing" and not only_undoing else plan_undoing
    plan = planner(app, library.id, pending)
    queue(app, library.id, plan)
    sender = Sender(app, library.id, plan)
    try:
        if plan.steps:
            with nullcontext(writer) if writer else writer_for(app, library, may_ask=False) as opened:
                sender.send(opened)
        finish_tag_runs(app.ledger, library.id)
    except UserError as error:
        _with_problem(outcome, error)
    outcome.run, outcome.added, outcome.removed = (
        sender.run,
        sender.done[Action.ADD_TAG],
        sender.done[Action.REMOVE_TAG],
    )
    outcome.waiting = len(pending_keys(app.ledger, library.id, "waiting"))
    held = find_listings(app.ledger, library.id, pending_keys(app.ledger, library.id, "held back"))
    outcome.held_back = [HeldBack(key, listing.entry.title) for key, listing in held.items()]
    return outcome


def _outcome(app: App, library: Source) -> LibraryOutcome:
    choice, pause = choice_for(app, library), pause_of(app, library)
    outcome = LibraryOutcome(library.id, library.name, "paused" if pause else "preview", pause=pause)
    if not pause and choice != "undecided":
        outcome.state = "writing" if choice == "tags" else "no tags"
    outcome.holding = choice == "tags" and load_agreement(app.ledger, library.id).holding
    return outcome


def _with_problem(outcome: LibraryOutcome, error: UserError) -> LibraryOutcome:
    outcome.problem, outcome.remedy, outcome.retry = error.problem, error.remedy, isinstance(error, UnavailableError)
    return outcome
