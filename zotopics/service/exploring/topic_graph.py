"""How topics hang together."""

from dataclasses import dataclass

from zotopics.explore.records import TopicLink
from zotopics.ledger.placements import load_placements
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.topics.browsing import View, affinities_of, view_of
from zotopics.service.topics.scope import folder_items
from zotopics.topics.records import Theme

NEARLY = 0.6  # of an item's best affinity: from here on it has a part in a second topic


@dataclass(frozen=True)
class TopicNode:
    id: int
    label: str
    theme: int | None
    size: int
    bridges: list[str]  # the collections that it joins, if that was asked for


@dataclass(frozen=True)
class TopicGraph:
    themes: tuple[Theme, ...]
    topics: list[TopicNode]
    links: list[TopicLink]


@dataclass(frozen=True)
class SharedItems:
    items: list[int]


@use_case(Lane.QUICK)
def topic_graph(app: App, collection: str | None = None, bridges: bool = False) -> TopicGraph:
    """Topics, linked where they share more items than chance would give, or are near in meaning."""
    from zotopics.explore.links import bridged, links_of
    from zotopics.service.work.placing import load_fitted
    from zotopics.topics.space import unit

    with app.ledger.snapshot():
        view, fitted = view_of(app, collection), load_fitted(app).fitted
        parts, folders = _parts(app, view), _leaves(app) if bridges else {}
    topics, centres = [topic for topic in view.overview.topics if topic.size], {}
    for topic in topics:
        if fitted and (rows := [fitted.row_of[item] for item in view.members[topic.id] if item in fitted.row_of]):
            centres[topic.id] = unit(fitted.points.vectors[rows].sum(axis=0, keepdims=True))[0]
    nodes = [TopicNode(t.id, t.label, t.theme, t.size, bridged(set(view.members[t.id]), folders)) for t in topics]
    return TopicGraph(view.overview.themes, nodes, links_of(parts.values(), centres))


@use_case(Lane.INSTANT)
def shared_items(app: App, one: int, other: int, collection: str | None = None) -> SharedItems:
    """The items behind a link of the graph."""
    with app.ledger.snapshot():
        parts = _parts(app, view_of(app, collection))
    return SharedItems([item for item, topics in parts.items() if one in topics and other in topics])


def _parts(app: App, view: View) -> dict[int, list[int]]:
    """For each item: the topic that it is in, those whose tags it gets, and those that it nearly joined."""
    parts = {}
    for item, placed in load_placements(app.ledger, view.standing).items():
        (home, tags), affinities = view.standing[item], affinities_of(view.corrected, placed.detail)
        near = [each.topic for each in affinities if each.affinity >= NEARLY * affinities[0].affinity]
        topics, choices = tags if home is None else [home, *tags, *near], view.corrected.choices(item)
        parts[item] = [topic for topic in topics if view.members[topic] and choices.get(topic, True)]
    return parts


def _leaves(app: App) -> dict[str, set[int]]:
    """Each collection without the items of those under it, so that a heading does not hide a bridge."""
    folders = list(folder_items(app).items())
    own = {}
    for place, (folder, items) in enumerate(folders):
        own[folder.path] = set(items)
        for below, theirs in folders[place + 1 :]:
            if below.depth <= folder.depth:
                break
            own[folder.path] -= theirs
    return own
