"""The layer that touches Zotero, in a real one. The engine is the `zotopics` on PATH."""

import shutil

import httpx2
import psutil
import pytest

from tests.addon.library import demo_library, fill, save_coral_paper
from tests.addon.user import User, until
from tests.files.pdfs import write_paper
from tests.zotero.real import RealZotero
from zotopics.door import find_door
from zotopics.home import Home

CORAL = "topic/Coral bleaching"
HTML = "<img src=x onerror=alert(1)><b>bold</b>"
COLUMN = """
const list = ZoteroPane.itemsView;
const { dataKey } = list.tree._columns.getAsArray().find(({ label, hidden }) => label === "Topic" && !hidden);
return Array.from({ length: list.rowCount }, (_, row) => list.getCellText(row, dataKey));
"""


@pytest.fixture(scope="module")
def user(xpi, tmp_path_factory):
    """Has used an existing install, and agreed to the tags."""
    folder = tmp_path_factory.mktemp("daily")
    prefs = {"extensions.zotopics.engine": "program", "extensions.zotopics.enginePath": shutil.which("zotopics")}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ZOTOPICS_HOME", str(folder / "home"))
        with RealZotero(folder, prefs=prefs) as zotero:
            user = User(zotero)
            fill(zotero.run, *demo_library())
            user.install(xpi)
            until(lambda: zotero.run("return !!document.querySelector('.zotopics-pages')"))
            user.press_in_page("Add these tags")
            user.sees_in_page("tags added")
            yield user


def home_of(user):
    return Home(user.zotero.folder / "home")


def post(user, route, headers=None, **body):
    headers = {"Authorization": f"Bearer {find_door(home_of(user)).secret}"} | (headers or {})
    body = {"group": 0, "identity": ""} | body
    return httpx2.post(
        f"{user.zotero.address}/zotopics/{route}", json=body, headers=headers, trust_env=False, timeout=60
    )


def step(action, target, item="", name=""):
    return {"action": action, "item": item, "target": target, "automatic": True, "name": name, "parent": ""}


def tagged_paper(user, title):
    key = save_coral_paper(user.library, title)
    until(lambda: CORAL in user.library.tags(key), title)
    return key


@pytest.mark.parametrize(
    "headers",
    [
        {"Authorization": ""},
        {"Authorization": "Bearer wrong"},
        {"Origin": "https://example.org", "Zotero-Allowed-Request": "1"},
        {"Host": "example.org"},
    ],
)
def test_strangers_get_nothing_from_the_endpoint(user, headers):
    before = user.tags()
    key = next(iter(before))
    for route in ("library", "look", "change"):
        response = post(user, route, headers, items=[key], steps=[step("add tag", "intruder", key)])
        assert response.status_code in (400, 401, 403)
        assert response.text in ("", "Bad request\n")
    assert user.tags() == before
    assert key in post(user, "look", items=[key]).json()["items"]


def test_collections_are_made_filled_and_removed_and_dates_stay(user):
    dates, key = user.dates_modified(), next(iter(user.tags()))
    assert post(user, "change", steps=[step("create collection", "NEW23456", name="New")] * 2).json() == {
        "results": ["done", "unchanged"]
    }
    remove = step("remove collection", "NEW23456")
    assert post(user, "change", steps=[step("file", "NEW23456", key), remove]).json()["results"] == [
        "done",
        "unchanged",
    ]
    assert "NEW23456" in user.library.item(key)["collections"]
    assert post(user, "change", steps=[step("unfile", "NEW23456", key), remove]).json()["results"] == ["done", "done"]
    assert post(user, "look", collections=["NEW23456"]).json()["collections"] == {}
    assert user.dates_modified() == dates


def test_nested_collections_come_and_go_in_one_request(user):
    key, (outer, inner) = next(iter(user.tags())), ("TPP23456", "SUB23456")
    before = user.library.item(key)
    made = [
        step("create collection", outer, name="Top"),
        step("create collection", inner, name="Sub") | {"parent": outer},
    ]
    assert post(user, "change", steps=[*made, step("file", inner, key)]).json()["results"] == ["done"] * 3
    gone = [step("unfile", inner, key), step("remove collection", inner), step("remove collection", outer)]
    assert post(user, "change", steps=gone).json()["results"] == ["done"] * 3
    assert user.library.item(key) == before


def test_a_write_that_fails_halfway_leaves_nothing_behind(user):
    before = user.tags()
    first, second, *_ = before
    script = (
        "Zotero.Items.getByLibraryAndKey(1, args.key).save = function () { delete this.save; throw Error('full'); }"
    )
    user.run(script, key=second)
    assert post(user, "change", steps=[step("add tag", "half", key) for key in (first, second)]).status_code == 500
    assert user.tags() == before


def test_colours_and_saved_searches_are_told(user):
    user.run("await Zotero.Tags.setColor(1, 'red one', '#FF6666', 0)")
    user.library.add_search("Reading", "to read")
    answer = post(user, "library").json()
    assert (answer["coloured"], answer["searched"]) == (["red one"], ["to read"])


