"""Accepting, rejecting and undoing. A decision is recorded at once, and reaches Zotero in a second step."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from zotopics.errors import UserError
from zotopics.ledger import verdicts as ledger
from zotopics.ledger.items import load_items, merged_items
from zotopics.ledger.journal import last_run
from zotopics.ledger.sources import load_sources
from zotopics.ledger.verdicts import State, Verdict
from zotopics.records import Collection, is_zotero
from zotopics.seeds.records import Proposal
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.filing.shelves import TAG, Shelves, forget_undone, known_collection, shelves_of
from zotopics.service.writing.filing_runs import NewCollection, file_items
from zotopics.service.writing.runs import undo_run

LONGEST_NAME = 255  # Zotero's limit
NEW = "zotopics:"  # starts the key of a collection that its source does not have


@dataclass(frozen=True)
class Choice:
    item: int
    source: str
    collection: str  # its key


@dataclass(frozen=True)
class Decided:
    step: int | None  # for `undo_review`; None if there was nothing left to decide
    count: int
    summary: str
    to_write: bool = False  # if so, `write_filings` comes next
    kept: bool = False  # some were for a .bib file, and stay in the ledger


@dataclass(frozen=True)
class Written:
    filed: int = 0
    failed: int = 0  # their items or collections are gone from Zotero


@use_case(Lane.INSTANT, changes=True)
def accept_filings(app: App, choices: list[Choice], instead_of: tuple[Choice, ...] = ()) -> Decided:
    """Any item may be put in any collection of its library. Suggestions in `instead_of` are rejected with it."""
    with app.ledger.transaction():
        accepted, paths = _open_choices(app, choices)
        if not accepted:
            return Decided(None, 0, "Already filed there")
        rejected, _ = _open_choices(app, [choice for choice in instead_of if choice not in choices])
        summary = f"Filed {_what(app, accepted)} in {_where(paths)}"
        step = ledger.add_step(app.ledger, summary)
        _save(app, step, rejected, "rejected")
        _save(app, step, accepted)
    to_write = any(_accepted(choice) == "waiting" for choice in accepted)
    return Decided(step, len(accepted), summary, to_write, not all(is_zotero(choice.source) for choice in accepted))


@use_case(Lane.INSTANT, changes=True)
def reject_filings(app: App, choices: list[Choice]) -> Decided:
    """They are never suggested again, and similar items become less likely there."""
    with app.ledger.transaction():
        rejected, paths = _open_choices(app, choices)
        if not rejected:
            return Decided(None, 0, "Already filed there")
        summary = f"Kept {_what(app, rejected)} out of {_where(paths)}"
        step = ledger.add_step(app.ledger, summary)
        _save(app, step, rejected, "rejected")
    return Decided(step, len(rejected), summary)


@use_case(Lane.INSTANT, changes=True)
def create_collection(
    app: App, source: str, name: str, items: list[int], parent: str | None = None, proposed_as: str = ""
) -> Decided:
    """`proposed_as` is the name of the proposal, if the user has changed it."""
    name = " ".join(name.split())
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise UserError("That cannot be a collection's name.", f"Use 1 to {LONGEST_NAME} ordinary characters.")
    with app.ledger.transaction():
        shelves = shelves_of(app, source)
        _check_place(shelves, name, parent)
        members = sorted(_present(app, shelves, items))
        if not members:
            raise UserError("A new collection needs at least one item.", "Choose the items that belong in it.")
        summary = f"Created {name} with {_items(len(members))}"
        step = ledger.add_step(app.ledger, summary)
        ledger.add_new_collection(app.ledger, step, source, Collection(f"{NEW}{step}", name, parent))
        ledger.settle_proposal(app.ledger, step, source, Proposal(proposed_as or name, parent, tuple(members)))
        _save(app, step, [Choice(item, source, f"{NEW}{step}") for item in members])
    return Decided(step, len(members), summary, is_zotero(source), not is_zotero(source))


@use_case(Lane.INSTANT, changes=True)
def dismiss_collection(app: App, source: str, name: str, items: list[int]) -> Decided:
    """Turns a proposed collection down for good, also should its topic get another name."""
    summary = f"Turned down the collection {name[:LONGEST_NAME]}"
    with app.ledger.transaction():
        step = ledger.add_step(app.ledger, summary)
        ledger.settle_proposal(app.ledger, step, source, Proposal(name, None, tuple(items)))
    return Decided(step, 1, summary)


@use_case(Lane.QUICK, changes=True)
def write_filings(app: App, ask: bool = True) -> Written:
    """Sends what was accepted to Zotero, each step as one run. What cannot be sent now stays waiting."""
    filed = failed = 0
    with app.turn():
        while waiting := _next_waiting(app):
            done = _write(app, waiting, ask)
            filed, failed = filed + done, failed + len(waiting) - done
    return Written(filed, failed)


def write_waiting(app: App) -> None:
    """For a sync, which goes on whatever Zotero does."""
    try:
        write_filings(app, ask=False)
    except UserError as error:
        app.notes.append(f"Some accepted filings have not reached Zotero yet. {error}")


@use_case(Lane.QUICK, changes=True)
def undo_review(app: App, step: int | None = None) -> Decided:
    """Takes a step back, by default the latest, in Zotero too. Its suggestions are open again."""
    with app.turn():
        forget_undone(app)
        if not (found := ledger.load_step(app.ledger, step)):
            return Decided(None, 0, "There is nothing to undo" if step is None else "That was undone already")
        if any(_cut_off(app, v.source) for v in ledger.load_verdicts(app.ledger, step=found.id, state="waiting")[:1]):
            write_filings(app)  # some of it may be in Zotero, and only a finished run can be taken back whole
        verdicts = ledger.load_verdicts(app.ledger, step=found.id)
        for run in sorted({verdict.run for verdict in verdicts if verdict.run}, reverse=True):
            undo_run(app, run)
        ledger.remove_steps(app.ledger, [found.id])
    return Decided(found.id, len(verdicts), f"Undone: {found.summary}")


def _open_choices(app: App, choices: Iterable[Choice]) -> tuple[list[Choice], set[str]]:
    """Without repeats, and without items that are there already. Also the paths of their collections."""
    by_source = defaultdict(list)
    for choice in choices:
        by_source[choice.source].append(choice)
    merged, found = merged_items(app.ledger), {}
    for source, asked in by_source.items():
        asked = [replace(choice, item=merged.get(choice.item, choice.item)) for choice in asked]
        shelves = shelves_of(app, source, asked[0].item if len(asked) == 1 else None)
        if len(asked) == 1 and asked[0].item not in shelves.tree.filed:
            raise UserError(f"That item is no longer in {shelves.source.name}.", "It may be in the trash.")
        for choice in asked:  # among many, one that has gone meanwhile is passed over
            if known_collection(shelves, choice.collection) not in shelves.tree.filed.get(
                choice.item, {choice.collection}
            ):
                found[choice] = shelves.paths[choice.collection]
    return list(found), set(found.values())


def _present(app: App, shelves: Shelves, items: Iterable[int]) -> set[int]:
    merged = merged_items(app.ledger)
    return {merged.get(item, item) for item in items} & shelves.tree.filed.keys()


def _check_place(shelves: Shelves, name: str, parent: str | None) -> None:
    if parent is not None and known_collection(shelves, parent) in shelves.tree.tags:
        raise UserError("A collection cannot lie under a tag.", "Choose a collection as its parent.")
    if "," in name and not is_zotero(shelves.source.id):
        raise UserError("In a .bib file a comma separates groups, so a name cannot have one.", "Leave the comma out.")
    for other in shelves.tree.collections.values():
        # A .bib entry lists its groups by name alone, so there a name can be used only once.
        if other.name.casefold() == name.casefold() and (other.parent == parent or not is_zotero(shelves.source.id)):
            raise UserError(f"There is a collection {shelves.paths[other.key]} already.", "Choose another name.")


def _save(app: App, step: int, choices: Iterable[Choice], state: State | None = None) -> None:
    ledger.save_verdicts(
        app.ledger,
        (Verdict(c.source, c.item, c.collection, step, state or _accepted(c)) for c in choices),
    )


def _accepted(choice: Choice) -> State:
    """The user's own tags are never written: an item accepted for one gets that seed's topic tag instead."""
    return "waiting" if is_zotero(choice.source) and not choice.collection.startswith(TAG) else "kept"


def _cut_off(app: App, source: str) -> bool:
    run = last_run(app.ledger, source, "filing")
    return run is not None and run.state == "unfinished"


def _next_waiting(app: App) -> list[Verdict]:
    """The oldest step's filings in one library. Order matters: a later step may file into a new collection."""
    sources = load_sources(app.ledger)
    waiting = [verdict for verdict in ledger.load_verdicts(app.ledger, state="waiting") if verdict.source in sources]
    return [verdict for verdict in waiting if (verdict.step, verdict.source) == (waiting[0].step, waiting[0].source)]


