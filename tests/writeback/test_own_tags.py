"""Only zotopics' own tags change."""

from datetime import datetime

from hypothesis import given
from hypothesis import strategies as st

from tests.writeback.install import BEES, BIRDS, MOSS, RAIN, every_writer, only, paper, papers
from tests.zotero.standin.library import tag_list
from zotopics.service.writing.runs import undo_all
from zotopics.writeback.tag_names import tag_name

THEIRS = [{"tag": "to read"}, {"tag": "Ornithology", "type": 1}]


@given(st.text(max_size=300))
def test_a_tags_name_is_safe_and_stored_as_sent(label):
    name = tag_name("topic/", label)
    assert name.startswith("topic/") and len("topic/") < len(name) <= 255
    assert not set(name) & set(",;\\{}%#&$^~_\n\t")
    assert tag_list([name]) == [{"tag": name}]


def test_names_keep_their_meaning():
    assert [tag_name("t/", it) for it in ("R&D", "C#", "Rome, Italy")] == ["t/R and D", "t/C sharp", "t/Rome Italy"]


@every_writer
def test_everything_else_on_an_item_stays_as_it_was(install, library):
    key = paper(library, "Birds", tags=THEIRS, collections=[library.add_collection("Thesis")], extra="tex.ids: a")
    before = library.item(key)
    install.start()
    for label in ("Fowl", "Songbirds", "Waders", "Gulls"):
        install.labels[1] = label
        install.sync()
        after = library.item(key)
        assert library.tags(key) == {"to read": False, "Ornithology": True, f"topic/{label}": True}
        drift = datetime.fromisoformat(after["dateModified"]) - datetime.fromisoformat(before["dateModified"])
        assert abs(drift.total_seconds()) <= 1
    undo_all(install.app)
    assert library.item(key) | {"version": 0} == before | {"version": 0}


def test_a_tag_of_the_same_name_that_the_user_had_is_never_retyped_or_removed(install, library):
    theirs, ours = paper(library, "Birds", tags=[BIRDS]), paper(library, "Birds")
    install.start()
    assert (library.tags(theirs), library.tags(ours)) == ({BIRDS: False}, {BIRDS: True})
    undo_all(install.app)
    assert (library.tags(theirs), library.tags(ours)) == ({BIRDS: False}, {})
    assert "did not write there (1)" in install.app.notes[-1]


def test_a_merge_is_trimmed_to_three_tags_and_pauses_nothing(install, library):
    first, second = paper(library, "Birds Bees Moss"), paper(library, "Rain Salt")
    install.start()
    library.merge(first, second)
    install.sync()
    assert library.tags(first) == {BIRDS: True, BEES: True, MOSS: True}
    install.assert_at_rest()


def test_every_duplicate_gets_its_items_tags(install, library):
    key = paper(library, "Birds", DOI="10.1000/a")
    twin = library.duplicate(key)
    install.start()
    assert install.item(key) == install.item(twin)
    assert library.tagged(BIRDS) == [key, twin]


def test_tags_that_came_with_a_duplicate_are_its_own_even_if_it_was_edited_at_once(install, library):
    key = paper(library, "Birds", citationKey="birds2020")
    install.start()
    twin, template = library.duplicate(key), library.duplicate(key)
    library.edit(template, title="Rain over the northern hills")
    install.sync()
    assert (library.tags(twin), library.tags(template)) == ({BIRDS: True}, {RAIN: True})
    undo_all(install.app)
    assert not any(install.all_tags().values())


def test_a_copy_in_a_group_pauses_nothing_and_is_not_touched_before_the_user_agrees(install, library):
    group, key = install.zotero.add_group(7, "Lab"), paper(library, "Birds")
    install.sources.append("zotero:7")
    install.start()
    copy = library.copy_to(key, group)
    install.labels[1] = "Fowl"
    install.sync()
    assert ([it.pause for it in install.outcome.libraries], group.tags(copy)) == ([None, None], {BIRDS: True})
    install.apply("zotero:7")
    assert group.tags(copy) == {"topic/Fowl": True}


def test_an_item_in_the_trash_is_left_alone_until_it_is_restored(install, library):
    tagged, untagged = paper(library, "Birds"), paper(library, "Birds", deleted=True)
    install.start()
    library.trash(tagged)
    install.labels[1] = "Fowl"
    install.assert_at_rest()
    library.restore(tagged)
    install.sync()
    assert (library.tags(tagged), library.tags(untagged)) == ({"topic/Fowl": True}, {})


def test_leaving_a_collection_out_takes_only_its_own_tags_off(install, library):
    teaching = library.add_collection("Teaching")
    inside, outside = paper(library, "Birds", collections=[teaching], tags=["to read"]), paper(library, "Birds")
    install.start()
    install.set(leave_out=["Teaching"])
    install.sync()
    assert (library.tags(inside), library.tags(outside)) == ({"to read": False}, {BIRDS: True})
    install.set(leave_out=[])
    install.sync()
    assert library.tagged(BIRDS) == [inside, outside]


def test_a_new_prefix_replaces_the_old_tags(install, library):
    keys = papers(library, "Birds Bees Moss", 9)
    install.start()
    keys.append(library.duplicate(keys[0]))
    install.set(tag_prefix="§ ")
    install.sync()
    assert all(library.tags(key) == {"§ Birds": True, "§ Bees": True, "§ Moss": True} for key in keys)
    install.assert_at_rest()


@only("add-on")
def test_a_prefix_that_starts_ordinary_words_claims_no_keyword(install, library):
    key = paper(library, "Birds", tags=[{"tag": "topology", "type": 1}])
    install.set(tag_prefix="t")
    install.start()
    undo_all(install.app)
    assert library.tags(key) == {"topology": True}