def test_zoteros_own_undo_is_neither_joined_nor_spoilt(user):
    if user.zotero.version < 10:
        pytest.skip("Zotero has an Undo from version 10")
    edited, other, *_ = user.tags()
    script = """
    const item = Zotero.Items.getByLibraryAndKey(1, args.key);
    item.addTag("mine");
    await item.saveTx({ undoAction: "undo-action-add-tag", undoActionArgs: { count: 1 } });
    """
    user.run(script, key=edited)
    steps = [step("add tag", "extra", key) for key in (edited, other)]
    assert post(user, "change", steps=steps).json()["results"] == ["busy", "done"]
    assert user.run("return Zotero.UndoHistory.undo()")
    assert "mine" not in user.library.tags(edited)
    assert "extra" in user.library.tags(other)
    user.run("Zotero.UndoHistory.clear()")  # while the edit can be redone, later tests could not tag its item


def test_the_item_pane_removes_a_topic_pins_it_and_files_the_item(user):
    key = tagged_paper(user, "Coral bleaching in lagoons")
    user.select(key)
    user.sees("Based on the title and abstract")
    user.run("await document.querySelector('item-details').render()")  # as Zotero does at times, for the same item
    user.press("Remove Coral bleaching from this item")
    until(lambda: not user.library.tags(key))
    user.press("Pin Coral bleaching to this item")
    until(lambda: CORAL in user.library.tags(key))
    user.press("Accept")
    until(lambda: user.library.item(key)["collections"])
    user.press("Undo")
    until(lambda: not user.library.item(key)["collections"])


def test_the_column_sorts_by_topic_and_the_selector_shows_topic_tags(user):
    sort = """
    const columns = ZoteroPane.itemsView.tree._columns;
    await columns.toggleSort(columns.getAsArray().findIndex(column => column.label === "Topic"));
    """
    assert user.choose("Tools", "Show Topic Tags")
    until(lambda: user.run("return document.querySelector('#zotero-tag-selector input')?.value") == "topic/")
    user.run(sort)
    labels = [label for label in user.run(COLUMN) if label]
    assert len(labels) > 100
    assert labels == sorted(labels, key=str.casefold)


def test_the_menus_of_items_and_collections(user):
    user.select(next(iter(user.tags())))
    assert user.choose("item", "Refresh Topics")
    user.sees("One item was looked at again")
    script = "const [c] = Zotero.Collections.getByLibrary(1); await ZoteroPane.collectionsView.selectCollection(c.id);"
    key, size = user.run(script + "return [c.key, c.getChildItems().length]")
    assert user.choose("collection", "Refresh Topics")
    user.sees(f"{size} items were looked at again")
    for label, parameter in (("Suggest Items", "collection"), ("Suggest Subcollections", "split")):
        user.run("window.Zotero_Tabs.select('zotero-pane')")
        assert user.choose("collection", label)
        until(lambda: f"{parameter}={key}" in (user.in_page("document.location.hash") or ""))  # noqa: B023


def test_a_page_shows_a_topics_items_in_the_library(user):
    assert user.choose("Tools", "Open Topics")
    user.in_page("document.location.hash = '#/topics'")
    user.press_in_page("Show in Zotero")
    [tag] = until(lambda: user.run("return [...ZoteroPane.tagSelector.selectedTags]"))
    tagged = {key for key, tags in user.tags().items() if tag in tags}
    until(lambda: set(user.run("return ZoteroPane.getSortedItems().map(item => item.key)")) == tagged)
    assert user.run("return window.Zotero_Tabs.selectedID") == "zotero-pane"


def test_a_pages_tooltips_show(user):
    assert user.choose("Tools", "Open Topics")
    user.in_page("document.location.hash = '#/topics'")
    assert "refit the topics" in user.tooltip_in_page("Refresh topics")


def test_an_attached_pdf_is_read(user, tmp_path):
    key = user.library.add("Field notes")
    user.select(key)
    user.sees("Based on the title only")
    text = "Marine heatwaves cause coral bleaching on the reef, and the corals lose their symbiotic algae. " * 8
    user.library.attach(key, write_paper(tmp_path / "notes.pdf", text))
    user.sees("Based on the full text")
    user.sees("Coral bleaching")


def test_html_in_a_title_or_a_collection_stays_text(user):
    user.library.add_collection(HTML)
    tagged_paper(user, f"Coral bleaching on atolls <blink>{HTML}")  # the tags that Zotero knows are taken out
    user.select(tagged_paper(user, "Coral bleaching on atolls, a reply"))
    user.sees("Coral bleaching on atolls <blink>")
    user.open_settings()
    user.sees(HTML, settings=True)
    script = """
    const settings = Services.wm.getMostRecentWindow("zotero:pref");
    const found = [document, settings.document].some(each => each.querySelector(".zotopics :is(img, b, blink)"));
    settings.close();
    return found;
    """
    assert not user.run(script)


