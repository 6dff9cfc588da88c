"""What Zotero's local API does with writes. The stand-in and a real Zotero must both pass."""

import pytest

from tests.zotero.calls import Calls
from tests.zotero.standin.library import LONG_AGO

TAGS = [{"tag": "topic/Bees", "type": 1}]


@pytest.fixture
def api(writable_zotero):
    return Calls(writable_zotero)


@pytest.fixture
def library(writable_zotero):
    return writable_zotero.library


@pytest.fixture
def key(library):
    return library.add("Paper", tags=["own"])


def authorize(api):
    return api.send("POST", "/api/local/authorize", json={"appName": "tests"}, headers=api.server_id())


def test_before_zotero_10_nothing_can_be_written(any_zotero):
    api, old = Calls(any_zotero), any_zotero.version < 10
    assert api.send("POST", "/api/users/0/items", json=[{}]).status_code == (400 if old else 428)
    assert api.send("POST", "/api/local/authorize", json={"appName": "tests"}).status_code == (404 if old else 428)


@pytest.mark.parametrize(("answer", "second"), [("always", 200), ("once", 401)])
def test_how_long_permission_lasts(writable_zotero, api, answer, second):
    writable_zotero.answer = answer
    granted = authorize(api).json()
    assert granted["remember"] == (answer == "always")
    statuses = [api.write("POST", "/collections", [{"name": "New"}], key=granted["key"]).status_code for _ in range(2)]
    assert statuses == [200, second]


def test_permission_denied(writable_zotero, api):
    writable_zotero.answer = "deny"
    denied = authorize(api)
    assert (denied.status_code, denied.json()) == (403, {"denied": True})


def test_whole_requests_that_are_refused(writable_zotero, api, key):
    writable_zotero.add_group(42, "Read only", editable=False)
    batch = [{"key": key, "version": api.data(key)["version"], "tags": TAGS}]
    refusals = [
        api.send("POST", "/api/users/0/items", json=batch, headers=api.server_id()),
        api.send("POST", "/api/users/0/items", json=batch, headers={"Zotero-Server-ID": "another"}),
        api.write("POST", "/items", batch, library="groups/42"),
        api.write("POST", "/items", batch, version=0),
        api.write("POST", "/items", batch * 51),
        api.write("POST", "/items", []),
        api.write("PATCH", f"/items/{key}", {"tags": TAGS}),
        api.write("PATCH", f"/items/{key}", {"tags": TAGS}, version=0),
    ]
    assert [refusal.status_code for refusal in refusals] == [401, 412, 403, 412, 413, 400, 428, 412]
    assert api.data(key)["tags"] == [{"tag": "own"}]


def test_a_batch_answers_200_with_a_result_for_each_object(api, library):
    keys = [library.add("Paper") for _ in range(5)]
    batch = [{"key": key, "version": api.data(key)["version"], "tags": TAGS} for key in keys]
    batch[1]["tags"], batch[2]["version"], batch[3]["version"], batch[4]["tags"] = [], 0, None, [{"tag": " "}]
    answer = api.write("POST", "/items", [*batch, {"key": "ZZZZZZZZ", "version": 3, "tags": TAGS}])
    results = answer.json()
    assert (answer.status_code, results["success"], results["unchanged"]) == (200, {"0": keys[0]}, {"1": keys[1]})
    assert results["successful"]["0"]["data"] == api.data(keys[0])
    assert {at: failure["code"] for at, failure in results["failed"].items()} == {
        "2": 412,
        "3": 428,
        "4": 400,
        "5": 404,
    }


def test_tags_replace_the_whole_list_and_are_tidied(api, library, key):
    api.update(key, tags=[{"tag": " cafe\u0301 ", "type": 1}, {"tag": "X"}, {"tag": "x", "type": 0}])
    assert library.tags(key) == {"caf\u00e9": True, "X": False, "x": False}


def test_a_name_sent_with_both_types(api, key):
    api.update(key, tags=[{"tag": "own"}, {"tag": "own", "type": 1}])
    assert api.data(key)["tags"] == [{"tag": "own", "type": 1}]


@pytest.mark.parametrize(("sent", "kept"), [(None, False), (LONG_AGO, False), ("2021-02-03T04:05:07Z", True)])
@pytest.mark.parametrize("field", ["tags", "collections"])
def test_date_modified_is_kept_only_if_it_differs(api, library, key, field, sent, kept):
    change = {field: TAGS if field == "tags" else [library.add_collection("Bees")]}
    api.update(key, **change, **({"dateModified": sent} if sent else {}))
    date = api.data(key)["dateModified"]
    assert date == sent if kept else date > "2025"


def test_a_list_read_before_a_rename_undoes_it(api, library, key):
    before = api.data(key)
    library.rename_tag("own", "renamed")
    api.write("POST", "/items", [{"key": key, "version": before["version"], "tags": before["tags"]}])
    assert library.tags(key) == {"own": False}


