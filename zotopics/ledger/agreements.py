"""Where writing stands for each Zotero library, and the names of the tags written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from zotopics.ledger.database import Ledger
from zotopics.ledger.state import get_state, set_state

WRITTEN = "tag names written"
SPELLINGS = "tag spellings"


@dataclass(frozen=True)
class Pause:
    reason: Literal["tags removed", "another install"]
    since: str
    count: int  # of the tags on items that caused it
    tags: tuple[str, ...]  # their names, the most frequent first
    restored: bool = False  # the other install is this one, as it was after the backup that is now its ledger


@dataclass(frozen=True)
class Planned:
    """What the last plan was made from. Only what has changed since needs planning."""

    library: int
    topics: int
    prefix: str


@dataclass(frozen=True)
class Agreement:
    choice: Literal["undecided", "tags", "no tags"] = "undecided"
    identity: str = ""  # of the database that it was given for
    ever: bool = False  # the user has at some time let zotopics change this library's tags
    pause: Pause | None = None
    rival: bool = False  # another install has been seen at work
    taking_over: bool = False  # and has added no tag since, so the other install cannot know yet
    holding: bool = False  # some changes have been undone since the last `apply`
    noticed: int = 0  # the library's revision up to which the user's edits have been read
    written: float = 0.0  # when the last write was confirmed
    planned: Planned | None = None
    tags_in_use: tuple[str, ...] = ()  # as the add-on last told: the local API does not show colours

    def covers(self, identity: str) -> bool:
        """Zotero has an identity only from version 10 on."""
        return not self.identity or not identity or self.identity == identity


def load_agreement(ledger: Ledger, source: str) -> Agreement:
    return get_state(ledger, f"agreement {source}", Agreement) or Agreement()


def update_agreement(ledger: Ledger, source: str, **changes: Any) -> None:
    with ledger.transaction():
        before = load_agreement(ledger, source)
        if (after := replace(before, **changes)) != before:
            set_state(ledger, f"agreement {source}", after)


def withdraw_agreement(ledger: Ledger, source: str) -> None:
    update_agreement(ledger, source, choice="undecided", planned=None, taking_over=False)


def written_names(ledger: Ledger) -> set[str]:
    """Under every prefix that there has been."""
    return get_state(ledger, WRITTEN, set[str]) or set()


def add_written_names(ledger: Ledger, names: Iterable[str]) -> None:
    before = written_names(ledger)
    if (after := before.union(names)) != before:
        set_state(ledger, WRITTEN, sorted(after))


def load_spellings(ledger: Ledger) -> dict[str, str]:
    """Labels whose tag the user has renamed to something without the prefix, and that name."""
    return get_state(ledger, SPELLINGS, dict[str, str]) or {}


def save_spellings(ledger: Ledger, spellings: Mapping[str, str]) -> None:
    set_state(ledger, SPELLINGS, spellings)
