import csv
import json
from dataclasses import replace

import bibtexparser
import pytest
from click.testing import CliRunner

from tests.explore.helpers import edit, library, put
from tests.zotero.fixtures import point_at
from zotopics.cli.main import cli
from zotopics.errors import UserError
from zotopics.progress import silent
from zotopics.service.app import open_app
from zotopics.service.exploring.export import export
from zotopics.service.filing.seeds import list_seeds
from zotopics.service.sync import sync
from zotopics.service.topics.corrections import rename_topic
from zotopics.sources.bib import read_bib

NASTY = '=cmd|"x";@SUM(1) <img src=x> [@invented] 50% {of} \\it'


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_file_says_how_it_was_made_and_text_stays_text(filled, tmp_path):
    edit(filled, "coral1", title=f"{NASTY} in coral reefs")
    edit(filled, "coral2", citekey=None)
    done, out = export(filled.app, str(tmp_path / "out")), tmp_path / "out"
    texts = {name: (out / name).read_text(encoding="utf-8-sig") for name in done.files}
    assert len(texts) == 6 + len(filled.labels())
    for text in texts.values():
        assert all(word in text for word in ("method", "graph", "seed", "fineness"))
        assert "The same items, settings and seed" in text
    assert "&lt;img src=x&gt;" in texts["report.html"]
    assert not any(part in texts["report.html"] for part in ("<img", "<script", "<link", "http:", "https:", "url("))
    assert r"\<img src=x\> \[\@invented\]" in texts["clusters.md"]
    assert "[@coral1]" in texts["clusters.md"]
    rows = {row["citekey"]: row for row in csv.DictReader(texts["items.csv"].splitlines())}
    assert rows["coral1"]["title"].startswith("'=cmd|\"x\";'@SUM(1)")
    assert len(rows) == len(json.loads(texts["affinities.json"])["items"]) == 90
    assert sum(len(topic["items"]) for topic in json.loads(texts["clusters.json"])["topics"]) == 90

    [name] = [name for name in texts if name.startswith(f"bib/{filled.topic('coral1')}-")]
    entries = {entry.citekey: entry for entry in read_bib(out / name, (), silent).entries}
    assert set(entries) == {f"coral{number}" for number in range(15)} - {"coral2"}
    assert set(bibtexparser.loads(texts[name]).entries_dict) == set(entries)
    assert entries["coral3"].title == filled.entries[3].title
    assert "no citekey" in filled.app.notes[-1]


@pytest.fixture
def from_file(shelf, tmp_path):
    path = tmp_path / "library.bib"
    entries = [
        f"@article{{{entry.citekey},\n  title = {{{entry.title}}}, abstract = {{{entry.abstract}}},\n"
        "  journal = jme, pages = {1--2}, crossref = {volume}, groups = {Mine}\n}"
        for entry in library(each=8)
    ]
    path.write_text("\n".join(["@string{jme = {Made-up Examples}}", "@book{volume, year = 2001}", *entries]))
    sync(shelf.app, (str(path),))
    return path


def test_entries_of_a_file_are_copied_with_what_they_need(from_file, shelf, tmp_path):
    done = export(shelf.app, str(tmp_path))
    reading = read_bib(tmp_path / done.files[-1], (), silent)
    assert not reading.problems
    assert reading.entries[-1].citekey == "volume"
    assert {(entry.venue, entry.year) for entry in reading.entries[:-1]} == {("Made-up Examples", 2001)}
    assert "pages = {1--2}" in (tmp_path / done.files[-1]).read_text()
    assert all(str(tmp_path) not in (tmp_path / name).read_text(encoding="utf-8") for name in done.files)


