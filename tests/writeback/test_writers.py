"""What is particular to each writer."""

import os
import stat

import pytest

from tests.writeback.addon import WithAddon, daemon_running
from tests.writeback.install import BIRDS, Install, change_path, changes, only, paper, papers
from tests.zotero.standin.messages import Reply
from zotopics.errors import UserError
from zotopics.ledger.items import count_items
from zotopics.service.topics.current import corrected_topics
from zotopics.writeback.choosing import KEY_FILE


@only("local API")
def test_zotero_is_asked_once_and_its_key_is_kept_private(install, library):
    papers(library, "Birds", 60)
    install.start()
    paper(library, "Birds")
    install.sync()
    assert (len(library.tagged(BIRDS)), install.zotero.prompts) == (61, 1)
    assert os.name == "nt" or stat.S_IMODE((install.home.folder / KEY_FILE).stat().st_mode) == 0o600


@only("local API")
def test_a_denied_dialog_agrees_to_nothing(install, library):
    paper(library, "Birds")
    install.zotero.answer = "deny"
    with pytest.raises(UserError, match="Always Allow"):
        install.start()
    install.sync()
    assert (changes(install.zotero), install.zotero.prompts) == ([], 1)


@only("local API")
def test_allowing_once_writes_one_batch_and_does_not_nag(install, library):
    papers(library, "Birds", 60)
    install.zotero.answer = "once"
    with pytest.raises(UserError, match=r"only one batch.*Always Allow"):
        install.start()
    assert "zotopics apply" in install.sync().remedy
    assert (len(library.tagged(BIRDS)), install.zotero.prompts) == (50, 1)
    assert not (install.home.folder / KEY_FILE).exists()
    assert install.apply().added == 10


@only("local API")
@pytest.mark.parametrize("mishap", ["revoked", "damaged"])
def test_a_lost_key_is_asked_for_again_but_never_by_a_sync(install, library, mishap):
    paper(library, "Birds")
    install.start()
    install.zotero.keys.clear() if mishap == "revoked" else (install.home.folder / KEY_FILE).write_text("{")
    paper(library, "Birds")
    assert "zotopics apply" in install.sync().remedy
    assert install.zotero.prompts == 1
    assert install.apply().added == 1


@only("local API", "Web API")
def test_an_item_edited_during_the_write_keeps_the_edit_and_gets_its_tag(install, library):
    keys = papers(library, "Birds", 2)
    install.zotero.before(lambda: library.add_tag(keys[0], "urgent"), **change_path(install.zotero))
    assert install.start().waiting == 0
    assert [library.tags(key) for key in keys] == [{BIRDS: True, "urgent": False}, {BIRDS: True}]
    assert [len(request.body) for request in changes(install.zotero)] == [2, 1]


@only("local API", "Web API")
def test_an_object_that_fails_in_a_batch_is_not_counted_and_is_tried_again(install, library, monkeypatch):
    keys = sorted(papers(library, "Birds", 3))
    respond = install.zotero.respond

    def refuse_the_last(request):
        if not request.is_write:
            return respond(request)
        refused = {"key": request.body.pop()["key"], "code": 500, "message": "An error occurred"}
        return Reply(200, respond(request).body | {"failed": {2: refused}})

    with monkeypatch.context() as patch:
        patch.setattr(install.zotero, "respond", refuse_the_last)
        outcome = install.start()
    assert (outcome.added, outcome.waiting, library.tags(keys[2])) == (2, 1, {})
    assert install.sync().added == 1


@only("Web API")
def test_a_rate_limit_loses_no_batch(install, library):
    keys = papers(library, "Birds", 3)
    install.zotero.rate_limit(times=2, method="POST")
    install.start()
    assert library.tagged(BIRDS) == keys


@only("Web API")
def test_a_key_that_may_only_read_is_explained(install, library):
    paper(library, "Birds")
    install.zotero.key_can_write = False
    with pytest.raises(UserError, match="write access"):
        install.start()


