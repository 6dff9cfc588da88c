"""What both ways of writing to Zotero offer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from zotopics.records import Collection as ZoteroCollection
from zotopics.writeback.records import Step, Tags


class Result(StrEnum):
    DONE = "done"
    UNCHANGED = "unchanged"  # it was so already, or the tag or collection has become the user's
    MISSING = "missing"
    STALE = "stale"  # look again, and it may work at once
    BUSY = "busy"  # writing now would spoil Zotero's own Undo
    FRAGILE = "fragile"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class ItemState:
    tags: Tags
    collections: Collection[str]
    trashed: bool
    fragile: bool = False  # this writer cannot save it without changing its Extra field


@dataclass(frozen=True)
class Found:
    """Erased items, and erased or trashed collections, are absent."""

    items: Mapping[str, ItemState]
    collections: Mapping[str, ZoteroCollection]


class Writer(Protocol):
    batch: int  # items at a time

    def look(self, items: Collection[str], collections: Collection[str] = ()) -> Found:
        """How they are just now."""

    def change(self, steps: Sequence[Step]) -> list[Result]:
        """Steps of one kind (tags, filings or collections) on what the last `look` found."""
