"""What the journal, the planner and the writers tell each other."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

from msgspec import Struct

Tags = Mapping[str, bool]
"""Each tag's name, with whether it is automatic."""


class Action(StrEnum):
    ADD_TAG = "add tag"
    REMOVE_TAG = "remove tag"
    FILE = "file"
    UNFILE = "unfile"
    CREATE_COLLECTION = "create collection"
    REMOVE_COLLECTION = "remove collection"


TAG_ACTIONS = (Action.ADD_TAG, Action.REMOVE_TAG)


class Step(Struct, frozen=True):
    """One change to a library."""

    action: Action
    item: str  # Zotero's key; empty for a step on a collection
    target: str  # a tag's name or a collection's key; for a new collection, Zotero may choose another
    automatic: bool = False
    name: str = ""  # of a new collection
    parent: str = ""
    topic: int | None = None
    run: int = 0  # 0 until it is given one
    origin: int = 0  # the run that first wrote the tag, if that is another
    id: int = 0  # its row in the journal


class Mark(Struct, frozen=True, array_like=True):
    """The journal's word on one tag of one entry. A tag without a mark is not zotopics' to touch."""

    state: Literal["ours", "removed", "lost"]  # removed: by zotopics or by accident; lost: to the user's own edit
    topic: int | None = None
    run: int = 0  # that wrote it; 0 for one taken over
    since: float = 0.0


class Hold(Struct, frozen=True, array_like=True):
    """An undone change: until the user applies again, the tag is kept on, or off, whatever the topics say."""

    on: bool
    run: int  # the undoing one
    topic: int | None = None
    automatic: bool = True
    origin: int = 0


class Known(Struct, frozen=True, omit_defaults=True):
    """One entry's tags as they were last read, with the writes confirmed since."""

    tags: dict[str, bool] = {}
    marks: dict[str, Mark] = {}
    holds: dict[str, Hold] = {}
    replaces: tuple[str, ...] = ()
    unread: bool = False  # written to, and not read since

    def owns(self, name: str) -> bool:
        return name in self.marks and self.marks[name].state == "ours"

    @property
    def ours(self) -> list[str]:
        return [name for name, mark in self.marks.items() if mark.state == "ours"]