HARMED = ["DOI: 10.1000/x", "citation_key: a", "note\n{:issued: 2020}", "type: dataset", "Container-Title: Ibis"]
SAFE = ["arXiv: 2001.1", "tex.ids: a", "PMID: 1", "see: DOI 10.1000/x", "ISBN: 1"]


@only("local API")
def test_items_whose_extra_would_be_rewritten_are_held_back_and_listed(install, library):
    harmed = [paper(library, "Birds", extra=extra) for extra in HARMED]
    harmed.append(paper(library, "Birds", itemType="thesis", university="Oslo", extra="Publisher: Ibis"))
    safe = [paper(library, "Birds", extra=extra, PMID="2") for extra in SAFE]
    extras = {key: item["extra"] for key, item in library.items.items()}
    assert sorted(item.key for item in install.start().held_back) == sorted(harmed)
    assert library.tagged(BIRDS) == safe
    assert extras == {key: item["extra"] for key, item in library.items.items()}
    install.assert_at_rest()


@only("Web API", "add-on")
def test_other_writers_need_not_hold_them_back(install, library):
    key = paper(library, "Birds", extra="DOI: 10.1000/x")
    install.start()
    assert (library.tags(key), library.item(key)["extra"]) == ({BIRDS: True}, "DOI: 10.1000/x")


def test_zotero_9_needs_the_addon(home, zotero9):
    key = paper(zotero9.library, "Birds")
    with Install(home, zotero9) as install:
        with pytest.raises(UserError, match="Update to Zotero 10, or install the zotopics add-on"):
            install.start()
        assert install.sync().state == "preview"
    with WithAddon(version=9) as zotero:
        zotero.library = zotero9.library
        with Install(home, zotero) as install:
            install.start()
    assert zotero9.library.tags(key) == {BIRDS: True}


def test_zotero_9_is_told_from_another_profile_by_its_items(home):
    with WithAddon(version=9) as zotero, Install(home, zotero) as install:
        papers(zotero.library, "Birds", 25)
        install.start()
        zotero.library.items.clear()
        key = paper(zotero.library, "Birds")
        with pytest.raises(UserError, match="another library"):
            install.sync()
        assert count_items(install.app.ledger) == 25
        assert "another library" in install.sync([key]).problem
        assert zotero.library.tags(key) == {}


def test_the_addon_is_used_only_if_it_knows_this_daemons_secret(home):
    with WithAddon() as zotero, Install(home, zotero, daemon=False) as install:
        held, _ = paper(zotero.library, "Birds", extra="DOI: 10.1000/x"), paper(zotero.library, "Birds")
        with daemon_running(home, "another daemon's"):
            install.start()
        with daemon_running(home):
            install.sync()
    assert [request.path for request in changes(zotero)] == ["/api/users/0/items", "/zotopics/change"]
    assert zotero.library.tags(held) == {BIRDS: True}


@only("add-on")
def test_an_item_whose_edit_is_in_zoteros_undo_waits(install, library):
    busy, free = papers(library, "Birds", 2)
    install.zotero.busy.add(busy)
    assert install.start().waiting == 1
    assert (library.tagged(BIRDS), install.zotero.prompts) == ([free], 0)
    install.zotero.busy.clear()
    install.sync()
    assert library.tagged(BIRDS) == [busy, free]


@only("add-on")
def test_a_batch_with_more_steps_than_the_endpoint_takes_is_written(install, library):
    keys = [paper(library, "Birds Bees Moss") for _ in range(170)]
    install.start()
    assert all(len(library.tags(key)) == 3 for key in keys)


@only("add-on")
def test_a_coloured_or_searched_tag_keeps_its_name(install, library):
    key = paper(library, "Birds Bees Moss")
    install.start()
    install.zotero.coloured.append(BIRDS)
    library.add_search("Hives", "topic/Bees")
    install.sync()
    install.labels |= {1: "Fowl", 2: "Wasps", 3: "Lichen"}
    install.zotero.fail(500, path="/zotopics/library")
    install.sync()
    assert sorted(library.tags(key)) == ["topic/Bees", BIRDS, "topic/Lichen"]
    assert corrected_topics(install.app).limits.lasting == {1, 2}
