"""Reading a library gives the same entries through every API."""

from dataclasses import replace

import pytest

from zotopics.errors import UnavailableError
from zotopics.records import Attachment, Collection, Entry, Tag
from zotopics.sources.zotero.access import list_groups
from zotopics.sources.zotero.client import connect
from zotopics.sources.zotero.fetching import fetch_items
from zotopics.sources.zotero.files import attachment_path, indexed_text
from zotopics.sources.zotero.reader import fingerprint, read_zotero

PDF = "application/pdf"


@pytest.fixture(params=["zotero", "zotero9", "zotero_web", "real_zotero"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def library(server):
    return server.library


def read(server, keys=None, source="zotero"):
    return {entry.key: entry for entry in read_zotero(source, server.settings, keys=keys).entries}


def person(last, role="author"):
    return {"creatorType": role, "firstName": "Ann", "lastName": last}


def test_an_article(server, library):
    outer = library.add_collection("Bees")
    inner = library.add_collection("Dances/signals", outer)
    key = library.add(
        "Dances of <i>Apis</i> in CO<sub>2</sub>",
        abstractNote="<p>Waggles &amp; turns.</p><p>All at p<0.05.</p>",
        creators=[person("Editor", "editor"), person("Ærø"), {"creatorType": "author", "name": "Bee Society"}],
        date="2019-05",
        publicationTitle="Apidologie",
        DOI="10.1/bee",
        citationKey="aero2019",
        collections=[inner],
        tags=["own", {"tag": "keyword", "type": 1}],
    )
    reading = read_zotero("zotero", server.settings)
    assert reading.entries == (
        Entry(
            key=key,
            citekey="aero2019",
            kind="journalArticle",
            title="Dances of Apis in CO2",
            abstract="Waggles & turns. All at p<0.05.",
            authors=("Ærø, Ann", "Bee Society"),
            year=2019,
            date="2019-05",
            added="2021-02-03T04:05:06Z",
            venue="Apidologie",
            doi="10.1/bee",
            collections=(inner,),
            tags=(Tag("keyword", automatic=True), Tag("own")),
            imprint=(("editor", "Editor, Ann"),),
        ),
    )
    assert set(reading.collections) == {Collection(outer, "Bees"), Collection(inner, "Dances/signals", outer)}
    assert (reading.name, reading.complete) == ("My Library", True)
    assert reading.writable == bool(reading.identity) == (server.version >= 10)


def test_types_with_their_own_names_for_title_date_and_venue(server, library):
    keys = [
        library.add(itemType="case", caseName="Hive v. Bear", dateDecided="1954", court="High Court"),
        library.add(itemType="statute", nameOfAct="Bees Act", dateEnacted="1980-03-20"),
        library.add(itemType="email", subject="Swarm", date="no date"),
        library.add("Edited", itemType="book", publisher="Comb", creators=[person("Editor", "editor")]),
    ]
    entries = read(server)
    assert [(entry.title, entry.year, entry.venue, entry.authors) for entry in map(entries.get, keys)] == [
        ("Hive v. Bear", 1954, "High Court", ()),
        ("Bees Act", 1980, "", ()),
        ("Swarm", None, "", ()),
        ("Edited", None, "Comb", ("Editor, Ann",)),
    ]


def test_a_citekey_is_only_ever_one_that_zotero_holds(server, library):
    cases = {
        library.add("A", citationKey="field", extra="Citation Key: extra"): "field",
        library.add("B", extra="tex.ids: other\ncitation key:  Müller:2020 \nDOI: 10.1/b"): "Müller:2020",
        library.add("C", extra="Citation Key:\nnext"): None,
        library.add("D", extra="My old Citation Key: no"): None,
        library.add("E", creators=[person("Smith")], date="2020"): None,
    }
    assert {key: entry.citekey for key, entry in read(server).items()} == cases


def test_children_belong_to_their_item(server, library, pdf_stub):
    paper = library.add("Paper")
    main = library.attach(paper, pdf_stub)
    supplement = library.attach(paper, pdf_stub, linked=True)
    note = library.add_note(paper, "<h1>Idea</h1><p>a &lt;b&gt; c</p>")
    children = [main, note, library.annotate(main, "Marked", "why?"), library.annotate(supplement, "Table")]
    library.trash(library.add_note(paper, "Thrown away"))
    library.add_note(None, "A note by itself")
    entries = read(server)
    assert list(entries) == [paper]
    assert sorted(entries[paper].notes) == ["Idea a <b> c", "Marked why?", "Table"]
    assert entries[paper].attachments == (Attachment(main, media_type=PDF),)
    for key in (paper, *children):
        assert read(server, [key]) == entries
    library.trash(supplement)
    assert "Table" not in read(server)[paper].notes


def test_a_pdf_without_a_parent_is_an_entry(server, library, pdf_stub):
    named, unnamed = library.attach(None, pdf_stub, "Swarm robots.pdf"), library.attach(None, pdf_stub, "PDF")
    library.annotate(named, "Marked")
    entries = read(server)
    assert (entries[named].title, entries[unnamed].title) == ("Swarm robots", "paper")
    assert (entries[named].attachments, entries[named].notes) == ((Attachment(named, media_type=PDF),), ("Marked",))
    assert read(server, [named, unnamed]) == entries


def test_trash_merges_and_relations(server, library):
    kept, twin, other, erased = (library.add("Paper", tags=["own"]) for _ in range(4))
    library.relate(kept, other)
    library.merge(kept, twin)
    library.add_note(other, "Note")
    library.trash(other)
    library.erase(erased)
    library.trash_collection(library.add_collection("Gone"))
    entries = read(server)
    assert {key: entry.trashed for key, entry in entries.items()} == {kept: False, twin: True, other: True}
    assert (entries[kept].related, entries[kept].replaces) == ((other,), (twin,))
    assert entries[other].tags == (Tag("own"),)
    partial = read_zotero("zotero", server.settings, keys=[kept, twin, other, erased])
    assert (set(partial.entries), partial.complete, partial.collections) == (set(entries.values()), False, ())
    with connect("zotero", server.settings) as client:
        assert fetch_items(client, [kept, other, erased]).keys() == {kept, other}


def test_a_full_read_ends_whatever_is_in_the_trash(any_zotero, pdf_stub):
    library, papers = any_zotero.library, []
    for trashed in range(5):
        paper = library.add("A paper")
        file = library.attach(paper, pdf_stub)
        family = [paper, file, library.add_note(paper, "<p>A note</p>"), library.annotate(file, "A passage")]
        for key in family[trashed : trashed + 1]:
            library.trash(key)
        papers.append(paper)
    entries = read(any_zotero)
    assert [entries[key].trashed for key in papers] == [True, False, False, False, False]
    assert [entries[key] for key in papers[1:]] == [read(any_zotero, [key])[key] for key in papers[1:]]


def test_no_keys_read_no_entries(server, library):
    library.add("Paper")
    assert read(server, []) == {}


def test_groups(server, library):
    library.add("Mine")
    ours = server.add_group(42, "Lab").add("Ours")
    server.add_group(7, "archive")
    groups = [(group.source, group.name) for group in list_groups(server.settings)]
    assert groups == [("zotero:7", "archive"), ("zotero:42", "Lab")]
    assert list(read(server, source="zotero:42")) == [ours]
    assert read_zotero("zotero:42", server.settings).name == "Lab"


def test_tags_in_saved_searches(server, library):
    library.add_search("Bees", "topic/Bees")
    assert read_zotero("zotero", server.settings).tags_in_use == ("topic/Bees",)


def test_the_fingerprint_moves_with_adding_editing_and_trashing(server, library):
    key = library.add("Paper")
    seen = [fingerprint("zotero", server.settings)]
    assert fingerprint("zotero", server.settings) == seen[0]
    for action in (lambda: library.add("More"), lambda: library.edit(key, title="New"), lambda: library.trash(key)):
        action()
        seen.append(fingerprint("zotero", server.settings))
    assert len(set(seen)) == 4


def test_an_attachment_s_path_and_indexed_text(any_zotero, pdf_stub):
    library, odd = any_zotero.library, pdf_stub.rename(pdf_stub.with_name("blå #1 at 5%20.pdf"))
    paper = library.add("Paper")
    linked, stored = library.attach(paper, odd, linked=True), library.attach(paper, odd, text="Café")
    with connect("zotero", any_zotero.settings) as client:
        assert attachment_path(client, linked) == odd
        assert attachment_path(client, stored).read_bytes() == odd.read_bytes()
        assert [indexed_text(client, key) for key in (stored, linked, "ZZZZZZZZ")] == ["Café", None, None]
        assert [attachment_path(client, key) for key in (paper, "ZZZZZZZZ")] == [None, None]


def test_reading_makes_zotero_10_hash_no_item_s_file(zotero, pdf_stub):
    paper = zotero.library.add("Paper")
    zotero.library.annotate(zotero.library.attach(paper, pdf_stub), "Marked")
    assert read(zotero) == read(zotero, [paper])
    assert zotero.library.hashed == 0


def test_the_web_api_is_read_whole_while_the_library_changes(zotero_web):
    library = zotero_web.library
    keys = sorted(library.add(f"Paper {number}") for number in range(230))

    def meddle():
        library.erase(keys.pop(0))
        library.edit(keys[0], title="Edited after it was read")
        library.edit(keys[-1], title="Edited before it was read")
        keys.append(library.add("Added"))

    zotero_web.before(meddle, path="/items", skip=4)
    titles = {key: entry.title for key, entry in read(zotero_web).items()}
    assert "Added" in titles.values()
    assert titles == {key: library.item(key)["title"] for key in keys}


def test_the_local_api_is_read_in_small_pieces_and_whole_while_the_library_changes(zotero):
    library = zotero.library
    keys = sorted(library.add(f"Paper {number}") for number in range(230))
    notes = [library.add_note(key, "<p>A note</p>") for key in keys[100:170]]
    library.trash(keys[200])

    def meddle():
        library.erase(keys.pop(0))
        library.erase(keys.pop())
        library.edit(keys[0], title="Edited after it was read")
        library.trash(keys[-1])
        keys.append(library.add("Added"))

    zotero.before(meddle, path="/items", skip=2)
    entries = read(zotero)
    assert {key: entry.title for key, entry in entries.items()} == {key: library.item(key)["title"] for key in keys}
    assert "Added" in {entry.title for entry in entries.values()}
    assert sum(entry.trashed for entry in entries.values()) == 2
    assert sum(bool(entry.notes) for entry in entries.values()) == len(notes)
    lists = [it.query for it in zotero.requests if it.path.endswith(("/items", "/top"))]
    assert all(query.get("format") == "versions" or query["itemKey"].count(",") < 50 for query in lists)


def test_a_library_that_never_settles_is_not_passed_off_as_read(zotero_web):
    zotero_web.before(lambda: zotero_web.library.add("Another"), path="/items", times=100)
    with pytest.raises(UnavailableError, match="kept changing"):
        read(zotero_web)


def test_only_the_web_api_shows_colours_and_rights_and_has_a_fingerprint_to_trust(zotero, zotero_web):
    zotero_web.library.coloured.append("topic/Bees")
    zotero_web.add_group(1, "Open")
    zotero_web.add_group(2, "Read only", editable=False)
    reading = read_zotero("zotero", zotero_web.settings)
    assert (reading.tags_in_use, reading.identity) == (("topic/Bees",), f"web:{zotero_web.user_id}")
    assert reading.fingerprint == fingerprint("zotero", zotero_web.settings)
    assert read_zotero("zotero", zotero.settings).fingerprint == ""
    assert [group.writable for group in list_groups(zotero_web.settings)] == [True, False]
    zotero_web.key_can_write = False
    assert replace(read_zotero("zotero", zotero_web.settings), started=reading.started) == replace(
        reading, writable=False
    )
