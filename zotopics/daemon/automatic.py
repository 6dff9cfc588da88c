"""The work that the daemon does unasked: syncs after changes, retries, and the slow work that follows."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import TypeVar

import msgspec
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from zotopics.daemon.calls import CANCELLED, Failure, Reply
from zotopics.daemon.events import Events
from zotopics.daemon.jobs import Jobs
from zotopics.daemon.pending import Changes, Pending
from zotopics.daemon.watches import Mark
from zotopics.daemon.watching import Watching
from zotopics.errors import UnavailableError, UserError
from zotopics.home import Home
from zotopics.records import is_zotero
from zotopics.service.api import use_cases
from zotopics.service.topics.current import TopicsChange
from zotopics.service.watching import Setback, Upkeep

COMPARE_MINUTES = 20  # polls and events can miss a change, such as a renamed tag
FIRST_RETRY, LAST_RETRY = 5.0, 900.0  # seconds; each wait is twice the one before
FOLLOW_UP_SECONDS = 3.0
TAGS = "tags"  # in place of a source: only writing is left to do
T = TypeVar("T")
log = logging.getLogger(__name__)


class Automatic:
    def __init__(self, home: Home, jobs: Jobs, events: Events) -> None:
        self._jobs, self._events, self._use_cases = jobs, events, use_cases()
        # Whatever fell due while the computer slept runs once.
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None})
        self._watching = Watching(home, lambda: bool(events.addons), self._on_mark, self._on_settings)
        self._pending = Pending()
        self._due = {name: asyncio.Event() for name in ("renew", "sync", "follow up", "compare", "back up")}
        self._tasks: list[asyncio.Task[None]] = []
        self._closed: set[str] = set()  # libraries whose Zotero does not answer: no worker is woken for them
        self._unwatched: set[str] = set()  # reported while no source, as happens during a library's first sync
        self._failures: Counter[str] = Counter()
        self._troubles: dict[str, Failure] = {}
        jobs.after_change = self._after_change

    async def start(self) -> None:
        self._scheduler.start()
        self._scheduler.add_job(_set, "interval", [self._due["compare"]], minutes=COMPARE_MINUTES)
        work = {"renew": self._renew, "sync": self._sync, "follow up": self._follow_up, "compare": self._compare}
        work["back up"] = self._back_up
        await self._renew()
        self._tasks = [asyncio.create_task(_whenever(self._due[name], work[name])) for name in work]
        self._later("follow up", 10 * FOLLOW_UP_SECONDS)  # what the last daemon left unfinished

    async def stop(self) -> None:
        self._watching.end()
        self._scheduler.shutdown(wait=False)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def notice(self, source: str, keys: Sequence[str] | None = None) -> None:
        """Asks for a sync of some items of a source, or of all."""
        if source == TAGS or source in self._watching.sources:
            self._closed.discard(source)
            self._later("sync", self._pending.add(None if source == TAGS else source, keys, time.monotonic()))
        else:
            self._unwatched.add(source)

    def compare_zotero(self) -> None:
        for source in filter(is_zotero, self._watching.sources):
            self.notice(source)

    def _on_mark(self, source: str, mark: Mark) -> None:
        if isinstance(mark, Failure):
            self._closed.add(source)
            self._trouble(source, mark)
        else:
            self.notice(source)

    def _on_settings(self) -> None:
        self._due["compare"].set()
        self._events.send("changed", {"name": "change_settings"})
        self._later("follow up", FOLLOW_UP_SECONDS)

    def _after_change(self, name: str) -> None:
        self._due["renew"].set()
        self._later("follow up", FOLLOW_UP_SECONDS)
        self._later("back up", FOLLOW_UP_SECONDS)
        if name != "sync":  # which has written its tags, or was told not to
            self._write_tags()

    def _write_tags(self) -> None:
        if any(is_zotero(source) and source not in self._closed for source in self._watching.sources):
            self.notice(TAGS)

    async def _renew(self) -> None:
        try:
            await self._watching.renew()
            self._trouble("settings", None)
        except UserError as error:
            self._trouble("settings", Failure(error.problem, error.remedy))
            if isinstance(error, UnavailableError):  # a full disk, or a ledger that has just been restored
                self._later("renew", FIRST_RETRY)
        for source in self._unwatched.intersection(self._watching.sources):
            self._unwatched.remove(source)
            self.notice(source)
        for gone in self._troubles.keys() - {"settings", TAGS, *self._use_cases, *self._watching.sources}:
            self._trouble(gone, None)

    async def _compare(self) -> None:
        await self._renew()
        for source in set(self._watching.sources) - self._closed:
            self.notice(source)

    async def _sync(self) -> None:
        changes = self._pending.take()
        if changes is None or not self._watching.sources:
            return
        reply = await self._call("keep_up", {"changes": changes})
        self._events.send("changed", {"name": "keep_up"})
        if reply.ok:
            self._synced(changes, _result(reply, Upkeep))
        else:
            for source in changes or [TAGS]:
                self._failed(source, reply)

    def _synced(self, changes: Changes, upkeep: Upkeep) -> None:
        for source, keys in changes.items():
            if setback := upkeep.unread.get(source):
                self._settle(source, _failure(setback), again=setback.passing)
            elif keys is None or not self._failures[source]:  # some items read do not make up for a failed read
                self._settle(source, None, again=False)
        self._settle(TAGS, _failure(upkeep.unwritten), again=upkeep.tags_waiting)
        self._later("back up", FOLLOW_UP_SECONDS)
        if upkeep.slow_work_due:
            self._later("follow up", FOLLOW_UP_SECONDS)

    def _settle(self, source: str, failure: Failure | None, *, again: bool) -> None:
        """A retry has its own timer, so that a source that keeps failing holds up no other change."""
        self._trouble(source, failure)
        if again:
            wait = min(FIRST_RETRY * 2 ** min(self._failures[source], 20), LAST_RETRY)
            self._failures[source] += 1
            self._schedule(f"retry {source}", wait, self._retry, source)
        elif self._failures.pop(source, 0) and (retry := self._scheduler.get_job(f"retry {source}")):
            retry.remove()

    async def _retry(self, source: str) -> None:
        if source == TAGS:
            self._write_tags()
        elif source == "back_up":
            self._due["back up"].set()
        elif source in self._use_cases:
            self._due["follow up"].set()
        elif source not in self._closed:
            self.notice(source)

    async def _follow_up(self) -> None:
        """Each step returns at once when nothing is due."""
        if not self._watching.sources:
            return
        refit = await self._slowly("refit_topics", TopicsChange)
        if refit and (refit.fit or refit.placed):
            self._found("refit_topics")
        if await self._slowly("refresh_suggestions", bool):
            self._found("refresh_suggestions")
        if await self._slowly("read_due_full_text", bool):
            self._found("read_due_full_text")
            self._due["follow up"].set()  # it reads in spells, between which other slow work gets its turn

    async def _back_up(self) -> None:
        if wait := await self._slowly("back_up", float):
            self._later("back up", wait)

    def _found(self, name: str) -> None:
        self._events.send("changed", {"name": name})
        self._write_tags()

    async def _slowly(self, name: str, kind: type[T]) -> T | None:
        reply = await self._call(name, {})
        if reply.ok:
            self._settle(name, None, again=False)
            return _result(reply, kind)
        self._failed(name, reply)
        return None

    def _failed(self, about: str, reply: Reply) -> None:
        if reply.status != CANCELLED.status:
            self._settle(about, reply.failure, again=reply.status != HTTPStatus.BAD_REQUEST)

    async def _call(self, name: str, arguments: dict[str, object]) -> Reply:
        return await self._jobs.start(self._use_cases[name], msgspec.json.encode(arguments), automatic=True)[1]

    def _trouble(self, about: str, failure: Failure | None) -> None:
        if failure and failure != self._troubles.get(about):
            log.warning("%s: %s", about, failure.problem)
        self._troubles.pop(about, None)
        if failure:
            self._troubles[about] = failure
        self._jobs.report_trouble(next(iter(self._troubles.values()), None))

    def _later(self, work: str, seconds: float) -> None:
        self._schedule(work, seconds, _set, self._due[work])

    def _schedule(self, name: str, seconds: float, function: Callable[..., Awaitable[None]], argument: object) -> None:
        if self._scheduler.running:
            when = datetime.now(UTC) + timedelta(seconds=seconds)
            self._scheduler.add_job(function, "date", [argument], id=name, run_date=when, replace_existing=True)


async def _set(due: asyncio.Event) -> None:
    due.set()


async def _whenever(due: asyncio.Event, work: Callable[[], Awaitable[None]]) -> None:
    """One at a time. However often it falls due meanwhile, it runs once more."""
    while await due.wait():
        due.clear()
        try:
            await work()
        except Exception:
            log.exception("Automatic work failed")


def _result(reply: Reply, kind: type[T]) -> T:
    return msgspec.convert(msgspec.json.decode(reply.body)["result"], kind, str_keys=True)


def _failure(setback: Setback | None) -> Failure | None:
    return Failure(setback.problem, setback.remedy) if setback else None
