"""Talking to the daemon. `http.client` starts quickly and never uses a proxy."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any, TypeVar, get_type_hints

import msgspec

from zotopics.door import HOST, Door
from zotopics.errors import UnavailableError, UserError
from zotopics.progress import Progress

R = TypeVar("R")
SILENCE = 90  # seconds; a live daemon sends something every 30


class NotTakenError(UnavailableError):
    """The daemon did not start on the request."""

    def __init__(self) -> None:
        super().__init__("The daemon does not answer.", "Try again in a moment.")


def request(door: Door, method: str, path: str, body: object = None) -> Any:
    with closing(_send(door, method, path, body)) as response:
        return msgspec.json.decode(response.read())


def call_daemon(
    door: Door, use_case: Callable[..., R], args: Sequence[object], kwargs: Mapping[str, object], progress: Progress
) -> tuple[R, list[str]]:
    """The use case's result, of the same type as if it had run here, and its notes."""
    _, *arguments = inspect.signature(use_case).bind(None, *args, **kwargs).arguments.items()
    answer_type = msgspec.defstruct("Answer", [("result", get_type_hints(use_case)["return"]), ("notes", list[str])])
    job = None
    try:
        with closing(_send(door, "POST", f"/api/{use_case.__name__}", dict(arguments), "text/event-stream")) as stream:
            for event, data in _events(stream):
                if event == "result":
                    answer: Any = msgspec.json.decode(data, type=answer_type)
                    return answer.result, answer.notes
                if event == "error":
                    raise UserError(**msgspec.json.decode(data))
                job = msgspec.json.decode(data)
                step = "Waiting for other work to finish" if job["state"] == "waiting" else job["step"] or "Working"
                progress(step, job["done"], job["total"])
    except KeyboardInterrupt:
        if job:
            with suppress(UserError):
                request(door, "DELETE", f"/jobs/{job['id']}")
        raise
    raise UnavailableError("The daemon stopped before it had finished.", "Nothing is lost. Run the command again.")


def _send(door: Door, method: str, path: str, body: object, accept: str = "application/json") -> HTTPResponse:
    try:
        encoded = None if body is None else msgspec.json.encode(body)
    except UnicodeEncodeError as error:
        raise UserError("An argument is not valid text.", "Check the terminal's encoding.") from error
    headers = {"Authorization": f"Bearer {door.secret}", "Accept": accept, "Connection": "close"}
    connection = HTTPConnection(HOST, door.port, timeout=SILENCE)
    try:
        connection.request(method, path, encoded, headers)
        response = connection.getresponse()
    except (OSError, HTTPException) as error:
        connection.close()
        raise NotTakenError from error
    if response.status < HTTPStatus.BAD_REQUEST:
        return response
    with closing(response):
        if response.status == HTTPStatus.BAD_REQUEST:
            raise UserError(**msgspec.json.decode(response.read()))
    raise NotTakenError


def _events(stream: HTTPResponse) -> Iterator[tuple[str, bytes]]:
    event = ""
    with suppress(OSError, HTTPException):
        for line in stream:
            field, _, value = line.partition(b": ")
            if field == b"event":
                event = value.decode().strip()
            elif field == b"data" and line.endswith(b"\n"):
                yield event, value
