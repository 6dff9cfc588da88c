"""Noticing that a source has changed. Each has a thread, so that one on a stalled network drive holds up no other."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from watchdog.events import (
    FileCreatedEvent,
    FileDeletedEvent,
    FileModifiedEvent,
    FileMovedEvent,
    FileSystemEvent,
    FileSystemEventHandler,
)
from watchdog.observers import Observer

from zotopics.daemon.calls import Failure
from zotopics.errors import UserError

POLL_SECONDS = 5.0
SETTLE_SECONDS = 0.7  # a source must hold still this long: a file may be half written, an import under way
LONGEST_WAIT = 120.0  # for a source that never holds still
log = logging.getLogger(__name__)

Mark = str | Failure


class Watch(Thread):
    """Calls `report` with each new mark that `look` gives, once it has settled."""

    def __init__(
        self, look: Callable[[], str | None], report: Callable[[Mark], None], every: float, known: str | None = None
    ) -> None:
        super().__init__(daemon=True)
        self._look, self._report, self._every, self._known = look, report, every, known
        self._woken, self._ended = Event(), Event()

    def wake(self) -> None:
        self._woken.set()

    def end(self) -> None:
        self._ended.set()
        self._woken.set()

    def run(self) -> None:
        reported: Mark | None = self._known
        while not self._ended.is_set():
            self._woken.clear()
            if (mark := self._mark()) not in (None, reported):
                mark = self._settled(mark)
                if mark is not None and mark != reported and not self._ended.is_set():
                    self._report(reported := mark)
            self._woken.wait(self._every)

    def _settled(self, mark: Mark | None) -> Mark | None:
        deadline = time.monotonic() + LONGEST_WAIT
        while not self._ended.wait(SETTLE_SECONDS) and time.monotonic() < deadline:
            before, mark = mark, self._mark()
            if mark == before:
                break
        return mark

    def _mark(self) -> Mark | None:
        """None if there is nothing to tell."""
        try:
            return self._look()
        except UserError as error:
            return Failure(error.problem, error.remedy)
        except Exception:
            log.exception("A source could not be looked at")
            return None


class FileWatch(Watch):
    """The system's events make it prompt. Polling covers network drives, and folders that go and come back."""

    def __init__(self, path: Path, report: Callable[[Mark], None]) -> None:
        super().__init__(lambda: file_mark(path), report, POLL_SECONDS)
        self._path = path

    def run(self) -> None:
        with _events_of(self._path, self.wake):
            super().run()


def file_mark(path: Path) -> str:
    try:
        status = path.stat()
    except OSError as error:
        return f"away {error.errno}"
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


@contextmanager
def _events_of(path: Path, wake: Callable[[], None]) -> Iterator[None]:
    class Handler(FileSystemEventHandler):
        def on_any_event(self, event: FileSystemEvent) -> None:
            if str(path) in (event.src_path, event.dest_path):
                wake()

    observer = Observer()
    kinds = [FileCreatedEvent, FileDeletedEvent, FileModifiedEvent, FileMovedEvent]
    with suppress(OSError):  # no such folder, or the system has no watches left
        observer.schedule(Handler(), str(path.parent), event_filter=kinds)  # the folder: editors save by renaming
        observer.start()
    try:
        yield
    finally:
        observer.stop()
