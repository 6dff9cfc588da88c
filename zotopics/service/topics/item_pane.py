"""Looking at single items: what the item pane and the Topic column show, and finding the item that is meant."""

from collections.abc import Iterable
from dataclasses import dataclass

from zotopics.errors import UserError
from zotopics.ledger.entries import find_listings, load_listings
from zotopics.ledger.items import load_items
from zotopics.ledger.placements import item_keys, load_placements, newcomers_near
from zotopics.records import ZOTERO
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.topics.browsing import NOT_PLACED, ItemBrief, affinities_of, brief_of, why_outlier
from zotopics.service.topics.current import corrected_topics, standings, tag_names
from zotopics.topics.records import Placement


@dataclass(frozen=True)
class ItemTopic:
    id: int
    label: str
    strength: float
    member: bool
    tag: str | None  # if the item gets it
    pinned: bool
    barred: bool


@dataclass(frozen=True)
class SimilarItem:
    item: ItemBrief
    key: str | None  # in the source that was asked about
    similarity: float


@dataclass(frozen=True)
class ItemTopics:
    item: int | None = None  # None until the item has been read and placed
    why: str | None = NOT_PLACED
    topics: tuple[ItemTopic, ...] = ()
    similar: tuple[SimilarItem, ...] = ()


@dataclass(frozen=True)
class TopicColumn:
    labels: dict[str, str]  # by entry key; outliers and the items of hidden topics have none


@use_case(Lane.INSTANT)
def item_topics(app: App, source: str, key: str, similar: int = 5) -> ItemTopics:
    """One entry's topics, its own first, and the items most like it."""
    with app.ledger.snapshot():
        listing = find_listings(app.ledger, source, [key]).get(key)
        placed = load_placements(app.ledger, [listing.item]).get(listing.item) if listing else None
        if placed is None:
            return ItemTopics()
        corrected = corrected_topics(app)
        home, tags = standings(app, corrected, [placed.item])[placed.item]
        alike = _similar(app, placed, source)[: max(similar, 0)]
    names, choices = tag_names(app, corrected), corrected.choices(placed.item)
    strengths = {affinity.topic: affinity.affinity for affinity in affinities_of(corrected, placed.detail)}
    topics = [
        ItemTopic(
            topic,
            corrected.labels[topic],
            strengths.get(topic, 0.0),
            member=topic == home,
            tag=names[topic] if topic in tags else None,
            pinned=choices.get(topic) is True,
            barred=choices.get(topic) is False,
        )
        for topic in dict.fromkeys([home, *tags, *strengths, *choices])
        if topic is not None
    ]
    return ItemTopics(placed.item, why_outlier(corrected, placed), tuple(topics), tuple(alike))


@use_case(Lane.INSTANT)
def topic_column(app: App, source: str = ZOTERO) -> TopicColumn:
    with app.ledger.snapshot():
        corrected, placed = corrected_topics(app), load_placements(app.ledger, detail=False)
        keys = item_keys(app.ledger, source)
    homes = {key: corrected.topic_of(item, placed[item].topic) for key, item in keys.items() if item in placed}
    return TopicColumn(
        {key: corrected.labels[home] for key, home in homes.items() if home and home not in corrected.hidden}
    )


@use_case(Lane.INSTANT)
def identify_item(app: App, text: str) -> ItemBrief:
    """The one item with this citekey, Zotero key, DOI, id or title."""
    wanted = " ".join(text.split()).removeprefix("@")
    listings = [listing for listing in load_listings(app.ledger) if listing.status == "present"]
    found = (
        {each.item for each in listings if wanted in (each.entry.citekey, each.entry.key)}
        or {each.item for each in listings if wanted == str(each.item)}
        or {
            each.item
            for each in listings
            if wanted.casefold() in (name.casefold() for name in (each.entry.citekey, each.entry.doi) if name)
        }
        or {each.item for each in listings if wanted and wanted.casefold() == each.entry.title.casefold()}
        or {each.item for each in listings if wanted and wanted.casefold() in each.entry.title.casefold()}
    )
    items = load_items(app.ledger, found)
    if not items:
        raise UserError(f"No item matches {text[:100]}.", "Give its citekey, its DOI or a part of its title.")
    if len(items) > 1:
        choices = "; ".join(f"{item.id} ({item.title[:60]})" for item in items[:5])
        raise UserError(f"{len(items):,} items match {text[:100]}.", f"Give more of the title, or an id: {choices}.")
    return brief_of(items[0])


def _similar(app: App, placed: Placement, source: str) -> list[SimilarItem]:
    cosines = dict([*newcomers_near(app.ledger, placed.item), *placed.detail.similar])
    keys = _present_keys(app, source, cosines)
    items = sorted(load_items(app.ledger, cosines), key=lambda item: -cosines[item.id])
    return [SimilarItem(brief_of(item), keys.get(item.id), cosines[item.id]) for item in items]


def _present_keys(app: App, source: str, items: Iterable[int]) -> dict[int, str]:
    listings = load_listings(app.ledger, source, items=items)
    return {listing.item: listing.entry.key for listing in listings if listing.status == "present"}