def test_html_in_a_topics_name_stays_text(user):
    key = next(key for key, tags in user.tags().items() if "topic/Black Death" in tags)
    user.library.rename_tag("topic/Black Death", "topic/<b>Plague")
    user.select(key)
    user.sees("<b>Plague")
    cells = "return [...document.querySelectorAll('#zotero-items-tree .cell')].map(cell => cell.textContent)"
    until(lambda: "<b>Plague" in user.run(cells))
    assert not user.run("return !!document.querySelector(':is(.zotopics, #zotero-items-tree) b')")


def test_a_group_is_off_until_ticked(user):
    key = save_coral_paper(user.zotero.add_group(77, "Reef lab"))
    user.run(
        "await ZoteroPane.selectItem(Zotero.Items.getIDFromLibraryAndKey(Zotero.Groups.get(77).libraryID, args.key))",
        key=key,
    )
    user.sees("does not read this library")
    user.open_settings()
    user.press("Reef lab", settings=True)
    user.sees("No tags are added until you have agreed", settings=True)
    user.run("Services.wm.getMostRecentWindow('zotero:pref').close()")
    user.sees("Similar items")


def test_the_tag_selectors_commands_correct_topics_and_an_accident_pauses(user):
    def labels():
        return set(user.run(COLUMN))

    user.run("await ZoteroPane.collectionsView.selectLibrary(1)")
    user.command_tags("openRenamePrompt", "topic/Coral bleaching", "topic/Reefs")
    until(lambda: "Reefs" in labels())
    key = save_coral_paper(user.library, "Coral bleaching by another name")
    assert list(until(lambda: user.library.tags(key))) == ["topic/Reefs"]
    user.command_tags("openRenamePrompt", "topic/Reefs", CORAL)
    until(lambda: "Coral bleaching" in labels())
    user.command_tags("openRenamePrompt", "topic/Microplastics", "topic/Sleep deprivation")
    until(lambda: "Microplastics" not in labels())
    user.command_tags("openDeletePrompt", "topic/Bike sharing")
    until(lambda: "Bike sharing" not in labels())

    tags, topics = user.tags(), labels()
    user.command_tags("deleteAutomatic")
    user.press("Choose How to Go On")
    user.press_in_page("Put them back")
    until(lambda: topic_tags(user.tags()) == topic_tags(tags))
    assert labels() == topics


def topic_tags(tags):
    return {(key, tag) for key, names in tags.items() for tag in names if tag.startswith("topic/")}


def test_a_daemon_that_dies_comes_back(user):
    dead = user.daemon()
    dead.kill()
    until(lambda: user.daemon() not in (None, dead))
    tagged_paper(user, "Coral bleaching after a crash")


def test_disabling_leaves_nothing_but_the_data(user):
    tags, daemon = user.tags(), user.daemon()
    family = [daemon, *daemon.children(recursive=True)]
    assert user.choose("Tools", "Open Topics")
    secret = {"Authorization": f"Bearer {find_door(home_of(user)).secret}"}
    user.switch(on=False)
    assert not psutil.wait_procs(family, timeout=30)[1]
    assert httpx2.post(f"{user.zotero.address}/zotopics/library", headers=secret, trust_env=False).status_code == 404
    traces = ".zotopics, [id^=zotopics], link[href*=zotopics], [data-l10n-id^=zotopics]"
    until(lambda: not user.run("return !!(document.querySelector(args.traces) || Zotero.Zotopics)", traces=traces))
    assert not user.choose("Tools", "Open Topics")
    assert user.tags() == tags
    key = save_coral_paper(user.library, "Coral bleaching while nobody looked")
    user.switch(on=True)
    until(lambda: CORAL in user.library.tags(key))


def test_quitting_stops_the_daemon_and_the_users_tabs_come_back(user, monkeypatch):
    assert user.choose("Tools", "Open Topics")
    note = user.library.add_note(next(iter(user.tags())), "<p>A note</p>")
    script = """
    const itemID = Zotero.Items.getIDFromLibraryAndKey(1, args.note);
    window.Zotero_Tabs.add({ type: "note-unloaded", title: "A note", data: { itemID } });
    """
    user.run(script, note=note)
    tabs = "return window.Zotero_Tabs._tabs.map(tab => tab.type)"
    assert user.run(tabs) == ["library", "zotopics", "note-unloaded"]
    user.zotero.close()
    assert not (home_of(user).folder / "daemon.json").exists()  # which a daemon that was killed leaves
    monkeypatch.setenv("ZOTOPICS_HOME", str(home_of(user).folder))
    user.zotero.open()
    until(lambda: user.run(tabs) == ["library", "note-unloaded"], lambda: user.run(tabs))
    tagged_paper(user, "Coral bleaching the next morning")
