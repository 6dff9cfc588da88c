"""Runs and their steps. A step is written here before it is sent to Zotero, and confirmed after."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from zotopics.ledger.database import Ledger, as_json, now
from zotopics.writeback.records import TAG_ACTIONS, Action, Step

Kind = Literal["tags", "filing", "undo", "undo all"]
State = Literal["unfinished", "finished", "undone"]
_FIELDS = "action, item, target, automatic, name, parent, topic, run, origin"
_AMONG = "IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class Run:
    id: int
    source: str
    kind: Kind
    started: str
    state: State
    undoes: int | None


def start_run(ledger: Ledger, source: str, kind: Kind, undoes: int | None = None) -> int:
    query = "INSERT INTO runs (source, kind, started, state, undoes) VALUES (?, ?, ?, 'unfinished', ?) RETURNING id"
    return int(ledger.execute(query, (source, kind, now(), undoes)).fetchall()[0][0])


def set_run_state(ledger: Ledger, run: int, state: State) -> None:
    ledger.execute("UPDATE runs SET state = ? WHERE id = ?", (state, run))


def finish_tag_runs(ledger: Ledger, source: str) -> None:
    """Those that write tags, and those that undo them."""
    query = """
        UPDATE runs SET state = 'finished' WHERE source = ? AND state = 'unfinished' AND kind != 'filing'
        AND NOT EXISTS (SELECT 1 FROM runs AS undone WHERE undone.id = runs.undoes AND undone.kind = 'filing')"""
    ledger.execute(query, (source,))


def undo_tag_runs(ledger: Ledger, source: str) -> None:
    ledger.execute("UPDATE runs SET state = 'undone' WHERE source = ? AND kind = 'tags'", (source,))


def load_runs(ledger: Ledger, limit: int = -1) -> list[Run]:
    """The newest first."""
    return [Run(*row) for row in ledger.execute("SELECT * FROM runs ORDER BY id DESC LIMIT ?", (limit,))]


def find_run(ledger: Ledger, run: int) -> Run | None:
    row = ledger.execute("SELECT * FROM runs WHERE id = ?", (run if 0 < run < 2**63 else 0,)).fetchone()
    return Run(*row) if row else None


def last_run(ledger: Ledger, source: str, kind: Kind) -> Run | None:
    query = "SELECT * FROM runs WHERE source = ? AND kind = ? ORDER BY id DESC LIMIT 1"
    row = ledger.execute(query, (source, kind)).fetchone()
    return Run(*row) if row else None


def undone_runs(ledger: Ledger) -> set[int]:
    return {run for (run,) in ledger.execute("SELECT id FROM runs WHERE state = 'undone'")}


def undoing_run(ledger: Ledger, run: int) -> int | None:
    return ledger.execute("SELECT max(id) FROM runs WHERE undoes = ?", (run,)).fetchone()[0] or None


def count_steps(ledger: Ledger, run: int) -> dict[str, int]:
    """How many steps of each action were carried out."""
    query = "SELECT action, count(*) FROM steps WHERE run = ? AND state != 'sent' GROUP BY action"
    return dict(ledger.execute(query, (run,)))


def has_steps(ledger: Ledger, run: int) -> bool:
    return ledger.execute("SELECT 1 FROM steps WHERE run = ?", (run,)).fetchone() is not None


def journal_steps(ledger: Ledger, source: str, steps: Iterable[Step]) -> list[Step]:
    """Returns them with their ids. Each takes the place of an earlier try whose fate is unknown."""
    earlier = "DELETE FROM steps WHERE state = 'sent' AND source = ? AND item = ? AND target = ?"
    insert = f"INSERT INTO steps (source, state, {_FIELDS}) VALUES (?, 'sent', ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id"
    journalled = []
    with ledger.transaction():
        for step in steps:
            ledger.execute(earlier, (source, step.item, step.target))
            [(number,)] = ledger.execute(insert, (source, *(getattr(step, name) for name in _FIELDS.split(", "))))
            journalled.append(replace(step, id=number))
    return journalled


def confirm_steps(ledger: Ledger, steps: Iterable[Step]) -> None:
    ledger.execute(f"UPDATE steps SET state = 'done' WHERE id {_AMONG}", (as_json(step.id for step in steps),))


def confirm_creation(ledger: Ledger, step: Step, key: str) -> None:
    ledger.execute("UPDATE steps SET state = 'done', target = ? WHERE id = ?", (key, step.id))


def overtake_steps(ledger: Ledger, steps: Iterable[Step]) -> None:
    ledger.execute(f"UPDATE steps SET state = 'overtaken' WHERE id {_AMONG}", (as_json(step.id for step in steps),))


def drop_steps(ledger: Ledger, steps: Iterable[Step]) -> None:
    """For those that are known to have changed nothing."""
    ledger.execute(f"DELETE FROM steps WHERE id {_AMONG}", (as_json(step.id for step in steps),))


def unconfirmed_steps(ledger: Ledger, source: str) -> list[Step]:
    return _steps(ledger, "state = 'sent' AND source = ?", source)


def done_steps(ledger: Ledger, run: int, action: Action) -> list[Step]:
    return _steps(ledger, "run = ? AND state = 'done' AND action = ?", run, action)


def standing_filings(ledger: Ledger, source: str, keys: Iterable[str]) -> list[Step]:
    return _steps(ledger, f"state = 'done' AND action = 'file' AND source = ? AND item {_AMONG}", source, as_json(keys))


def rename_in_steps(ledger: Ledger, source: str, renamed: Mapping[str, str]) -> None:
    """So that undoing an earlier removal puts the tag back under the name that it has now."""
    steps = _steps(ledger, f"source = ? AND state = 'done' AND target {_AMONG}", source, as_json(renamed))
    rows = [(renamed[step.target], step.id) for step in steps if step.action in TAG_ACTIONS]
    ledger.executemany("UPDATE steps SET target = ? WHERE id = ?", rows)


def _steps(ledger: Ledger, condition: str, *values: object) -> list[Step]:
    rows = ledger.execute(f"SELECT {_FIELDS}, id FROM steps WHERE {condition} ORDER BY +id", values)
    return [
        Step(Action(action), item, target, bool(automatic), *rest) for action, item, target, automatic, *rest in rows
    ]
