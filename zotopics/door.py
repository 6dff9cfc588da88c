"""Where a home folder's daemon listens, and the secret that it and the add-on's endpoint ask for."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from zotopics.home import Home
from zotopics.saving import save_privately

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
            remove_door(home)
            return None
    except Timeout:
        pass
    try:
        return msgspec.json.decode(door_file(home).read_bytes(), type=Door)
    except (FileNotFoundError, PermissionError):  # the second on Windows, while it is being removed
        return None


def daemon_lock(home: Home) -> "BaseFileLock":
    """Holding this is what "running" means."""
    from filelock import FileLock

    return FileLock(home.folder / "daemon.lock")


def remove_door(home: Home) -> None:
    with suppress(FileNotFoundError, PermissionError):  # Windows removes no file that is being read
        door_file(home).unlink()


@contextmanager
def published(home: Home, door: Door) -> Iterator[None]:
    """Only for the holder of `daemon_lock`."""
    save_privately(door_file(home), msgspec.json.encode(door))
    try:
        yield
    finally:
        remove_door(home)


def door_file(home: Home) -> Path:
    return home.folder / "daemon.json"
