"""Use cases that misbehave on request. tests.daemon.brisk offers them."""

import os
import sys
import time
from dataclasses import dataclass

from zotopics.errors import UnavailableError, UserError
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App


@dataclass(frozen=True)
class Echo:
    words: tuple[str, ...]
    counts: dict[int, float]
    pid: int


@use_case(Lane.QUICK)
def sample_echo(app: App, words: tuple[str, ...] = (), *, note: str = "") -> Echo:
    print("a library that prints")
    app.notes += [note] if note else []
    return Echo(words, {1: 0.5}, os.getpid())


@use_case(Lane.INSTANT)
def sample_modules(app: App) -> list[str]:
    return sorted(sys.modules)


@use_case(Lane.QUICK)
def sample_failure(app: App, kind: str) -> None:
    raise {"user": UserError, "unavailable": UnavailableError, "fault": KeyError}[kind]("It broke.", "Mend it.")


@use_case(Lane.SLOW)
def sample_crash(app: App, times: int, name: str) -> int:
    marks = app.home.folder / name
    with marks.open("a") as file:
        file.write("x")
    if marks.stat().st_size <= times:
        os._exit(9)
    return marks.stat().st_size


@use_case(Lane.QUICK, changes=True)
def sample_endless(app: App, heeds: bool = True) -> None:
    app.progress("Counting", 1, 2)
    while True:
        time.sleep(0.02)
        if heeds:
            app.progress("Counting", 1, 2)


@use_case(Lane.QUICK, changes=True, apart_with=("long",))
def sample_fit(app: App, long: bool = False) -> int:
    return os.getpid()
