"""Finding items and topics by a phrase, or by an item that they are like."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from zotopics.errors import UserError
from zotopics.explore.query import keywords, quoted
from zotopics.ledger import search
from zotopics.ledger.items import count_items, load_items
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.exploring.citing import in_given_order
from zotopics.service.topics.browsing import ItemBrief, brief_of
from zotopics.service.topics.current import corrected_topics, standings
from zotopics.service.topics.scope import items_in

if TYPE_CHECKING:
    from zotopics.explore.ranking import Ranked

Using = Literal["both", "keywords", "vectors"]
LONGEST = 2000  # characters
MOST = 1000
SPARE = 40  # more results than are shown: they vote for topics, and some may have left the library
TOPICS, LEAST_SHARE = 5, 0.08
SCORED = 12_000  # items that one search scores by keywords, about; common words past that only count in pairs


@dataclass(frozen=True)
class Hit:
    item: ItemBrief
    score: float  # 0 to 1
    by_words: bool
    by_meaning: bool
    topic: int | None
    label: str | None  # the topic's
    passage: str  # around the words that were found
    in_notes: bool  # the passage is from a note or an annotation


@dataclass(frozen=True)
class NearTopic:
    id: int
    label: str
    share: float  # of the best results


@dataclass(frozen=True)
class Found:
    topics: list[NearTopic]
    items: list[Hit]
    like: ItemBrief | None = None


@use_case(Lane.QUICK)
def find(app: App, phrase: str, collection: str | None = None, limit: int = 20, using: Using = "both") -> Found:
    """The nearest topics and items, by keywords and by meaning. Words in quotes must occur, in that order."""
    from zotopics.service.work.searching import query_vector, ranked

    if len(phrase) > LONGEST:
        raise UserError(f"A search may have up to {LONGEST:,} characters.", "Use a sentence or a few words.")
    if not (words := keywords(phrase)):
        raise UserError("There is nothing to search for.", "Give a few words, or a sentence.")
    search.catch_up(app.ledger, app.progress)
    among = items_in(app, collection)
    for exact in quoted(phrase):
        having = search.items_with(app.ledger, [exact])
        among = having if among is None else among & having
    phrases = _phrases(app, words) if using != "vectors" else []
    vector = query_vector(app, phrase) if using != "keywords" else None
    return _found(app, ranked(app, phrases, vector, among, _depth(limit)), limit, phrases)


@use_case(Lane.QUICK)
def find_like(app: App, item: int, collection: str | None = None, limit: int = 20) -> Found:
    """The items most like this one, by its vector and the words of its title."""
    from zotopics.service.work.searching import item_vector, ranked

    if not (found := load_items(app.ledger, [item])):
        raise UserError(f"There is no item {item} in the library.", "It may have been removed. Search for its title.")
    search.catch_up(app.ledger, app.progress)
    phrases = _phrases(app, keywords(found[0].title))
    others = ranked(app, phrases, item_vector(app, item), items_in(app, collection), _depth(limit), without=item)
    return replace(_found(app, others, limit, []), like=brief_of(found[0]))


@use_case(Lane.QUICK)
def prepare_search(app: App) -> None:
    """Brings the index up to date and loads the model, while the user is still typing."""
    find(app, "search")


def _depth(limit: int) -> int:
    if not 1 <= limit <= MOST:
        raise UserError(f"A search can give 1 to {MOST:,} items.", "Choose a limit in that range.")
    return limit + SPARE


def _phrases(app: App, words: list[str]) -> list[str]:
    """The words, and each two in a row. Scoring a word takes time for every item that has it."""
    pairs, kept, scored = [" ".join(pair) for pair in pairwise(words)], [], 0
    if count_items(app.ledger) <= SCORED:
        return [*words, *pairs]
    for count, phrase in sorted((search.count_with(app.ledger, phrase), phrase) for phrase in words):
        scored += count
        if scored <= SCORED or scored == count:
            kept.append(phrase)
    return [*kept, *pairs]


def _found(app: App, results: "list[Ranked]", limit: int, phrases: list[str]) -> Found:
    from zotopics.explore.ranking import voted

    with app.ledger.snapshot():
        best = {each.item: each for each in results}
        corrected, items = corrected_topics(app), in_given_order(app, list(best))
        homes = {item: home for item, (home, _) in standings(app, corrected, best).items()}
        passages = search.passages(app.ledger, phrases, [item.id for item in items[:limit]])
    hits = []
    for item in items[:limit]:
        result, topic, (field, passage) = best[item.id], homes.get(item.id), passages.get(item.id, ("", ""))
        label = None if topic is None else corrected.labels[topic]
        score = round(result.score, 3)
        hits.append(
            Hit(brief_of(item), score, result.by_words, result.by_meaning, topic, label, passage, field == "notes")
        )
    shares = voted([homes.get(item.id) for item in items])
    near = [NearTopic(topic, corrected.labels[topic], round(share, 3)) for topic, share in shares.items()]
    return Found([topic for topic in near[:TOPICS] if topic.share >= LEAST_SHARE], hits)
