"""Running a use case from JSON to JSON, the same in the daemon and in a worker."""

import inspect
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from typing import Any, get_type_hints

import msgspec
from msgspec import Raw, Struct

from zotopics.errors import UnavailableError, UserError
from zotopics.home import Home
from zotopics.progress import Progress, silent
from zotopics.service.app import open_app

log = logging.getLogger(__name__)
Function = Callable[..., Any]


class Cancelled(BaseException):
    """Raised from `progress`. Like Ctrl-C, it passes every `except Exception`."""


@dataclass(frozen=True)
class Failure:
    problem: str
    remedy: str


@dataclass(frozen=True)
class Reply:
    status: int
    body: Raw  # `{result, notes}` or a Failure, already encoded: the daemon passes large results on unread

    @property
    def ok(self) -> bool:
        return self.status == HTTPStatus.OK

    @property
    def failure(self) -> Failure:
        return msgspec.json.decode(self.body, type=Failure)


def failed(status: HTTPStatus, problem: str, remedy: str) -> Reply:
    return Reply(status.value, Raw(msgspec.json.encode(Failure(problem, remedy))))


def broken(home: Home, what: str) -> Reply:
    remedy = f"Try again. If it keeps happening, report it with the log in {home.folder / 'logs'}."
    return failed(HTTPStatus.INTERNAL_SERVER_ERROR, what, remedy)


def refused(error: UserError) -> Reply:
    status = HTTPStatus.SERVICE_UNAVAILABLE if isinstance(error, UnavailableError) else HTTPStatus.BAD_REQUEST
    return failed(status, error.problem, error.remedy)


CANCELLED = failed(HTTPStatus.CONFLICT, "Cancelled.", "What was finished is kept. Start it again to go on.")


@cache
def arguments_of(function: Function) -> type[Struct]:
    """The parameters after `app`, as a type that checks them. One that is left out keeps the function's default."""
    hints = get_type_hints(function, include_extras=True)
    fields = [
        (name, hints[name], msgspec.NODEFAULT if parameter.default is parameter.empty else parameter.default)
        for name, parameter in list(inspect.signature(function).parameters.items())[1:]
    ]
    return msgspec.defstruct(f"{function.__name__}_arguments", fields, kw_only=True, forbid_unknown_fields=True)


def parse(body: bytes | Raw, kind: Any) -> Any:
    try:
        return msgspec.json.decode(body or b"{}", type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(f"The request cannot be used: {error}.", "/openapi.json describes what to send.") from error


def perform(home: Home, function: Function, arguments: Raw, progress: Progress = silent) -> Reply:
    try:
        named = msgspec.structs.asdict(parse(arguments, arguments_of(function)))
        with open_app(home, progress) as app:
            result = function(app, **named)
        return Reply(HTTPStatus.OK.value, Raw(msgspec.json.encode({"result": result, "notes": app.notes})))
    except Cancelled:
        return CANCELLED
    except UserError as error:
        return refused(error)
    except Exception as error:
        log.exception("%s failed", function.__name__)
        return broken(home, f"zotopics ran into a fault of its own ({type(error).__name__}).")
