"""All that is told about one topic, and the topics within each collection."""

from collections import Counter
from dataclasses import dataclass

import msgspec

from zotopics.explore.query import mention_of
from zotopics.ledger import search
from zotopics.ledger.fulltext import body_texts
from zotopics.ledger.items import load_items
from zotopics.ledger.sources import load_sources
from zotopics.records import Item
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.topics.browsing import ItemBrief, TopicItems, TopicRow, View, brief_of, items_of, view_of
from zotopics.service.topics.corrections import find_topic
from zotopics.service.topics.scope import Folder, folder_items
from zotopics.topics.records import Theme

TYPICAL = 40  # items that a summary quotes from
GLOSS_TERMS = 3
MOST_MENTIONS = 500


@dataclass(frozen=True)
class Quote:
    text: str  # word for word
    item: ItemBrief


@dataclass(frozen=True)
class Portion:
    name: str
    items: int


@dataclass(frozen=True)
class TopicSummary:
    topic: TopicRow
    gloss: str
    sentences: list[Quote]
    sources: list[Portion]
    collections: list[Portion]  # the one with most of its items first


@dataclass(frozen=True)
class Mentioning:
    item: ItemBrief
    in_title: bool
    topic: int | None  # that it is in
    label: str | None


@dataclass(frozen=True)
class Mentions:
    total: int
    items: list[Mentioning]  # those with the name in their title first


@dataclass(frozen=True)
class Within:
    id: int
    label: str
    theme: int | None
    items: int


@dataclass(frozen=True)
class CollectionTopics:
    collection: Folder
    size: int
    outliers: int
    topics: list[Within]  # the largest first


@dataclass(frozen=True)
class TopicsByCollection:
    themes: tuple[Theme, ...]
    collections: list[CollectionTopics]


class _Subject(msgspec.Struct):
    text: str
    aliases: tuple[str, ...] = ()


class _Rule(msgspec.Struct):
    """What is needed of a `naming.Name`, whose module would load the numeric libraries."""

    subjects: tuple[_Subject, ...] = ()


@use_case(Lane.QUICK)
def topic_summary(app: App, topic: int | str, collection: str | None = None) -> TopicSummary:
    """A topic's gloss, sentences from its papers, and where its items are."""
    with app.ledger.snapshot():
        view = view_of(app, collection)
        return summary_of(app, view, items_of(app, view, find_topic(app, view.corrected, topic)), folder_items(app))


@use_case(Lane.QUICK)
def topic_mentions(app: App, topic: int | str, collection: str | None = None) -> Mentions:
    """Items whose title or abstract has the topic's name, and that neither get its tag nor were barred from it."""
    search.catch_up(app.ledger, app.progress)
    with app.ledger.snapshot():
        view = view_of(app, collection)
        corrected, standing, topic = view.corrected, view.standing, find_topic(app, view.corrected, topic)
        names = _names(view, topic)
        having = search.items_with(app.ledger, names, ["title", "abstract"]) & standing.keys()
        untagged = load_items(app.ledger, [i for i in having if topic not in (*standing[i][1], *corrected.choices(i))])
    mentions = mention_of(names)
    titled = {item.id for item in untagged if mentions(item.title)}
    found = [item for item in untagged if item.id in titled or mentions(item.abstract)]
    found.sort(key=lambda item: (item.id not in titled, standing[item.id][0] != topic, item.id))
    items = found[:MOST_MENTIONS]
    homes = {item.id: standing[item.id][0] for item in items}
    rows = [Mentioning(brief_of(i), i.id in titled, homes[i.id], corrected.labels.get(homes[i.id] or 0)) for i in items]
    return Mentions(len(found), rows)


@use_case(Lane.INSTANT)
def collection_topics(app: App, collection: str | None = None) -> TopicsByCollection:
    """Each collection that holds items, with the topics that they are in."""
    with app.ledger.snapshot():
        view, folders = view_of(app, collection), folder_items(app)
    rows = []
    for folder, items in folders.items():
        if homes := Counter(view.standing[item][0] for item in items if item in view.standing):
            topics = [(view.rows[topic], count) for topic, count in homes.most_common() if topic is not None]
            within = [Within(topic.id, topic.label, topic.theme, count) for topic, count in topics]
            rows.append(CollectionTopics(folder, homes.total(), homes[None], within))
    return TopicsByCollection(view.overview.themes, rows)


def summary_of(app: App, view: View, listed: TopicItems, folders: dict[Folder, set[int]]) -> TopicSummary:
    assert listed.topic
    topic, members = listed.topic, set(view.members[listed.topic.id])
    items, names = load_items(app.ledger, members), load_sources(app.ledger)
    sources = Counter(source for item in items for source in item.sources if source in names)
    filed = Counter({folder.path: len(members & held) for folder, held in folders.items()})
    return TopicSummary(
        topic,
        view.corrected.decision(topic.id).gloss or _gloss(topic, items),
        _sentences(app, topic, listed, {item.id: item for item in items}),
        [Portion(names[source].name, count) for source, count in sources.most_common()],
        [Portion(path, count) for path, count in filed.most_common() if count],
    )


def _gloss(topic: TopicRow, items: list[Item]) -> str:
    terms = [term for term in topic.terms if term.casefold() not in topic.label.casefold()][:GLOSS_TERMS]
    years = sorted(item.year for item in items if item.year)
    parts = [f"{len(items):,} {'item' if len(items) == 1 else 'items'}"]
    if len(years) * 2 > len(items):
        first, last = years[len(years) // 10], years[-1 - len(years) // 10]
        parts.append(f"{'mostly ' if len(years) >= 10 else ''}from {first}{f' to {last}' if last > first else ''}")
    if terms:
        parts.append(f"with words such as {', '.join(f'“{term}”' for term in terms)}")
    return f"{', '.join(parts)}."


def _sentences(app: App, topic: TopicRow, listed: TopicItems, members: dict[int, Item]) -> list[Quote]:
    """From the most typical items that have text. Those that can be cited, and that earn the tag, come first."""
    from zotopics.explore.summary import summarise
    from zotopics.service.work.placing import load_fitted

    rows = sorted((row for row in listed.items if row.item.id in members), key=lambda r: (not r.tagged, -r.strength))
    bodies = body_texts(app.ledger, [row.item.id for row in rows if not members[row.item.id].abstract][:TYPICAL])
    typical = [members[row.item.id] for row in rows if members[row.item.id].abstract or row.item.id in bodies]
    citable = [item for item in typical if item.citekey]
    typical = (citable if len(citable) * 2 >= len(typical) else typical)[: min(TYPICAL, max(8, len(typical) * 2 // 3))]
    texts = {item.id: [item.abstract] if item.abstract else bodies[item.id].split("\n")[:1] for item in typical}
    fitted = load_fitted(app).fitted
    chosen = summarise(topic.label, texts, fitted.space.vocabulary) if fitted else []
    return [Quote(sentence, brief_of(members[item])) for item, sentence in chosen]


def _names(view: View, topic: int) -> list[str]:
    """Its label, and the phrases and acronyms of the name that it was found with."""
    parts = [view.corrected.found[part] for part, shown in view.corrected.shown_as.items() if shown == topic]
    rules = [msgspec.json.decode(part.rule, type=_Rule) for part in parts if part.rule and part.gives_tag]
    subjects = [subject for rule in rules for subject in rule.subjects]
    # The index ignores case, so a short acronym would find ordinary words.
    aliases = [alias for subject in subjects for alias in subject.aliases if len(alias) > 2]
    return [view.rows[topic].label, *(subject.text for subject in subjects), *aliases]
