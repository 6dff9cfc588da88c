"""What every use case works with."""

import errno
import sqlite3
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING

from zotopics.errors import UnavailableError, UserError
from zotopics.home import Home
from zotopics.ledger.backups import is_lost, restore
from zotopics.ledger.database import Ledger, is_damage, open_ledger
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
    file: int | None = None  # which file the ledger was when it was opened

    @cached_property
    def settings(self) -> Settings:
        # Read on first use, so that a mistake in the file can be mended and diagnosed through zotopics.
        return load_settings(self.home.settings)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """The sole right, among all processes, to record sources, store topics and write to Zotero. It nests."""
        with _held(self._lock, self.progress):
            if self.file not in (None, _which_file(self.home)):
                raise _just_restored()
            yield

    @cached_property
    def _lock(self) -> "BaseFileLock":
        return _turn_lock(self.home)


@contextmanager
def open_app(home: Home, progress: Progress = silent) -> Iterator[App]:
    """A damaged ledger is replaced by its backup. The work that met the damage ends with an error that says so."""
    home.create()
    with _explained(home):
        file = _which_file(home)
        if is_lost(home.ledger):
            raise _recover(home, file, progress)
        try:
            with closing(open_ledger(home.ledger)) as ledger:
                file = file or _which_file(home)
                yield App(home, ledger, progress, file=file)
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                traceback.clear_frames(error.__traceback__)  # a cursor in one of them would keep the file open
                raise _recover(home, file, progress) from error
            raise


def _recover(home: Home, file: int | None, progress: Progress) -> UserError:
    with _held(_turn_lock(home), progress):
        if file != _which_file(home):  # another process met the damage first
            return _just_restored()
        try:
            restored = restore(home.ledger)
        except PermissionError:  # Windows replaces no file that is open
            return UnavailableError(
                f"The ledger {home.ledger} is damaged, and cannot be replaced by its backup just now.",
                "Quit Zotero, run `zotopics serve --stop`, and try again.",
            )
    what = f"The ledger was damaged, and is kept as {restored.kept}." if restored.kept else "The ledger was lost."
    if restored.backup is None:
        return UserError(
            f"{what} There is no sound backup, so a new ledger was begun.",
            "Your library is not affected. Add it again with `zotopics sync zotero` or `zotopics sync library.bib`.",
        )
    made = datetime.fromtimestamp(restored.backup, UTC).astimezone()
    return UnavailableError(
        f"{what} Its backup of {made:%Y-%m-%d %H:%M} has taken its place.", "Your library is not affected. Try again."
    )


def _just_restored() -> UserError:
    return UnavailableError("The ledger has just been restored from its backup.", "Try again.")


def _which_file(home: Home) -> int | None:
    try:
        return home.ledger.stat().st_ino
    except OSError:
        return None


def _turn_lock(home: Home) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(home.folder / "turn.lock")


@contextmanager
def _held(lock: "BaseFileLock", progress: Progress) -> Iterator[None]:
    from filelock import Timeout

    while True:
        try:
            lock.acquire(timeout=0.5)
            break
        except Timeout:
            progress("Waiting for other work to finish", 0, 0)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _explained(home: Home) -> Iterator[None]:
    full = UnavailableError(f"Nothing can be written in {home.folder}.", "Free some disk space and try again.")
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise full from error
        raise
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY:
                remedy = "Wait for it to finish and try again."
                raise UnavailableError("Another program is holding the ledger.", remedy) from error
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                raise full from error
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                remedy = "Check that you may write to its folder, and that the disk is not full."
                raise UserError(f"The ledger {home.ledger} cannot be opened.", remedy) from error
        raise
