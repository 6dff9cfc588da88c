"""What the user does to topic tags in Zotero corrects the topics."""

import pytest

from tests.writeback.install import BEES, BIRDS, MOSS, change_path, every_writer, only, paper, papers
from zotopics.service.topics.corrections import hide_topic
from zotopics.service.topics.current import corrected_topics, hidden_topics, topic_tags, wanted_tags
from zotopics.service.writing.runs import undo_all

FOWL = "topic/Fowl"


@pytest.fixture
def birds(install, library):
    keys = papers(library, "Birds", 3)
    papers(library, "Bees", 2, tags=["insects"])
    install.start()
    return keys


def wanted(install, key):
    return list(wanted_tags(install.app)[install.item(key)].values())


@every_writer
def test_a_removed_tag_stays_off_even_when_its_topic_is_renamed(install, library, birds):
    library.remove_tag(birds[0], BIRDS)
    install.assert_at_rest()
    install.labels[1] = "Fowl"
    install.sync()
    assert (library.tagged(FOWL), wanted(install, birds[0])) == (birds[1:], [])


def test_a_removed_tag_stays_off_a_duplicate_that_is_edited_into_another_paper(install, library, birds):
    twin = library.duplicate(birds[0])
    library.edit(twin, citationKey="same")
    library.edit(birds[0], citationKey="same")
    install.sync()
    assert install.item(twin) == install.item(birds[0])
    library.remove_tag(twin, BIRDS)
    install.sync()
    library.edit(twin, title="Birds of another feather", citationKey="other")
    install.sync()
    assert install.item(twin) != install.item(birds[0]) and BIRDS not in library.tags(twin)


def test_undoing_the_removal_in_zotero_brings_the_tag_back_for_good(install, library, birds):
    library.remove_tag(birds[0], BIRDS)
    install.sync()
    library.add_tag(birds[0], BIRDS, automatic=True)
    install.assert_at_rest()
    assert wanted(install, birds[0]) == [BIRDS]


def test_a_tag_added_by_hand_pins_and_an_imported_one_does_not(install, library, birds):
    library.add_tag(birds[0], BEES)
    imported = paper(library, "Moss", tags=[BEES])
    install.sync()
    assert (wanted(install, birds[0]), wanted(install, imported)) == ([BEES, BIRDS], [MOSS])
    assert library.tags(imported) == {BEES: False, MOSS: True}
    library.remove_tag(birds[0], BEES)
    install.assert_at_rest()
    assert wanted(install, birds[0]) == [BIRDS]


@only("add-on")
def test_clearing_up_ones_own_tag_under_a_former_name_bars_nothing(install, library, birds):
    library.add_tag(birds[0], BIRDS)
    install.sync()
    install.labels[1] = "Fowl"
    install.sync()
    library.delete_tag(BIRDS)
    install.assert_at_rest()
    assert library.tagged(FOWL) == birds


@every_writer
@pytest.mark.parametrize("name", [FOWL, "Fowl"])
def test_renaming_a_tag_renames_its_topic(install, library, birds, name):
    library.trash(birds[0])
    library.rename_tag(BIRDS, name)
    install.assert_at_rest()
    install.labels[1] = "Waders"
    later = paper(library, "Birds")
    install.sync()
    assert (topic_tags(install.app)[1], library.tags(later)) == (FOWL, {name: True})
    assert not corrected_topics(install.app).decisions.items
    undo_all(install.app)
    assert library.tagged(name) == []


def test_a_new_name_is_made_safe_for_bibtex(install, library, birds):
    library.rename_tag(BIRDS, "topic/Ducks, geese")
    install.sync()
    assert library.tags(birds[0]) == {"topic/Ducks geese": True}
    assert "safe in BibTeX" in install.app.notes[-1]


def test_renaming_onto_another_topics_tag_merges_them(install, library, birds):
    both = paper(library, "Birds Bees")
    install.sync()
    library.rename_tag(BIRDS, BEES)
    install.assert_at_rest()
    assert corrected_topics(install.app).shown_as[1] == 2
    assert wanted(install, both) == wanted(install, birds[0]) == [BEES]
    undo_all(install.app)
    assert library.tagged(BEES) == []


