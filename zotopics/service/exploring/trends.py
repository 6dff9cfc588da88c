"""How topics rise and fall."""

from calendar import monthrange
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from zotopics.explore.records import Course, Era
from zotopics.ledger.facts import item_dates
from zotopics.ledger.items import load_items
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.topics.browsing import View, view_of
from zotopics.service.topics.corrections import find_topic
from zotopics.topics.records import Theme

By = Literal["published", "added"]
MOST_READ = 3000  # of a topic's items, for its words
_STEPS = {4: 1.0, 7: 1 / 12}  # in years, by the length of a date


@dataclass(frozen=True)
class Trend:
    id: int
    label: str
    theme: int | None
    size: int  # its dated items
    course: Course


@dataclass(frozen=True)
class Trends:
    by: By
    dated: int
    undated: int
    moments: list[float]  # in years, so that 2020.5 is the middle of 2020; none if the dates are too few or too close
    recent_from: float | None  # where an item counts half as recent and half as earlier
    themes: tuple[Theme, ...]
    topics: list[Trend]  # of those with one mark, the one that it fits best comes first


@dataclass(frozen=True)
class Eras:
    id: int
    label: str
    eras: list[Era]


@use_case(Lane.QUICK)
def trends(app: App, by: By = "published", until: int | None = None, collection: str | None = None) -> Trends:
    """Each topic's share of the items over time. `until` is the last year that counts."""
    return trends_in(app, view_of(app, collection), by, until)


@use_case(Lane.QUICK)
def topic_words(
    app: App, topic: int | str, by: By = "published", until: int | None = None, collection: str | None = None
) -> Eras:
    """The words that were typical of a topic at a few moments."""
    import numpy as np

    from zotopics.explore.eras import eras_of
    from zotopics.service.work.placing import load_fitted
    from zotopics.topics.survey import corpus_of

    view, fitted = view_of(app, collection), load_fitted(app).fitted
    topic = find_topic(app, view.corrected, topic)
    times, step, _ = _times(app, view, by, until)
    items = load_items(app.ledger, [item for item in view.members[topic] if item in times])[:MOST_READ]
    if not fitted or not items:
        return Eras(topic, view.rows[topic].label, [])
    vocabulary, dates = fitted.space.vocabulary, np.array([times[item.id] for item in items])
    return Eras(topic, view.rows[topic].label, eras_of(corpus_of(items, vocabulary.lexicon), dates, vocabulary, step))


def trends_in(app: App, view: View, by: By = "published", until: int | None = None) -> Trends:
    import numpy as np

    from zotopics.explore.trends import clock_of, courses

    (dated, step, undated), themes = _times(app, view, by, until), view.overview.themes
    times, row_of = np.array(list(dated.values())), {item: row for row, item in enumerate(dated)}
    if (clock := clock_of(times, step)) is None:
        return Trends(by, len(dated), undated, [], None, themes, [])
    members = {topic: [row_of[item] for item in items if item in row_of] for topic, items in view.members.items()}
    found = courses(clock, times, {topic: np.array(rows) for topic, rows in members.items() if rows})
    rows = [Trend(t.id, t.label, t.theme, len(members[t.id]), found[t.id]) for t in view.rows.values() if t.id in found]
    rows.sort(key=lambda row: -_standing_out(row.course))
    recent_from = round(float(clock.moments[-1]) - clock.half_life, 3)
    return Trends(by, len(dated), undated, clock.moments.round(3).tolist(), recent_from, themes, rows)


def _standing_out(course: Course) -> float:
    return abs(course.recent - course.earlier) if course.mark in ("emerging", "fading") else course.recent


def _times(app: App, view: View, by: By, until: int | None) -> tuple[dict[int, float], float, int]:
    """Each item's time in years, how exact the roughest tenth of the dates are, and how many items have none."""
    dates = item_dates(app.ledger, "added" if by == "added" else "date")
    latest = datetime.now(UTC).year + 3  # any later is a slip of the finger
    years = {date: time for date in set(dates.values()) if (time := _years(date)) and time < latest}
    dated = {item: date for item, date in dates.items() if item in view.standing and date in years}
    lengths = Counter(map(len, dated.values()))
    step = max((step for length, step in _STEPS.items() if lengths[length] * 10 > len(dated)), default=1 / 365)
    times = {item: years[date] for item, date in dated.items() if until is None or years[date] < until + 1}
    return times, step, len(view.standing) - len(dated)


def _years(date: str) -> float | None:
    """The middle of the year, month or day."""
    try:
        year, month, day = (*map(int, date.split("-")), 0, 0)[:3]
        return year + ((month - 1 + ((day - 0.5) / monthrange(year, month)[1] if day else 0.5)) / 12 if month else 0.5)
    except ValueError:
        return None
