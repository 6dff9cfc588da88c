"""An item enters a collection only by an accepted filing, and leaves it only when that run is undone."""

import pytest

from tests.writeback.install import change_path, changes, every_writer, only, paper, papers
from zotopics.errors import UnavailableError, UserError
from zotopics.ledger.entries import find_listings
from zotopics.ledger.journal import load_runs, undone_runs
from zotopics.ledger.sources import load_collections
from zotopics.service.writing.filing_runs import NewCollection, file_items
from zotopics.service.writing.runs import list_runs, undo_all, undo_run


@pytest.fixture
def keys(install, library):
    install.thesis, install.inbox = library.add_collection("Thesis"), library.add_collection("Inbox")
    keys = papers(library, "Birds", 3, collections=[install.inbox], tags=["to read"])
    install.sync()
    return keys


def file(install, keys):
    return file_items(install.app, "zotero", [(install.item(key), install.thesis) for key in keys])


def create(install, keys, name="Waders"):
    return file_items(install.app, "zotero", [], [NewCollection(name, install.thesis, tuple(map(install.item, keys)))])


def inside(library, collection):
    return [key for key, item in library.items.items() if collection in item["collections"]]


def shown(library):
    return sorted(data["name"] for data in library.collections.values() if not data.get("deleted"))


@every_writer
def test_filing_and_undoing_change_nothing_else(install, library, keys):
    library.file(keys[0], install.thesis)
    before = [library.item(key) | {"version": 0} for key in keys]
    filed = file(install, keys)
    assert (inside(library, install.thesis), filed.failed) == (keys, [])
    assert install.thesis in find_listings(install.app.ledger, "zotero", keys)[keys[1]].entry.collections
    assert undo_run(install.app).summary == "2 items taken out"
    assert [library.item(key) | {"version": 0} for key in keys] == before
    assert undone_runs(install.app.ledger) == {filed.run}


def test_undo_spares_an_item_that_the_user_took_out_and_filed_again(install, library, keys):
    run = file(install, keys).run
    library.unfile(keys[0], install.thesis)
    install.sync()
    library.file(keys[0], install.thesis)
    library.unfile(keys[1], install.thesis)
    file(install, keys[1:2])
    undo_run(install.app, run)
    assert inside(library, install.thesis) == keys[:2]


def test_removing_all_tags_leaves_filings(install, library, keys):
    install.apply()
    file(install, keys)
    undo_all(install.app)
    assert inside(library, install.thesis) == keys


@every_writer
def test_a_new_collection_is_made_and_unmade(install, library, keys):
    filed = create(install, keys[:2], "  Waders ")
    [new] = filed.collections
    assert (library.collections[new]["parentCollection"], inside(library, new)) == (install.thesis, keys[:2])
    assert list_runs(install.app)[0].summary == "1 collection created, 2 items filed"
    assert create(install, keys[:2]) == filed
    undo_run(install.app)
    assert (shown(library), inside(library, new)) == (["Inbox", "Thesis"], [])
    assert len(load_collections(install.app.ledger, "zotero")) == 2


@pytest.mark.parametrize("use", ["filed into", "filed into, trashed", "renamed", "given a subcollection"])
def test_a_collection_that_the_user_has_made_their_own_stays(install, library, keys, use):
    [new] = create(install, keys[:2]).collections
    if use.startswith("filed"):
        library.file(keys[2], new)
    if use.endswith("trashed"):
        library.trash(keys[2])
    if use == "renamed":
        library.rename_collection(new, "Waders!")
    if use == "given a subcollection":
        library.add_collection("Snipe", new)
    undo_run(install.app)
    assert library.collections[new]["name"] in shown(library)
    assert inside(library, new) == (keys[2:] if use.startswith("filed") else [])


@pytest.mark.parametrize("answered", [0, 1])
@pytest.mark.parametrize("took_effect", [False, True])
def test_trying_again_after_a_crash_repeats_nothing(install, library, keys, answered, took_effect):
    install.zotero.drop(after=took_effect, skip=answered, **change_path(install.zotero))
    with pytest.raises(UnavailableError):
        create(install, keys)
    filed = create(install, keys)
    assert (shown(library), inside(library, filed.collections[0])) == (["Inbox", "Thesis", "Waders"], keys)
    assert [run.state for run in load_runs(install.app.ledger)] == ["finished"]
    undo_run(install.app, filed.run)
    assert (shown(library), inside(library, filed.collections[0])) == (["Inbox", "Thesis"], [])


@pytest.mark.parametrize("lands", [True, False])
def test_a_batch_that_lands_after_the_next_reading_is_undone_with_its_run(install, library, keys, lands):
    install.zotero.drop(**change_path(install.zotero))
    with pytest.raises(UnavailableError):
        file(install, keys[:2])
    install.sync()
    if lands:
        install.zotero.respond(changes(install.zotero)[-1])
    filed = file(install, keys)
    assert [run.summary for run in list_runs(install.app)] == ["3 items filed"]
    undo_run(install.app, filed.run)
    assert inside(library, install.thesis) == []


def test_what_has_gone_meanwhile_is_reported(install, library, keys):
    library.erase(keys[0])
    assert [item for item, _, _ in file(install, keys[:2]).failed] == [install.item(keys[0])]
    library.trash_collection(install.thesis)
    assert "no longer in the library" in file(install, keys[2:]).failed[0][2]
    assert len(create(install, keys[2:]).failed) == 1
    assert (shown(library), library.item(keys[2])["collections"]) == (["Inbox"], [install.inbox])


@only("local API")
def test_an_item_whose_extra_would_be_rewritten_is_not_filed(install, library, keys):
    key = paper(library, "Birds", extra="DOI: 10.1000/x")
    install.sync()
    assert "Extra" in file(install, [key]).failed[0][2]
    assert library.item(key)["extra"] == "DOI: 10.1000/x"


@only("add-on")
@pytest.mark.parametrize("name", [" ", "x" * 256])
def test_a_name_that_zotero_cannot_keep_is_refused(install, keys, name):
    with pytest.raises(UserError, match="1 to 255"):
        create(install, keys, name)
