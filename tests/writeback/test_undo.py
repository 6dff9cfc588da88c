"""Any run can be undone, sparing what the user has changed since."""

import pytest

from tests.writeback.install import BEES, BIRDS, every_writer, only, paper, papers
from zotopics.errors import UserError
from zotopics.ledger.recording import forget
from zotopics.ledger.sources import load_sources
from zotopics.service.writing.runs import list_runs, undo_all, undo_run

FOWL = "topic/Fowl"


@every_writer
def test_an_old_run_is_undone_and_later_ones_stay(install, library):
    early = papers(library, "Birds", 4, tags=["to read"])
    first = install.start().run
    late = paper(library, "Birds")
    install.sync()
    library.add_tag(early[0], BIRDS)  # dragged onto the tag, which makes it the user's
    library.trash(early[1])
    library.erase(early[2])
    assert undo_run(install.app, first).summary == "2 tags removed"
    assert library.tagged(BIRDS) == [early[0], late]
    assert library.tags(early[3]) == {"to read": False}
    assert [(run.kind, run.can_undo) for run in list_runs(install.app)] == [
        ("undo", False),
        ("tags", True),
        ("tags", False),
    ]


def test_what_was_undone_stays_undone_even_under_a_new_name_until_it_is_applied(install, library):
    key = paper(library, "Birds")
    install.start()
    undo_run(install.app)
    install.labels[1] = "Fowl"
    later = paper(library, "Birds")
    assert install.sync().holding
    assert library.tagged(FOWL) == [later]
    assert not install.apply().holding
    assert library.tagged(FOWL) == [key, later]


def test_runs_are_undone_one_after_the_other(install, library):
    keys = papers(library, "Birds", 3)
    install.start()
    install.labels[1] = "Fowl"
    install.sync()
    library.remove_tag(keys[0], FOWL)
    undo_run(install.app)
    assert (library.tagged(BIRDS), library.tagged(FOWL)) == (keys[1:], [])
    install.assert_at_rest()
    undo_run(install.app)
    assert not any(install.all_tags().values())
    with pytest.raises(UserError, match="no run to undo"):
        undo_run(install.app)


def test_undoing_a_removal_does_not_bring_back_what_an_undone_run_wrote(install, library):
    key = paper(library, "Birds")
    first = install.start().run
    install.labels[1] = "Fowl"
    install.sync()
    undo_run(install.app, first)
    undo_run(install.app)
    assert library.tags(key) == {}


def test_undo_follows_a_rename_and_a_duplicate(install, library):
    keys = papers(library, "Birds", 3)
    first = install.start().run
    library.edit(keys[0], title="Bees of the far north")
    second = install.sync().run
    library.rename_tag(BIRDS, FOWL)
    library.duplicate(keys[1])
    undo_run(install.app, second)
    assert library.tags(keys[0]) == {FOWL: True}
    undo_run(install.app, first)
    assert not any(install.all_tags().values())


@every_writer
def test_undo_all_removes_every_tag_and_withdraws_the_agreement(install, library):
    group = install.zotero.add_group(7, "Lab")
    keys, shared = papers(library, "Birds Bees", 3, tags=["to read"]), paper(group, "Bees")
    install.sources.append("zotero:7")
    install.sync()
    install.apply("zotero", "zotero:7")
    library.rename_tag(BIRDS, FOWL)
    library.trash(keys[0])
    assert undo_all(install.app).summary == "7 tags removed"
    assert (list(install.all_tags().values()), group.tags(shared)) == ([{"to read": False}] * 3, {})
    paper(library, "Bees")
    install.assert_at_rest()
    assert [outcome.state for outcome in install.outcome.libraries] == ["preview", "preview"]
    assert install.apply().added == 5


@only("add-on")
def test_undo_all_says_which_library_it_cannot_reach(install, library):
    paper(install.zotero.add_group(7, "Lab"), "Bees")
    install.sources.append("zotero:7")
    install.sync()
    install.apply("zotero:7")
    forget(install.app.ledger, load_sources(install.app.ledger)["zotero:7"])
    undo_all(install.app)
    assert "zotero:7 is no longer read, and keeps its tags" in install.app.notes[0]


def test_undo_all_works_while_paused(install, library):
    keys = papers(library, "Birds", 22)
    install.start()
    for key in keys[1:]:
        library.remove_tag(key, BIRDS)
    assert install.sync().pause
    with pytest.raises(UserError, match="zotopics resume"):
        undo_run(install.app)
    undo_all(install.app)
    assert (library.tagged(BIRDS), install.sync().pause, install.apply().added) == ([], None, 22)


@only("add-on")
def test_what_cannot_be_undone_is_explained(install, library):
    key = paper(library, "Bees")
    run = install.start().run
    undo_run(install.app)
    install.apply()
    assert undo_run(install.app, run).summary == "Nothing was left to take back"
    assert library.tags(key) == {BEES: True}
    for number, message in ((run + 1, "itself an undo"), (99, "no run 99"), (10**30, "no run"), (0, "no run 0")):
        with pytest.raises(UserError, match=message):
            undo_run(install.app, number)
