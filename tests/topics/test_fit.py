import random
from dataclasses import replace

import pytest

from tests.topics.made_up import SUBJECTS, USUAL, paper, papers
from zotopics.ledger.items import load_items
from zotopics.records import Entry
from zotopics.service.topics.browsing import list_topics, topics_overview
from zotopics.service.work.subsets import topics_within

STRAYS = [
    Entry("opera", "opera", title="Baroque opera libretti", abstract="Arias, castrati and their Venetian patrons."),
    Entry("tax", "tax", title="Corporate tax avoidance", abstract="Offshore subsidiaries shift taxable profits."),
]


def groups(shelf):
    found = {}
    for key, row in shelf.rows().items():
        found.setdefault(row.topic, set()).add(key)
    return found


def test_each_subject_becomes_a_named_topic_in_a_theme(fitted):
    overview = topics_overview(fitted.app)
    assert sorted(topic.label.lower() for topic in overview.topics) == sorted(USUAL)
    assert {topic.theme for topic in overview.topics} == {theme.id for theme in overview.themes}
    for topic in overview.topics:
        subject = topic.label.lower().split()[0]
        inside = [row for row in overview.items if row.topic == topic.id]
        assert len(inside) == topic.size >= 13
        assert all(row.citekey.startswith(subject) and row.tags == (topic.tag,) for row in inside)
        assert [item.citekey.startswith(subject) for item in topic.representatives] == [True] * 5


def test_every_item_has_three_affinities_the_best_first(shelf):
    shelf.sync([*papers(), *STRAYS, Entry("blank", "blank")])
    for row in shelf.rows().values():
        strengths = [each.affinity for each in row.affinities]
        assert len({each.topic for each in row.affinities}) == 3
        assert 1 >= strengths[0] >= strengths[1] >= strengths[2] >= 0
        assert row.topic in (None, row.affinities[0].topic)


def test_outliers_have_a_reason_and_no_tag(shelf):
    shelf.sync([*papers(), *STRAYS, Entry("blank", "blank", title="???")])
    rows = shelf.rows()
    assert [(rows[key].topic, rows[key].tags) for key in ("opera", "tax", "blank")] == [(None, ())] * 3
    assert "like it" in rows["opera"].why
    assert "no title" in rows["blank"].why
    assert all((row.why is None) == (row.topic is not None) for row in rows.values())


def test_the_order_of_items_changes_nothing(shelf, other_shelf):
    entries, other = [*papers(), *STRAYS], other_shelf()
    shelf.sync(entries)
    other.sync(random.Random(1).sample(entries, len(entries)))
    assert {k: replace(row, id=0) for k, row in shelf.rows().items()} == {
        k: replace(row, id=0) for k, row in other.rows().items()
    }
    assert shelf.labels() == other.labels()


def test_duplicates_are_fitted_once_and_each_keeps_its_row(shelf):
    shelf.sync([*papers(), replace(paper("coral reefs", 0), key="copy", citekey="copy")])
    rows = shelf.rows()
    assert (rows["copy"].id, rows["copy"].tags) == (rows["coral0"].id, rows["coral0"].tags)
    assert (len(rows), list_topics(shelf.app).size) == (91, 90)


@pytest.mark.parametrize(("subjects", "each", "topics"), [(0, 0, 0), (1, 1, 0), (2, 1, 0), (1, 5, 1), (3, 10, 3)])
def test_small_libraries(shelf, subjects, each, topics):
    shelf.sync(papers(USUAL[:subjects], each))
    overview = topics_overview(shelf.app)
    assert (len(overview.items), len(overview.topics)) == (subjects * each, topics)
    assert all(row.why for row in overview.items if row.topic is None)


def test_a_library_without_any_text_gets_topics_once_it_has_some(shelf):
    shelf.sync([Entry(f"blank{n}", f"blank{n}") for n in range(200)])
    assert shelf.labels() == {}
    shelf.add(papers(USUAL[:2]))
    assert len(shelf.labels()) == 2


@pytest.mark.parametrize("missing", ["title", "abstract"])
def test_items_without_a_title_or_an_abstract_find_their_topic(shelf, missing):
    shelf.sync([replace(entry, **{missing: ""}) if entry.year % 3 == 0 else entry for entry in papers()])
    assert len({shelf.topic(f"coral{n}") for n in range(15)} - {None}) == 1
    assert sum(row.topic is None for row in shelf.rows().values()) < 9


def test_many_items_with_the_same_text(shelf):
    shelf.sync([Entry(f"e{n}", f"e{n}", title="Editorial", year=1950 + n) for n in range(40)] + papers())
    assert len({shelf.topic(f"e{n}") for n in range(40)}) == 1


def test_chinese_russian_and_english_side_by_side(shelf):
    words = {
        "zh": ["目标检测", "卷积", "图像", "特征", "锚框", "网络", "分割", "精度", "训练", "视觉"],
        "ru": [
            "нейронные",
            "сети",
            "обучение",
            "алгоритм",
            "управление",
            "синтез",
            "регулятор",
            "робот",
            "динамика",
            "модель",
        ],
    }
    draw = random.Random(0)
    foreign = [
        Entry(f"{code}{n}", f"{code}{n}", title=" ".join(words[code][:2] + draw.sample(words[code][2:], 4)), year=n)
        for code in words
        for n in range(15)
    ]
    shelf.sync([*foreign, *papers(USUAL[:2])])
    found = {topic: keys for topic, keys in groups(shelf).items() if topic}
    assert sorted({key[:2] for key in keys}.pop() for keys in found.values()) == ["co", "gl", "ru", "zh"]
    assert all(len({key[:2] for key in keys}) == 1 for keys in found.values())


def test_topics_within_some_items_stores_nothing(fitted):
    before = fitted.state()
    some = [item for item in load_items(fitted.app.ledger) if item.citekey.startswith(("coral", "bee"))]
    assert sorted(found.label.lower() for found in topics_within(fitted.app, some)) == [
        "bee pollination",
        "coral reefs",
    ]
    assert fitted.state() == before


def test_topics_that_differ_only_in_language_are_offered_for_merging(shelf):
    danish = ["mark", "skov", "hede", "mose", "gård", "vej", "bakke", "strand", "eng", "landsby"]
    draw = random.Random(0)
    twins = [
        Entry(f"da{n}", f"da{n}", title="Landskab og {} på {} med {}".format(*draw.sample(danish, 3)), year=n)
        for n in range(12)
    ]
    english = [paper("landscape", n, SUBJECTS["river deltas"]) for n in range(20)]
    shelf.sync([*twins, *(replace(entry, abstract="") for entry in [*english, *papers(USUAL[:3])])])
    offered = {topic.id: topic.twin for topic in list_topics(shelf.app).topics if topic.twin}
    assert offered == {shelf.topic("da0"): shelf.topic("landscape0")}
