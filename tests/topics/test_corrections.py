from dataclasses import replace

import pytest

from tests.topics.made_up import SOURCE, USUAL, paper, papers
from zotopics.errors import UserError
from zotopics.service.filing.seed_topics import SeedTopic, label_topics, set_seed_topics
from zotopics.service.topics import corrections as correct
from zotopics.service.topics.browsing import list_topics, topic_items
from zotopics.service.topics.current import topics_revision
from zotopics.service.topics.item_pane import item_topics, topic_column

SHALLOW, DEEP = "bleaching polyp lagoon algae atoll sponge", "trench abyss sonar polyp algae sponge"

UPHEAVALS = {
    "refit": lambda shelf: shelf.add(papers(each=5, start=20)),
    "fresh": lambda shelf: shelf.sync(fresh=True),
    "model": lambda shelf: (shelf.set('model = "another/model"'), shelf.sync()),
    "requested": lambda shelf: shelf.add(papers(each=1, start=20), refit=True),
    "method": lambda shelf: (shelf.set('method = "kmeans"'), shelf.sync()),
    "finer": lambda shelf: correct.change_fineness(shelf.app, 4),
    "coarser": lambda shelf: correct.change_fineness(shelf.app, -4),
}


def correct_everything(shelf):
    correct.rename_topic(shelf.app, "coral reefs", "My reefs")
    correct.merge_topics(shelf.app, "Glacier retreat", "topic/Soil erosion")
    correct.hide_topic(shelf.app, "Bird migration")
    correct.pin_item(shelf.app, shelf.item("forest1"), "My reefs")
    correct.bar_item(shelf.app, shelf.item("bee1"), "Bee pollination")


def assert_corrected(shelf):
    rows, labels = shelf.rows(), shelf.labels()
    assert labels[rows["forest1"].topic] == "My reefs"
    assert rows["forest1"].tags[0] == "topic/My reefs"
    assert sum("topic/My reefs" in rows[f"coral{n}"].tags for n in range(15)) >= 13
    assert {rows[f"{name}{n}"].topic for name in ("glacier", "soil") for n in range(15)} - {None} == {
        rows["soil1"].topic
    }
    assert rows["glacier1"].tags == ("topic/Soil erosion",)
    assert not any(rows[f"bird{n}"].tags for n in range(15))
    assert "topic/Bee pollination" not in rows["bee1"].tags


@pytest.mark.parametrize("upheaval", UPHEAVALS)
def test_corrections_survive(fitted, upheaval):
    correct_everything(fitted)
    assert_corrected(fitted)
    UPHEAVALS[upheaval](fitted)
    assert_corrected(fitted)


@pytest.mark.parametrize("upheaval", ["refit", "fresh", "model", "coarser"])
def test_a_split_survives(shelf, upheaval):
    halves = [
        paper(half, n, words, "coral reefs") for half, words in (("shallow", SHALLOW), ("deep", DEEP)) for n in range(7)
    ]
    shelf.sync([*halves, *papers(USUAL[1:])])
    assert shelf.topic("shallow1") == shelf.topic("deep1")
    others = {key: state for key, state in shelf.state().items() if not key.startswith(("shallow", "deep"))}
    assert [event.kind for event in correct.split_topic(shelf.app, shelf.topic("deep1"))] == ["split"]
    parts = shelf.topic("shallow1"), shelf.topic("deep1")
    assert parts[0] != parts[1]
    assert others.items() <= shelf.state().items()
    UPHEAVALS[upheaval](shelf)
    assert (shelf.topic("shallow1"), shelf.topic("deep1")) == parts


def test_corrections_can_be_taken_back(fitted):
    before = fitted.state(), fitted.labels()
    correct_everything(fitted)
    correct.release_item(fitted.app, fitted.item("forest1"), "My reefs")
    correct.release_item(fitted.app, fitted.item("bee1"), "Bee pollination")
    correct.rename_topic(fitted.app, "My reefs", "")
    correct.split_topic(fitted.app, "Soil erosion")
    correct.hide_topic(fitted.app, "Bird migration", hidden=False)
    assert (fitted.state(), fitted.labels()) == before


def test_a_pin_follows_a_changed_citekey_and_a_merged_duplicate(fitted):
    copy = replace(paper("forest fires", 1), key="copy", citekey="copy", title="A draft on forest fires")
    fitted.add([copy])
    correct.pin_item(fitted.app, fitted.item("copy"), "Coral reefs")
    merged = {"replaces": ("copy",), "citekey": "renamed"}
    fitted.sync([replace(entry, **merged) if entry.key == "forest1" else entry for entry in fitted.entries])
    assert fitted.rows()["renamed"].tags == ("topic/Coral reefs", "topic/Forest fires")


def test_a_pin_keeps_a_topic_whose_other_items_are_gone(fitted):
    correct.pin_item(fitted.app, fitted.item("bee1"), "Coral reefs")
    fitted.sync(fitted.entries[15:], fresh=True)
    assert "topic/Coral reefs" in fitted.rows()["bee1"].tags
    assert fitted.add([paper("bee pollination", 50)]).placed


