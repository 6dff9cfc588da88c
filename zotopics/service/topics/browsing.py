"""Looking at topics. Everything here reads only the ledger."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from zotopics.ledger.entries import load_listings
from zotopics.ledger.items import load_items
from zotopics.ledger.placements import load_placements
from zotopics.ledger.topics import load_fit, load_seed_members
from zotopics.records import Item
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.topics.corrections import find_topic
from zotopics.service.topics.current import corrected_topics, standings, tag_names
from zotopics.service.topics.scope import items_in
from zotopics.topics.decisions import Corrected
from zotopics.topics.records import Affinity, Detail, Placement, Theme

Standings = Mapping[int, tuple[int | None, list[int]]]
NOT_PLACED = "It has not been placed yet."
STABILITY = (
    "The same items, settings and seed give the same topics. Topics are one way to divide a library: with other items "
    "or another seed, their borders would shift. Once found, they keep their ids and names as the library grows."
)
FEW_ITEMS = 100
FEW_ITEMS_NOTE = " With so few items, take them as a rough guide."


@dataclass(frozen=True)
class ItemBrief:
    id: int
    citekey: str | None
    title: str
    year: int | None
    author: str  # the first


@dataclass(frozen=True)
class TopicRow:
    id: int
    label: str
    theme: int | None  # None for a seed's own topic
    size: int
    terms: tuple[str, ...]
    tag: str | None  # None if it is hidden, or if no name was found that is true of its items
    tagged: int  # items with its tag, in the topic or not
    hidden: bool
    renamed: bool
    merged: tuple[str, ...]  # labels of the topics that the user merged into it
    twin: int | None  # a topic that seems to be the same subject in another language
    found_by: str | None  # with the `bridges` method, the pass that found it: meaning, terms or both
    representatives: tuple[ItemBrief, ...]


@dataclass(frozen=True)
class ItemRow:
    """One for each entry, so an item that is listed twice has two."""

    id: int
    citekey: str | None
    title: str
    source: str
    key: str
    topic: int | None
    why: str | None  # why it is an outlier
    tags: tuple[str, ...]
    affinities: tuple[Affinity, ...]


@dataclass(frozen=True)
class Overview:
    method: str
    model: str
    stability_note: str
    themes: tuple[Theme, ...]
    topics: tuple[TopicRow, ...]
    size: int  # items in the library
    outliers: int
    tagged: int
    items: tuple[ItemRow, ...] = ()


@dataclass(frozen=True)
class Closest:
    id: int
    label: str


@dataclass(frozen=True)
class TopicItem:
    item: ItemBrief
    strength: float
    member: bool  # else it only has the tag
    tagged: bool
    pinned: bool
    why: str | None  # why it is an outlier
    closest: Closest | None  # an outlier's nearest topic, of those that the user has not taken it out of


@dataclass(frozen=True)
class TopicItems:
    topic: TopicRow | None  # None for the outliers
    items: tuple[TopicItem, ...]


@dataclass(frozen=True)
class View:
    """The topics of the library or of one collection, for other use cases to build on."""

    corrected: Corrected
    standing: Standings
    members: dict[int, list[int]]  # each topic's items
    rows: dict[int, TopicRow]  # also of topics with no item in the collection
    overview: Overview


@use_case(Lane.INSTANT)
def list_topics(app: App, collection: str | None = None) -> Overview:
    """Themes and topics, the largest first."""
    return view_of(app, collection).overview


@use_case(Lane.INSTANT)
def topics_overview(app: App, collection: str | None = None) -> Overview:
    """Themes, topics and a row for every entry."""
    with app.ledger.snapshot():
        view = view_of(app, collection)
        rows = _item_rows(app, view.corrected, view.standing)
    return replace(view.overview, items=tuple(row for row in rows if collection is None or row.id in view.standing))


@use_case(Lane.INSTANT)
def topic_items(app: App, topic: int | str | None, collection: str | None = None) -> TopicItems:
    """The items that are in a topic or have its tag, the most typical first. With None, the outliers."""
    with app.ledger.snapshot():
        view = view_of(app, collection)
        return items_of(app, view, None if topic is None else find_topic(app, view.corrected, topic))


def items_of(app: App, view: View, topic: int | None) -> TopicItems:
    corrected, standing = view.corrected, view.standing
    with app.ledger.snapshot():
        chosen = [item for item, (home, tags) in standing.items() if home == topic or topic in tags]
        placed, items = load_placements(app.ledger, chosen), load_items(app.ledger, chosen)
    rows = [
        TopicItem(
            brief_of(item),
            next((a.affinity for a in affinities_of(corrected, placed[item.id].detail) if a.topic == topic), 0.0),
            member=standing[item.id][0] == topic,
            tagged=topic in standing[item.id][1],
            pinned=topic is not None and corrected.choices(item.id).get(topic, False),
            why=why_outlier(corrected, placed[item.id]),
            closest=_closest(corrected, placed[item.id]) if topic is None else None,
        )
        for item in items
    ]
    return TopicItems(
        None if topic is None else view.rows[topic],
        tuple(sorted(rows, key=lambda row: (not row.member, -row.strength))),
    )


def view_of(app: App, collection: str | None = None) -> View:
    with app.ledger.snapshot():
        fit, corrected = load_fit(app.ledger), corrected_topics(app)
        standing = standings(app, corrected)
        # Themes are ranked in the whole library, so that each keeps its colour in any collection.
        sizes = Counter(corrected.found[topic].theme for topic, _ in standing.values() if topic is not None)
        if (chosen := items_in(app, collection)) is not None:
            standing = {item: stands for item, stands in standing.items() if item in chosen}
        members = _members(app, corrected, standing)
        topics = _topic_rows(app, corrected, standing, members)
    themes = [theme for theme in fit.themes if any(theme.id == topic.theme for topic in topics)] if fit else []
    overview = Overview(
        fit.options.method if fit else app.settings.method,
        fit.options.model if fit else "",
        STABILITY + (FEW_ITEMS_NOTE if 0 < len(standing) < FEW_ITEMS else ""),
        tuple(sorted(themes, key=lambda theme: -sizes[theme.id])),
        tuple(topic for topic in topics if topic.size or chosen is None),
        size=len(standing),
        outliers=sum(topic is None for topic, _ in standing.values()),
        tagged=sum(bool(tags) for _, tags in standing.values()),
    )
    return View(corrected, standing, members, {topic.id: topic for topic in topics}, overview)


def _members(app: App, corrected: Corrected, standing: Standings) -> dict[int, list[int]]:
    members: dict[int, list[int]] = {topic: [] for topic in corrected.labels}
    for item, (home, _) in standing.items():
        if home is not None:
            members[home].append(item)
    for item, seeds in load_seed_members(app.ledger).items():
        for topic in {corrected.shown_as[seed] for seed in seeds}:
            if item in standing and topic != standing[item][0]:
                members[topic].append(item)
    return members


def _topic_rows(app: App, corrected: Corrected, standing: Standings, members: dict[int, list[int]]) -> list[TopicRow]:
    tagged = Counter(topic for _, tags in standing.values() for topic in tags)
    typical = load_items(app.ledger, [item for topic in corrected.found.values() for item in topic.representatives])
    briefs = {item.id: brief_of(item) for item in typical if item.id in standing}
    names, rows = tag_names(app, corrected), []
    for number, label in corrected.labels.items():
        topic = corrected.found[number]
        twin = corrected.shown_as.get(topic.twin or 0)
        parts = [
            part
            for part, shown in corrected.shown_as.items()
            if shown == number != part and corrected.decision(part).merged_into
        ]
        rows.append(
            TopicRow(
                number,
                label,
                topic.theme,
                len(members[number]),
                topic.terms,
                names[number] if corrected.gives_tag(number) or tagged[number] else None,
                tagged[number],
                hidden=number in corrected.hidden,
                renamed=bool(corrected.decision(number).name),
                merged=tuple(corrected.decision(part).name or corrected.found[part].label for part in parts),
                twin=twin if twin != number and not corrected.decision(number).apart else None,
                found_by=topic.found_by or None,
                representatives=tuple(
                    briefs[item] for item in topic.representatives if item in briefs and standing[item][0] == number
                ),
            )
        )
    return sorted(rows, key=lambda row: -row.size)


def _item_rows(app: App, corrected: Corrected, standing: Standings) -> list[ItemRow]:
    placed, names, rows = load_placements(app.ledger), tag_names(app, corrected), []
    for listing in load_listings(app.ledger):
        if listing.status == "present":
            entry, placement = listing.entry, placed.get(listing.item)
            topic, tags = standing.get(listing.item, (None, []))
            rows.append(
                ItemRow(
                    listing.item,
                    entry.citekey,
                    entry.title,
                    listing.source,
                    entry.key,
                    topic,
                    why_outlier(corrected, placement) if placement else NOT_PLACED,
                    tuple(names[tag] for tag in tags),
                    affinities_of(corrected, placement.detail) if placement else (),
                )
            )
    return rows


def affinities_of(corrected: Corrected, detail: Detail) -> tuple[Affinity, ...]:
    best: dict[int, float] = {}
    for affinity in detail.affinities:
        best.setdefault(corrected.shown_as[affinity.topic], affinity.affinity)
    return tuple(Affinity(*pair) for pair in best.items())


def why_outlier(corrected: Corrected, placed: Placement) -> str | None:
    if corrected.topic_of(placed.item, placed.topic) is not None:
        return None
    if placed.topic is None:
        return placed.detail.why
    return f"You took it out of {corrected.labels[corrected.shown_as[placed.topic]]}."


def _closest(corrected: Corrected, placed: Placement) -> Closest | None:
    shunned = {*corrected.choices(placed.item), *corrected.hidden}
    near = (each.topic for each in affinities_of(corrected, placed.detail) if each.affinity > 0)
    return next((Closest(topic, corrected.labels[topic]) for topic in near if topic not in shunned), None)


def brief_of(item: Item) -> ItemBrief:
    return ItemBrief(item.id, item.citekey, item.title, item.year, item.authors[0] if item.authors else "")
