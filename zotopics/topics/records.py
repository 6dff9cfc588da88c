"""What a fit finds, as plain records. Importing this loads no numeric library."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

MOST_TAGS = 3
GROWTH = 0.2  # the share of the library, or of a topic, that must have changed for it to be refitted
FINEST = 4  # steps of fineness, each way


@dataclass(frozen=True, slots=True)
class Topic:
    id: int
    label: str  # as found; the user's own name for it is a decision
    rule: str = ""  # its `naming.Name` as JSON, which says what earns its tag
    gives_tag: bool = True
    theme: int | None = None
    terms: tuple[str, ...] = ()
    representatives: tuple[int, ...] = ()  # items, the most typical first
    twin: int | None = None  # a larger topic that seems to be the same subject in another language
    seed: str = ""  # set for a seed's own topic, which no fit sees
    found_by: str = ""  # the pass of the `bridges` method that found it: meaning, terms or both


@dataclass(frozen=True, slots=True)
class Theme:
    id: int
    label: str


@dataclass(frozen=True, slots=True)
class Affinity:
    topic: int
    affinity: float  # 0 to 1


@dataclass(frozen=True, slots=True)
class Detail:
    why: str = ""  # only for an outlier
    affinities: tuple[Affinity, ...] = ()
    similar: tuple[tuple[int, float], ...] = ()  # items and their cosines, the most similar first


@dataclass(frozen=True, slots=True)
class Placement:
    item: int
    digest: str  # of the text that was placed
    topic: int | None  # None for an outlier
    earned: tuple[int, ...] = ()  # topics whose tags are true of it
    detail: Detail = Detail()
    vector: bytes | None = None  # centred; only for a newcomer, which is an item placed since the last fit


@dataclass(frozen=True, slots=True)
class Options:
    """Everything but the items that a fit depends on."""

    model: str = ""
    method: str = "graph"
    seed: int = 0
    fineness: int = 0  # steps towards finer topics; below 0, coarser
    min_topic_size: int = 3
    centre_by_source: bool = False
    ignore_words: tuple[str, ...] = ()
    surnames_in_terms: bool = False
    topic_count: int = 0  # for the methods that take one; 0 lets them choose


class Reach(StrEnum):
    """How much a fit may change."""

    BIRTHS = "births"  # newcomers may form topics of their own; nothing else moves
    LOCAL = "local"  # that, and what GROWTH does, but only to the topics that have grown by a fifth
    GROWTH = "growth"  # starts from the current topics, and moves an item only for a good reason
    REGROUP = "regroup"  # groups from nothing; a topic that comes out much as it was keeps its id, name and tags
    FRESH = "fresh"  # the same, but such a topic keeps only its id

    @property
    def from_nothing(self) -> bool:
        return self in (Reach.REGROUP, Reach.FRESH)

    @property
    def partial(self) -> bool:
        """It leaves most old items alone, so they still wait for a whole refit."""
        return self in (Reach.BIRTHS, Reach.LOCAL)


@dataclass(frozen=True)
class Limits:
    """What the user's decisions ask of a fit."""

    lasting: frozenset[int] = frozenset()  # topics that may not end
    whole: frozenset[int] = frozenset()  # topics that may not lose items
    named: frozenset[int] = frozenset()  # topics that may not be renamed
    given: dict[int, str] = field(default_factory=dict)  # the names that the user gave or keeps


@dataclass(frozen=True)
class Topics:
    """A library's topics at one moment."""

    topics: dict[int, Topic] = field(default_factory=dict)
    themes: tuple[Theme, ...] = ()
    placements: dict[int, Placement] = field(default_factory=dict)
    next_id: int = 1


@dataclass(frozen=True, slots=True)
class Event:
    kind: Literal["born", "split", "merged", "ended", "renamed", "corrected"]
    text: str
    topic: int | None = None
    other: int | None = None  # the topic that it split from, or merged into


@dataclass(frozen=True, slots=True)
class Chapter:
    """One fit or one correction, as the history tells it."""

    at: str
    reason: str
    events: tuple[Event, ...] = ()
    options: Options | None = None  # None for a correction
    items: int = 0
    topics: int = 0
    moved: int = 0  # items that had a topic, and now have another
    retagged: int = 0  # items already placed whose tags changed
    pairs: int = 0  # of items that are known to belong together
    pairs_together: int = 0  # those of them that are in one topic