def test_a_coloured_tag_keeps_its_name_and_topic_until_it_is_no_longer_used(fitted):
    coral = fitted.topic("coral1")
    correct.keep_names(fitted.app, "zotero", ["topic/Coral reefs", "to read"])
    revision = topics_revision(fitted.app)
    correct.keep_names(fitted.app, "zotero", ["topic/Coral reefs"])
    correct.keep_names(fitted.app, "zotero:7", [])
    assert topics_revision(fitted.app) == revision
    reworded = [paper("coral reefs", n, name="tropical shallows") for n in range(15)]
    fitted.sync([*reworded, *fitted.entries[15:]], refit=True)
    assert fitted.labels()[coral] == "Coral reefs"
    correct.keep_names(fitted.app, "zotero", [])
    fitted.sync(refit=True)
    assert fitted.labels()[fitted.topic("coral1")] == "Tropical shallows"


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (lambda app: correct.rename_topic(app, "Coral refs", "Reefs"), "Did you mean Coral reefs"),
        (lambda app: correct.rename_topic(app, "Coral reefs", "soil  erosion"), "merge the two"),
        (lambda app: correct.rename_topic(app, "Coral reefs", "x" * 500), "at most 100"),
        (lambda app: correct.rename_topic(app, "Coral reefs", ",;"), "some letters"),
        (lambda app: correct.merge_topics(app, "Coral reefs", "coral reefs"), "one topic already"),
        (lambda app: correct.hide_topic(app, 999), "no topic 999"),
        (lambda app: correct.pin_item(app, 10**30, "Coral reefs"), "no item"),
        (lambda app: correct.change_fineness(app, 9), "Split single topics"),
    ],
)
def test_a_mistake_gets_its_remedy_and_changes_nothing(fitted, mistake, told):
    revision = topics_revision(fitted.app)
    with pytest.raises(UserError, match=told):
        mistake(fitted.app)
    assert topics_revision(fitted.app) == revision


def test_the_pane_and_the_column_show_corrections(fitted):
    correct_everything(fitted)
    pane = item_topics(fitted.app, SOURCE, "forest1")
    assert [(t.label, t.pinned, t.member) for t in pane.topics[:2]] == [
        ("My reefs", True, True),
        ("Forest fires", False, False),
    ]
    assert [similar.key[:6] for similar in pane.similar] == ["forest"] * 5
    assert item_topics(fitted.app, SOURCE, "bee1").why == "You took it out of Bee pollination."
    assert item_topics(fitted.app, SOURCE, "unread").item is None
    column = topic_column(fitted.app, SOURCE).labels
    assert (column["glacier1"], column.get("bird1"), column.get("bee1")) == ("Soil erosion", None, None)
    assert "forest1" in [row.item.citekey for row in topic_items(fitted.app, "My reefs").items if row.pinned]
    assert "bee1" in [row.item.citekey for row in topic_items(fitted.app, None).items]


def test_a_new_item_shows_among_those_similar_to_an_old_one(fitted):
    fitted.add([replace(paper("coral reefs", 1), key="new", citekey="new", year=1990)])
    assert item_topics(fitted.app, SOURCE, "coral1").similar[0].key == "new"


def test_seeds_lend_names_and_have_topics_of_their_own_without_touching_the_groups(fitted):
    before = {key: topic for key, (topic, _) in fitted.state().items()}
    bee, coral = fitted.item("bee1"), fitted.topic("coral1")
    seeds = [SeedTopic("a", "Thesis", frozenset({bee})), SeedTopic("b", "reefs", frozenset({bee}))]
    label_topics(fitted.app, {coral: "Reefs"})
    set_seed_topics(fitted.app, seeds)
    labels = fitted.labels()
    fitted.sync(fresh=True)
    set_seed_topics(fitted.app, reversed(seeds))
    assert fitted.labels() == labels
    assert {key: topic for key, (topic, _) in fitted.state().items()} == before
    assert sorted(fitted.rows()["bee1"].tags) == ["topic/Bee pollination", "topic/Reefs", "topic/Thesis"]
    correct.hide_topic(fitted.app, "Thesis")
    assert "topic/Thesis" not in fitted.rows()["bee1"].tags
    assert len(list_topics(fitted.app).topics) == 7


@pytest.mark.parametrize("fit_first", [True, False])
def test_taking_over_starts_from_the_other_installs_tags(fitted, other_shelf, fit_first):
    correct.rename_topic(fitted.app, "Coral reefs", "Chapter 2")
    theirs, new = fitted.rows(), other_shelf()
    (new.sync if fit_first else new.put)(reversed(fitted.entries))
    correct.adopt_tags(
        new.app, {new.item(k): [tag.removeprefix("topic/") for tag in row.tags] for k, row in theirs.items()}
    )
    for _ in range(2):
        assert sorted(new.labels().values()) == sorted(fitted.labels().values())
        assert all(new.rows()[key].tags == row.tags for key, row in list(theirs.items())[::5] if row.tags)
        new.sync(refit=True)
    new.add([paper("coral reefs", 50), paper("bee pollination", 50)])
    assert [new.rows()[key].tags for key in ("coral50", "bee50")] == [("topic/Chapter 2",), ("topic/Bee pollination",)]


@pytest.mark.parametrize("choose", [correct.pin_item, correct.bar_item])
def test_a_fresh_start_keeps_the_name_that_an_item_was_pinned_to_or_barred_from(shelf, choose):
    """Else a barred tag could come back as another topic's, and a pin would claim what the user never did."""
    shelf.set('ignore_words = ["reefs"]')  # so that a later fit finds another name
    shelf.sync(papers())
    coral = shelf.topic("coral1")
    label = shelf.labels()[coral]
    choose(shelf.app, shelf.item("coral1"), coral)
    shelf.set("")
    shelf.sync(fresh=True)
    assert shelf.labels()[coral] == label != "Coral reefs"


def test_taking_over_keeps_a_tag_that_no_item_has_alone(fitted):
    labels = {fitted.item(key): [tag.removeprefix("topic/") for tag in row.tags] for key, row in fitted.rows().items()}
    for key in ("coral1", "bee1", "soil1"):
        labels[fitted.item(key)].append("Field work")
    correct.adopt_tags(fitted.app, labels)
    assert all("topic/Field work" in fitted.rows()[key].tags for key in ("coral1", "bee1", "soil1"))
