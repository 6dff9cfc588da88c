"""The one place that turns a failed call to Zotero into a message with a remedy."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
from pyzotero import errors

from zotopics.errors import UnavailableError, UserError
from zotopics.settings import ZoteroSettings

KEYS_PAGE = "https://www.zotero.org/settings/keys"
SWITCH_ON = (
    "In Zotero, open Settings > Advanced and tick "
    '"Allow other applications on this computer to communicate with Zotero".'
)
NEEDS_TEN = "Update to Zotero 10, or install the zotopics add-on."


class PermissionNeededError(UserError):
    """The local API has no valid key for a write. Asking the user again gives one."""


class RefusedError(UserError):
    """Zotero understood a request and turned it down."""

    def __init__(self, problem: str, remedy: str, status: int = 0) -> None:
        super().__init__(problem, remedy)
        self.status = status


@contextmanager
def explained(settings: ZoteroSettings) -> Iterator[None]:
    """Wrap calls to Zotero in this. The cause is cut off, since a library's own message may quote the key."""
    try:
        yield
    except errors.LocalAPIDeniedError:
        raise RefusedError(
            "Zotero did not give zotopics permission to change the library.",
            'Try again, and choose "Always Allow" when Zotero asks.',
            403,
        ) from None
    except errors.PyZoteroError as error:
        if isinstance(error.__cause__, httpx2.HTTPStatusError):
            raise _refusal(error.__cause__.response, settings) from None
        if "Zotero-Server-ID" in str(error):
            raise _read_only() from None
        raise
    except httpx2.HTTPStatusError as error:
        raise _refusal(error.response, settings) from None
    except httpx2.InvalidURL:
        raise UserError(f"{address(settings)} is not a valid address.", _check_address(settings)) from None
    except (httpx2.RequestError, json.JSONDecodeError, UnicodeDecodeError) as error:
        raise _no_answer(error, settings) from None


def address(settings: ZoteroSettings) -> str:
    if settings.api == "web":
        return settings.web_address.rstrip("/")
    return settings.address.rstrip("/").removesuffix("/api")


def _check_address(settings: ZoteroSettings) -> str:
    return f"Check `{'web_address' if settings.api == 'web' else 'address'}` under [zotero] in the settings."


def not_zotero(settings: ZoteroSettings) -> UnavailableError:
    return UnavailableError(f"What answers at {address(settings)} is not Zotero.", _check_address(settings))


def _read_only() -> RefusedError:
    return RefusedError("This version of Zotero takes no changes from other programs.", NEEDS_TEN, 400)


def _no_answer(error: Exception, settings: ZoteroSettings) -> UnavailableError:
    if settings.api == "web":
        return UnavailableError(f"{address(settings)} did not answer.", "Check the internet connection and try again.")
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout):
        return UnavailableError(f"Zotero is not running at {address(settings)}.", "Start Zotero and try again.")
    if isinstance(error, httpx2.TimeoutException):
        return UnavailableError("Zotero took too long to answer.", "Close any dialog open in Zotero and try again.")
    return UnavailableError("Zotero's answer broke off.", "Check that Zotero is still running and try again.")


def _refusal(response: httpx2.Response, settings: ZoteroSettings) -> UserError:
    status, web = response.status_code, settings.api == "web"
    if status >= 500 or (web and status == 409):
        return UnavailableError(f"Zotero could not answer just now (HTTP {status}).", "Try again in a while.")
    if not web and "X-Zotero-Version" not in response.headers:
        return not_zotero(settings)
    _, in_group, rest = response.request.url.path.partition("/groups/")
    if in_group and "/" not in rest and status in (403, 404) and not _is_shut_out(response):
        where = "that the API key may read" if web else "in this Zotero"
        return RefusedError(
            f"There is no group {rest} {where}.", "`zotopics sources --groups` lists your groups.", status
        )
    known = _web_refusal(response) if web else _local_refusal(response)
    said = " ".join(response.text.split())
    said = (said.replace(settings.api_key, "…") if settings.api_key else said)[:200]
    remedy = "Try again. If it happens again, `zotopics doctor` checks the connection."
    return known or RefusedError(f"Zotero refused a request (HTTP {status}: {said}).", remedy, status)


def _is_shut_out(response: httpx2.Response) -> bool:
    return response.text.strip() in ("Local API is not enabled", "Invalid key")


def _local_refusal(response: httpx2.Response) -> UserError | None:
    match response.status_code, response.text.strip():
        case 403, "Local API is not enabled":
            return UnavailableError("Zotero is running, but its local API is off.", SWITCH_ON)
        case 403, _:
            return RefusedError(
                "This library is read-only for you.", "Ask the group's owner for the right to edit.", 403
            )
        case 401, _:
            return PermissionNeededError(
                "zotopics has no permission to change the library.",
                'Run `zotopics apply`, and choose "Always Allow" when Zotero asks.',
            )
        case 400, "Endpoint does not support method":
            return _read_only()
        case 412, text if "Server-ID" in text:
            return UnavailableError("Zotero now has another library open.", "Open the usual profile and try again.")
        case 404, "No endpoint found" if response.request.method == "GET":
            return UnavailableError("This Zotero has no local API.", "Update to Zotero 8 or later.")
    return None


def _web_refusal(response: httpx2.Response) -> UserError | None:
    if response.status_code not in (401, 403):
        return None
    if _is_shut_out(response):
        remedy = f"Make a new one at {KEYS_PAGE} and set `api_key` under [zotero] in the settings."
        return RefusedError("zotero.org does not know this API key.", remedy, 403)
    if response.request.method == "GET":
        remedy = f"Give the key access at {KEYS_PAGE}, and check `user_id` under [zotero] in the settings."
        return RefusedError("The API key may not read this library.", remedy, 403)
    return RefusedError("The API key may not change this library.", f"Give it write access at {KEYS_PAGE}.", 403)
