"""Where a home folder's daemon listens, and the secret that it and the add-on's endpoint ask for."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from zotopics.home import Home

if TYPE_CHECKING:
    from filelock import BaseFileLock

HOST = "127.0.0.1"


@dataclass(frozen=True)
class Door:
    port: int
    secret: str = field(repr=False)
    pid: int
    version: str

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.port}"


def find_door(home: Home) -> Door | None:
    """The running daemon's door. One left by a crash does not count: another program may have its port by now."""
    if not door_file(home).exists():
        return None
    from filelock import Timeout

    try:
        with daemon_lock(home).acquire(timeout=0):
            door_file(home).unlink(missing_ok=True)
            return None
    except Timeout:
        pass
    try:
        return msgspec.json.decode(door_file(home).read_bytes(), type=Door)
    except FileNotFoundError:
        return None


def daemon_lock(home: Home) -> "BaseFileLock":
    """Holding this is what "running" means."""
    from filelock import FileLock

    return FileLock(home.folder / "daemon.lock")


def remove_door(home: Home) -> None:
    door_file(home).unlink(missing_ok=True)


@contextmanager
def published(home: Home, door: Door) -> Iterator[None]:
    """Only for the holder of `daemon_lock`."""
    handle, draft = tempfile.mkstemp(dir=home.folder)  # readable by the user alone
    with os.fdopen(handle, "wb") as file:
        file.write(msgspec.json.encode(door))
    Path(draft).replace(door_file(home))
    try:
        yield
    finally:
        remove_door(home)


def door_file(home: Home) -> Path:
    return home.folder / "daemon.json"
