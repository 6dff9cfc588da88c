"""A crash at any point loses nothing and repeats nothing."""

from contextlib import closing

import pytest

from tests.writeback.install import BIRDS, change_path, changes, every_writer, only, paper, papers
from zotopics.errors import UnavailableError
from zotopics.ledger.database import open_ledger
from zotopics.ledger.journal import unconfirmed_steps
from zotopics.service.library.reading import read_library
from zotopics.service.writing.noticing import notice_edits
from zotopics.service.writing.runs import list_runs, undo_run
from zotopics.service.writing.tagging import write_or_preview


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr("zotopics.writeback.api_writer.ApiWriter.batch", 2)
    monkeypatch.setattr("zotopics.writeback.addon_writer.AddonWriter.batch", 2)


def test_a_step_is_on_disk_before_it_is_sent(install, library):
    key, seen = paper(library, "Birds"), []

    def look_at_the_journal():
        with closing(open_ledger(install.home.ledger)) as ledger:
            seen.extend((step.item, step.target) for step in unconfirmed_steps(ledger, "zotero"))

    install.zotero.before(look_at_the_journal, **change_path(install.zotero))
    install.start()
    assert (seen, unconfirmed_steps(install.app.ledger, "zotero")) == ([(key, BIRDS)], [])


@every_writer
@pytest.mark.parametrize("took_effect", [False, True])
def test_zotero_quits_in_mid_write(install, library, took_effect):
    keys = papers(library, "Birds", 5)
    install.sync()
    install.zotero.drop(after=took_effect, skip=1, **change_path(install.zotero))
    with pytest.raises(UnavailableError, match="2 tag changes were made first"):
        install.apply()
    assert install.sync().added == (1 if took_effect else 3)
    assert library.tagged(BIRDS) == keys
    install.assert_at_rest()
    assert [(run.summary, run.state) for run in list_runs(install.app)] == [("5 tags added", "finished")]
    undo_run(install.app)
    assert library.tagged(BIRDS) == []


def test_a_batch_that_lands_after_the_next_reading_is_still_its_own(install, library):
    keys = papers(library, "Birds", 2)
    install.sync()
    install.zotero.drop(**change_path(install.zotero))
    with pytest.raises(UnavailableError):
        install.apply()
    install.sync(dry_run=True)
    install.zotero.respond(changes(install.zotero)[-1])
    assert library.tagged(BIRDS) == keys
    install.assert_at_rest()
    undo_run(install.app)
    assert library.tagged(BIRDS) == []


def test_an_unanswered_tag_is_still_its_own_after_a_merge(install, library):
    survivor, merged = paper(library, "Nothing"), paper(library, "Birds")
    install.sync()
    install.zotero.drop(after=True, **change_path(install.zotero))
    with pytest.raises(UnavailableError):
        install.apply()
    library.merge(survivor, merged)
    library.erase(merged)
    assert (install.sync().pause, library.tags(survivor)) == (None, {})


def test_an_unanswered_removal_is_not_taken_for_the_users(install, library):
    keys = papers(library, "Birds", 2)
    install.start()
    install.words[1] = "nothing"
    install.zotero.drop(after=True, **change_path(install.zotero))
    assert install.sync().waiting == install.outcome.waiting == 2
    install.words[1] = "Birds"
    install.sync()
    assert library.tagged(BIRDS) == keys


def test_a_sync_with_zotero_closed_reports_it_and_the_next_catches_up(install, library):
    paper(library, "Birds")
    install.start()
    key = paper(library, "Birds")
    install.sync(dry_run=True)
    install.zotero.close()
    outcome = write_or_preview(install.app)
    assert (outcome.waiting, outcome.libraries[0].remedy) == (1, "Start Zotero and try again.")
    install.zotero.open()
    write_or_preview(install.app)
    assert library.tags(key) == {BIRDS: True}


@pytest.mark.parametrize("then", ["sync", "undo"])
def test_an_undo_that_was_cut_off_is_finished_and_goes_no_further(install, library, then):
    earlier = paper(library, "Birds")
    install.start()
    papers(library, "Birds", 5)
    install.sync()
    install.zotero.drop(after=True, skip=1, **change_path(install.zotero))
    with pytest.raises(UnavailableError):
        undo_run(install.app)
    install.sync() if then == "sync" else undo_run(install.app)
    assert library.tagged(BIRDS) == [earlier]
    install.assert_at_rest()
    undo_run(install.app)
    assert library.tagged(BIRDS) == []


def test_undoing_a_run_that_was_cut_off_calls_off_the_rest(install, library):
    papers(library, "Birds", 5)
    install.sync()
    install.zotero.drop(skip=1, **change_path(install.zotero))
    with pytest.raises(UnavailableError):
        install.apply()
    undo_run(install.app)
    install.assert_at_rest()
    assert library.tagged(BIRDS) == []


@only("add-on")
def test_a_reading_begun_before_a_write_shows_no_edit(install, library):
    keys = papers(library, "Birds", 2)
    install.sync()
    early, _ = read_library(install.app, "zotero")
    install.apply()
    notice_edits(install.app, early)
    install.assert_at_rest()
    assert library.tagged(BIRDS) == keys


@every_writer
def test_an_edit_between_the_reading_and_the_write_is_kept(install, library):
    keys = papers(library, "Birds", 3, tags=["to read"])
    install.start()
    install.labels[1] = "Fowl"
    install.sync(dry_run=True)
    library.rename_tag("to read", "read")  # moves no version
    library.remove_tag(keys[0], BIRDS)
    library.erase(keys[2])
    assert write_or_preview(install.app).waiting == 1
    assert [library.tags(key) for key in keys[:2]] == [{"read": False}, {"read": False, "topic/Fowl": True}]


def test_nothing_is_written_to_another_profile_on_the_same_port(install, library):
    paper(library, "Birds")
    install.start()
    key = paper(library, "Birds")
    install.sync(dry_run=True)
    install.zotero.server_id = "AnotherOne01"
    assert "another library" in write_or_preview(install.app).libraries[0].problem
    assert library.tags(key) == {}
