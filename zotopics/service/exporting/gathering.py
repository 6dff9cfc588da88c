"""Everything that an export tells, read at one moment."""

from dataclasses import asdict, dataclass, replace

from zotopics import __version__
from zotopics.ledger.database import now
from zotopics.ledger.items import load_items
from zotopics.ledger.sources import load_sources
from zotopics.ledger.topics import load_fit
from zotopics.records import Item
from zotopics.service.app import App
from zotopics.service.exploring.citing import usable_citekeys
from zotopics.service.exploring.mapping import LibraryMap, map_of
from zotopics.service.exploring.topic_page import TopicSummary, summary_of
from zotopics.service.exploring.trends import Trend, Trends, trends_in
from zotopics.service.topics.browsing import Overview, TopicItems, items_of, topics_overview, view_of
from zotopics.service.topics.scope import folder_items
from zotopics.topics.records import Options


@dataclass(frozen=True)
class Origin:
    """How the topics were found. It holds no path of the user's, since exports are passed on."""

    version: str
    made: str
    sources: list[str]
    collection: str | None
    method: str
    seed: int
    settings: dict[str, object]
    stability_note: str

    @property
    def line(self) -> str:
        settings = ", ".join(f"{name} = {value}" for name, value in self.settings.items())
        return f"zotopics {self.version}, {self.made[:10]}: method {self.method}, seed {self.seed}, {settings}."


@dataclass(frozen=True)
class Portrait:
    summary: TopicSummary
    listed: TopicItems
    trend: Trend | None


@dataclass(frozen=True)
class Findings:
    origin: Origin
    overview: Overview
    portraits: dict[int, Portrait]
    outliers: TopicItems
    items: dict[int, Item]
    citekeys: dict[int, str]  # only those that can be cited
    trends: Trends
    map: LibraryMap


def gather(app: App, collection: str | None) -> Findings:
    with app.ledger.snapshot():
        view, folders = view_of(app, collection), folder_items(app)
        overview, trends = topics_overview(app, collection), trends_in(app, view)
        names = {source.id: source.name for source in load_sources(app.ledger).values()}
        overview = replace(overview, items=tuple(replace(row, source=names[row.source]) for row in overview.items))
        courses, portraits = {trend.id: trend for trend in trends.topics}, {}
        for done, topic in enumerate(overview.topics):
            app.progress("Summarising topics", done, len(overview.topics))
            listed = items_of(app, view, topic.id)
            portraits[topic.id] = Portrait(summary_of(app, view, listed, folders), listed, courses.get(topic.id))
        items = load_items(app.ledger, view.standing)
        limit = next((folder.path for folder in folders if folder.id == collection), collection)
        return Findings(
            _origin(app, overview, list(names.values()), limit),
            overview,
            portraits,
            items_of(app, view, None),
            {item.id: item for item in items},
            usable_citekeys(app, items),
            trends,
            map_of(app, view),
        )


def _origin(app: App, overview: Overview, sources: list[str], collection: str | None) -> Origin:
    options = fit.options if (fit := load_fit(app.ledger)) else Options()
    model = options.model.replace("\\", "/").rpartition("/")[2]
    settings = asdict(options) | {"model": model, "ignore_words": list(options.ignore_words)}
    del settings["method"], settings["seed"]
    return Origin(
        __version__, now(), sources, collection, options.method, options.seed, settings, overview.stability_note
    )
