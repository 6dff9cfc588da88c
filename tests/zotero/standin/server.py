"""The stand-in on a loopback port, with a log of requests and faults on demand."""

import json
import socket
import threading
from collections.abc import Callable
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.zotero.standin.api import Api
from tests.zotero.standin.messages import Reply, Request
from zotopics.settings import ZoteroSettings


@dataclass
class _Fault:
    respond: Callable  # takes the request and returns a reply, or None to drop the connection
    method: str | None = None
    path: str = ""
    skip: int = 0
    times: int = 1

    def strikes(self, request):
        if not self.times or self.method not in (None, request.method) or self.path not in request.path:
            return False
        if self.skip:
            self.skip -= 1
            return False
        self.times -= 1
        return True


class _Handler(BaseHTTPRequestHandler):
    wbufsize = -1

    def answer(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, json.loads(body or "null"))
        reply = self.server.standin.serve(request)
        if reply is None:
            return
        media_type, body = reply.encode()
        self.send_response_only(reply.status)
        described = {"Content-Length": 0} if reply.status in (204, 302, 304) else {"Content-Type": media_type}
        for name, value in (described | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = answer  # noqa: N815


class _Server(HTTPServer):
    request_queue_size = 64

    def server_bind(self):
        """Without the look-up of the host's name, which can take seconds."""
        super(HTTPServer, self).server_bind()


class StandIn(Api):
    """Listens from the start; `close()` or a `with` block ends it.

    The faults take `method=`, `path=` (a part of it), `skip=` (matching requests to let through first) and `times=`.
    """

    def __init__(self, version=10, web=False):
        super().__init__(version, web)
        self.requests, self.faults = [], []
        self.port, self._server = 0, None
        self.open()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def settings(self):
        if self.web:
            return ZoteroSettings(api="web", web_address=self.address, api_key=self.api_key)
        return ZoteroSettings(address=self.address)

    @property
    def writes(self):
        return [request for request in self.requests if request.is_write]

    def open(self):
        """The user starts Zotero. What a failed write left in memory is gone."""
        for library in (self.library, *self.groups.values()):
            library.items |= {key: item for key, item in library.unsaved.items() if key in library.items}
            library.unsaved.clear()
        self._server = _Server(("127.0.0.1", self.port), _Handler)
        self._server.standin, self.port = self, self._server.server_address[1]
        self._thread = threading.Thread(target=self._listen, args=[self._server], daemon=True)
        self._thread.start()

    def _listen(self, server):
        with server:
            while self._server is server:
                server.handle_request()

    def close(self):
        """The user quits Zotero."""
        if self._server:
            with socket.create_connection(("127.0.0.1", self.port)):  # wakes the listener
                self._server = None
            self._thread.join()

    def serve(self, request):
        self.requests.append(request)
        striking = [fault for fault in self.faults if fault.strikes(request)]
        reply = striking[0].respond(request) if striking else self.respond(request)
        request.status = reply and reply.status
        return reply

    def fail(self, status, body="", headers=None, **when):
        """Refuse a request, changing nothing."""
        self.faults.append(_Fault(lambda _: Reply(status, body, headers or {}), **when))

    def rate_limit(self, seconds=0.01, **when):
        self.fail(429, "Request rate limit exceeded", {"Retry-After": seconds}, **when)

    def drop(self, after=False, **when):
        """Hang up without a reply: before the request takes effect, or after."""

        def respond(request):
            if after:
                self.respond(request)

        self.faults.append(_Fault(respond, **when))

    def before(self, action, **when):
        """Call `action()` just before a request is answered, as when the user edits at the wrong moment."""

        def respond(request):
            action()
            return self.respond(request)

        self.faults.append(_Fault(respond, **when))

    def backoff(self, seconds=0.01, **when):
        """Answer, but ask the client to pause."""

        def respond(request):
            reply = self.respond(request)
            reply.headers["Backoff"] = seconds
            return reply

        self.faults.append(_Fault(respond, **when))
