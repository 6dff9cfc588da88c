"""The daemon's life: one for each home folder, from taking the lock to ending its workers."""

import asyncio
import logging
import os
import secrets
import signal
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from threading import Thread

import uvicorn
from filelock import Timeout

from zotopics import __version__
from zotopics.daemon import watches
from zotopics.daemon.automatic import Automatic
from zotopics.daemon.events import Events
from zotopics.daemon.guard import Passes
from zotopics.daemon.jobs import Jobs
from zotopics.daemon.pipes import take_input
from zotopics.daemon.routes import Api
from zotopics.door import HOST, Door, daemon_lock, door_file, find_door, published, remove_door
from zotopics.errors import UserError
from zotopics.home import Home

PATIENCE = 20  # seconds for another daemon to finish starting or stopping
log = logging.getLogger(__name__)


def serve(home: Home, attached: bool, announce: Callable[[Door, bool], None]) -> None:
    """Runs until it is told to stop. `announce` gets the door, and whether it is this process's or another's."""
    home.create()
    lock, deadline = daemon_lock(home), time.monotonic() + PATIENCE
    while True:
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
            break
        if door := find_door(home):
            return announce(door, False)
        if time.monotonic() > deadline:
            raise UserError(f"Another daemon holds {home.folder} and does not answer.", "End it and try again.")
    try:
        remove_door(home)
        _start_log(home)
        with socket.create_server((HOST, 0)) as listener:
            # Connections inherit it. Without it each reply waits 40 ms between its headers and its body.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            door = Door(listener.getsockname()[1], secrets.token_urlsafe(), os.getpid(), __version__)
            asyncio.run(_run(home, door, listener, attached, announce))
    finally:
        lock.release()


async def _run(
    home: Home, door: Door, listener: socket.socket, attached: bool, announce: Callable[[Door, bool], None]
) -> None:
    loop, stopping, closing = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()

    def stop(*_: object) -> None:
        with suppress(RuntimeError):  # the loop has ended already
            loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    if attached:
        Thread(target=lambda lifeline: stop(lifeline.read()), args=(take_input(),), daemon=True).start()
    events = Events()
    jobs = Jobs(home, events)
    automatic = Automatic(home, jobs, events)
    server = _Server(Api(home, Passes(door), events, jobs, automatic, stop), closing)
    serving = asyncio.create_task(server.serve([listener]))
    serving.add_done_callback(stop)
    await automatic.start()
    with published(home, door):
        log.info("zotopics %s is listening on port %d", door.version, door.port)
        # With its home folder deleted, nobody could reach it, not even to stop it.
        watches.Watch(lambda: None if door_file(home).exists() else "gone", stop, watches.POLL_SECONDS).start()
        announce(door, True)
        await stopping.wait()
    await automatic.stop()
    await jobs.stop()
    events.close()
    closing.set()
    await serving
    log.info("Stopped")


class _Server(uvicorn.Server):
    """uvicorn without its own signal handling, and without waking ten times a second to look at a flag."""

    def __init__(self, api: Api, closing: asyncio.Event) -> None:
        quiet = {"log_config": None, "access_log": False, "server_header": False, "date_header": False}
        plain = {"lifespan": "off", "ws": "none", "proxy_headers": False, "timeout_graceful_shutdown": 2}
        super().__init__(uvicorn.Config(api.application(), **quiet, **plain))  # type: ignore[arg-type]
        self._closing = closing

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield

    async def main_loop(self) -> None:
        await self._closing.wait()


def _start_log(home: Home) -> None:
    folder = home.folder / "logs"
    try:
        folder.mkdir(exist_ok=True)
        handler = RotatingFileHandler(folder / "daemon.log", maxBytes=2**20, backupCount=3, encoding="utf-8")
    except OSError as error:
        raise UserError(
            f"The log in {folder} cannot be written: {error.strerror}.", "Check its permissions."
        ) from error
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("zotopics").setLevel(logging.INFO)
    logging.captureWarnings(True)
