"""Passes the seeds on to the topics: as names for those they coincide with, and as topics of their own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from zotopics.ledger.filings import load_filings
from zotopics.ledger.items import library_revision, load_items
from zotopics.ledger.known_tags import written_topics
from zotopics.ledger.seeds import Marking, load_seeds, seeds_revision
from zotopics.ledger.sources import load_sources
from zotopics.ledger.state import get_state, set_state
from zotopics.ledger.topics import load_topics
from zotopics.records import digest_of
from zotopics.seeds.names import coinciding, guessed_role, plain_name
from zotopics.seeds.records import STRONG
from zotopics.service.app import App
from zotopics.service.filing.seed_topics import SeedTopic, label_topics, set_seed_topics
from zotopics.service.filing.shelves import Shelves, all_shelves
from zotopics.service.filing.suggesting import Findings, findings_of
from zotopics.service.library.model import known_model
from zotopics.service.topics.current import corrected_topics, topic_members, topics_revision
from zotopics.topics.decisions import same_name

BASIS, MATCHES, OFFERS = "seeding basis", "phrase matches", "seed name offers"
LONGEST_LABEL = 60  # a longer name is a description or a list of keywords


@dataclass(frozen=True)
class NameOffer:
    """A topic whose tag is in Zotero already, and so is renamed only if the user says so."""

    topic: int
    label: str
    name: str


@dataclass(frozen=True)
class Matches:
    among: str = ""  # a digest of the model, the phrases and the items' texts
    items: dict[str, frozenset[int]] = field(default_factory=dict)


def update_seeds(app: App) -> None:
    """Call it in a turn. It loads no numeric library unless there are phrases, and they or the texts have changed."""
    if get_state(app.ledger, BASIS, str) == _basis(app):
        return
    revision = seeds_revision(app.ledger)
    own = [SeedTopic(f"phrase:{same_name(name)}", name, items) for name, items in _matched(app).items()]
    lenders = [(seed.name, seed.items) for seed in own]
    for shelves in all_shelves(app):
        own += _own_topics(app, shelves)
        lenders += _lenders(shelves)
    with app.ledger.transaction():
        set_seed_topics(app, _one_for_each_name(own))
        _lend_names(app, lenders)
        if revision == seeds_revision(app.ledger):
            set_state(app.ledger, BASIS, _basis(app))


def seeds_give_tags(app: App) -> bool:
    return any(topic.seed for topic in load_topics(app.ledger).values()) or bool(load_seeds(app.ledger, "phrase"))


def phrase_matches(app: App) -> Mapping[str, frozenset[int]]:
    return (get_state(app.ledger, MATCHES, Matches) or Matches()).items


def name_offers(app: App) -> list[NameOffer]:
    """Those that the user has not overtaken with a name of their own."""
    labels = corrected_topics(app).labels
    offers = get_state(app.ledger, OFFERS, list[NameOffer]) or []
    return [offer for offer in offers if labels.get(offer.topic) == offer.label]


def _matched(app: App) -> Mapping[str, frozenset[int]]:
    if not (phrases := load_seeds(app.ledger, "phrase")):
        set_state(app.ledger, MATCHES, None)
        return {}
    items, stored = load_items(app.ledger), get_state(app.ledger, MATCHES, Matches) or Matches()
    among = digest_of(repr((known_model(app), phrases, [(item.id, item.digest) for item in items])))
    if stored.among != among and items:
        from zotopics.service.work.filings import match_phrases

        found = match_phrases(app, items, phrases, [stored.items.get(phrase, frozenset()) for phrase in phrases])
        stored = Matches(among, dict(zip(phrases, found, strict=True)))
        set_state(app.ledger, MATCHES, stored)
    return stored.items


def _own_topics(app: App, shelves: Shelves) -> Iterator[SeedTopic]:
    tree, source = shelves.tree, shelves.source.id
    keys = {key for key, marking in shelves.markings.items() if marking.tagged and key in tree.collections}
    if not (keys := (keys - tree.inboxes) | tree.tags):
        return
    sure = [filing for filing in load_filings(app.ledger, source) if filing.probability >= STRONG]
    for key in sorted(keys):
        likely = {filing.item for filing in sure if key in tree.lines.get(filing.collection, ())}
        items = frozenset(tree.members[key] | (likely & tree.filed.keys()))
        if key in tree.tags:
            yield SeedTopic(key, tree.collections[key].name, items)
        else:
            yield SeedTopic(f"collection:{source}:{key}", plain_name(tree.collections[key].name), items)


def _one_for_each_name(seeds: list[SeedTopic]) -> list[SeedTopic]:
    """A phrase and a collection of the same name would share a tag, so they are one topic."""
    joined: dict[str, SeedTopic] = {}
    for seed in seeds:
        first = joined.get(same_name(seed.name), seed)
        joined[same_name(seed.name)] = SeedTopic(first.key, first.name, first.items | seed.items)
    return [seed for seed in joined.values() if seed.items]


def _lenders(shelves: Shelves) -> Iterator[tuple[str, frozenset[int]]]:
    """A collection that looks like an inbox lends no name until the user has said that it is a subject."""
    for key, collection in shelves.tree.collections.items():
        role, name = shelves.markings.get(key, Marking()).role, plain_name(collection.name)
        if (role or guessed_role(collection.name)) != "inbox" and len(name) <= LONGEST_LABEL:
            yield name, frozenset(shelves.tree.members[key])


def _lend_names(app: App, seeds: list[tuple[str, frozenset[int]]]) -> None:
    """A topic whose tag has been written keeps the name that it has, and the new one is only offered."""
    corrected, written = corrected_topics(app), written_topics(app.ledger)
    topics = {topic.id: topic for topic in topic_members(app)}
    wanted = coinciding({number: set(topic.items) for number, topic in topics.items()}, seeds)
    lent = {topic: name for topic, name in corrected.seed_labels.items() if topic in written and topic in topics}
    kept = {same_name(name) for name in lent.values()}
    lent |= {topic: name for topic, name in wanted.items() if topic not in written and same_name(name) not in kept}
    label_topics(app, lent)
    names = {name for name, _ in seeds}
    lapsed = {topic: topics[topic].label for topic, name in lent.items() if name not in names}
    labels = corrected_topics(app).labels
    taken = {same_name(label) for label in labels.values()}
    offers = [
        NameOffer(topic, labels[topic], name)
        for topic, name in (lapsed | wanted).items()
        if topic in written and same_name(name) not in taken and not corrected.decision(topic).name
    ]
    set_state(app.ledger, OFFERS, offers)


def _basis(app: App) -> str:
    ledger = app.ledger
    revisions = library_revision(ledger), seeds_revision(ledger), topics_revision(app)
    learned = {source: (findings_of(app, source) or Findings()).learned_from for source in load_sources(ledger)}
    return repr((revisions, learned))
