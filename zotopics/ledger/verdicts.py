"""What the user accepted, rejected and created in the review, step by step."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import msgspec

from zotopics.ledger.database import Ledger, as_json, now
from zotopics.ledger.seeds import raise_seeds_revision
from zotopics.records import Collection
from zotopics.seeds.records import Proposal

State = Literal["rejected", "waiting", "written", "kept"]


@dataclass(frozen=True, slots=True)
class Verdict:
    source: str
    item: int
    collection: str
    step: int
    state: State
    run: int | None = None


@dataclass(frozen=True)
class Step:
    id: int
    at: str
    summary: str


def add_step(ledger: Ledger, summary: str) -> int:
    raise_seeds_revision(ledger)
    query = "INSERT INTO review_steps (at, summary) VALUES (?, ?) RETURNING id"
    return int(ledger.execute(query, (now(), summary)).fetchall()[0][0])


def load_step(ledger: Ledger, step: int | None = None) -> Step | None:
    """That one, or the latest."""
    query = "SELECT id, at, summary FROM review_steps WHERE id = coalesce(?, id) ORDER BY id DESC LIMIT 1"
    row = ledger.execute(query, (step,)).fetchone()
    return Step(*row) if row else None


def remove_steps(ledger: Ledger, steps: Iterable[int]) -> None:
    """With all that was decided in them."""
    with ledger.transaction():
        ledger.execute("DELETE FROM review_steps WHERE id IN (SELECT value FROM json_each(?))", (as_json(steps),))
        raise_seeds_revision(ledger)


def steps_of_runs(ledger: Ledger, runs: Iterable[int]) -> list[int]:
    query = "SELECT DISTINCT step FROM verdicts WHERE run IN (SELECT value FROM json_each(?))"
    return [step for (step,) in ledger.execute(query, (as_json(runs),))]


def load_verdicts(
    ledger: Ledger, source: str | None = None, *, step: int | None = None, state: State | None = None, since: str = ""
) -> list[Verdict]:
    """Oldest first. A verdict on a duplicate counts for the item that it was merged into."""
    rows = ledger.execute(
        """SELECT source, coalesce(merged_into, item), collection, step, state, run
           FROM verdicts JOIN items ON items.id = item JOIN review_steps ON review_steps.id = step
           WHERE source = coalesce(?, source) AND step = coalesce(?, step) AND state = coalesce(?, state) AND at >= ?
           ORDER BY step, collection, item""",
        (source, step, state, since),
    )
    return [Verdict(*row) for row in rows]


def save_verdicts(ledger: Ledger, verdicts: Iterable[Verdict]) -> None:
    rows = [(v.source, v.item, v.collection, v.step, v.state, v.run) for v in verdicts]
    ledger.executemany("REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?, ?)", rows)


def replace_waiting(ledger: Ledger, source: str, step: int, written: Iterable[Verdict]) -> None:
    """What a step left waiting for a source has been sent, and this is what came of it."""
    with ledger.transaction():
        ledger.execute("DELETE FROM verdicts WHERE source = ? AND step = ? AND state = 'waiting'", (source, step))
        save_verdicts(ledger, written)
        raise_seeds_revision(ledger)


def load_new_collections(ledger: Ledger, source: str) -> dict[int, Collection]:
    """By the step that made each."""
    rows = ledger.execute("SELECT step, key, name, parent FROM new_collections WHERE source = ?", (source,))
    return {step: Collection(*fields) for step, *fields in rows}


def add_new_collection(ledger: Ledger, step: int, source: str, new: Collection) -> None:
    ledger.execute("INSERT INTO new_collections VALUES (?, ?, ?, ?, ?)", (step, source, new.key, new.name, new.parent))


def adopt_key(ledger: Ledger, source: str, stand_in: str, key: str) -> None:
    """The source now has the new collection, under a key of its own."""
    with ledger.transaction():
        ledger.execute("DELETE FROM new_collections WHERE source = ? AND key = ?", (source, stand_in))
        for table, column in (
            ("new_collections", "parent"),
            ("verdicts", "collection"),
            ("collection_roles", "collection"),
        ):
            query = f"UPDATE OR REPLACE {table} SET {column} = ? WHERE source = ? AND {column} = ?"
            ledger.execute(query, (key, source, stand_in))


def load_settled(ledger: Ledger, source: str) -> list[Proposal]:
    rows = ledger.execute("SELECT record FROM settled_proposals WHERE source = ?", (source,))
    return [msgspec.json.decode(record, type=Proposal) for (record,) in rows]


def settle_proposal(ledger: Ledger, step: int, source: str, proposal: Proposal) -> None:
    record = msgspec.json.encode(proposal).decode()
    ledger.execute("INSERT INTO settled_proposals VALUES (?, ?, ?)", (step, source, record))
