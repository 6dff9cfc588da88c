"""What the seeds find. No numeric library."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["strong", "medium", "low"]
LEVELS: tuple[Level, ...] = ("strong", "medium", "low")
STRONG, MEDIUM = 0.86, 0.5
NEVER_STRONG = 0.8  # the most that a guess with no track record may claim


def level_of(probability: float) -> Level:
    return "strong" if probability >= STRONG else "medium" if probability >= MEDIUM else "low"


@dataclass(frozen=True, slots=True)
class Reasons:
    like: tuple[int, ...] = ()  # the most similar items already there
    phrases: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    by_name: bool = False  # the collection has too few items to learn from


@dataclass(frozen=True, slots=True)
class Filing:
    """A suggestion to put an item in a collection."""

    item: int
    collection: str
    probability: float
    offered: bool  # False for one that is shown only when asked for
    reasons: Reasons = Reasons()


@dataclass(frozen=True, slots=True)
class Trial:
    """How the first suggestions of one level did when each filed item was left out in turn."""

    level: Level
    made: int
    right: int


@dataclass(frozen=True, slots=True)
class Proposal:
    """A collection that does not exist yet."""

    name: str
    parent: str | None
    items: tuple[int, ...]  # those that the name is true of
    others: tuple[int, ...] = ()  # the rest of the topic, which the user may add