def _write(app: App, waiting: Sequence[Verdict], ask: bool) -> int:
    """Returns how many were filed."""
    source, step = waiting[0].source, waiting[0].step
    if new := ledger.load_new_collections(app.ledger, source).get(step):
        wanted = NewCollection(new.name, new.parent, tuple(verdict.item for verdict in waiting))
        outcome = file_items(app, source, [], [wanted], ask=ask)
    else:
        outcome = file_items(app, source, [(verdict.item, verdict.collection) for verdict in waiting], ask=ask)
    key = next(iter(outcome.collections), None)
    failed = {(item, collection) for item, collection, _ in outcome.failed}
    sent = (replace(v, collection=key or v.collection, state="written", run=outcome.run) for v in waiting)
    written = [verdict for verdict in sent if (verdict.item, verdict.collection) not in failed]
    with app.ledger.transaction():
        ledger.replace_waiting(app.ledger, source, step, written)
        if new and key:
            ledger.adopt_key(app.ledger, source, new.key, key)
        if not ledger.load_verdicts(app.ledger, step=step):
            ledger.remove_steps(app.ledger, [step])
    if outcome.failed:
        app.notes.append(f"{_items(len(outcome.failed))} could not be filed: {outcome.failed[0][2]}")
    return len(written)


def _what(app: App, choices: Sequence[Choice]) -> str:
    items = {choice.item for choice in choices}
    if len(items) == 1 and (title := load_items(app.ledger, items)[0].title):
        return f"“{title if len(title) <= 60 else title[:59].rstrip() + '…'}”"
    return _items(len(items))


def _where(paths: set[str]) -> str:
    return min(paths) if len(paths) == 1 else f"{len(paths):,} collections"


def _items(count: int) -> str:
    return f"{count:,} item{'' if count == 1 else 's'}"
