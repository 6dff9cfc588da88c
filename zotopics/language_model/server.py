"""Any server that speaks OpenAI's chat completions."""

import json
import time
from dataclasses import dataclass

import httpx2
import msgspec

from zotopics.errors import UnavailableError, UserError
from zotopics.language_model.prompt import SCHEMA, Messages, UnusableError
from zotopics.settings import LanguageModelSettings

SECONDS = 300  # for one reply; a laptop may first have to load the model
LONGEST_REPLY = 2**20  # bytes
_TUNING = {
    "temperature": 0,
    "max_tokens": 2000,  # some models think first
    "response_format": {"type": "json_schema", "json_schema": {"name": "topic", "schema": SCHEMA}},
}


@dataclass(frozen=True)
class _Message:
    content: str | None = None


@dataclass(frozen=True)
class _Choice:
    message: _Message


@dataclass(frozen=True)
class _Completion:
    choices: list[_Choice]


def ask(settings: LanguageModelSettings, messages: Messages) -> str:
    """The server's reply as it came, less the API key if it was echoed."""
    request: dict[str, object] = {"model": settings.model, "messages": messages}
    status, reply = _post(settings, request | _TUNING)
    if status in (400, 422):  # servers differ in which of those options they take
        status, reply = _post(settings, request)
    if status == 200:
        return reply
    said = f"The language model's server answered with status {status}: {' '.join(reply.split())[:200]}"
    if status == 429 or status >= 500:
        raise UnavailableError(said, "Try again later.")
    if status in (401, 403):  # such a reply often shows a part of the key
        raise UserError("The language model's server refused the key.", "Check the setting `language_model.api_key`.")
    raise UserError(said, "Check `language_model.model`, and `language_model.address`, which usually ends in /v1.")


def text_of(reply: str) -> str:
    try:
        return msgspec.json.decode(reply, type=_Completion).choices[0].message.content or ""
    except (msgspec.DecodeError, IndexError, RecursionError):
        raise UnusableError("The reply was not a chat completion.") from None


def _post(settings: LanguageModelSettings, request: dict[str, object]) -> tuple[int, str]:
    """No redirect is followed, and no proxy stands before a local server: either could lead off this computer."""
    url, key = f"{settings.address.rstrip('/')}/chat/completions", settings.api_key
    body, deadline = bytearray(), time.monotonic() + SECONDS
    try:
        with httpx2.stream(
            "POST",
            url,
            json=request,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx2.Timeout(SECONDS, connect=10),
            trust_env=not settings.is_local,
        ) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > LONGEST_REPLY or time.monotonic() > deadline:
                    raise UserError("The language model's reply passed 1 MB or 5 minutes.", "Try another model.")
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, ImportError) as error:  # the last two: a bad proxy
        raise UnavailableError(
            f"The language model at {settings.address} did not answer ({type(error).__name__}).",
            "Start its server, or check the setting `language_model.address`.",
        ) from None
    reply = body.decode(errors="replace")
    for spelling in (key, json.dumps(key)[1:-1], key.replace("/", "\\/")) if len(key) > 7 else ():
        reply = reply.replace(spelling, "********")
    return response.status_code, reply
