"""What every use case works with."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from zotopics.errors import UnavailableError, UserError
from zotopics.home import Home
from zotopics.ledger.database import Ledger, open_ledger
from zotopics.progress import Progress, silent
from zotopics.settings import Settings, load_settings

if TYPE_CHECKING:
    from filelock import BaseFileLock


@dataclass
class App:
    """One use case's view of a home folder. It belongs to one thread."""

    home: Home
    ledger: Ledger
    progress: Progress = silent
    notes: list[str] = field(default_factory=list)  # things to tell the user when the work is done

    @cached_property
    def settings(self) -> Settings:
        # Read on first use, so that a mistake in the file can be mended and diagnosed through zotopics.
        return load_settings(self.home.settings)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """The sole right, among all processes, to record sources, store topics and write to Zotero. It nests."""
        from filelock import Timeout

        while True:
            try:
                self._lock.acquire(timeout=0.5)
                break
            except Timeout:
                self.progress("Waiting for other work to finish", 0, 0)
        try:
            yield
        finally:
            self._lock.release()

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.home.folder / "turn.lock")


@contextmanager
def open_app(home: Home, progress: Progress = silent) -> Iterator[App]:
    home.create()
    try:
        with closing(open_ledger(home.ledger)) as ledger:
            yield App(home, ledger, progress)
    except sqlite3.DatabaseError as error:
        raise _explained(error, home) or error from error


def _explained(error: sqlite3.DatabaseError, home: Home) -> UserError | None:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY:
            return UnavailableError("Another program is holding the ledger.", "Wait for it to finish and try again.")
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return UserError(f"The ledger {home.ledger} cannot be written.", "Free some disk space and try again.")
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return UserError(f"The ledger {home.ledger} cannot be opened.", "Check that you may write to its folder.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return UserError(
                f"The ledger {home.ledger} is damaged.",
                "Put a backup in its place, or move it away to start anew. Your library is not affected.",
            )
    return None
