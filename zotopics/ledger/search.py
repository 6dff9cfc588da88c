"""The keyword index. It catches up with the library when it is searched, so that a sync never pays for it."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import msgspec

from zotopics.explore.query import UNSPACED
from zotopics.ledger.database import Ledger, as_json
from zotopics.ledger.items import changed_items, library_revision, load_items
from zotopics.ledger.state import get_state, set_state
from zotopics.progress import Progress

INDEXED = "search revision"
BATCH = 2000  # items in one transaction, so that other writers never wait long
PATIENCE = 20  # milliseconds that a search waits for another writer
WEIGHTS = "2, 1, 1, 1.5"  # of the columns: title, abstract, byline, notes
Field = Literal["title", "abstract", "byline", "notes"]

# FTS5 cuts words at spaces. In scripts that have none, each character becomes a word, and a query asks for a run.
_UNSPACED = re.compile(f"[{UNSPACED}]")
_GAP = "\u200b"
_NOTES = msgspec.json.Decoder(list[str])
_SOME = "(SELECT value FROM json_each(?))"


def catch_up(ledger: Ledger, progress: Progress) -> None:
    """If other work is writing, an index that exists is searched as it stands."""
    with ledger.snapshot():
        indexed, revision = get_state(ledger, INDEXED, int), library_revision(ledger)
        if indexed == revision:
            return
        changed = sorted(changed_items(ledger, indexed or 0))
    with _impatient(ledger, indexed is not None):
        for start in range(0, len(changed), BATCH):
            progress("Preparing the search", start, len(changed))
            with ledger.transaction():
                _index(ledger, changed[start : start + BATCH])
        set_state(ledger, INDEXED, revision)


def best_matches(ledger: Ledger, phrases: Sequence[str], among: Iterable[int] | None, most: int) -> dict[int, float]:
    """The items that have any of the phrases, with their BM25 scores, the best first."""
    query = f"SELECT rowid, -bm25(search, {WEIGHTS}) AS score FROM search WHERE search MATCH ?"
    values = [_any(phrases)]
    if among is not None:
        query += f" AND +rowid IN {_SOME}"
        values.append(as_json(among))
    return dict(ledger.execute(f"{query} ORDER BY score DESC, rowid LIMIT ?", (*values, most)))


def items_with(ledger: Ledger, phrases: Sequence[str], fields: Sequence[Field] = ()) -> set[int]:
    """Those that have any of the phrases, in these fields or in any."""
    match = f"{{{' '.join(fields)}}}: ({_any(phrases)})" if fields else _any(phrases)
    return {item for (item,) in ledger.execute("SELECT rowid FROM search WHERE search MATCH ?", (match,))}


def count_with(ledger: Ledger, phrase: str) -> int:
    return int(ledger.execute("SELECT count(*) FROM search WHERE search MATCH ?", (_any([phrase]),)).fetchone()[0])


def passages(ledger: Ledger, phrases: Sequence[str], items: Iterable[int]) -> dict[int, tuple[Field, str]]:
    """For those of the items that have one of the phrases in a note or in the abstract, the words around it."""
    query = f"""SELECT rowid, snippet(search, 3, char(2), '', '…', 32), snippet(search, 1, char(2), '', '…', 32)
                FROM search WHERE search MATCH ? AND +rowid IN {_SOME}"""
    found: dict[int, tuple[Field, str]] = {}
    for item, note, abstract in ledger.execute(query, (_any(phrases), as_json(items))):
        if (hits := note.count("\2")) or "\2" in abstract:
            in_note = hits >= abstract.count("\2")
            text = (note if in_note else abstract).replace("\2", "").replace(_GAP, "")
            found[item] = "notes" if in_note else "abstract", " ".join(text.split())
    return found


def _index(ledger: Ledger, ids: list[int]) -> None:
    """Most changes are to tags or collections, which leave an item's row as it is."""
    notes: dict[int, dict[str, None]] = {}
    query = f"SELECT item, json_extract(record, '$.notes') FROM entries WHERE +status = 'present' AND item IN {_SOME}"
    for number, listed in ledger.execute(f"{query} ORDER BY +id", (as_json(ids),)):
        notes.setdefault(number, {}).update(dict.fromkeys(_NOTES.decode(listed or "[]")))
    wanted = set()
    for item in load_items(ledger, ids):
        byline = " ; ".join(map(str, filter(None, (*item.authors, item.year, item.citekey))))
        wanted.add((item.id, *map(_spaced, (item.title, item.abstract, byline, "\n".join(notes.get(item.id, ()))))))
    stored = set(ledger.execute(f"SELECT rowid, * FROM search WHERE rowid IN {_SOME}", (as_json(ids),)))
    ledger.executemany("DELETE FROM search WHERE rowid = ?", [row[:1] for row in stored - wanted])
    query = "INSERT INTO search (rowid, title, abstract, byline, notes) VALUES (?, ?, ?, ?, ?)"
    ledger.executemany(query, sorted(wanted - stored))


def _spaced(text: str) -> str:
    return (text if text.isascii() else _UNSPACED.sub(rf"{_GAP}\g<0>{_GAP}", text)).replace("\0", " ")


def _any(phrases: Sequence[str]) -> str:
    """Each is quoted, so that nothing typed is taken for FTS5's own syntax."""
    return " OR ".join('"' + _spaced(phrase).replace('"', " ") + '"' for phrase in phrases or [""])


@contextmanager
def _impatient(ledger: Ledger, may_give_up: bool) -> Iterator[None]:
    usual = ledger.execute("PRAGMA busy_timeout").fetchone()[0]
    ledger.execute(f"PRAGMA busy_timeout = {PATIENCE if may_give_up else usual}")
    try:
        yield
    except sqlite3.OperationalError as error:
        if not may_give_up or error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise
    finally:
        ledger.execute(f"PRAGMA busy_timeout = {usual}")
