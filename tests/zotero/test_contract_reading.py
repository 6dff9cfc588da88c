"""What Zotero's local API answers to reads. The stand-in and a real Zotero must both pass."""

import pytest

from tests.zotero.calls import Calls


@pytest.fixture
def api(any_zotero):
    return Calls(any_zotero)


@pytest.fixture
def library(any_zotero):
    return any_zotero.library


@pytest.fixture
def family(library, pdf_stub):
    paper = library.add("Paper")
    note, file = library.add_note(paper, "<p>Note</p>"), library.attach(paper, pdf_stub, text="Indexed words")
    return paper, note, file, library.annotate(file, "Marked")


def test_ping_tells_a_switched_off_api_from_a_closed_zotero(any_zotero, api):
    any_zotero.local_api_on = False
    refused = api.get("/items")
    assert (refused.status_code, refused.text) == (403, "Local API is not enabled")
    assert api.send("GET", "/connector/ping").headers["X-Zotero-Version"].startswith(str(any_zotero.version))


def test_only_zotero_10_has_a_server_id(any_zotero, api):
    assert ("Zotero-Server-ID" in api.send("GET", "/api/").headers) == (any_zotero.version >= 10)


@pytest.mark.parametrize("path", ["/api/users/0/deleted", "/api/keys/current", "/api/groups/7", "/api/groups/7/items"])
def test_what_is_not_there(api, path):
    assert api.send("GET", path).status_code == 404


def test_empty_fields_and_the_manual_type_are_left_out(api, library):
    key = library.add("Title", date="2019-05", tags=["own", {"tag": "keyword", "type": 1}])
    item = api.get(f"/items/{key}").json()
    assert item["meta"]["parsedDate"] == "2019-05"
    assert {name: value for name, value in item["data"].items() if name != "version"} == {
        "key": key,
        "itemType": "journalArticle",
        "title": "Title",
        "date": "2019-05",
        "creators": [],
        "tags": [{"tag": "keyword", "type": 1}, {"tag": "own"}],
        "collections": [],
        "relations": {},
        "dateAdded": "2021-02-03T04:05:06Z",
        "dateModified": "2021-02-03T04:05:06Z",
    }


def test_pages_only_when_asked_and_newest_first(api, library):
    keys = [library.add("Paper", dateModified=f"2020-01-0{day}T00:00:00Z") for day in range(1, 6)]
    assert api.keys("/items") == set(keys)
    page = api.get("/items", limit=2, start=2)
    assert [item["key"] for item in page.json()] == [keys[2], keys[1]]
    assert page.headers["Total-Results"] == "5"
    assert "start=4" in page.links["next"]["url"]


def test_which_lists_hold_children(api, family):
    paper, note, file, annotation = family
    assert api.keys("/items") == set(family)
    assert api.keys("/items/top") == api.keys("/items/top", itemKey=paper) == {paper}
    assert api.keys("/items", itemKey=paper) == set(family)
    assert api.keys("/items", itemKey=file) == {file, annotation}
    assert api.keys(f"/items/{paper}/children") == {note, file}
    assert api.keys(f"/items/{file}/children") == set()
    assert api.keys("/items", itemType="annotation") == {annotation}
    assert api.keys("/items", itemKey=paper, itemType="note || annotation") == {note, annotation}


def test_an_item_links_to_its_first_pdf_and_zotero_10_hashes_each_file_it_lists(any_zotero, api, family):
    paper, _, file, _ = family
    link = api.get(f"/items/{paper}").json()["links"]["attachment"]
    assert (link["href"][-8:], link["attachmentType"]) == (file, "application/pdf")
    assert ("md5" in api.data(file)) == (any_zotero.version >= 10)


def test_which_lists_hold_the_trash(api, library, family):
    paper, note, file, annotation = family
    library.trash(paper)
    assert api.data(paper)["deleted"] is True
    assert "deleted" not in api.data(note)
    assert api.keys("/items") == set()
    assert api.keys("/items/trash") == {paper, note, file, annotation}
    assert api.keys("/items", includeTrashed=1) == set(family)
    assert api.keys("/items/top", includeTrashed=1, itemKey=paper) == set()
    assert api.keys("/items", includeTrashed=1, itemType="annotation") == set()


def test_items_go_on_naming_a_trashed_collection(api, library):
    outer = library.add_collection("Outer")
    inner = library.add_collection("Inner", outer)
    key = library.add("Paper", collections=[inner])
    assert api.keys("/collections/top") == {outer}
    assert api.keys(f"/collections/{inner}/items/top") == {key}
    library.trash_collection(outer)
    assert api.keys("/collections", includeTrashed=1) == set()
    assert api.get(f"/collections/{inner}").json()["data"]["deleted"] is True
    assert api.data(key)["collections"] == [inner]
    library.erase_collection(outer)
    assert api.data(key)["collections"] == []


