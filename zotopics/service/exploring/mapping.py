"""The map. It is drawn when first asked for, and from then on every item keeps its place."""

from dataclasses import dataclass

from zotopics.ledger.facts import sources_and_text
from zotopics.ledger.items import related_items
from zotopics.ledger.map_points import Point, added_points, load_points, save_points
from zotopics.ledger.placements import load_placements
from zotopics.ledger.sources import load_sources
from zotopics.records import is_zotero
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.topics.browsing import TopicRow, View, view_of
from zotopics.service.topics.current import corrected_topics
from zotopics.topics.records import Theme

Dot = tuple[int, float, float, int | None, int, bool]
"""Item, x, y, topic, place in `sources`, and whether only its title could be read."""


@dataclass(frozen=True)
class LibraryMap:
    themes: tuple[Theme, ...]
    topics: tuple[TopicRow, ...]
    sources: list[str]
    points: list[Dot]
    backdrop: list[Point]  # the items outside the collection
    related: list[tuple[int, int]]
    waiting: int  # items that `draw_map` has yet to place
    added: int  # items that were placed after the map was drawn


@dataclass(frozen=True)
class Drawn:
    placed: int
    whole: bool  # else the other items stayed where they were


@use_case(Lane.INSTANT)
def library_map(app: App, collection: str | None = None) -> LibraryMap:
    """The map as far as it has been drawn."""
    with app.ledger.snapshot():
        return map_of(app, view_of(app, collection))


@use_case(Lane.SLOW)
def draw_map(app: App, anew: bool = False) -> Drawn:
    """Gives a place to each item that has none. All items move only with `anew`, or once the library has doubled."""
    with app.ledger.snapshot():
        points, placed = load_points(app.ledger), load_placements(app.ledger, detail=False)
        before = {item: points[item] for item in placed if item in points}
        if not placed or (len(before) == len(placed) and not anew):
            return Drawn(0, whole=False)
        hold = not anew and 2 * len(before.keys() - added_points(app.ledger)) >= len(placed)
        corrected, placed = corrected_topics(app), load_placements(app.ledger)
    from zotopics.explore.layout import lay_out

    ordered = sorted(placed.values(), key=lambda each: (each.digest, each.item))
    homes = {each.item: corrected.topic_of(each.item, each.topic) for each in ordered}
    groups = {item: (home, corrected.found[home].theme or 0) for item, home in homes.items() if home is not None}
    neighbours = {each.item: [other for other, _ in each.detail.similar] for each in ordered}
    start = before if 4 * len(before) >= len(placed) else {}  # a much smaller map is no guide to this one
    found = lay_out(neighbours, groups, start, hold=hold, seed=app.settings.seed, progress=app.progress)
    save_points(app.ledger, found, added=hold)
    return Drawn(len(found), whole=not hold)


def map_of(app: App, view: View) -> LibraryMap:
    points, facts, names = load_points(app.ledger), sources_and_text(app.ledger), load_sources(app.ledger)
    used = {source for source, _ in facts.values()}
    sources = {source: place for place, source in enumerate(sorted(used, key=lambda one: (not is_zotero(one), one)))}
    dots = [
        (item, *points[item], topic, sources[facts[item][0]], not facts[item][1])
        for item, (topic, _) in view.standing.items()
        if item in points
    ]
    shown = {dot[0] for dot in dots}
    return LibraryMap(
        view.overview.themes,
        view.overview.topics,
        [names[source].name if source in names else source for source in sources],
        dots,
        [point for item, point in points.items() if item in facts and item not in shown],
        sorted({(min(pair), max(pair)) for pair in related_items(app.ledger) if len(shown.intersection(pair)) == 2}),
        waiting=len(view.standing) - len(dots),
        added=len(added_points(app.ledger) & facts.keys()),
    )
