"""The HTTP API. Use cases need no code here: each is offered under its name."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from zotopics.daemon.automatic import Automatic
from zotopics.daemon.bodies import Health, Link, LinkWanted, ShowWanted, ZoteroChange
from zotopics.daemon.calls import Reply, arguments_of, failed, parse, refused
from zotopics.daemon.events import Events, Listener
from zotopics.daemon.guard import ENTER, Guard, Passes
from zotopics.daemon.jobs import Jobs
from zotopics.daemon.openapi import describe
from zotopics.errors import UserError
from zotopics.home import Home
from zotopics.service.api import UseCase, use_cases
from zotopics.service.app import open_app
from zotopics.service.watching import ZoteroItems, zotero_items

LIMIT_MB = 8
PAGES = Path(__file__).parents[1] / "web" / "dist"
NOT_BUILT = "The pages have not been built. In zotopics/web, run: npm ci && npm run build"
EVENT_STREAM = "text/event-stream"


@dataclass
class Api:
    home: Home
    passes: Passes
    events: Events
    jobs: Jobs
    automatic: Automatic
    on_stop: Callable[[], None]

    def __post_init__(self) -> None:
        self._use_cases = use_cases()

    def application(self) -> ASGIApp:
        mimetypes.add_type("text/javascript", ".js")  # some Windows registries say otherwise
        shared: list[BaseRoute] = [
            Route("/api/{name}", self.call, methods=["POST"]),
            Route("/events", self.listen),
            Route("/health", self.health),
            Route("/jobs", self.list_jobs),
            Route("/jobs/{id:int}", self.cancel_job, methods=["DELETE"]),
            Route("/zotero/show", self.show_in_zotero, methods=["POST"]),
        ]
        routes = [
            *shared,
            Route("/link", self.link, methods=["POST"]),
            Route("/openapi.json", self.openapi),
            Route("/stop", self.stop, methods=["POST"]),
            Route("/zotero/changed", self.zotero_changed, methods=["POST"]),
            Route(ENTER + "{token:path}", self.passes.enter),
            Mount(self.passes.pages, routes=[*shared, Mount("", _pages)]),
        ]
        app = Starlette(routes=routes, exception_handlers={UserError: _explain}, max_body_size=LIMIT_MB * 2**20)
        return Guard(app, self.passes)

    async def call(self, request: Request) -> Response:
        use_case = self._use_cases.get(request.path_params["name"])
        if use_case is None:
            return _respond(failed(HTTPStatus.NOT_FOUND, "There is no such use case.", "/openapi.json lists them."))
        arguments = await request.body()
        parse(arguments, arguments_of(use_case.function))  # a mistake is answered at once, and starts no worker
        if EVENT_STREAM in request.headers.get("accept", ""):
            return StreamingResponse(self._follow(use_case, arguments), media_type=EVENT_STREAM)
        return _respond(await self.jobs.start(use_case, arguments)[1])

    async def _follow(self, use_case: UseCase, arguments: bytes) -> AsyncIterator[bytes]:
        listener = Listener()

        def finish(future: "asyncio.Future[Reply]") -> None:
            listener.send("result" if future.result().ok else "error", future.result().body)
            listener.close()

        job, reply = self.jobs.start(use_case, arguments, lambda job: listener.send("job", job))
        reply.add_done_callback(finish)
        try:
            async for event in listener.stream():
                yield event
        finally:
            if not use_case.changes:  # nobody is left to look at the answer
                self.jobs.cancel(job.id, force=False)

    async def listen(self, request: Request) -> Response:
        return StreamingResponse(self._listen(request.query_params.get("client") == "addon"), media_type=EVENT_STREAM)

    async def _listen(self, is_addon: bool) -> AsyncIterator[bytes]:
        listener = Listener()
        listener.send("jobs", self.jobs.activity())
        self.events.listeners.add(listener)
        if is_addon:
            self.events.addons.add(listener)
            self.automatic.compare_zotero()  # whatever happened while it was away went unreported
        try:
            async for event in listener.stream():
                yield event
        finally:
            self.events.listeners.discard(listener)
            self.events.addons.discard(listener)

    async def health(self, request: Request) -> Response:
        return _json(Health(self.passes.door.version, self.passes.door.pid, bool(self.events.addons)))

    async def list_jobs(self, request: Request) -> Response:
        return _json(self.jobs.activity())

    async def cancel_job(self, request: Request) -> Response:
        if self.jobs.cancel(request.path_params["id"]):
            return _json({}, HTTPStatus.ACCEPTED)
        return _respond(failed(HTTPStatus.NOT_FOUND, "There is no such job.", "It may have finished already."))

    async def link(self, request: Request) -> Response:
        return _json(Link(self.passes.new_link(parse(await request.body(), LinkWanted).page)))

    async def openapi(self, request: Request) -> Response:
        return _json(describe())

    async def stop(self, request: Request) -> Response:
        self.on_stop()
        return _json({}, HTTPStatus.ACCEPTED)

    async def zotero_changed(self, request: Request) -> Response:
        change = parse(await request.body(), ZoteroChange)
        self.automatic.notice(change.source, change.keys)
        return _json({}, HTTPStatus.ACCEPTED)

    async def show_in_zotero(self, request: Request) -> Response:
        wanted = parse(await request.body(), ShowWanted)

        def find() -> list[ZoteroItems]:
            with open_app(self.home) as app:
                return zotero_items(app, wanted.items)

        libraries = await asyncio.to_thread(find)
        for addon in self.events.addons if libraries else ():
            addon.send("show", {"libraries": libraries, "tag": wanted.tag})
        return _json({"libraries": libraries, "shown": bool(libraries and self.events.addons)})


async def _pages(scope: Scope, receive: Receive, send: Send) -> None:
    files = StaticFiles(directory=PAGES, html=True) if PAGES.is_dir() else PlainTextResponse(NOT_BUILT, 404)
    await files(scope, receive, send)


def _json(value: object, status: int = HTTPStatus.OK) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _respond(reply: Reply) -> Response:
    return _json(reply.body, reply.status)


async def _explain(request: Request, error: Exception) -> Response:
    assert isinstance(error, UserError)
    return _respond(refused(error))