def test_an_item_from_zotero_becomes_a_whole_reference(zotero, home, tmp_path):
    author = {"creatorType": "author", "lastName": "Ames", "firstName": "Ida"}
    editor = {"creatorType": "editor", "name": "Reef & Co"}
    given = {
        "coral0": {"publicationTitle": "Reefs", "volume": "3", "issue": "2", "pages": "10–12", "creators": [author]},
        "coral1": {"itemType": "book", "publisher": "Sea Press", "place": "Oslo", "creators": [editor]},
        "coral2": {"itemType": "bookSection", "publisher": "Sea Press", "creators": [author, editor]},
        "coral3": {"itemType": "thesis", "university": "Bergen", "url": "https://example.org/a_b?{c"},
    }
    for entry in library(each=8):
        zotero.library.add(
            entry.title, abstractNote=entry.abstract, citationKey=entry.citekey, **given.get(entry.citekey, {})
        )
    point_at(home, zotero)
    home.settings.write_text(f'model = "none"\n{home.settings.read_text()}')
    with open_app(home) as app:
        sync(app, ("zotero",))
        files = export(app, str(tmp_path / "out")).files
    text = "".join((tmp_path / "out" / name).read_text(encoding="utf-8") for name in files if name.endswith(".bib"))
    written = bibtexparser.loads(text).entries_dict
    rest = [{name: text for name, text in written[key].items() if name not in ("ID", "title")} for key in given]
    edited = {"editor": r"{Reef \& Co}", "publisher": "Sea Press"}
    assert rest == [
        {
            "ENTRYTYPE": "article",
            "author": "Ames, Ida",
            "journal": "Reefs",
            "volume": "3",
            "number": "2",
            "pages": "10--12",
        },
        {"ENTRYTYPE": "book", "address": "Oslo"} | edited,
        {"ENTRYTYPE": "incollection", "author": "Ames, Ida"} | edited,
        {"ENTRYTYPE": "phdthesis", "school": "Bergen", "type": "Thesis", "url": "https://example.org/a_b?%7Bc"},
    ]


def test_it_replaces_only_its_own_unchanged_files(filled, tmp_path):
    app, out = filled.app, tmp_path / "out"
    first = export(app, str(out)).files
    (out / "bib" / "mine.bib").write_text("mine")
    (out / first[-1]).write_text("% my edit")
    before = contents(out)
    with pytest.raises(UserError, match="has been changed since"):
        export(app, str(out))
    assert contents(out) == before

    for name, label in ((first[-1], "One"), (first[-2], "Two")):
        rename_topic(app, int(name[4:].split("-")[0]), label)
    second = export(app, str(out)).files
    assert {path.name for path in (out / "bib").iterdir()} == {
        name[4:] for name in (*second[6:], first[-1], "bib/mine.bib")
    }


def test_an_exported_file_that_became_a_source_is_never_touched(from_file, shelf, tmp_path):
    path = tmp_path / export(shelf.app, str(tmp_path)).files[-1]
    put(shelf, [], source=str(path))
    before = path.read_bytes()
    with pytest.raises(UserError, match="is one of your sources"):
        export(shelf.app, str(tmp_path))
    rename_topic(shelf.app, int(path.name.split("-")[0]), "Renamed")
    export(shelf.app, str(tmp_path))
    assert path.read_bytes() == before


def test_a_bad_folder_or_an_empty_library_is_refused(shelf, tmp_path):
    with pytest.raises(UserError, match="no topics"):
        export(shelf.app, str(tmp_path / "out"))
    put(shelf, [replace(entry, year=None) for entry in library(each=6)])
    (tmp_path / "report.html").write_text("mine")
    for folder, problem in (
        ("here", "full path"),
        (tmp_path, "not from an export"),
        (tmp_path / "report.html", "cannot be"),
    ):
        with pytest.raises(UserError, match=problem):
            export(shelf.app, str(folder))
    assert (tmp_path / "report.html").read_text() == "mine"


def test_the_commands_print_text_and_json(filled, tmp_path):
    topic = str(filled.topic("coral1"))
    commands = {
        "find bleaching": ("Coral reefs", "items"),
        "find --like coral1 --cite": ("\\cite{coral", "latex"),
        f"summary {topic}": ("Sea/Reefs (15)", "sentences"),
        f"summary {topic} --untagged": ("its tag: 0", "total"),
        f"topics {topic} --cite --collection Sea": ("coral14", "cited"),
        "trends": ("90 dated items", "moments"),
        f"trends {topic}": ("too few items", "eras"),
        "graph": ("among 6 topics", "links"),
        "graph --bridges": ("Bird migration", "topics"),
        "collections": ("eefs (15)", "collections"),
        "map --collection Reefs": ("has 15 items", "points"),
        "export": ("Wrote 12 files", "files"),
    }
    for line, (words, field) in commands.items():
        arguments = [*line.split(), *([str(tmp_path / "out")] if line == "export" else [])]
        assert words in CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout, line
        assert field in json.loads(CliRunner().invoke(cli, [*arguments, "--json"]).stdout)
    assert "is now a seed" in CliRunner().invoke(cli, ["find", "lagoon algae", "--save"]).stderr
    assert [phrase.name for phrase in list_seeds(filled.app).phrases] == ["lagoon algae"]
