"""The HTTP session under pyzotero: proxies, timeouts and the Web API's rate limits."""

import math
import ssl
import time
from typing import Any

import httpx2

from zotopics.errors import UnavailableError, UserError
from zotopics.settings import is_loopback

ATTEMPTS = 5
LONGEST_PAUSE = 60.0
# Zotero sends nothing while it loads a library, or until the user has answered its permission dialog.
LOCAL_TIMEOUT = httpx2.Timeout(300, connect=5)
WEB_TIMEOUT = httpx2.Timeout(60, connect=15)
_not_before: dict[str, float] = {}  # by address: a pause outlasts the session that was asked for it


class Session(httpx2.Client):
    """Waits and retries here, since pyzotero sleeps without limit and drops a batch write that got a 429."""

    def __init__(self, address: str, local: bool) -> None:
        direct = local or is_loopback(httpx2.URL(address).host)
        # Loading the system's certificates takes longer than a local request, and plain HTTP has no use for them.
        verify = address.startswith("https:") or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            super().__init__(verify=verify, trust_env=not direct, timeout=LOCAL_TIMEOUT if local else WEB_TIMEOUT)
        except (ValueError, ImportError):  # an unknown kind of proxy, or SOCKS without its package
            remedy = "Set HTTPS_PROXY and ALL_PROXY to an http:// address, or unset them."
            raise UserError("The proxy set on this computer cannot be used to reach Zotero.", remedy) from None
        self._local = local
        self._address = address

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        request.extensions["timeout"] = self.timeout.as_dict()  # in place of pyzotero's fixed 30 s
        for attempt in range(1 if self._local else ATTEMPTS):
            self._pause()
            response = super().send(request, **options)
            limited = response.status_code == httpx2.codes.TOO_MANY_REQUESTS
            pause = _take_pause(response, 2.0**attempt if limited else 0.0)
            if pause and not self._local:
                _not_before[self._address] = time.monotonic() + pause
            if not limited:
                return response
        raise self._too_many()

    def _left(self) -> float:
        return _not_before.get(self._address, 0.0) - time.monotonic()

    def _pause(self) -> None:
        seconds = self._left()
        if seconds > LONGEST_PAUSE:
            raise self._too_many()
        if seconds > 0:
            time.sleep(seconds)

    def _too_many(self) -> UnavailableError:
        minutes = max(1, math.ceil(self._left() / 60))
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        return UnavailableError("Zotero has had too many requests and asks for a pause.", f"Try again in {wait}.")


def _take_pause(response: httpx2.Response, default: float) -> float:
    """The seconds that the server asks for. The headers go, or pyzotero would wait a second time."""
    values = [response.headers.pop(name, "") for name in ("Retry-After", "Backoff")]
    return max((float(value) for value in values if value.replace(".", "", 1).isdecimal()), default=default)