def test_an_item_in_the_trash_takes_writes_and_stays_there(api, library, key):
    library.trash(key)
    api.update(key, tags=TAGS)
    assert (api.data(key)["tags"], api.data(key)["deleted"]) == (TAGS, True)


def test_a_failed_write_leaks_into_the_next_save(api, library, key):
    version = api.data(key)["version"]
    assert api.update(key, tags=TAGS, collections=["ZZZZZZZZ"])["failed"]["0"]["code"] == 400
    shown = api.data(key)
    assert (shown["tags"], shown["version"], shown["collections"]) == (TAGS, version, [])
    library.edit(key, title="Unrelated")
    assert library.tags(key) == {"topic/Bees": True}


def test_an_item_can_be_filed_in_a_trashed_collection(api, library, key):
    collection = library.add_collection("Gone")
    library.trash_collection(collection)
    assert api.update(key, collections=[collection])["success"] == {"0": key}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"extra": "DOI: 10.1/a\nkeep"}, {"DOI": "10.1/a", "extra": "keep"}),
        ({"extra": "Citation Key: bees"}, {"citationKey": "bees", "extra": None}),
        ({"extra": "{:issued: 1999}\ncontainer-title: Apis"}, {"date": "1999", "publicationTitle": "Apis"}),
        ({"extra": "DOI: 10.1/a", "DOI": "10.1/b"}, {"extra": "DOI: 10.1/a", "DOI": "10.1/b"}),
        ({"extra": "arXiv: 1\ntex.ids: a\nAuthor: B"}, {"extra": "arXiv: 1\ntex.ids: a\nAuthor: B"}),
        ({"extra": "type: dataset"}, {"itemType": "dataset", "extra": None}),
        ({"extra": "type: article-journal"}, {"itemType": "journalArticle", "extra": None}),
        ({"itemType": "thesis", "university": "Oslo", "extra": "Publisher: X"}, {"university": "Oslo", "extra": None}),
    ],
)
def test_a_tag_write_rewrites_extra(api, library, before, after):
    key = library.add("Paper", **before)
    api.update(key, tags=TAGS)
    data = api.data(key)
    assert {name: data.get(name) for name in after} == after


def test_an_unknown_property_lands_in_extra(api, key):
    api.update(key, colour="red")
    assert api.data(key)["extra"] == "Colour: red"


def test_the_schema_names_fields_and_csl_variables(api):
    schema = api.send("GET", "/api/schema").json()
    thesis = next(kind for kind in schema["itemTypes"] if kind["itemType"] == "thesis")
    assert {"field": "university", "baseField": "publisher"} in thesis["fields"]
    assert schema["csl"]["fields"]["date"]["issued"] == "date"
    assert "publicationTitle" in schema["csl"]["fields"]["text"]["container-title"]


def test_making_and_deleting_collections(api, key):
    outer = api.write("POST", "/collections", [{"name": "Outer"}]).json()["success"]["0"]
    batch = [
        {"name": "Inner", "parentCollection": outer},
        {"name": ""},
        {"name": "Own key", "key": "ABCD2345", "version": 0},
    ]
    results = api.write("POST", "/collections", [*batch, {"name": "Lost", "parentCollection": "ZZZZZZZZ"}]).json()
    inner = results["success"]["0"]
    assert {at: failure["code"] for at, failure in results["failed"].items()} == {"1": 400, "2": 400, "3": 400}
    api.update(key, collections=[inner])
    meta = [api.get(f"/collections/{collection}").json()["meta"] for collection in (outer, inner)]
    assert meta == [{"numCollections": 1, "numItems": 0}, {"numCollections": 0, "numItems": 1}]
    assert api.write("DELETE", f"/collections/{outer}").status_code == 428
    assert api.write("DELETE", f"/collections/{outer}", version=api.version()).status_code == 204
    assert (api.keys("/collections"), api.data(key)["collections"]) == (set(), [])


def test_making_a_saved_search_and_deleting_a_tag(api, key):
    search = {"name": "Own", "conditions": [{"condition": "tag", "operator": "is", "value": "own"}]}
    path = f"/searches/{api.write('POST', '/searches', [search]).json()['success']['0']}/items"
    assert api.keys(path) == {key}
    assert api.write("DELETE", "/tags?tag=own", version=api.version()).status_code == 204
    assert api.keys(path) == set()


def test_since_misses_trashing_and_erasing(api, library):
    edited, trashed, erased = (library.add("Paper") for _ in range(3))
    version = api.version()
    library.trash(trashed)
    assert api.send("GET", "/api/users/0/items", headers={"If-Modified-Since-Version": str(version)}).status_code == 304
    library.erase(erased)
    library.edit(edited, title="New")
    assert api.keys("/items", since=version, includeTrashed=1) == {edited}