def test_tags_are_listed_once_for_each_type(api, library):
    library.add("One", tags=["x"])
    library.add("Two", tags=[{"tag": "x", "type": 1}])
    assert sorted((tag["tag"], tag["meta"]["type"]) for tag in api.get("/tags").json()) == [("x", 0), ("x", 1)]


def test_a_saved_search_follows_the_tag_but_not_its_renaming(api, library):
    key, search = library.add("Paper", tags=["x"]), library.add_search("With x", "x")
    assert api.keys(f"/searches/{search}/items") == {key}
    library.rename_tag("x", "y")
    assert api.keys(f"/searches/{search}/items") == set()


def test_files_and_indexed_text(api, library, family, pdf_stub):
    paper, _, file, _ = family
    linked = library.attach(paper, pdf_stub, linked=True)
    assert api.get(f"/items/{linked}/file/view/url").text == pdf_stub.as_uri()
    assert api.get(f"/items/{file}/file").headers["Location"].startswith("file://")
    assert api.get(f"/items/{file}/fulltext").json()["content"] == "Indexed words"
    assert api.get(f"/items/{linked}/fulltext").status_code == 404
    assert api.get(f"/items/{paper}/file/view/url").status_code == 400


ACTIONS = {
    # name: (what the user does, whether these move: library version, item version, Date Modified)
    "edit": (lambda library, key: library.edit(key, title="New"), True, True, True),
    "add tag": (lambda library, key: library.add_tag(key, "new"), True, True, True),
    "remove tag": (lambda library, key: library.remove_tag(key, "auto"), True, True, True),
    "rename tag": (lambda library, key: library.rename_tag("auto", "new"), False, False, False),
    "delete tag": (lambda library, key: library.delete_tag("auto"), True, True, False),
    "delete automatic tags": (lambda library, key: library.delete_automatic_tags(), True, True, False),
    "trash": (lambda library, key: library.trash(key), False, False, False),
    "add note": (lambda library, key: library.add_note(key, "Note"), True, False, False),
    "file": (lambda library, key: library.file(key, library.add_collection("New")), True, True, False),
    "duplicate": (lambda library, key: library.duplicate(key), True, False, False),
    "merge": (lambda library, key: library.merge(key, library.add("Twin")), True, True, True),
    "relate": (lambda library, key: library.relate(key, library.add("Other")), True, True, False),
}


@pytest.mark.parametrize("name", ACTIONS)
def test_what_each_action_moves(any_zotero, api, library, name):
    action, library_moves, item_moves, date_moves = ACTIONS[name]
    key = library.add("Paper", tags=[{"tag": "auto", "type": 1}])
    version, before = api.version(), api.data(key)
    action(library, key)
    after, counted = api.data(key), any_zotero.version >= 10
    assert (api.version() > version, after["version"] > before["version"]) == (
        library_moves and counted,
        item_moves and counted,
    )
    assert (after["dateModified"] != before["dateModified"]) == date_moves


def test_a_renamed_tag_is_manual_in_the_trash_too(api, library):
    old, other = (library.add("Paper", tags=[{"tag": name, "type": 1}]) for name in ("old", "new"))
    library.trash(old)
    library.rename_tag("old", "new")
    assert api.data(old)["tags"] == [{"tag": "new"}]
    assert api.data(other)["tags"] == [{"tag": "new", "type": 1}]


def test_deleting_automatic_tags_spares_manual_ones(api, library):
    manual, automatic = library.add("One", tags=["x"]), library.add("Two", tags=[{"tag": "x", "type": 1}])
    library.trash(automatic)
    library.delete_automatic_tags()
    assert (api.data(manual)["tags"], api.data(automatic)["tags"]) == ([{"tag": "x"}], [])


def test_copies_keep_automatic_tags_and_the_citekey(any_zotero, api, library):
    key = library.add("Paper", citationKey="key", tags=[{"tag": "x", "type": 1}])
    in_group = library.copy_to(key, any_zotero.add_group(42, "Lab"))
    for copy in (api.data(library.duplicate(key)), api.send("GET", f"/api/groups/42/items/{in_group}").json()["data"]):
        assert (copy["citationKey"], copy["tags"]) == ("key", [{"tag": "x", "type": 1}])
    assert api.data(key)["relations"] == {"owl:sameAs": [f"http://zotero.org/groups/42/items/{in_group}"]}


def test_merging_unites_tags_and_manual_wins(api, library):
    kept = library.add("Paper", tags=[{"tag": "a", "type": 1}, "b"])
    twin = library.add("Paper", tags=["a", {"tag": "b", "type": 1}, {"tag": "c", "type": 1}])
    note = library.add_note(twin, "Note")
    library.merge(kept, twin)
    assert library.tags(kept) == {"a": False, "b": False, "c": True}
    assert [uri[-8:] for uri in api.data(kept)["relations"]["dc:replaces"]] == [twin]
    assert (api.data(twin)["deleted"], api.data(note)["parentItem"]) == (True, kept)
