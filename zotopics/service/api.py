"""The one API that the command line, the daemon and the pages share.

A use case is a function whose first parameter is an `App`. Its other parameters and its result are plain values and
dataclasses, so that it can be called in this process, in a worker or over HTTP.
"""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

import zotopics.service

F = TypeVar("F", bound=Callable[..., Any])
_ON_DEMAND = ("zotopics.service.work.", "zotopics.service.exporting.")  # slow to import, and they hold no use case


class Lane(StrEnum):
    """Where the daemon runs a use case."""

    INSTANT = "instant"  # in the daemon itself: only the ledger, no numeric library, never `App.turn`
    QUICK = "quick"  # in the worker for what the user waits on
    SLOW = "slow"  # in the low-priority worker


@dataclass(frozen=True)
class UseCase:
    function: Callable[..., Any]
    lane: Lane
    changes: bool  # False if it only looks
    apart_with: tuple[str, ...] = ()  # arguments that, when true, make it so long that it gets a worker of its own


_known: dict[str, UseCase] = {}


def use_case(lane: Lane, *, changes: bool = False, apart_with: tuple[str, ...] = ()) -> Callable[[F], F]:
    """Offers a function to the clients, under its own name."""

    def register(function: F) -> F:
        if function.__name__ in _known:
            raise ValueError(f"Two use cases are named {function.__name__}")
        _known[function.__name__] = UseCase(function, lane, changes, apart_with)
        return function

    return register


def use_cases() -> dict[str, UseCase]:
    for module in pkgutil.walk_packages(zotopics.service.__path__, "zotopics.service."):
        if not module.name.startswith(_ON_DEMAND):
            importlib.import_module(module.name)
    return _known
