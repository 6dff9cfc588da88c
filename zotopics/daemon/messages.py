"""What the daemon and a worker say to each other, as one line of JSON each."""

import msgspec
from msgspec import Raw, Struct

from zotopics.daemon.calls import Reply


class Message(Struct, tag=True):
    job: int


class Start(Message):
    module: str
    name: str
    arguments: Raw


class Cancel(Message):
    pass


class Step(Message):
    step: str
    done: int
    total: int


class Done(Message):
    reply: Reply


def as_line(message: Message) -> bytes:
    # Arguments come as the client laid them out. Outside strings, which escape it, a line end is only space.
    return msgspec.json.encode(message).replace(b"\n", b" ") + b"\n"
