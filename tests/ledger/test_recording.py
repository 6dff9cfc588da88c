from dataclasses import replace

import pytest

from tests.ledger.helpers import BIB, paper, papers, read
from zotopics.errors import UserError
from zotopics.ledger.items import changed_items, count_items, library_revision, load_items
from zotopics.ledger.recording import Recorded, forget
from zotopics.ledger.sources import load_collections, load_sources
from zotopics.records import Collection


def test_reading_the_same_again_changes_nothing(app):
    assert read(app, papers(3)) == Recorded(added=3)
    revision = library_revision(app.ledger)
    assert read(app, papers(3)[::-1]) == Recorded()
    assert library_revision(app.ledger) == revision


def test_an_edit_keeps_the_id_and_touches_only_that_item(app):
    read(app, papers(3))
    ids, revision = {item.citekey: item.id for item in load_items(app.ledger)}, library_revision(app.ledger)
    assert read(app, [*papers(2), paper("p2", "Another title")]) == Recorded(changed=1)
    assert changed_items(app.ledger, revision) == [ids["p2"]]
    assert load_items(app.ledger, [ids["p2"]])[0].title == "Another title"


def test_a_vanished_entry_returns_as_the_same_item(app):
    read(app, papers(10))
    before = load_items(app.ledger)
    assert read(app, papers(8)) == Recorded(removed=2)
    assert count_items(app.ledger) == 8
    read(app, papers(10))
    assert load_items(app.ledger) == before


@pytest.mark.parametrize("left", [0, 7])
def test_losing_over_a_fifth_asks_first(app, left):
    read(app, papers(10))
    assert read(app, papers(left)) == Recorded(missing=10 - left)
    assert count_items(app.ledger) == 10
    assert load_sources(app.ledger)[BIB].missing == 10 - left
    assert read(app, papers(left), confirmed=True) == Recorded(removed=10 - left)
    assert count_items(app.ledger) == left


def test_the_question_goes_away_when_the_entries_return(app):
    read(app, papers(10))
    read(app, papers(2))
    read(app, papers(10))
    assert load_sources(app.ledger)[BIB].missing == 0


def test_a_half_written_source_removes_nothing(app):
    read(app, papers(10), collections=(Collection("c", "Kept"),))
    assert read(app, papers(9), complete=False, confirmed=True) == Recorded()
    assert count_items(app.ledger) == 10
    assert load_collections(app.ledger, BIB) == [Collection("c", "Kept")]


def test_new_citekeys_for_everything_are_no_loss(app):
    read(app, papers(10))
    ids = [item.id for item in load_items(app.ledger)]
    assert read(app, [paper(f"new{entry.key}", entry.title) for entry in papers(10)]).missing == 0
    assert [item.id for item in load_items(app.ledger)] == ids
    assert all(item.citekey.startswith("new") for item in load_items(app.ledger))


def test_emptying_a_full_trash_asks_nothing(app):
    read(app, [replace(entry, trashed=entry.key != "p0") for entry in papers(10)], "zotero")
    assert read(app, papers(1), "zotero") == Recorded(removed=9)


def test_another_zotero_profile_is_refused(app):
    read(app, papers(4), "zotero", identity="mine")
    with pytest.raises(UserError, match="another library"):
        read(app, [paper("other")], "zotero", identity="theirs", confirmed=True)
    assert {item.citekey for item in load_items(app.ledger)} == {"p0", "p1", "p2", "p3"}


def test_the_same_library_under_a_new_identity_is_accepted(app):
    read(app, papers(4), "zotero", identity="local")
    assert read(app, papers(5), "zotero", identity="web") == Recorded(added=1)


def test_leaving_out_a_collection_leaves_out_those_below_it(app):
    tree = (Collection("t", "Teaching"), Collection("y", "2020", "t"), Collection("n", "Teaching notes"))
    entries = [paper("a", collections=("y",)), paper("b", collections=("n",))]
    read(app, entries, collections=tree, leave_out=("teaching",))
    assert [item.citekey for item in load_items(app.ledger)] == ["b"]
    read(app, entries, collections=tree)
    assert count_items(app.ledger) == 2


def test_a_forgotten_source_keeps_its_item_ids(app):
    read(app, papers(3))
    before = load_items(app.ledger)
    forget(app.ledger, load_sources(app.ledger)[BIB])
    assert (load_sources(app.ledger), load_items(app.ledger)) == ({}, [])
    read(app, papers(3))
    assert load_items(app.ledger) == before
