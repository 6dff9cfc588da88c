"""The ledger of every released format opens whole, and its runs can still be undone."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.ledger.release import RELEASED, contents
from tests.topics.made_up import paper
from tests.zotero.fixtures import point_at
from zotopics.ledger.database import FORMATS, open_ledger
from zotopics.ledger.entries import find_listings
from zotopics.service.app import open_app
from zotopics.service.sync import sync
from zotopics.service.writing.pauses import pauses
from zotopics.service.writing.runs import list_runs, undo_all, undo_run
from zotopics.service.writing.tagging import apply_tags

pytestmark = pytest.mark.parametrize("number", sorted(int(folder.name) for folder in FORMATS.glob("[0-9]*")))


def unpacked(name):
    return gzip.decompress((RELEASED / f"{name}.gz").read_bytes())


def tables(path):
    with closing(sqlite3.connect(path)) as ledger:
        return dict(ledger.execute("SELECT name, sql FROM sqlite_master"))


def test_a_released_format_never_changes(number, home, tmp_path):
    home.ledger.write_bytes(unpacked(f"{number}.sqlite"))
    for earlier in range(1, number + 1):
        shutil.copytree(FORMATS / str(earlier), tmp_path / "formats" / str(earlier))
    open_ledger(tmp_path / "new.sqlite", tmp_path / "formats").close()
    assert tables(tmp_path / "new.sqlite") == tables(home.ledger), "Change the tables in a new folder of formats."


def test_a_released_ledger_opens_whole_and_goes_on_working(number, home, zotero, word_encoder):
    home.ledger.write_bytes(unpacked(f"{number}.sqlite"))
    beside, library = json.loads(unpacked(f"{number}.json")), zotero.library
    library.items, library.collections = beside["items"], beside["collections"]
    library.version = max(item["version"] for item in library.items.values())
    library.new_key = lambda: "NEWPAPER"
    point_at(home, zotero)
    with open_app(home) as app:
        app.ledger.check()
        assert not app.ledger.execute("PRAGMA foreign_key_check").fetchall()
        assert all(beside["contents"].values())
        assert contents(app) == beside["contents"]

        new = library.add((entry := paper("coral reefs", 99)).title, abstractNote=entry.abstract)
        sync(app)
        now, item = contents(app), find_listings(app.ledger, "zotero", [new])[new].item
        assert not pauses(app) and now["topics"][str(now["members"][str(item)])] == "Koralrev på Øst"
        apply_tags(app)
        sync(app, refit=True)
        for name in ("corrections", "pins and bars", "seeds", "roles", "verdicts"):
            assert contents(app)[name] == beside["contents"][name]

        for run in list_runs(app):
            if run.kind == "filing":
                undo_run(app, run.id)
        undo_all(app)
    assert {name for key in library.items for name in library.tags(key)} == {"to read"}
    assert sum(bool(item["collections"]) for item in library.items.values()) == 6
