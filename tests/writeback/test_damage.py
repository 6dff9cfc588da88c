"""A damaged ledger, and a full disk."""

import errno
import os

import pytest

from tests.topics.made_up import papers
from tests.writeback.install import Install, changes
from tests.writeback.install import papers as scripted_papers
from tests.writeback.test_commands import all_tags, library, names, save  # noqa: F401
from zotopics.errors import UnavailableError
from zotopics.ledger import backups
from zotopics.ledger.backups import backups_of
from zotopics.ledger.decisions import load_decisions
from zotopics.ledger.seeds import load_seeds, save_seeds
from zotopics.ledger.state import set_state
from zotopics.service.app import open_app
from zotopics.service.backups import back_up
from zotopics.service.writing.runs import list_runs, undo_all

pytestmark = pytest.mark.usefixtures("word_encoder")
DAMAGE = {
    "the start overwritten": lambda content: b"not a ledger" * 20 + content[240:],
    "cut short": lambda content: content[: len(content) // 2],
    "tables zeroed": lambda content: content[:8192] + bytes(len(content) - 8192),
    "emptied": lambda content: b"",
}


def damage(file, how="tables zeroed"):
    file.write_bytes(damaged := DAMAGE[how](file.read_bytes()))
    return damaged


def decide(home, *seeds):
    with open_app(home) as app:
        save_seeds(app.ledger, "phrase", seeds)
        return back_up(app)


def decided(home):
    with open_app(home) as app:
        return load_seeds(app.ledger, "phrase")


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(backups, "BYTES_A_SECOND", float("inf"))


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_ledger_is_kept_aside_and_its_backup_takes_its_place(home, how):
    decide(home, "tides")
    damaged = damage(home.ledger, how)
    with pytest.raises(UnavailableError, match="has taken its place"):
        decided(home)
    assert decided(home) == ["tides"]
    assert [file.read_bytes() for file in home.folder.glob("ledger.damaged-*.sqlite")] == [damaged] * bool(damaged)


def test_without_a_backup_it_is_kept_aside_too(zotopics, home):
    home.ledger.write_bytes(b"not a database" * 100)
    assert "no sound backup" in zotopics("status", status=1).stderr
    assert zotopics("status", "--json")["items"] == 0
    assert [file.read_bytes() for file in home.folder.glob("ledger.damaged-*")] == [b"not a database" * 100]


def test_a_damaged_backup_gives_way_to_the_one_before(home, no_waiting):
    decide(home, "first")
    decide(home, "second")
    damage(backups_of(home.ledger)[0])
    home.ledger.unlink()
    with pytest.raises(UnavailableError, match="was lost"):
        decided(home)
    assert decided(home) == ["first"]


def test_damage_that_no_query_has_met_never_reaches_a_backup(home, no_waiting):
    decide(home, "first")
    with open_app(home) as app:
        [(page,)] = app.ledger.execute("SELECT rootpage FROM sqlite_master WHERE name = 'vectors'")
    with home.ledger.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with pytest.raises(UnavailableError, match="has taken its place"):
        decide(home, "second")
    assert decided(home) == ["first"]


@pytest.mark.skipif(os.name == "nt", reason="Windows replaces no file that is open")
def test_work_that_began_on_the_damaged_ledger_gets_no_turn(home):
    decide(home, "tides")
    with open_app(home) as earlier:
        with pytest.raises(UnavailableError, match="damaged"), open_app(home) as app:
            app.ledger.execute("PRAGMA writable_schema = ON")
            app.ledger.execute("UPDATE sqlite_master SET rootpage = 9999 WHERE name = 'seeds'")
            app.ledger.execute("PRAGMA writable_schema = RESET")
            load_seeds(app.ledger, "phrase")
        with pytest.raises(UnavailableError, match="just been restored"), earlier.turn():
            pass
    assert decided(home) == ["tides"]


def test_backups_are_made_only_for_what_cannot_be_worked_out_and_not_too_often(home, monkeypatch):
    newest, older = backups_of(home.ledger)
    with open_app(home) as app:
        set_state(app.ledger, "a cache", 1)
        assert (back_up(app), newest.exists()) == (0, False)
    assert (decide(home, "first"), newest.exists()) == (0, True)
    monkeypatch.setattr(backups, "BYTES_A_SECOND", 1)
    assert decide(home, "second") > 0 and not older.exists()
    monkeypatch.setattr(backups, "BYTES_A_SECOND", float("inf"))
    with open_app(home) as app:
        back_up(app)
        older.unlink()
        set_state(app.ledger, "a cache", 2)
        assert (back_up(app), older.exists()) == (0, False)


def test_what_was_written_after_the_backup_is_not_taken_for_the_users_edits(
    zotopics,
    home,
    zotero,
    library,  # noqa: F811
    monkeypatch,
    no_waiting,
):
    untouched = all_tags(library)
    zotopics("sync", "zotero")
    zotopics("apply")
    renamed, hidden, *_ = names(library)
    zotopics("topic", "rename", renamed, "Mine")
    library.remove_tag(barred := library.tagged(renamed)[0], renamed)
    zotopics("sync")
    with open_app(home) as app:
        decisions, runs = load_decisions(app.ledger), list_runs(app)

    monkeypatch.setattr(backups, "BYTES_A_SECOND", 1)  # so no backup has what follows
    zotopics("topic", "hide", hidden)
    untouched |= {key: {} for key in save(library, papers(each=1, start=20))}
    zotopics("sync")
    damage(home.ledger)
    sent = len(changes(zotero))
    assert "has taken its place" in zotopics("sync", status=1).stderr
    assert "restored from its backup" in zotopics("sync").stdout
    with open_app(home) as app:
        assert (load_decisions(app.ledger), list_runs(app), len(changes(zotero))) == (decisions, runs, sent)

    zotopics("resume", "--take-over")
    assert "topic/Mine" in names(library) and "topic/Mine" not in library.tags(barred)
    zotopics("undo", "--all")
    assert all_tags(library) == untouched


@pytest.mark.parametrize("room", [0, 4, 9, 14])
def test_a_disk_that_fills_during_a_run_loses_nothing(home, zotero, room, monkeypatch):
    monkeypatch.setattr("zotopics.writeback.api_writer.ApiWriter.batch", 20)
    keys = scripted_papers(zotero.library, "Birds Bees Moss", 120)
    with pytest.raises(UnavailableError, match="Free some disk space"), Install(home, zotero) as install:
        install.sync()
        [(pages,)] = install.app.ledger.execute("PRAGMA page_count")
        install.app.ledger.execute(f"PRAGMA max_page_count = {pages + room}")
        install.apply()
    with Install(home, zotero) as install:
        install.sync()
        assert all(len(zotero.library.tags(key)) == 3 for key in keys)
        assert [run.summary for run in list_runs(install.app)] == ["360 tags added"]
        undo_all(install.app)
    assert not any(zotero.library.tags(key) for key in keys)


def test_a_full_disk_spoils_neither_settings_nor_backups(zotopics, home, monkeypatch, no_waiting):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    zotopics("settings", "tag_prefix", "t/")
    decide(home, "first")
    files = {file: file.read_bytes() for file in (home.settings, backups_of(home.ledger)[0])}
    with open_app(home) as app:
        save_seeds(app.ledger, "phrase", ["second"])
    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr(backups, "_pause_writing", full)
    assert "No space left" in zotopics("settings", "tag_prefix", "u/", status=1).stderr
    assert "could not be backed up" in zotopics("status").stderr
    assert files == {file: file.read_bytes() for file in files}
    assert not [*home.folder.glob("tmp*"), *home.folder.glob("*draft*")]
