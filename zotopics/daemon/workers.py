"""The daemon's end of a worker process, which starts when needed and leaves when idle."""

import asyncio
import logging
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

import msgspec

from zotopics.daemon.calls import Reply
from zotopics.daemon.messages import Cancel, Done, Start, Step, as_line
from zotopics.home import Home
from zotopics.progress import Progress
from zotopics.service.api import Lane

IDLE_SECONDS = 180.0
log = logging.getLogger(__name__)


class Worker:
    def __init__(self, home: Home, lane: Lane) -> None:
        self._home, self._lane = home, lane
        self._life: _Life | None = None
        self._starting = asyncio.Lock()

    async def wake(self) -> "_Life":
        async with self._starting:
            if self._life is None or self._life.over:
                self._life = _Life(await self._spawn(), self._lane)
            return self._life

    async def run(self, start: Start, progress: Progress) -> Reply | None:
        """None if the process died first."""
        return await (await self.wake()).run(start, progress)

    def cancel(self, job: int) -> None:
        if self._life:
            self._life.send(Cancel(job))

    def abort(self, job: int) -> None:
        """For work that does not stop when asked."""
        if self._life and job in self._life.waiting:
            self._life.end()

    async def stop(self) -> None:
        async with self._starting:
            if self._life:
                self._life.end()
                await self._life.listening

    async def _spawn(self) -> Process:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW
            flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS if self._lane == Lane.SLOW else 0
        command = (sys.executable, "-P", "-m", "zotopics.daemon.worker_process", self._home.folder, self._lane)
        return await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, limit=2**30, creationflags=flags
        )


class _Life:
    """One process, from its start to its end."""

    def __init__(self, process: Process, lane: Lane) -> None:
        self._process, self._lane = process, lane
        self.over = False
        self.waiting: dict[int, tuple[asyncio.Future[Reply | None], Progress]] = {}
        self.listening = asyncio.gather(self._read_messages(), self._log_errors())
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.end)

    async def run(self, start: Start, progress: Progress) -> Reply | None:
        loop = asyncio.get_running_loop()
        reply: asyncio.Future[Reply | None] = loop.create_future()
        self.waiting[start.job] = (reply, progress)
        self._idle.cancel()
        self.send(start)
        try:
            return await asyncio.shield(reply)
        finally:
            self.waiting.pop(start.job, None)
            if not self.waiting:
                self._idle.cancel()
                self._idle = loop.call_later(IDLE_SECONDS, self.end)

    def send(self, message: Start | Cancel) -> None:
        assert self._process.stdin
        if not self.over:
            self._process.stdin.write(as_line(message))

    def end(self) -> None:
        assert self._process.stdin
        self.over = True
        self._process.stdin.close()  # on Windows the process may be only a launcher, which `kill` would end alone
        with suppress(ProcessLookupError):
            self._process.kill()

    async def _read_messages(self) -> None:
        assert self._process.stdout
        async for line in self._process.stdout:
            try:
                message = msgspec.json.decode(line, type=Step | Done)
            except msgspec.DecodeError:  # cut off by its death, or printed while Python started
                continue
            if message.job not in self.waiting:
                continue
            if isinstance(message, Step):
                self.waiting[message.job][1](message.step, message.done, message.total)
            else:
                self.waiting.pop(message.job)[0].set_result(message.reply)
        expected, self.over = self.over, True
        code = await self._process.wait()
        if not expected:
            log.error("The %s worker died with code %s", self._lane, code)
        for reply, _ in self.waiting.values():
            reply.set_result(None)

    async def _log_errors(self) -> None:
        assert self._process.stderr
        async for line in self._process.stderr:
            log.warning("%s worker: %s", self._lane, line.decode(errors="replace").rstrip())
