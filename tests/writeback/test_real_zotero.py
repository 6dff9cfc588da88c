"""The pyzotero writer against the stand-in and, where there is one, a real Zotero: both must behave alike."""

import pytest

from tests.writeback.install import BEES, BIRDS, MOSS, Install, paper, papers
from zotopics.service.filing_runs import NewCollection, file_items
from zotopics.service.resuming import resume
from zotopics.service.runs import undo_all, undo_run
from zotopics.service.topics import hidden_topics, topic_tags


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