@only("add-on")
def test_several_renames_between_two_syncs_pause_nothing(install, library, birds):
    papers(library, "Moss", 2)
    papers(library, "Rain", 2)
    install.sync()
    for old, new in ((BEES, "topic/Wasps"), (BIRDS, BEES), (MOSS, "topic/Damp"), ("topic/Rain", "topic/Damp")):
        library.rename_tag(old, new)
    install.assert_at_rest()
    assert list(topic_tags(install.app).values()) == [BEES, "topic/Wasps", "topic/Damp", "topic/Salt"]


@only("add-on")
def test_tags_on_the_same_items_are_told_apart(install, library):
    papers(library, "Birds Bees Moss", 2)
    paper(library, "Birds Bees")
    install.start()
    library.rename_tag(BIRDS, "topic/Wild birds")
    library.rename_tag(BEES, "topic/Wild bees")
    library.delete_tag(MOSS)
    install.assert_at_rest()
    assert list(topic_tags(install.app).values())[:2] == ["topic/Wild birds", "topic/Wild bees"]
    assert hidden_topics(install.app) == {3}


def test_renaming_onto_one_of_the_users_tags_leaves_that_tag_theirs(install, library, birds):
    library.rename_tag(BIRDS, "insects")
    install.assert_at_rest()
    undo_all(install.app)
    assert len(library.tagged("insects")) == 5


@only("add-on")
def test_swapping_a_lone_items_tag_for_ones_own_is_no_rename(install, library, birds):
    lone = paper(library, "Moss")
    install.sync()
    library.edit(lone, tags=["to read"])
    later = paper(library, "Moss")
    install.sync()
    assert library.tagged(MOSS) == [later]
    undo_all(install.app)
    assert library.tags(lone) == {"to read": False}


def test_editing_the_tag_on_one_item_is_no_rename(install, library, birds):
    library.edit(birds[0], tags=[FOWL])
    install.assert_at_rest()
    assert (topic_tags(install.app)[1], wanted(install, birds[0])) == (BIRDS, [])


def test_a_rename_during_a_long_run_is_still_a_rename(install, library, monkeypatch):
    monkeypatch.setattr("zotopics.writeback.api_writer.ApiWriter.batch", 2)
    monkeypatch.setattr("zotopics.writeback.addon_writer.AddonWriter.batch", 2)
    keys = papers(library, "Birds", 5)
    install.zotero.before(lambda: library.rename_tag(BIRDS, FOWL), skip=1, **change_path(install.zotero))
    install.start()
    install.sync()
    assert (library.tagged(FOWL), library.tagged(BIRDS)) == (keys, [])


@every_writer
def test_deleting_a_tag_hides_its_topic(install, library, birds):
    papers(library, "Birds", 25)
    install.sync()
    library.delete_tag(BIRDS)
    paper(library, "Birds")
    install.assert_at_rest()
    assert hidden_topics(install.app) == {1}
    hide_topic(install.app, 1, hidden=False)
    assert install.sync().added == 29


@only("add-on")
def test_deleting_it_from_a_few_copies_in_a_group_does_not(install, library, birds):
    group = install.zotero.add_group(7, "Lab")
    papers(group, "Birds", 2)
    install.sources.append("zotero:7")
    install.sync()
    install.apply("zotero:7")
    group.delete_tag(BIRDS)
    install.assert_at_rest()
    assert library.tagged(BIRDS) == birds


@only("add-on")
def test_an_event_about_one_item_is_judged_by_the_whole_library(install, library, birds):
    library.rename_tag(BIRDS, FOWL)
    install.sync(keys=birds[:1])
    assert (topic_tags(install.app)[1], wanted(install, birds[0])) == (FOWL, [FOWL])


@only("add-on")
def test_an_event_about_a_new_item_says_nothing_about_those_just_written(install, library, birds):
    new = paper(library, "Birds")
    install.zotero.requests.clear()
    install.sync(keys=[new])
    assert library.tagged(BIRDS) == [*birds, new]
    assert all("itemKey" in request.query for request in install.zotero.requests if request.path.endswith("/items"))
    assert not corrected_topics(install.app).decisions.items
