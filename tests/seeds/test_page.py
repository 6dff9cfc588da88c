"""The review and seeds pages, in a real browser, with a real daemon and model and a stand-in Zotero."""

import re

import pytest
from playwright.sync_api import expect

from tests.daemon.fixtures import eventually
from tests.seeds.helpers import filed, write_bib
from tests.web.fixtures import HTML


@pytest.fixture
def synced(filled, zotopics):
    filled.library.edit(filled.keys["coral13"], title=f"Bleaching of coral reefs {HTML}")
    filled.library.rename_collection(filled.folders["Reefs"], f"Reefs {HTML}")
    filled.library.add_collection("Inbox")
    zotopics("sync", "zotero")
    zotopics("suggest")
    return filled


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_the_backlog_is_cleared_and_all_of_it_undone_by_keyboard(synced, daemon, visit):
    before, first = synced.everything(), daemon.call("review")["rows"][0]
    page = visit("review")
    lines, current = page.locator(".line.filing"), page.locator(".line[aria-selected=true] .title")
    expect(lines).to_have_count(15)
    expect(current).to_have_text(first["item"]["title"])
    expect(page.get_by_label("The suggestion")).to_contain_text("Most like these, already there")
    expect(page.locator(".record")).to_contain_text("strong 100%")
    expect(page.locator(".review-list")).to_contain_text(f"Reefs {HTML}")

    press(page, "a", "r", "c")
    page.keyboard.type("inb")
    press(page, "Enter")
    expect(lines).to_have_count(12)
    changed = eventually(
        lambda: (
            (moved := {k: v for k, v in synced.everything().items() if v != before[k]}) and len(moved) == 2 and moved
        )
    )
    assert changed.pop(first["item"]["citekey"]) == [first["collection"]]
    assert [synced.library.collections[key]["name"] for [key] in changed.values()] == ["Inbox"]

    ticked = len(daemon.call("review")["proposals"][0]["items"]) - 1
    press(page, "n", "Enter")
    page.keyboard.type("Wildfire")
    press(page, "Tab", "Tab", "Space")
    expect(page.get_by_role("button", name=f"Create with {ticked} items")).to_be_visible()
    press(page, "Enter")
    eventually(lambda: sum(bool(synced.places(f"forest{number}")) for number in range(15)) == ticked)
    assert "Wildfire" in synced.names()

    press(page, "s")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"Accept \d+ strong suggestions"))
    press(page, "Enter")
    expect(page.locator(".toast")).to_contain_text(re.compile(r"Filed \d+ items in \d collections"))
    eventually(lambda: sum(not places for places in synced.everything().values()) < 10)

    press(page, "u", "u", "u", "u", "u")
    expect(current).to_have_text(first["item"]["title"])
    expect(lines).to_have_count(15)
    assert synced.everything() == before
    assert "Wildfire" not in synced.names()


def test_the_first_question_the_seeds_and_a_closed_zotero(synced, zotero, daemon, visit):
    page = visit("review")
    question = page.get_by_label("Is any collection an inbox, or finished?")
    expect(question).to_contain_text("Inbox (inbox)")
    question.get_by_role("button", name="That is right").click()
    expect(question).to_have_count(0)

    zotero.close()
    press(page, "a")
    waiting = page.get_by_label("1 accepted filing not in Zotero yet.")
    expect(waiting).to_contain_text("Start Zotero")
    zotero.open()
    waiting.get_by_role("button", name="Send now").click()
    expect(waiting).to_have_count(0)
    assert sum(not places for places in synced.everything().values()) == 29

    page.get_by_role("link", name="Seeds").click()
    page.get_by_label("Role of Ice").select_option("finished")
    page.get_by_label("New phrase").fill("honey")
    press(page, "Enter")
    expect(page.get_by_label("Phrases").get_by_role("listitem")).to_contain_text(re.compile(r"honey\d+ items?"))
    bees = page.get_by_role("listitem").filter(has_text="Bees")
    assert bees.locator(".links").bounding_box()["width"] == 0
    bees.hover()
    bees.get_by_role("link", name="Suggest items").click()
    expect(page.get_by_role("heading", name="Items for Bees")).to_be_visible()
    page.get_by_role("link", name="All suggestions").click()
    expect(page.locator(".review-list")).to_contain_text("Birds")
    expect(page.locator(".review-list")).not_to_contain_text("glacier")


@pytest.fixture
def accepted_for_a_bib(zotopics, tmp_path, monkeypatch):
    zotopics("sync", write_bib(tmp_path / "library.bib", filed()))
    zotopics("suggest", "accept", "coral13")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


def test_the_export_is_written_to_a_file_that_the_page_names(browser, accepted_for_a_bib, daemon, visit, tmp_path):
    page = visit("review")
    page.get_by_role("button", name="Export 1 accepted").click()
    expect(page.locator(".toast")).to_contain_text(f"Wrote {tmp_path / 'zotopics-export'}")
    (file,) = (tmp_path / "zotopics-export").iterdir()
    assert file.read_text(encoding="utf-8-sig").splitlines()[1].startswith("coral13,")


def test_an_empty_home_says_what_to_do_and_5000_suggestions_are_not_all_drawn(daemon, visit):
    page = visit("review")
    expect(page.get_by_role("main")).to_contain_text("Find the topics of your library")
    folder = {"source": "zotero", "depth": 0, "own": 9, "size": 9, "role": "subject", "guess": None, "is_tag": False}
    library = {"source": "zotero", "name": "My Library", "in_zotero": True}
    many = daemon.call("review") | {
        "library": library,
        "ready": True,
        "collections": [folder | {"key": f"{n}", "path": f"Folder {n}", "name": f"Folder {n}"} for n in range(50)],
        "rows": [
            {
                "item": {"id": n, "title": f"Paper {n}", "author": "", "year": None, "citekey": None},
                "collection": f"{n % 50}",
                "probability": 0.85 - n / 20_000,
                "level": "medium",
            }
            for n in range(5000)
        ],
    }
    page.route("**/api/review", lambda route: route.fulfill(json={"result": many, "notes": []}))
    page.route("**/api/filing_detail", lambda route: route.fulfill(json={"result": None, "notes": []}))
    page.reload()
    current = page.locator(".line[aria-selected=true] .title")
    expect(current).to_have_text("Paper 0")
    press(page, "ArrowRight", "ArrowDown")
    expect(current).to_have_text("Paper 51")
    press(page, "End")
    expect(current).to_have_text("Paper 4999")
    expect(current).to_be_in_viewport()
    assert page.locator(".line").count() < 100
