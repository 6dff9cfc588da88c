"""The queues in front of the workers."""

import asyncio
import itertools
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from msgspec import DecodeError, Raw, json

from zotopics.daemon import memory
from zotopics.daemon.calls import CANCELLED, Failure, Reply, broken, perform
from zotopics.daemon.events import Events
from zotopics.daemon.messages import Start
from zotopics.daemon.workers import Worker
from zotopics.home import Home
from zotopics.service.api import Lane, UseCase

ATTEMPTS = 2  # a worker's death costs its job one retry
GRACE_SECONDS = 5.0  # for cancelled work to stop by itself
log = logging.getLogger(__name__)


@dataclass
class Job:
    id: int
    name: str
    automatic: bool
    state: Literal["waiting", "running", "cancelling"] = "waiting"
    step: str = ""
    done: int = 0
    total: int = 0


@dataclass(frozen=True)
class Activity:
    jobs: list[Job]
    trouble: Failure | None  # why automatic work fails just now


@dataclass
class _Ticket:
    job: Job
    use_case: UseCase
    arguments: Raw
    on_change: Callable[[Job], None]
    task: "asyncio.Task[Reply] | None" = None


class Jobs:
    def __init__(self, home: Home, events: Events) -> None:
        self._home, self._events = home, events
        self.workers = {lane: Worker(home, lane) for lane in (Lane.QUICK, Lane.SLOW)}
        self._apart = Worker(home, Lane.QUICK)  # not the slow one: two fits in a process would share igraph's seed
        self.after_change: Callable[[str], None] = lambda name: None  # told of each change that a client made
        self._trouble: Failure | None = None
        self._tickets: dict[int, _Ticket] = {}
        self._queues: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._ids = itertools.count(1)
        self._stopping = False
        self._rest: asyncio.TimerHandle | None = None

    def activity(self) -> Activity:
        return Activity([t.job for t in self._tickets.values() if t.use_case.lane != Lane.INSTANT], self._trouble)

    def report_trouble(self, trouble: Failure | None) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._events.send("jobs", self.activity())

    def start(
        self,
        use_case: UseCase,
        arguments: bytes,
        on_change: Callable[[Job], None] = lambda job: None,
        *,
        automatic: bool = False,
    ) -> tuple[Job, "asyncio.Future[Reply]"]:
        """The work goes on even if nobody waits for it."""
        job = Job(next(self._ids), use_case.function.__name__, automatic)
        ticket = self._tickets[job.id] = _Ticket(job, use_case, Raw(arguments or b"{}"), on_change)
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        ticket.task = asyncio.create_task(self._run(ticket))
        ticket.task.add_done_callback(lambda task: self._finish(ticket, task, reply))
        self._announce(ticket)
        return job, reply

    def cancel(self, job_id: int, *, force: bool = True) -> bool:
        ticket = self._tickets.get(job_id)
        if ticket is None or ticket.use_case.lane == Lane.INSTANT:
            return False
        if ticket.job.state == "waiting" and ticket.task:
            ticket.task.cancel()
            return True
        worker = self._worker_for(ticket)
        ticket.job.state = "cancelling"
        worker.cancel(job_id)
        if force:
            asyncio.get_running_loop().call_later(GRACE_SECONDS, worker.abort, job_id)
        self._announce(ticket)
        return True

    async def stop(self) -> None:
        self._stopping = True
        for job_id in list(self._tickets):
            self.cancel(job_id)
        if tasks := [ticket.task for ticket in self._tickets.values() if ticket.task]:
            await asyncio.wait(tasks, timeout=1)
        for worker in (*self.workers.values(), self._apart):
            await worker.stop()

    async def _run(self, ticket: _Ticket) -> Reply:
        use_case = ticket.use_case
        if self._stopping:
            return CANCELLED
        if use_case.lane == Lane.INSTANT:
            return await asyncio.to_thread(perform, self._home, use_case.function, ticket.arguments)
        async with self._queues[_queue_of(use_case)]:
            began = time.monotonic()
            reply = await self._run_in_worker(ticket)
            log.info("%s: %d after %.2f s", ticket.job.name, reply.status, time.monotonic() - began)
            return reply

    async def _run_in_worker(self, ticket: _Ticket) -> Reply:
        job, worker = ticket.job, self._worker_for(ticket)

        def progress(step: str, done: int, total: int) -> None:
            job.step, job.done, job.total = step, done, total
            self._announce(ticket)

        start = Start(job.id, ticket.use_case.function.__module__, job.name, ticket.arguments)
        for _ in range(ATTEMPTS):
            await asyncio.shield(worker.wake())
            job.state = "running"
            self._announce(ticket)
            if reply := await worker.run(start, progress):
                return reply
            if self._tickets[job.id].job.state == "cancelling":
                return CANCELLED
            job.state = "waiting"
        return broken(self._home, "The work was cut short twice, perhaps for lack of memory.")

    def _worker_for(self, ticket: _Ticket) -> Worker:
        """A fit holds the GIL for seconds on end, so it must not share a process with searches."""
        with suppress(DecodeError):  # the worker explains what is wrong with the arguments
            arguments = json.decode(ticket.arguments, type=dict[str, object]) if ticket.use_case.apart_with else {}
            if any(map(arguments.get, ticket.use_case.apart_with)):
                return self._apart
        return self.workers[ticket.use_case.lane]

    def _finish(self, ticket: _Ticket, task: "asyncio.Task[Reply]", reply: "asyncio.Future[Reply]") -> None:
        del self._tickets[ticket.job.id]
        if self._rest:
            self._rest.cancel()
        self._rest = asyncio.get_running_loop().call_later(memory.REST_SECONDS, memory.give_back)
        if task.cancelled():
            outcome = CANCELLED
        elif error := task.exception():
            log.error("%s could not be run", ticket.job.name, exc_info=error)
            outcome = broken(self._home, f"The work could not be started ({type(error).__name__}).")
        else:
            outcome = task.result()
        if ticket.use_case.lane != Lane.INSTANT:
            self._events.send("jobs", self.activity())
        # Work that failed may have done a part. Automatic work, which mostly finds nothing, reports for itself.
        if ticket.use_case.changes and not ticket.job.automatic:
            self._events.send("changed", {"name": ticket.job.name})
            if outcome.status != CANCELLED.status:
                self.after_change(ticket.job.name)
        if not reply.done():
            reply.set_result(outcome)

    def _announce(self, ticket: _Ticket) -> None:
        if ticket.use_case.lane != Lane.INSTANT:
            ticket.on_change(ticket.job)
            self._events.send("jobs", self.activity())


def _queue_of(use_case: UseCase) -> str:
    """Quick looks have their own queue, so that a search never stands behind a sync that waits for its turn."""
    return "looks" if use_case.lane == Lane.QUICK and not use_case.changes else use_case.lane
