"""Server-sent events, and who listens to them."""

import asyncio
from collections.abc import AsyncIterator

import msgspec

KEEP_ALIVE = 30  # seconds


def encoded(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))


class Listener:
    """Holds only the newest event of each name, so that a client that has stopped reading costs no memory."""

    def __init__(self) -> None:
        self._unsent: dict[str, bytes] = {}
        self._news = asyncio.Event()
        self._closed = False

    def send(self, name: str, data: object) -> None:
        self._unsent[name] = encoded(name, data)
        self._news.set()

    def close(self) -> None:
        self._closed = True
        self._news.set()

    async def stream(self) -> AsyncIterator[bytes]:
        while self._unsent or not self._closed:
            try:
                async with asyncio.timeout(KEEP_ALIVE):
                    await self._news.wait()
            except TimeoutError:
                yield b":\n\n"
            self._news.clear()
            while self._unsent:
                yield self._unsent.pop(next(iter(self._unsent)))


class Events:
    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self.addons: set[Listener] = set()

    def send(self, name: str, data: object) -> None:
        for listener in self.listeners:
            listener.send(name, data)

    def close(self) -> None:
        for listener in self.listeners:
            listener.close()
