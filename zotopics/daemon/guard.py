"""Who may come in: holders of the secret, and a browser that followed a one-use link."""

import secrets
import time
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zotopics.door import HOST, Door

LINK_SECONDS = 60
COOKIE = "zotopics"
ENTER = "/enter/"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
EXPIRED = "This link is no longer valid. Choose Tools > Open Topics in Zotero, or run: zotopics open"


class Passes:
    """One-use links, and the cookie that they are exchanged for."""

    def __init__(self, door: Door) -> None:
        self.door = door
        # Browsers send a cookie to every port of a host. Tied to a path that nobody can guess, it reaches only us.
        self.pages = f"/pages/{secrets.token_urlsafe(12)}"
        self.cookie = secrets.token_urlsafe()
        self._links: dict[str, tuple[float, str]] = {}

    def new_link(self, page: str) -> str:
        self._links = {token: link for token, link in self._links.items() if link[0] > time.time()}
        token = secrets.token_urlsafe()
        self._links[token] = (time.time() + LINK_SECONDS, page)
        return f"{self.door.address}{ENTER}{token}"

    async def enter(self, request: Request) -> Response:
        expires, page = self._links.pop(request.path_params["token"], (0, ""))
        if expires < time.time():
            return PlainTextResponse(EXPIRED, 401)
        response = RedirectResponse(f"{self.pages}/#/{quote(page, safe='?&=%+')}", 303)
        response.set_cookie(COOKIE, self.cookie, path=f"{self.pages}/", httponly=True, samesite="lax")
        return response


class Guard:
    def __init__(self, app: ASGIApp, passes: Passes) -> None:
        self._app, self._passes = app, passes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await (self._refusal(HTTPConnection(scope)) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> Response | None:
        door, path, host = self._passes.door, request.scope["path"], request.headers.get("host")
        if host not in (f"{HOST}:{door.port}", f"localhost:{door.port}"):
            return Response(status_code=403)
        if any(origin != f"http://{host}" for origin in request.headers.getlist("origin")):
            return Response(status_code=403)
        if path.startswith(ENTER) or _same(request.headers.get("authorization", ""), f"Bearer {door.secret}"):
            return None
        if path.startswith(f"{self._passes.pages}/") and _same(request.cookies.get(COOKIE, ""), self._passes.cookie):
            return None
        is_page = path.startswith("/pages/") and path.endswith("/")
        return PlainTextResponse(EXPIRED, 401) if is_page else Response(status_code=401)


def _same(given: str, wanted: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), wanted.encode())
