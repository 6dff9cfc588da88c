"""Writing through the add-on's endpoint, which takes steps and leaves everything else on an item alone."""

from collections.abc import Collection, Sequence
from typing import Any

import httpx2

from zotopics.errors import UnavailableError, UserError
from zotopics.records import Collection as ZoteroCollection
from zotopics.sources.zotero.client import Client
from zotopics.sources.zotero.failures import address, explained
from zotopics.writeback.records import Step
from zotopics.writeback.writer import Found, ItemState, Result

PROTOCOL = 1
MOST_STEPS = 500  # the endpoint refuses more at once
_SENT = ("action", "item", "target", "automatic", "name", "parent")


def another_library() -> UserError:
    return UnavailableError("Zotero now has another library open.", "Open the usual profile and try again.")


def read_only() -> UserError:
    return UserError("This library is read-only for you.", "Ask the group's owner for the right to edit.")


class AddonWriter:
    batch = 250  # Zotero sorts its whole item list again after each, which costs as much as saving 100

    def __init__(self, client: Client, identity: str, secret: str) -> None:
        self._client, self._identity, self._secret = client, identity, secret
        self.editable = False
        self.tags_in_use: set[str] = set()  # coloured, or named in a saved search

    def greet(self) -> bool:
        """Whether the add-on is there, and belongs to this home folder's daemon."""
        with explained(self._client.config):
            response = self._post("library")
            if response.status_code in (401, 403, 404):
                return False
            answer = _answer(response)
        if answer["protocol"] != PROTOCOL:
            raise UserError("The add-on and the engine are of different versions.", "Install the newest add-on.")
        self.editable, self.tags_in_use = answer["editable"], {*answer["coloured"], *answer["searched"]}
        return True

    def look(self, items: Collection[str], collections: Collection[str] = ()) -> Found:
        answer = self._ask("look", items=list(items), collections=list(collections))
        states = {
            key: ItemState({tag["tag"]: tag["type"] == 1 for tag in item["tags"]}, item["collections"], item["trashed"])
            for key, item in answer["items"].items()
        }
        shown = {key: ZoteroCollection(key, it["name"], it["parent"]) for key, it in answer["collections"].items()}
        return Found(states, shown)

    def change(self, steps: Sequence[Step]) -> list[Result]:
        sent = [{name: getattr(step, name) for name in _SENT} for step in steps]
        answers = (self._ask("change", steps=sent[at : at + MOST_STEPS]) for at in range(0, len(sent), MOST_STEPS))
        return [Result(word) for answer in answers for word in answer["results"]]

    def _ask(self, route: str, **body: object) -> Any:
        with explained(self._client.config):
            return _answer(self._post(route, **body))

    def _post(self, route: str, **body: object) -> httpx2.Response:
        return self._client.session.post(
            f"{address(self._client.config)}/zotopics/{route}",
            json={"group": self._client.group or 0, "identity": self._identity, **body},
            headers={"Authorization": f"Bearer {self._secret}"},
        )


def _answer(response: httpx2.Response) -> Any:
    match response.status_code:
        case 412:
            raise another_library()
        case 423:
            raise read_only()
        case 401 | 403 | 404:
            raise UnavailableError("The zotopics add-on has stopped answering.", "Try again in a moment.")
    return response.raise_for_status().json()
