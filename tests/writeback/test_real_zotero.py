"""The pyzotero writer against the stand-in and, where there is one, a real Zotero: both must behave alike."""

from contextlib import suppress
from threading import Thread

import psutil
import pytest

from tests.writeback.agreeing import check_journal
from tests.writeback.install import BEES, BIRDS, MOSS, Install, paper, papers
from zotopics.errors import UnavailableError
from zotopics.ledger.sources import load_collections
from zotopics.service.topics.current import hidden_topics, topic_tags
from zotopics.service.writing.filing_runs import NewCollection, file_items
from zotopics.service.writing.resuming import resume
from zotopics.service.writing.runs import undo_all, undo_run
from zotopics.sources.zotero.client import connect
from zotopics.writeback.api_writer import ApiWriter


@pytest.fixture
def install(home, writable_zotero):
    writable_zotero.answer = "always"
    with Install(home, writable_zotero) as install:
        yield install


def unversioned(library, keys):
    return [library.item(key) | {"version": 0} for key in keys]


def test_writing_and_undoing_leave_every_item_as_it_was(install, library):
    trashed = library.add_collection("Old")
    keys = [
        paper(library, "Birds", tags=[{"tag": "to read"}, {"tag": "Keyword", "type": 1}], collections=[trashed]),
        paper(library, "Birds", extra="arXiv: 2001.1\ntex.ids: a\nISBN: 1\noriginal-date: 1900\nAuthor: A || B"),
        paper(library, "Birds", DOI="10.1000/a", publicationTitle="Ibis", extra="DOI: 10.1000/b\ncontainer-title: Auk"),
    ]
    fragile = paper(library, "Birds", itemType="thesis", university="Oslo", extra="Publisher: Ibis")
    library.trash_collection(trashed)
    before = unversioned(library, [*keys, fragile])
    assert [item.key for item in install.start().held_back] == [fragile]
    assert all(library.tags(key)[BIRDS] for key in keys)
    filed = file_items(install.app, "zotero", [], [NewCollection("Waders", None, tuple(map(install.item, keys)))])
    assert all(filed.collections[0] in library.item(key)["collections"] for key in keys)
    assert undo_run(install.app).summary == "3 items taken out, 1 collection removed"
    undo_run(install.app)
    assert unversioned(library, [*keys, fragile]) == before


def test_the_users_edits_correct_the_topics_and_an_accident_pauses(install, library):
    keys = papers(library, "Birds Bees Moss", 3) + papers(library, "Birds Rain Salt", 2)
    install.start()
    library.trash(keys[2])
    library.rename_tag(BIRDS, "topic/Fowl")
    library.delete_tag(BEES)
    twin = library.duplicate(keys[0])
    assert install.sync().pause is None
    assert (topic_tags(install.app)[1], hidden_topics(install.app)) == ("topic/Fowl", {2})

    library.delete_automatic_tags()
    assert install.sync().pause.reason == "tags removed"
    resume(install.app, "put back")
    assert library.tags(twin) == {"topic/Fowl": False, MOSS: True}
    undo_all(install.app)
    assert not any(library.tags(key) for key in [*keys, twin])


def test_a_pdf_without_a_parent_keeps_its_file_and_fields(install, library, pdf_stub):
    keys = [library.attach(None, pdf_stub, f"Birds {n}", linked=bool(n)) for n in range(2)]
    before = unversioned(library, keys)
    assert install.start().added == 2
    undo_run(install.app)
    assert unversioned(library, keys) == before


def test_a_collection_whose_key_was_never_heard_is_neither_doubled_nor_left_behind(install, library, monkeypatch):
    """Zotero 10.0 chooses a new collection's key itself."""

    def unheard(*arguments):
        post(*arguments)
        raise UnavailableError("Zotero's answer broke off.", "Try again.")

    keys, post = papers(library, "Birds", 2), ApiWriter._post
    install.sync()
    new = [NewCollection("Waders", None, tuple(map(install.item, keys)))]
    with monkeypatch.context() as patch, pytest.raises(UnavailableError):
        patch.setattr(ApiWriter, "_post", unheard)
        file_items(install.app, "zotero", [], new)
    filed = file_items(install.app, "zotero", [], new)
    assert [it.key for it in load_collections(install.app.ledger, "zotero")] == filed.collections
    assert undo_run(install.app).summary == "2 items taken out, 1 collection removed"
    assert load_collections(install.app.ledger, "zotero") == []


def test_a_real_zotero_killed_in_mid_batch(home, real_zotero):
    def kill_after_five():
        family = [real_zotero.process, *real_zotero.process.children(recursive=True)]
        with connect("zotero", real_zotero.settings) as client:
            while len(client.top(tag=BIRDS, format="versions")) < 6:  # the last may not be committed yet
                pass
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()

    real_zotero.answer, library = "always", real_zotero.library
    keys = papers(library, "Birds", 50, tags=["to read"])
    before = unversioned(library, keys)
    with Install(home, real_zotero) as install:
        install.sync()
        Thread(target=kill_after_five, daemon=True).start()
        with pytest.raises(UnavailableError):
            install.apply()
        real_zotero.process.wait()
        real_zotero.close()
        real_zotero.open()
        assert 0 < install.sync().added <= 45
        check_journal(install.app.ledger, library)
        assert undo_run(install.app).summary == "50 tags removed"
    assert unversioned(library, keys) == before
