from pathlib import Path

import bibtexparser
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zotopics.home import Home
from zotopics.ledger.entries import load_listings
from zotopics.ledger.sources import load_collections
from zotopics.progress import silent
from zotopics.service.app import open_app
from zotopics.service.library.citekeys import ledger_report
from zotopics.service.library.reading import read_file
from zotopics.sources.bib.attachments import parse_file_field
from zotopics.sources.bib.blocks import split
from zotopics.sources.bib.fields import parse_fields, split_citekey
from zotopics.sources.bib.reading import reading_of
from zotopics.sources.pdf.locating import locate

words = st.text("abcé ,=@%#()", min_size=1, max_size=12)
values = st.recursive(words, lambda inner: st.lists(inner, max_size=3).map(lambda parts: "{" + "".join(parts) + "}"))
fields = st.dictionaries(st.sampled_from(["title", "abstract", "note", "x-y"]), values, min_size=1)
entries = st.lists(st.tuples(st.sampled_from(["a", "A", "b:1/2", "van x", ""]), fields), min_size=1, max_size=5)
pieces = [*'@{}()",=#%\\$\n a', "@misc{", "@string{", "@comment{", "title=", "author=", "file=", "crossref=", "\\'"]
junk = st.lists(st.sampled_from(pieces), max_size=40).map("".join)


def written(citekey, fields, gap="\n"):
    return f"@misc{{{citekey}," + ",".join(f"{gap}{name} = {{{value}}}" for name, value in fields.items()) + gap + "}"


def read(text):
    return reading_of(Path("library.bib"), text, (), silent)


@given(entries, st.sampled_from(["", " ", "\n", "\n\t"]), st.sampled_from(["", "\n", "\n% note {\n", "\nwords\n"]))
def test_what_is_written_is_read_back(entries, gap, between):
    text = between.join(written(*entry, gap) for entry in entries)
    found = [split_citekey(block.body) for block in split(text)]
    assert [(citekey or "", parse_fields(rest, {}).values) for citekey, rest in found] == entries


@given(fields)
@settings(max_examples=20)
def test_fields_agree_with_bibtexparser(fields):
    (theirs,) = bibtexparser.loads(written("key", fields)).entries
    (block,) = split(written("key", fields))
    ours = parse_fields(split_citekey(block.body)[1], {}).values
    assert {name: value for name, value in ours.items() if value != "{}"}.items() <= theirs.items()


@given(entries, st.data())
def test_a_lost_or_added_brace_costs_no_other_entry(entries, data):
    texts = [written(f"key{number}", fields) for number, (_, fields) in enumerate(entries)]
    whole = {entry.citekey: entry.title for entry in read("\n".join(texts)).entries}
    hit = data.draw(st.integers(0, len(texts) - 1))
    at = data.draw(st.integers(texts[hit].index("\n"), len(texts[hit]) - 1))
    texts[hit] = texts[hit][:at] + data.draw(st.sampled_from(["", "{", "}", '"'])) + texts[hit][at + 1 :]
    del whole[f"key{hit}"]
    assert whole.items() <= {entry.citekey: entry.title for entry in read("\n".join(texts)).entries}.items()


@given(entries, st.randoms(use_true_random=False))
def test_keys_are_unique_and_do_not_depend_on_the_order(entries, random):
    def keyed(entries):
        reading = read("\n".join(written(*entry) for entry in entries))
        return {entry.key: (entry.citekey, entry.title, entry.abstract) for entry in reading.entries}

    assert len(keyed(entries)) == len(entries)
    assert keyed(random.sample(entries, len(entries))) == keyed(entries)


@given(junk)
@settings(max_examples=300)
def test_any_text_gives_a_reading_with_only_citekeys_that_it_holds(text):
    reading = read("@misc{first, title = {T}}\n" + text)
    for entry, spot in zip(reading.entries[1:], reading.outline[1:], strict=True):
        assert entry.citekey is None or entry.citekey in text
        assert "@" in text.split("\n")[spot.line - 2]


@given(st.lists(st.tuples(st.sampled_from([*"abcdA", ""]), fields), min_size=1, max_size=8), st.data())
def test_a_file_read_after_any_edits_is_as_if_read_for_the_first_time(tmp_path_factory, entries, data):
    folder = tmp_path_factory.mktemp("edits")
    file = folder / "library.bib"

    def synced(home):
        with open_app(Home(folder / home)) as app:
            read_file(app, str(file), confirmed=True)
            report, listings = ledger_report(app), load_listings(app.ledger)
            rows = {(row.key, row.line) for row in report.entries}
            return {each.entry for each in listings}, rows, report.problems, load_collections(app.ledger, str(file))

    texts = [written(key, {**fields, "groups": f"g{number % 3}"}) for number, (key, fields) in enumerate(entries)]
    for _ in range(3):
        file.write_text("\n".join(data.draw(st.lists(st.sampled_from(texts), min_size=1))), encoding="utf-8")
        edited = synced("edited")
    assert edited == synced("new")


names = st.text("abcé _&,()-", min_size=1, max_size=8).map(lambda name: f"x{name}x")
paths = st.builds(
    lambda root, parts: root + ("\\" if "\\" in root else "/").join(parts) + ".pdf",
    st.sampled_from(["", "/home/", "C:/", "C:\\"]),
    st.lists(names, min_size=1, max_size=3),
)


def quoted(path):
    return path.replace("\\", "\\\\").replace(":", "\\:")


DIALECTS = {
    "plain": lambda path: path,
    "Better BibTeX": quoted,
    "JabRef": lambda path: f":{quoted(path)}:PDF",
    "JabRef with a source": lambda path: f"Paper:{quoted(path)}:PDF:https\\://example.org/a",
    "Zotero": lambda path: f"Full Text PDF:{quoted(path)}:application/pdf",
}


@given(st.lists(paths, min_size=1, max_size=3), st.sampled_from(sorted(DIALECTS)))
@settings(max_examples=200)
def test_file_fields_give_back_their_paths(paths, dialect):
    assert [path for path, _ in parse_file_field(";".join(map(DIALECTS[dialect], paths)))] == paths


@pytest.mark.parametrize(
    ("field", "paths"),
    [
        (r":C$\backslash$:/Users/M{\"{u}}ller/a{\_}b.pdf:pdf", ["C:/Users/Müller/a_b.pdf"]),
        (":a.pdf:PDF, :a.epub:EPUB", ["a.pdf", "a.epub"]),
        ("file:///C:/My%20Papers/a.pdf", ["C:/My Papers/a.pdf"]),
        ("papers/Bees; wasps.pdf", ["papers/Bees; wasps.pdf"]),
        (r"::;:http\://example.org/a.pdf:PDF", []),
        ("https://example.org/a.pdf", []),
    ],
)
def test_other_file_fields(field, paths):
    assert [path for path, _ in parse_file_field(field)] == paths


def test_files_from_another_machine_are_found_by_their_last_folders(tmp_path):
    (tmp_path / "papers").mkdir()
    for name in ("papers/main.pdf", "main.pdf", "smith2020.pdf"):
        (tmp_path / name).touch()
    assert locate("C:\\Users\\eva\\papers\\main.pdf", tmp_path) == tmp_path / "papers/main.pdf"
    assert locate("/Users/eva/smith2020.pdf", tmp_path) == tmp_path / "smith2020.pdf"
    assert locate(str(tmp_path / "main.pdf").lstrip("/"), tmp_path / "papers").name == "main.pdf"
    assert locate("/Users/eva/storage/ABCD2345/main.pdf", tmp_path) is None
    assert locate("x" * 5000 + "\0.pdf", tmp_path) is None
