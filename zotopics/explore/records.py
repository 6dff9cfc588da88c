"""What exploring finds, as plain records. Importing this loads no numeric library."""

from dataclasses import dataclass
from typing import Literal

Mark = Literal["emerging", "strong", "fading"]


@dataclass(frozen=True)
class Course:
    shares: list[float]  # at each moment
    recent: float
    earlier: float
    mark: Mark | None


@dataclass(frozen=True)
class Era:
    at: float  # in years
    words: list[str]


@dataclass(frozen=True)
class TopicLink:
    one: int
    other: int
    shared: int  # items in both
    lift: float  # times what chance would give; 0 if that could be chance
    cosine: float  # between the topics' centres
    close: bool  # one is among the other's nearest in meaning
