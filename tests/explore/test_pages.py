"""The pages for exploring, in a real browser. `visit` fails a test on any script error or blocked content."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.explore.helpers import library, put
from tests.zotero.fixtures import point_at
from zotopics.service.app import open_app
from zotopics.service.exploring.mapping import draw_map
from zotopics.service.sync import sync
from zotopics.service.topics.browsing import topics_overview
from zotopics.service.topics.corrections import rename_topic

MARKUP = "<blink>bold</blink>"


@pytest.fixture
def explored(zotero, home):
    """Coral reefs are the newest subject, and in the collection Sea. It uses no model, to be quick."""
    entries = library(each=12)
    entries[-1] = replace(entries[-1], abstract=f"{entries[-1].abstract} Unlike coral reefs.")
    sea = zotero.library.add_collection("Sea")
    for place, entry in enumerate(entries):
        zotero.library.add(
            f"{entry.title} {MARKUP}",
            abstractNote=entry.abstract,
            citationKey=entry.citekey,
            date=str(2022 if place < 12 else 2010 + place % 12),
            collections=[sea] if place < 12 else [],
        )
    zotero.library.add("Xylophone quartets", citationKey="odd")
    zotero.library.add("Zither trios, tuba duets and oboe solos for a glacier")
    point_at(home, zotero)
    home.settings.write_text(f'model = "none"\n{home.settings.read_text()}')
    with open_app(home) as app:
        sync(app, ("zotero",))
        homes = {row.citekey: row.topic for row in topics_overview(app).items}
        for key, name in (("coral1", "Coral reefs"), ("bee1", "Bee pollination")):
            rename_topic(app, homes[key], name)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def view(page, name):
    expect(page.locator("blink")).to_have_count(0)
    page.get_by_role("navigation", name="Views").get_by_role("link", name=name).click()


def copied(page, within, told="Copied"):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(within, "Copy \\cite{…}").click()
    expect(page.locator(".toast").last).to_contain_text(told)
    page.keyboard.press("Escape")
    return set(re.fullmatch(r"\\cite\{(.*)\}", page.evaluate("navigator.clipboard.readText()"))[1].split(","))


CORAL = {f"coral{number}" for number in range(12)}


def test_the_map_the_graph_and_a_limit_to_one_collection(explored, daemon, visit):
    page = visit("map", dark=True)
    side, label = page.get_by_role("complementary"), button(page.locator(".plane"), "Coral reefs")
    label.click()
    expect(side).to_contain_text(MARKUP)
    assert copied(page, side) == CORAL

    before = label.bounding_box()
    button(page, "Zoom in").click()
    page.wait_for_timeout(50)
    assert not label.count() or label.bounding_box() != before
    button(page, "Fit").click()
    button(page, "Lasso").click()
    box = page.locator(".plane").bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 2)
    page.mouse.down()
    for across, down in ((1, 0), (1, 1), (0, 1)):
        page.mouse.move(box["x"] + 2 + across * (box["width"] - 4), box["y"] + 2 + down * (box["height"] - 4))
    page.mouse.up()
    expect(side).to_contain_text("Inside the lasso")
    with daemon.events("/events?client=addon") as events:
        next(events)
        button(side, "Show in Zotero").click()
        assert len(next(data for name, data in events if name == "show")["libraries"][0]["keys"]) == 74
    page.get_by_label("Search the map").fill("glacier")
    page.keyboard.press("Enter")
    expect(side.get_by_role("listitem").first).to_contain_text("glacier retreat")

    view(page, "Graph")
    expect(page.locator(".plane circle")).to_have_count(6)
    label.click()
    expect(side.get_by_role("link", name="Coral reefs")).to_be_visible()

    view(page, "Collections")
    expect(page.get_by_role("listitem")).to_contain_text("Coral reefs 12")
    page.get_by_role("link", name="Sea").click()
    expect(page.get_by_text("· 12 items ·")).to_be_visible()
    view(page, "Map")
    expect(side).to_contain_text("12 items in 1 topic")
    page.evaluate("location.hash = '#/topic?id=Bee pollination'")
    expect(page.get_by_text("No item of this collection is in Bee pollination")).to_be_visible()
    button(page, "Show the whole library").click()
    expect(page.get_by_text("12 items, mostly")).to_be_visible()


def test_a_library_without_topics_gets_no_blank_map(shelf, visit):
    put(shelf, library(each=1)[:1])
    draw_map(shelf.app)
    expect(visit("map").get_by_text("No topics yet")).to_be_visible()


def test_trends_a_topic_outliers_find_and_export(explored, visit, tmp_path):
    page = visit("trends")
    page.get_by_role("region", name="Emerging").get_by_role("button", name="Coral reefs").click()
    expect(page.get_by_role("img", name="Share of Coral reefs over time")).to_be_visible()
    page.get_by_role("complementary").get_by_role("link", name="Coral reefs").click()
    summary = page.get_by_role("region", name="Summary")
    expect(summary.locator("q").first).to_contain_text("coral reefs")
    assert copied(page, summary) == set(summary.locator("code").all_inner_texts()) <= CORAL
    mentions = page.get_by_role("region", name="Mentioned but not tagged")
    mentions.get_by_role("button", name="Pin ").click()
    expect(mentions).to_have_count(0)
    expect(page.get_by_text("13 items, mostly")).to_be_visible()

    view(page, "Outliers")
    apart = page.get_by_role("region", name="Nothing else in the library")
    expect(apart).to_contain_text("Xylophone quartets")
    assert copied(page, apart, "Copied 1 citekey. Left out: 1 item with no citekey") == {"odd"}
    expect(apart.get_by_role("listitem").filter(has_text="Zither")).to_contain_text("closest to Glacier")
    apart.get_by_role("button", name="Pin Zither").click()
    expect(apart).not_to_contain_text("Zither")

    view(page, "Export")
    page.get_by_label("Folder").fill(str(tmp_path / "out"))
    button(page, "Export").click()
    expect(page.get_by_text("Wrote 12 files.")).to_be_visible()
    report = page.context.new_page()
    report.goto((tmp_path / "out" / "report.html").as_uri())
    expect(report.get_by_role("heading", name="Coral reefs", level=3)).to_be_visible()
    expect(report.locator("blink")).to_have_count(0)
    report.close()

    page.get_by_role("link", name="Find").click()
    page.get_by_role("searchbox", name="Find").fill("nectar hive")
    expect(page.get_by_role("navigation", name="Nearest topics")).to_contain_text("Bee pollination")
    button(page, "Save as seed phrase").click()
    expect(page.get_by_text("is now a seed")).to_be_visible()
    page.get_by_role("link", name="Items like").first.click()
    expect(page.get_by_role("heading", name="Items like")).to_contain_text(f"bee pollination {MARKUP}")
