"""Putting items into collections, and taking that back. Each is one journalled run."""

import secrets
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from zotopics.errors import UserError
from zotopics.ledger import journal
from zotopics.ledger.known_tags import find_tracked
from zotopics.ledger.sources import Source
from zotopics.records import Reading
from zotopics.service.app import App
from zotopics.service.writing.filing import Filer
from zotopics.service.writing.libraries import find_library, writer_for
from zotopics.service.writing.noticing import refresh
from zotopics.writeback.filings import EXPLANATIONS, places
from zotopics.writeback.records import TAG_ACTIONS, Action, Step
from zotopics.writeback.writer import Result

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
    run: int | None  # None if nothing was filed, or the user had done it all by hand
    collections: list[str] = field(default_factory=list)  # the key of each new collection; empty if it was not made
    failed: list[tuple[int, str, str]] = field(default_factory=list)  # an item, a collection's key, and why


def file_items(
    app: App, source: str, filings: Iterable[tuple[int, str]], new: Sequence[NewCollection] = (), ask: bool = True
) -> Filed:
    """Accepting a filing is the agreement to this write. Calling again with the same filings repeats nothing."""
    pairs, wanted = list(filings), [_place(collection) for collection in new]
    with app.turn():
        library = find_library(app, source)
        keys = _entry_keys(app, library, {item for item, _ in pairs}.union(*(it.items for it in new)))
        if not keys:
            return _report(None, [""] * len(new), pairs + [(item, "") for it in new for item in it.items], keys, {})
        unsettled = [
            it.item for it in journal.unconfirmed_steps(app.ledger, library.id) if it.action not in TAG_ACTIONS
        ]
        existing = places(_read_again(app, library, unsettled).collections) if unsettled or new else {}
        targets = {key for _, key in pairs} | {existing[place] for place in wanted if place in existing}
        with writer_for(app, library, ask) as writer:
            filer = Filer(app, library.id, writer, _unfinished(app, library, targets))
            if missing := [place for place in dict.fromkeys(wanted) if place not in existing]:
                filer.take([Step(Action.CREATE_COLLECTION, "", _new_key(), name=n, parent=p) for n, p in missing])
                existing = places(_read_again(app, library, []).collections)
            made = [existing.get(place, "") for place in wanted]
            pairs += [(item, key) for key, collection in zip(made, new, strict=True) for item in collection.items]
            results = filer.take([Step(Action.FILE, keys[item], key) for item, key in pairs if item in keys])
        _read_again(app, library, [step.item for step in results])
        filer.finish()
        return _report(filer.run or _run_that_did(app, library, results), made, pairs, keys, results)


def undo_filings(app: App, library: Source, run: int) -> tuple[int | None, list[str]]:
    """Returns the undoing run, and why anything is left. The run counts as undone only when nothing is."""
    ledger = app.ledger
    steps = [*journal.unconfirmed_steps(ledger, library.id), *journal.done_steps(ledger, run, Action.FILE)]
    _read_again(app, library, [step.item for step in steps if step.action not in TAG_ACTIONS])
    filed, created = (journal.done_steps(ledger, run, action) for action in (Action.FILE, Action.CREATE_COLLECTION))
    with writer_for(app, library, may_ask=True) as writer:
        filer = Filer(app, library.id, writer, journal.undoing_run(ledger, run), undoes=run)
        results = filer.take([Step(Action.UNFILE, step.item, step.target) for step in filed])
        results |= filer.take(
            [Step(Action.REMOVE_COLLECTION, "", s.target, name=s.name, parent=s.parent) for s in created]
        )
    # Only a reading of the whole library shows that a collection is gone.
    refresh(app, library.id) if created else _read_again(app, library, [step.item for step in filed])
    left = [EXPLANATIONS[result] for result in results.values() if result in EXPLANATIONS and result != Result.MISSING]
    with ledger.transaction():
        filer.finish()
        journal.drop_steps(ledger, [step for step in journal.unconfirmed_steps(ledger, library.id) if step.run == run])
        if not left:
            journal.set_run_state(ledger, run, "undone")
    return filer.run, left


def _place(collection: NewCollection) -> tuple[str, str]:
    """A collection of that name in that place is used, not doubled."""
    name = unicodedata.normalize("NFC", " ".join(collection.name.split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError("That cannot be a collection's name.", f"Use 1 to {LONGEST_NAME} characters.")
    return name, collection.parent or ""


def _new_key() -> str:
    return "".join(secrets.choice(_KEY_CHARACTERS) for _ in range(8))


def _entry_keys(app: App, library: Source, items: set[int]) -> dict[int, str]:
    """Of several duplicates, always the same one is filed."""
    rows = sorted(find_tracked(app.ledger, library.id, items).values(), key=lambda row: row.key, reverse=True)
    return {row.item: row.key for row in rows if row.status == "present"}


def _unfinished(app: App, library: Source, collections: set[str]) -> int | None:
    """The run that was cut off while filing into these same collections, or before it had changed anything."""
    last = journal.last_run(app.ledger, library.id, "filing")
    if not last or last.state != "unfinished":
        return None
    if not journal.has_steps(app.ledger, last.id):
        return last.id
    done = (journal.done_steps(app.ledger, last.id, action) for action in (Action.FILE, Action.CREATE_COLLECTION))
    sent = (step for step in journal.unconfirmed_steps(app.ledger, library.id) if step.run == last.id)
    return last.id if any(step.target in collections for steps in (*done, sent) for step in steps) else None


def _run_that_did(app: App, library: Source, steps: Collection[Step]) -> int | None:
    pairs = {(step.item, step.target) for step in steps}
    standing = journal.standing_filings(app.ledger, library.id, (step.item for step in steps))
    return max((step.run for step in standing if (step.item, step.target) in pairs), default=None)


def _read_again(app: App, library: Source, keys: list[str]) -> Reading:
    """A reading of any items, even none, has all the collections."""
    return refresh(app, library.id, None if len(keys) > FEW else [key for key in keys if key])


def _report(
    run: int | None,
    made: list[str],
    pairs: list[tuple[int, str]],
    keys: Mapping[int, str],
    results: Mapping[Step, Result],
) -> Filed:
    fates = {
        (item, key): results.get(Step(Action.FILE, keys.get(item, ""), key), Result.MISSING) for item, key in pairs
    }
    return Filed(run, made, [(*pair, EXPLANATIONS[fate]) for pair, fate in fates.items() if fate in EXPLANATIONS])
