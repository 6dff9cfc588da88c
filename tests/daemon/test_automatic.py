import time

import pytest

from tests.daemon.fixtures import Daemon, eventually, made_up_entries
from tests.zotero.fixtures import point_at
from zotopics.daemon.pending import Pending
from zotopics.ledger.backups import backups_of
from zotopics.service.api import Lane, use_cases
from zotopics.service.app import open_app
from zotopics.service.backups import back_up
from zotopics.service.sync import sync
from zotopics.service.topics.browsing import topics_overview

NUMERIC = {"numpy", "scipy", "sklearn", "onnxruntime", "igraph", "tokenizers", "pymupdf", "torch"}


@pytest.fixture
def brisk(home):
    with Daemon(home, "tests.daemon.brisk") as daemon:
        eventually(lambda: syncs(daemon))  # it catches up when it starts
        yield daemon


def syncs(daemon):
    return daemon.log.count("keep_up: ")


def settled(daemon):
    """Waits until nothing has run for longer than any of the daemon's short waits."""

    def quiet():
        before = daemon.log
        time.sleep(1.2)
        return daemon.log == before and not daemon.jobs()

    eventually(quiet)


def save_paper(zotero, home, nth=0):
    """Saves a new paper much like one that has a tag. Gives its key and that tag."""
    with open_app(home) as app:
        like = [row for row in topics_overview(app).items if row.tags][nth]
    abstract = next(entry.abstract for entry in made_up_entries() if entry.title == like.title)
    return zotero.library.add(f"{like.title}: a second look", abstractNote=abstract), like.tags[0]


def trouble(daemon):
    return daemon.http.get("/jobs").json()["trouble"]


def test_polling_tags_a_new_paper_catches_up_after_a_closed_zotero_and_leaves_the_daemon_light(
    tagged_zotero, brisk, home
):
    zotero = tagged_zotero
    key, tag = save_paper(zotero, home)
    eventually(lambda: tag in zotero.library.tags(key))
    settled(brisk)

    zotero.close()
    assert "Zotero" in eventually(lambda: trouble(brisk))["problem"]
    key, tag = save_paper(zotero, home, 1)
    zotero.open()
    eventually(lambda: tag in zotero.library.tags(key))
    settled(brisk)
    assert trouble(brisk) is None

    for name, use_case in use_cases().items():
        if use_case.lane == Lane.INSTANT and not use_case.changes:
            assert brisk.http.post(f"/api/{name}").status_code in (200, 400), name
    assert not NUMERIC & set(brisk.call("sample_modules"))


def test_with_an_addon_events_replace_polls_and_a_failed_read_is_tried_again(tagged_zotero, brisk, home):
    zotero = tagged_zotero
    with brisk.events("/events?client=addon") as events:
        next(events)
        settled(brisk)
        requests = len(zotero.requests)
        key, tag = save_paper(zotero, home)
        brisk.http.post("/zotero/changed", json={"source": "zotero:7", "keys": [key]})
        settled(brisk)
        assert len(zotero.requests) == requests

        brisk.http.post("/zotero/changed", json={"keys": [key]})
        eventually(lambda: tag in zotero.library.tags(key))

        key, tag = save_paper(zotero, home, 1)
        zotero.close()
        brisk.http.post("/zotero/changed", json={"keys": [key]})
        eventually(lambda: trouble(brisk))
        zotero.open()
        eventually(lambda: tag in zotero.library.tags(key) and not trouble(brisk))


def test_a_paper_saved_during_the_first_sync_is_not_missed(zotero, home):
    def save_meanwhile(*_):
        daemon.http.post("/zotero/changed", json={"keys": [zotero.library.add("Saved meanwhile")]})

    point_at(home, zotero)
    zotero.library.add("There from the start")
    zotero.before(save_meanwhile, path="collections")  # the items have been read by then
    with Daemon(home) as daemon, daemon.events("/events?client=addon"):
        assert daemon.call("sync", sources=["zotero"])["items"] == 1
        eventually(lambda: daemon.call("status")["items"] == 2)


def test_an_import_of_a_thousand_items_is_one_sync_and_one_paper_waits_for_nothing():
    pending = Pending()
    assert pending.add("zotero", ["A"], now=0) == pending.add("zotero", ["A"], now=0.05) < 0.5
    assert (pending.take(), pending.take()) == ({"zotero": ["A"]}, None)
    waits = [pending.add("zotero", [f"K{number}"], now=number / 14) for number in range(1000)]
    assert min(waits) > 1 / 14
    assert pending.add("zotero", ["B"], now=1000) == 0  # changes that never end are not put off for ever
    assert pending.take() == {"zotero": None}


def test_a_correction_reaches_zotero_unless_automatic_tagging_is_off(tagged_zotero, brisk, home):
    zotero = tagged_zotero
    topic = next(topic for topic in brisk.call("list_topics")["topics"] if topic["tagged"])
    brisk.call("rename_topic", topic=topic["id"], name="Mine")
    eventually(lambda: len(zotero.library.tagged("topic/Mine")) == topic["tagged"])
    eventually(backups_of(home.ledger)[0].exists)

    brisk.call("change_settings", changes={"automatic_tagging": False})
    key, tag = save_paper(zotero, home)
    eventually(lambda: brisk.call("item_topics", source="zotero", key=key)["item"])
    settled(brisk)
    assert zotero.library.tags(key) == {}
    brisk.call("change_settings", changes={"automatic_tagging": True})
    eventually(lambda: tag in zotero.library.tags(key))


def test_a_daemon_that_starts_on_a_damaged_ledger_restores_it_and_goes_on(tagged_zotero, home):
    with open_app(home) as app:
        back_up(app)
    key, _ = save_paper(tagged_zotero, home)
    home.ledger.write_bytes(b"not a ledger" * 100)
    with Daemon(home, "tests.daemon.brisk") as daemon:
        eventually(lambda: daemon.call("item_topics", source="zotero", key=key)["item"])
        assert "restored from its backup" in daemon.call("pauses")[0]["message"]
        assert "The ledger was damaged, and is kept as" in daemon.log


def as_bib(count):
    return "".join(f"@misc{{{entry.citekey}, title = {{{entry.title}}}}}\n" for entry in made_up_entries()[:count])


@pytest.fixture
def bib(home, tmp_path):
    path = tmp_path / "papers" / "library.bib"
    path.parent.mkdir()
    path.write_text(as_bib(30), encoding="utf-8")
    with open_app(home) as app:
        sync(app, (str(path),))
    return path


def test_a_file_is_followed_through_renames_half_writes_and_absence_and_is_refitted(bib, brisk):
    def size():
        return brisk.call("list_topics")["size"]

    bib.with_suffix(".new").write_text(as_bib(31), encoding="utf-8")
    bib.with_suffix(".new").replace(bib)
    eventually(lambda: size() == 31)

    before = syncs(brisk)
    bib.write_text(as_bib(10)[:-20], encoding="utf-8")
    eventually(lambda: syncs(brisk) > before)
    assert size() == 31

    bib.unlink()
    bib.parent.rmdir()
    assert bib.name in eventually(lambda: trouble(brisk))["problem"]
    assert size() == 31

    topics = len(brisk.call("list_topics")["topics"])
    bib.parent.mkdir()
    bib.write_text(as_bib(90), encoding="utf-8")
    eventually(lambda: size() == 90 and len(brisk.call("list_topics")["topics"]) > topics)
    assert trouble(brisk) is None
