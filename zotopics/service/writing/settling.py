"""Settles, from a later reading, the steps whose answer never came."""

from collections.abc import Mapping

from zotopics.ledger import journal
from zotopics.ledger.database import Ledger
from zotopics.ledger.known_tags import find_tracked, save_known, store_written
from zotopics.records import Entry, Reading
from zotopics.writeback.filings import places
from zotopics.writeback.planner import after_step, took_effect
from zotopics.writeback.records import TAG_ACTIONS, Action, Step


def settle(ledger: Ledger, reading: Reading, entries: Mapping[str, Entry]) -> None:
    steps = journal.unconfirmed_steps(ledger, reading.source)
    _settle_tags(ledger, reading, entries, [step for step in steps if step.action in TAG_ACTIONS])
    last = journal.last_run(ledger, reading.source, "filing")
    cut_off = last.id if last and last.state == "unfinished" else None
    for step in steps:
        if step.action == Action.CREATE_COLLECTION:  # known by its place, since Zotero may have chosen its key
            key = places(reading.collections).get((step.name, step.parent))
            journal.confirm_creation(ledger, step, key) if key else journal.drop_steps(ledger, [step])
        elif step.action not in TAG_ACTIONS and (step.item in entries or not step.item):
            there = step.target in (
                entries[step.item].collections if step.item else places(reading.collections).values()
            )
            if there == (step.action == Action.FILE):
                journal.confirm_steps(ledger, [step])
            elif step.run != cut_off:  # until that run is taken up again, Zotero may still be working through its batch
                journal.drop_steps(ledger, [step])
    # Once the user has taken an item out of a collection, its being there again is their own doing.
    filings = journal.standing_filings(ledger, reading.source, entries)
    if gone := [step for step in filings if step.target not in entries[step.item].collections]:
        journal.overtake_steps(ledger, gone)


def _settle_tags(ledger: Ledger, reading: Reading, entries: Mapping[str, Entry], steps: list[Step]) -> None:
    """One that shows no effect stays open: Zotero may still be working through the batch."""
    # An entry that was merged into another and then erased has left its tags there.
    heirs = {key: entry for entry in reading.entries for key in entry.replaces} if steps and reading.complete else {}
    done = []
    for step in steps:
        entry = entries.get(step.item) or (heirs.get(step.item) if step.action == Action.ADD_TAG else None)
        if entry and took_effect(step, {tag.name: tag.automatic for tag in entry.tags}):
            done.append(step)
    if done:
        confirm_tags(ledger, reading.source, done, reading.started)


def confirm_tags(ledger: Ledger, source: str, steps: list[Step], moment: float) -> None:
    with ledger.transaction():
        rows = find_tracked(ledger, source, keys={step.item for step in steps})
        known = {key: row.known for key, row in rows.items() if row.known}
        for step in steps:
            known[step.item] = after_step(known[step.item], step, moment)
        save_known(ledger, source, known)
        store_written(ledger, source, steps)
        journal.confirm_steps(ledger, steps)
