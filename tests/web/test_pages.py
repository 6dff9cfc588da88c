import re

import pytest
from playwright.sync_api import expect

from tests.daemon.fixtures import eventually, made_up_entries
from tests.web.fixtures import HTML
from zotopics.service.app import open_app
from zotopics.service.sync import sync

UNKNOWN = "<blink>bold</blink>"  # the tags that Zotero knows are taken out of titles as they are read


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def go_to(page, tab):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=tab).click()


def test_a_newcomer_is_told_what_to_do_and_adds_a_file(visit, tmp_path):
    page = visit("runs")
    expect(page.get_by_text("Nothing has been written to Zotero")).to_be_visible()
    go_to(page, "Topics")
    path = tmp_path / "my papers.bib"
    button(page, "Add a .bib file…").click()
    page.get_by_label("full path").fill(f'"{path}"')
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("my papers.bib")

    entries = [f"@misc{{{entry.citekey}, title = {{{entry.title}}}}}\n" for entry in made_up_entries()[:50]]
    path.write_text("".join(entries), encoding="utf-8")
    button(page, "Add a .bib file…").click()
    page.keyboard.press("Enter")
    expect(page.get_by_text("· 50 items ·")).to_be_visible()
    expect(button(page, "Show in Zotero")).to_have_count(0)

    path.write_text("".join(entries[:30]), encoding="utf-8")
    page.get_by_role("link", name="See what to do").click()
    expect(page.get_by_text("Did you remove 20 entries from my papers.bib?")).to_be_visible()
    button(page, "I removed them…").click()
    button(page, "Drop them").click()
    expect(page.get_by_role("region", name="Sources")).to_contain_text("30 entries")


def test_the_preview_writes_only_what_is_ticked_and_a_run_is_undone(synced_zotero, visit):
    library, page = synced_zotero.library, visit()
    page.get_by_role("link", name="Preview the tags").click()
    boxes = page.get_by_role("checkbox")
    unwanted, wanted = (boxes.nth(place).get_attribute("aria-label") for place in (0, 1))
    boxes.first.press("Space")
    assert not library.tagged(wanted)
    promised = re.match(r"\d+ tags", page.locator("footer strong").inner_text())[0]
    button(page, "Add these tags").click()
    expect(page.get_by_text(f"{promised} added to My Library.")).to_be_visible()
    expect(page.get_by_text("are up to date")).to_be_visible()
    assert library.tagged(wanted)
    assert not library.tagged(unwanted)

    go_to(page, "Runs")
    button(page, "Undo run 1").press("Enter")
    page.get_by_role("dialog").get_by_role("button", name="Undo").press("Enter")
    expect(page.get_by_role("listitem").first).to_contain_text(f"{promised} removed")
    assert not library.tagged(wanted)


def test_topics_are_renamed_hidden_merged_and_shown_in_zotero_by_keyboard(synced_zotero, daemon, visit):
    page = visit("topics")
    heading = page.get_by_role("complementary").get_by_role("heading").first
    rows = page.locator(".themes [data-row]")
    first, second = (rows.nth(place).locator(".grow").inner_text() for place in (0, 1))
    count = rows.count()
    rows.first.press("ArrowDown")
    expect(heading).to_have_text(second)

    page.keyboard.press("r")
    page.get_by_label("Name", exact=True).fill(first)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Another topic is called")
    page.get_by_label("Name", exact=True).fill("Harmonics")
    page.keyboard.press("Enter")
    expect(heading).to_have_text("Harmonics")
    expect(rows.nth(1)).to_be_focused()

    with daemon.events("/events?client=addon") as events:
        next(events)
        page.keyboard.press("z")
        shown = next(data for name, data in events if name == "show")
    assert len(shown["libraries"][0]["keys"]) == len(daemon.call("topic_items", topic="Harmonics")["items"])

    page.keyboard.press("h")
    expect(rows.nth(1)).to_contain_text("hidden")
    page.keyboard.press("m")
    page.get_by_role("dialog").get_by_role("radio").first.press("Space")
    page.keyboard.press("Enter")
    expect(rows).to_have_count(count - 1)
    button(page, "Undo").press("Enter")
    expect(rows).to_have_count(count)


def test_a_pause_is_announced_and_answered(tagged_zotero, daemon, visit):
    library = tagged_zotero.library
    tag = next(topic["tag"] for topic in daemon.call("list_topics")["topics"] if topic["tagged"])
    page = visit("topics")
    library.delete_automatic_tags()
    daemon.http.post("/zotero/changed", json={})
    page.get_by_role("link", name="See what to do").click()
    button(page, "Put them back").click()
    expect(page.get_by_role("region", name="Tagging is paused")).to_have_count(0)
    eventually(lambda: library.tagged(tag))


@pytest.fixture
def hostile_zotero(zotero, home):
    from tests.zotero.fixtures import point_at

    group = zotero.add_group(7, HTML)
    for entry in made_up_entries()[:40]:
        group.add(f"{entry.title} {UNKNOWN}", abstractNote=entry.abstract)
    point_at(home, zotero)
    with open_app(home) as app:
        sync(app, ("zotero:7",))


def test_html_in_titles_names_and_tags_stays_text(hostile_zotero, daemon, visit):
    daemon.call("rename_topic", topic=daemon.call("list_topics")["topics"][0]["id"], name=UNKNOWN)
    page = visit("topics")

    def stays_text(*places):
        for place in places:
            expect(page.locator(place).filter(has_text=re.compile("<b>|<blink>")).first).to_be_visible()
        expect(page.locator("b, blink, img[src=x]")).to_have_count(0)

    stays_text(".themes", ".items", ".banners")
    go_to(page, "Tags")
    stays_text("h1", ".tag", ".examples")
    button(page, "Add these tags").click()
    stays_text(".toast")
    go_to(page, "Runs")
    stays_text("ol")
    go_to(page, "Status")
    stays_text("[aria-label=Sources]")
