from dataclasses import replace

import numpy as np
import pytest

from tests.explore.helpers import library, put
from zotopics.explore.trends import clock_of, courses
from zotopics.service.exploring.trends import topic_words, trends

SPANS = {"coral": (2018, 2021), "glacier": (2000, 2009)}


@pytest.fixture
def dated(shelf):
    """Coral is new and glaciers are over. By the date added it is the other way round."""
    entries = []
    for place, entry in enumerate(library(each=24)):
        first, last = SPANS.get(entry.citekey.rstrip("0123456789"), (2000, 2021))
        year = first + (place % 24) * (last - first + 1) // 24
        extra = " Drones help." if year > 2015 else " This chapter describes it. Notebooks help." if year < 2005 else ""
        abstract = entry.abstract + (extra if entry.citekey.startswith("bee") else "")
        entries.append(replace(entry, year=year, added=f"{4021 - year}-03-04T10:00:00Z", abstract=abstract))
    put(shelf, entries)
    return shelf


def marks(shelf, **how):
    found = {trend.id: trend.course.mark for trend in trends(shelf.app, **how).topics}
    return [found.get(shelf.topic(key), "absent") for key in ("coral1", "glacier1", "bee1")]


def test_topics_emerge_and_fade_by_either_date(dated):
    assert marks(dated) == ["emerging", "fading", None]
    assert marks(dated, by="added") == ["fading", "emerging", None]
    assert marks(dated, until=2009) == ["absent", "strong", None]
    found = trends(dated.app)
    assert np.sum([trend.course.shares for trend in found.topics], axis=0) == pytest.approx(1, abs=1e-3)


def test_a_topic_s_words_change(dated):
    eras = topic_words(dated.app, dated.topic("bee1")).eras
    assert "Notebooks" in " ".join(eras[0].words)
    assert "describes" not in " ".join(eras[0].words)
    assert "chapter" not in " ".join(eras[0].words)
    assert "Notebooks" not in " ".join(eras[-1].words)


def test_missing_and_mistyped_dates_do_not_bend_the_axis(dated):
    odd = [{"year": None}, {"year": 2999}, {"year": 1066}, {"date": "2010-13-45"}]
    put(dated, [replace(entry, **odd[place]) if place < 4 else entry for place, entry in enumerate(dated.entries)])
    found = trends(dated.app)
    assert (found.undated, found.moments[0], found.moments[-1]) == (3, 2000.5, 2021.5)


def test_a_library_imported_in_a_day_has_no_trends(shelf):
    put(shelf, [replace(entry, added="2020-01-01T10:00:00Z") for entry in library()])
    assert trends(shelf.app, by="added").topics == []
    assert trends(shelf.app, until=1990).topics == []


def test_chance_seldom_makes_a_trend_and_a_large_steady_topic_is_strong():
    draw = np.random.default_rng(0)
    times = 2024.5 - draw.exponential(6, 6000).astype(int)
    members = {topic: np.arange(topic * 15, topic * 15 + 15) for topic in range(300)} | {300: np.arange(4500, 6000)}
    found = [course.mark for course in courses(clock_of(times, 1), times, members).values()]
    assert found.count("emerging") + found.count("fading") <= 6
    assert found[-1] == "strong"


def test_smoothing_goes_by_elapsed_time():
    """Moving a few items by a day, over New Year, changes next to nothing."""
    times, members = np.linspace(2010, 2020, 401), {1: np.arange(198, 201)}
    before, after = times.copy(), times.copy()
    before[198:201], after[198:201] = 2014.999, 2015.001
    one, other = (courses(clock_of(each, 1 / 365), each, members)[1].shares for each in (before, after))
    assert one == pytest.approx(other, abs=max(one) / 100)
