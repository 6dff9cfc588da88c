"""The contract that every method meets, and what is special to each."""

from collections import Counter
from typing import get_args

import numpy as np
import pytest

from tests.topics.made_up import SUBJECTS, USUAL, WordEncoder, paper, papers
from tests.topics.test_fit import STRAYS
from zotopics.records import Entry, Item
from zotopics.service.topics import corrections
from zotopics.service.topics.browsing import topics_overview
from zotopics.service.topics.current import corrected_topics
from zotopics.settings import Method
from zotopics.topics import neighbours
from zotopics.topics.records import Options
from zotopics.topics.survey import survey_items
from zotopics.vectors.encoder import load_encoder


def setting_for(method):
    marks = [pytest.mark.xdist_group("umap")] if method == "density" else []
    return pytest.param(f'method = "{method}"', marks=marks)


def subject_of(row):
    return row.citekey.rstrip("0123456789")


@pytest.mark.parametrize("method", [*map(setting_for, get_args(Method)), 'model = "none"'])
def test_every_method_meets_the_contract(shelf, other_shelf, monkeypatch, method):
    if "none" in method:
        monkeypatch.setattr("zotopics.service.work.embedding.load_encoder", load_encoder)
    entries, other = [*papers(), *STRAYS, Entry("blank", "blank")], other_shelf()
    for each, order in ((shelf, entries), (other, entries[::-1])):
        each.set(f"{method}\nmin_topic_size = 5")
        each.sync(order)
    assert shelf.state() == other.state()

    overview = topics_overview(shelf.app)
    assert f'"{overview.method}"' in method or overview.model == "none"
    assert len(overview.items) == len(entries)
    assert len({topic.label for topic in overview.topics}) == len(overview.topics) >= len(USUAL)
    for topic in overview.topics:
        subjects = Counter(subject_of(row) for row in overview.items if row.topic == topic.id)
        assert list(subjects.values()) == [topic.size]
        assert topic.size >= 5
        assert topic.terms and topic.representatives
        assert topic.theme in {theme.id for theme in overview.themes}
    texts = {entry.citekey: f"{entry.title} {entry.abstract}".lower() for entry in entries}
    for row in overview.items:
        assert (row.topic is None) == bool(row.why)
        assert len(row.affinities) == 3
        assert all(word in texts[row.citekey] for tag in row.tags for word in tag.lower()[6:].split()[:1])
    assert [shelf.topic(key) for key in ("opera", "tax", "blank")] == [None] * 3

    assert shelf.add([paper("coral reefs", 50)]).fit is None
    assert "topic/Coral reefs" in shelf.rows()["coral50"].tags
    corrections.rename_topic(shelf.app, shelf.topic("coral50"), "My reefs")
    before = {topic: label for topic, label in shelf.labels().items() if label.lower() in (*USUAL, "my reefs")}
    assert len(before) >= 4  # `density` divides some subjects, and such parts need not last
    assert shelf.add([*papers(each=2, start=20), *papers(["medieval coinage"])]).fit
    assert before.items() <= shelf.labels().items()
    assert sum(row.tags == ("topic/Medieval coinage",) for row in shelf.rows().values()) >= 12


@pytest.mark.parametrize("method", ["kmeans", "spectral", "bridges"])
def test_a_library_of_equal_texts(shelf, method):
    shelf.set(f'method = "{method}"')
    shelf.sync([Entry(f"e{n}", f"e{n}", title="Editorial", year=1950 + n) for n in range(40)])
    assert all(row.topic or row.why for row in shelf.rows().values())


@pytest.mark.parametrize("method", ["kmeans", "spectral"])
def test_the_number_of_topics_can_be_given(shelf, method):
    shelf.sync(papers())
    for count in (3, 5):
        shelf.set(f'method = "{method}"\ntopic_count = {count}')
        shelf.sync()
        assert len(shelf.labels()) == count
    shelf.add(papers(each=4, start=20))
    assert len(shelf.labels()) == 5


def test_bridges_records_which_pass_found_each_topic(shelf):
    shelf.set('method = "bridges"')
    shelf.sync(papers())
    found_by = {topic.id: topic.found_by for topic in corrected_topics(shelf.app).found.values()}
    assert found_by[shelf.topic("coral1")] == "both"
    assert {topic.id: topic.found_by for topic in topics_overview(shelf.app).topics} == found_by
    shelf.set("")
    shelf.sync()
    assert {topic.found_by for topic in topics_overview(shelf.app).topics} == {None}


def test_a_large_library_is_compared_in_parts_and_finds_nearly_the_same_neighbours(monkeypatch):
    items = [Item(n, f"{n * 7919 % 1000:03}", e.title, e.abstract) for n, e in enumerate(papers(SUBJECTS, 70))]
    survey = survey_items(items, WordEncoder().encode([item.text for item in items]), None, Options())
    for name, value in (("ALL_PAIRS", 100), ("CELL", 35), ("CELLS_NEAR", 4)):
        monkeypatch.setattr(neighbours, name, value)
    rough, exact = neighbours.nearest_within(survey.points), survey.neighbours
    assert not (rough.rows == np.arange(len(items))[:, None]).any()
    assert np.isclose(rough.similarities[:, :10], exact.similarities[:, :10]).mean() > 0.97
