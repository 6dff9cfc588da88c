"""Requests and replies as plain data."""

import json
from dataclasses import dataclass, field


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    body: object = None
    status: int | None = None  # of the reply; None if the connection was dropped

    @property
    def is_write(self):
        return self.method != "GET" and not self.path.endswith("/authorize")


@dataclass
class Reply:
    status: int
    body: object = ""  # text, or anything else as JSON
    headers: dict = field(default_factory=dict)

    def encode(self):
        """The media type and the bytes."""
        if isinstance(self.body, str):
            return "text/plain", self.body.encode()
        return "application/json", json.dumps(self.body).encode()


class RefusedError(Exception):
    """Ends a request, or one object of a batch, with a status."""

    def __init__(self, status, message, headers=None):
        super().__init__(message)
        self.reply = Reply(status, message, headers or {})


def found(value):
    if value is None:
        raise RefusedError(404, "Not found")
    return value
