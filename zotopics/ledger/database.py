"""Opening, migrating and writing the ledger."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from zotopics.errors import UserError

FORMATS = Path(__file__).with_name("formats")
"""Folder N holds the SQL that turns format N - 1 into format N. A released folder never changes."""


class Ledger(sqlite3.Connection):
    """A connection for one thread. A statement outside `transaction` commits at once."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with no other writer meanwhile. Inside another transaction it joins that one."""
        with self._begun("BEGIN IMMEDIATE"):
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Several reads that see the same moment, without holding up writers."""
        with self._begun("BEGIN"):
            yield

    def check(self) -> None:
        """Reads the whole file, and raises as any query would on meeting damage."""
        if (finding := self.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            error = sqlite3.DatabaseError(finding)
            error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise error

    @contextmanager
    def _begun(self, statement: str) -> Iterator[None]:
        if self.in_transaction:
            yield
            return
        self.execute(statement)
        with self:
            yield


def open_ledger(path: Path, formats: Path = FORMATS) -> Ledger:
    ledger = sqlite3.connect(path, timeout=60, isolation_level=None, factory=Ledger)
    try:
        ledger.execute("PRAGMA foreign_keys = ON")
        ledger.execute("PRAGMA checkpoint_fullfsync = ON")  # without it, a power cut on macOS can damage the file
        newest = max(int(folder.name) for folder in formats.glob("[0-9]*"))
        if format_of(ledger) != newest:
            from filelock import FileLock

            # Two processes may come here at once, and SQLite does not wait its turn to change the journal mode.
            with FileLock(path.with_name("ledger.lock")):
                _migrate(ledger, path, formats, newest)
    except BaseException:
        ledger.close()
        raise
    return ledger


def format_of(ledger: Ledger) -> int:
    return int(ledger.execute("PRAGMA user_version").fetchone()[0])


def is_damage(error: sqlite3.DatabaseError) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def now() -> str:
    """The time as the ledger records it."""
    return datetime.now(UTC).isoformat(timespec="seconds")


def as_json(values: Iterable[object]) -> str:
    """A list for `IN (SELECT value FROM json_each(?))`, which has no limit on its length."""
    return msgspec.json.encode(list(values)).decode()


def _migrate(ledger: Ledger, path: Path, formats: Path, newest: int) -> None:
    found = format_of(ledger)
    if found > newest:
        raise UserError(f"The ledger {path} was written by a newer zotopics.", "Upgrade zotopics to open it.")
    if found == newest:
        return
    if found:
        with closing(sqlite3.connect(path.with_suffix(f".format{found}.sqlite"))) as backup:
            ledger.backup(backup)
    ledger.execute("PRAGMA journal_mode = WAL")
    with ledger.transaction():
        for number in range(found + 1, newest + 1):
            for file in sorted((formats / str(number)).glob("*.sql")):
                for statement in _statements(file.read_text(encoding="utf-8")):
                    ledger.execute(statement)
            ledger.execute(f"PRAGMA user_version = {number}")


def _statements(script: str) -> Iterator[str]:
    """One at a time, because `executescript` would commit the transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
