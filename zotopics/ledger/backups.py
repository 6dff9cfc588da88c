"""The ledger's automatic backups, and putting one in the place of a damaged ledger."""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from zotopics.ledger.agreements import Pause, load_agreement, update_agreement
from zotopics.ledger.database import Ledger, is_damage, now, open_ledger
from zotopics.ledger.sources import load_sources
from zotopics.ledger.state import get_state, set_state
from zotopics.records import digest_of
from zotopics.saving import put_in_place

BYTES_A_SECOND = 200_000  # a ledger of 12 MB is copied at most once a minute, and a larger one less often
_BACKED_UP = "backed up"
# Small to read, and one of them changes whenever the user decides something or Zotero is written to.
_SIGNS = (
    "SELECT * FROM topic_decisions",
    "SELECT * FROM item_decisions",
    "SELECT id, state FROM runs",
    "SELECT id, state FROM steps ORDER BY id DESC LIMIT 1",
    "SELECT name, value FROM state WHERE name IN ('seeds revision', 'fineness') ORDER BY name",
    """SELECT name, json_extract(value, '$.choice') AS choice FROM state
       WHERE name GLOB 'agreement *' AND choice != 'undecided' ORDER BY name""",
)


@dataclass(frozen=True)
class Restored:
    kept: Path | None  # the damaged file; None if it was missing or empty
    backup: float | None  # when the backup was made; None if there was no sound one


def backups_of(path: Path) -> tuple[Path, Path]:
    """The newer first."""
    return path.with_suffix(".backup.sqlite"), path.with_suffix(".backup-before.sqlite")


def backup_wait(ledger: Ledger, path: Path) -> float | None:
    """Seconds until a backup is due. None if the last one has all that cannot be worked out again."""
    signs, newest = _signs(ledger), backups_of(path)[0]
    try:
        made = newest.stat()
    except FileNotFoundError:
        return 0.0 if signs else None
    if signs == get_state(ledger, _BACKED_UP, str):
        return None
    return max(0.0, made.st_size / BYTES_A_SECOND - abs(time.time() - made.st_mtime))


def make_backup(ledger: Ledger, path: Path) -> None:
    """The copy is checked before it takes another's place, so damage raises here and spoils no backup."""
    draft, (newest, older) = path.with_suffix(".backup-draft.sqlite"), backups_of(path)
    _remove(draft)
    try:
        with closing(sqlite3.connect(draft, isolation_level=None, factory=Ledger)) as copy:
            ledger.backup(copy)
            copy.check()
            signs = _signs(copy)
            _pause_writing(copy)
        with suppress(FileNotFoundError):
            put_in_place(newest, older)
        put_in_place(draft, newest)
    finally:
        _remove(draft)
    set_state(ledger, _BACKED_UP, signs)


def is_lost(path: Path) -> bool:
    """SQLite would take an emptied file for a new ledger, whose backups would soon replace the good ones."""
    return not (path.exists() and path.stat().st_size) and any(backup.exists() for backup in backups_of(path))


def restore(path: Path) -> Restored:
    """For the holder of the turn. A crash at any point leaves the damaged ledger in place, or the restored one."""
    kept = None
    if path.exists() and path.stat().st_size:
        kept = path.with_suffix(f".damaged-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite")
    draft, backup = path.with_suffix(".restore-draft.sqlite"), next(filter(_is_sound, backups_of(path)), None)
    _remove(draft)
    try:
        if backup:
            with closing(sqlite3.connect(backup)) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
        else:
            open_ledger(draft).close()
        for ending in ("", "-wal") if kept else ():
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}{ending}", f"{kept}{ending}")
        _remove(path, "-wal", "-shm")  # the damaged ledger's log must never be played onto another
        put_in_place(draft, path)
    except (OSError, sqlite3.Error):
        for unfinished in (draft, kept) if kept else (draft,):
            _remove(unfinished)
        raise
    return Restored(kept, backup.stat().st_mtime if backup else None)


def _signs(ledger: Ledger) -> str:
    with ledger.snapshot():
        rows = [ledger.execute(query).fetchall() for query in _SIGNS]
    return digest_of(repr(rows)) if any(rows) else ""


def _pause_writing(copy: Ledger) -> None:
    """Zotero will have moved on when a backup is used. What zotopics wrote since must not pass for the user's edits."""
    for source in load_sources(copy):
        agreement = load_agreement(copy, source)
        if agreement.ever and not (agreement.pause and agreement.pause.reason == "another install"):
            update_agreement(copy, source, pause=Pause("another install", now(), 0, (), restored=True))


def _is_sound(backup: Path) -> bool:
    if not (backup.exists() and backup.stat().st_size):
        return False
    try:
        with closing(sqlite3.connect(backup, factory=Ledger)) as ledger:
            ledger.check()
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return False
    return True


def _remove(path: Path, *endings: str) -> None:
    for ending in endings or ("", "-wal", "-shm", "-journal"):
        Path(f"{path}{ending}").unlink(missing_ok=True)
