"""What an evaluation finds, as plain records. Importing this loads no numeric library."""

from dataclasses import dataclass

from zotopics.records import Item

LDA = "lda"


@dataclass(frozen=True)
class Paper:
    id: int
    citekey: str | None
    title: str

    @classmethod
    def of(cls, item: Item) -> "Paper":
        return cls(item.id, item.citekey, item.title or item.abstract[:100])


@dataclass(frozen=True)
class Scores:
    """None where there is nothing to measure."""

    topics: int
    outliers: float
    stability: float | None
    coherence: float | None
    diversity: float | None
    agreement: float | None


@dataclass(frozen=True)
class TopicScores:
    id: int
    label: str
    size: int
    stability: float  # how much of it is found again in a sample
    coherence: float | None
    collection: str | None  # the user's collection that it is most like
    in_collection: int
    sources: dict[str, int]  # items by the source's id
    typical: Paper
    borderline: Paper


@dataclass(frozen=True)
class Landing:
    """Where an example item lands."""

    topic: str | None  # None for an outlier
    size: int
    beside: tuple[Paper, ...]  # a typical item of the topic, and a middling one


@dataclass(frozen=True)
class Alternative:
    """A fit from nothing with one setting changed."""

    method: str
    fineness: int
    current: bool  # these are the settings in use
    scores: Scores
    landings: tuple[Landing, ...]  # one for each example


@dataclass(frozen=True)
class KnownPairs:
    pairs: int
    together: int
    together_unaided: int  # in a fit that was not told of them
    apart: tuple[tuple[Paper, Paper], ...]  # the first few


@dataclass(frozen=True)
class Findings:
    items: int
    scores: Scores
    topics: tuple[TopicScores, ...]  # the least stable first
    pairs: KnownPairs
    compared_on: int  # items that the alternatives were fitted to
    examples: tuple[Paper, ...]
    granularity: tuple[Alternative, ...]
    methods: tuple[Alternative, ...]
