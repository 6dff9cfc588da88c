import base64
import plistlib
from dataclasses import replace

import pytest

from zotopics.errors import UserError
from zotopics.progress import silent
from zotopics.sources import bib
from zotopics.sources.bib import fingerprint, read_bib
from zotopics.sources.bib.latex import plain_text

GOOD = "@article{good,\n  title = {Good},\n  year = 2001\n}\n"


@pytest.fixture
def read(tmp_path):
    def read(content, known=None, name="library.bib"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_bib(path, known or (), silent)

    return read


def titles(reading):
    return {entry.citekey: entry.title for entry in reading.entries}


def test_bibtex_and_biblatex_fields_mean_the_same(read):
    old, new = read(r"""
        @ARTICLE{a, AUTHOR = "Ludwig van Beethoven and M{\"u}ller, Eva AND {Bees and Wasps Ltd.} and others",
          Title = {Hives: a {DNA} study}, Journal = {Apis}, YEAR = 2020, month = mar, doi = {10.1000/a\_b},
          keywords = {bees, honey}}
        @article(b, author = {family=Beethoven, given=Ludwig, prefix=van and Müller, Eva and {Bees and Wasps Ltd.}},
          title = "Hives", subtitle = {a DNA study}, journaltitle = {Apis}, date = {2020-03},
          url = {https://doi.org/10.1000/a_b}, keywords = {bees; honey},)
    """).entries
    assert old.authors == ("van Beethoven, Ludwig", "Müller, Eva", "Bees and Wasps Ltd.")
    assert (old.title, old.venue, old.year, old.date) == ("Hives: a DNA study", "Apis", 2020, "2020-03")
    assert (old.doi, [tag.name for tag in old.tags]) == ("10.1000/a_b", ["bees", "honey"])
    assert replace(new, key="a", citekey="a") == old


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"Erd\H{o}s, G\"odel, {\v S}imon, Fran\c cois, Mart\'{\i}n", "Erdős, Gödel, Šimon, François, Martín"),
        (r"Gau\ss{} and S\o ren {\AA}berg", "Gauß and Søren Åberg"),
        (r"H$_2$O, $^{13}$C and $\alpha$-helices at $\sim$10 $\mu$m", "H2O, 13C and α-helices at ∼10 μm"),
        (r"\emph{In vivo} {\it E.~coli} \textbf{R\&D} \unknown{kept}", "In vivo E. coli R&D kept"),
        ("50% of firms paid $5 or $10 & left", "50% of firms paid $5 or $10 & left"),
        (r"{\textless}i{\textgreater}Apis{\textless}/i{\textgreater} &amp; p<0.05", "Apis & p<0.05"),
        (r"\$\textbackslash{}alpha\$ \{PH3\} of\textbackslash{}nthe Garc\'{ı}a", "α PH3 of the García"),
        (r"Nguy{\~{\^e}}n, Vi\d{\^{e}}t and \${\textasciicircum}\{13\}\$C", "Nguyễn, Việt and 13C"),
        ("MÃ¼llerâ€™s", "Müller’s"),
        ("SÃO PAULO, «DÉJÀ» and PÅ–AV", "SÃO PAULO, «DÉJÀ» and PÅ–AV"),
        (r"1914--1918: ``war''", "1914–1918: “war”"),
        (r"\href{http://example.org}{A page} in \LaTeX{} for \apj", "A page in LaTeX for apj"),
        (r"{\cyrchar\CYRM}{\cyrchar\cyri}{\cyrchar\cyrr} $\frac{1}{2}$", "Мир 1/2"),
        (r"{{\noopsort{b}}}Title {\'{E}}t{\'{e}} {\r{A}}", "Title Été Å"),
    ],
)
def test_latex_becomes_plain_text(latex, plain):
    assert plain_text(latex) == plain


def test_macros_crossrefs_and_comments(read):
    reading = read("""
        @preamble{"\\newcommand{\\at}{@}"}
        @STRING{conf = "Bee " # {Days}}  @string(year = "1999")
        % @article{commented, title = {No}}
        @comment{ @article{wrapped, title = {No}} }
        Write to name@example.org (any time).
        @inproceedings{child, title = "At " # CONF, crossref = {Parent}, % why not
          % abstract = {an old {one,
        }@proceedings{parent, title = conf, year = year, doi = {10.1000/whole}, abstract = {Of the book}}
        @article{other, title = {Other}, journal = JACM}
    """)
    child, _, other = reading.entries
    assert (child.title, child.venue, child.year, child.doi, child.abstract) == (
        "At Bee Days",
        "Bee Days",
        1999,
        "",
        "",
    )
    assert other.venue == "JACM"
    assert [(problem.line, "JACM" in problem.message) for problem in reading.problems] == [(10, True)]


@pytest.mark.parametrize("citekey", ["van Dam2001", "Page1995104,106", "a{b}c", "x#1"])
def test_odd_citekeys_are_kept_as_written_and_reported(read, citekey):
    reading = read(f"@article{{ {citekey},\n title = {{T}}}}")
    assert titles(reading) == {citekey: "T"}
    assert citekey in reading.problems[0].message


@pytest.mark.parametrize("start", ["@misc{,", "@misc{", "@misc{ ,\n", "@misc{\n"])
def test_an_empty_citekey_is_none(read, start):
    reading = read(start + "title = {T}, year = 2000}")
    assert titles(reading) == {None: "T"}
    assert "no citekey" in reading.problems[0].message


@pytest.mark.parametrize(
    "broken",
    [
        "@book{bad,\n  abstract = {one {open,\n  title = {Bad}\n}\n",
        "@book{bad,\n  abstract = {one} too many},\n  title = {Bad}\n}\n",
        "@book{bad,\n  abstract = {escaped \\{ only},\n  title = {Bad}\n}\n",
        '@book{bad,\n  abstract = "no end,\n  title = {Bad}\n}\n',
        "@book{bad,\n  stray words,\n  title = {Bad}\n}\n",
        "@book{bad,\n  title = {Bad},\n",
        "@book{bad,\n  title = {Bad},\n  abstract = {cut off\n",
        "@book{bad,\n  abstract = " + "{" * 5000 + "deep" + "}" * 5000 + ",\n  title = {Bad}\n}\n",
    ],
    ids=range(8),
)
def test_a_broken_entry_costs_only_itself(read, broken):
    reading = read(GOOD.replace("good", "first") + broken + GOOD)
    assert titles(reading) == {"first": "Good", "bad": "Bad", "good": "Good"}
    assert [problem.line for problem in reading.problems] == [5]
    assert reading.complete


@pytest.mark.parametrize("lost", ["@article bad,\n title = {Bad}\n}\n", "article{bad,\n title = {Bad}\n}\n"])
def test_what_only_looks_like_an_entry_is_reported(read, lost):
    reading = read(GOOD + lost)
    assert (titles(reading), [problem.line for problem in reading.problems]) == ({"good": "Good"}, [5])


def test_invisible_characters_from_pasting_are_ignored(read):
    reading = read("@misc{a,\n\u200b\xa0title\xa0= {Hy\xadphen\x02s}}")
    assert (titles(reading), reading.problems) == ({"a": "Hyphens"}, ())


def test_an_entry_quoted_in_a_field_is_no_entry(read):
    assert titles(read("@misc{a, title = {A}, annote = {Cite as\n@book{b, title = {B}}\n}}")) == {"a": "A"}


def test_a_half_written_file_is_incomplete_and_invents_no_citekey(read):
    second = "@book{second,\n  title = {A {B}},\n  note = {C\n}\n}"
    for length in range(1, len(second)):
        reading = read(GOOD + second[:length])
        assert not reading.complete, second[:length]
        assert set(titles(reading)) <= {"good", "second"}
    assert not read("").complete
    assert not read(GOOD * 50 + "\0" * 8).complete
    assert read(GOOD + second).complete


def test_only_changed_entries_are_parsed_and_lines_stay_right(read):
    text = '@string{j = "Old"}\n@misc{a, title = {A}, journal = j}\n@misc{b, title = {B}}\n'
    known = read(text).outline
    again = read("\n\n" + text.replace("{B}", "{C}"), known)
    assert titles(again) == {"b": "C"}
    assert [(spot.key, spot.line) for spot in again.outline] == [("a", 4), ("b", 5)]
    assert read(text.replace("Old", "New"), known).entries[0].venue == "New"


def test_a_changed_parent_reaches_its_child(read):
    text = "@inbook{a, title = {A}, crossref = {p}}\n@book{p, title = {P}, year = 2000}"
    known = read(text).outline
    assert read(text.replace("2000", "2001"), known).entries[0].year == 2001


def test_the_fingerprint_follows_the_content(read, tmp_path):
    first = read(GOOD).fingerprint
    assert first == fingerprint(tmp_path / "library.bib") != read(GOOD.replace("2001", "2002")).fingerprint


def test_jabref_groups_nested_static_and_by_keyword(read):
    reading = read(r"""
@misc{a, groups = {Wasps, Cats, dogs}, keywords = {honey bees}}
@misc{b, groups = {Undeclared}, keywords = {beeswax}}
@misc{c, title = {C}}
@Comment{jabref-meta: grouping:
0 AllEntriesGroup:;
1 StaticGroup:Insects\;0\;1\;\;\;\;;
2 StaticGroup:Wasps\;0\;1\;\;\;\;;
2 KeywordGroup:Bees\;0\;keywords\;Bees\;0\;0\;1\;\;\;\;;
1 StaticGroup:Cats, dogs\;0\;1\;\;\;\;;
1 ExplicitGroup:Old\\\;er\;0\;b\;c\;;
}""")
    parents = {collection.name: collection.parent for collection in reading.collections}
    assert parents == dict.fromkeys(("Insects", "Cats, dogs", "Old;er", "Undeclared")) | {
        "Wasps": "Insects",
        "Bees": "Insects",
    }
    filed = [entry.collections for entry in reading.entries]
    assert filed == [("Bees", "Cats, dogs", "Wasps"), ("Old;er", "Undeclared"), ("Old;er",)]


def test_bibdesk_groups_and_files(read):
    groups = plistlib.dumps([{"group name": "Bees & co", "keys": "a,gone"}]).decode()
    link = base64.b64encode(plistlib.dumps({"relativePath": "../a.pdf"}, fmt=plistlib.FMT_BINARY)).decode()
    text = (
        f"@misc{{a, Bdsk-File-1 = {{{link}}}, Bdsk-File-2 = {{junk}}}}\n@comment{{BibDesk Static Groups{{\n{groups}}}}}"
    )
    (entry,) = read(text).entries
    assert (entry.collections, [file.path for file in entry.attachments]) == (("Bees & co",), ["../a.pdf"])
    assert "damaged" in read(text.replace("</array>", "")).problems[0].message


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("TY  - JOUR\nTI  - Bees @home{x}\nER  -\n", "RIS"),
        ('[\n {"id": "a", "title": "Bees"}]', "JSON"),
        ('<?xml version="1.0"?><rdf/>', "XML"),
        ("Title,Year\nBees,2000\n", "not a .bib"),
        (b"%PDF-1.4\n\xe2\xe3\x00\x01", "not a text file"),
    ],
)
def test_other_formats_are_named(read, content, named):
    with pytest.raises(UserError, match=named):
        read(content, name="export.txt")


def test_a_folder_and_an_outsize_file_are_refused(read, tmp_path, monkeypatch):
    with pytest.raises(UserError, match="folder"):
        read_bib(tmp_path, (), silent)
    monkeypatch.setattr(bib, "LIMIT_MB", 1)
    with pytest.raises(UserError, match="limit of 1 MB"):
        read(" " * (2**20 + 1))


def test_macros_cannot_grow_without_bound(read):
    doubling = "".join(f"@string{{m{n + 1} = m{n} # m{n}}}\n" for n in range(200))
    reading = read('@string{m0 = "ha"}\n' + doubling + "@misc{a, title = m200}")
    assert len(reading.entries[0].title) <= 10_000
    assert "limit" in reading.problems[0].message
    with pytest.raises(UserError, match="10 times as long"):
        read(f'@string{{m = "{"x" * 9000}"}}\n' + "@misc{a, title = m # m # m}\n" * 500)


def test_a_file_of_broken_entries_is_refused(read):
    with pytest.raises(UserError, match="do not close"):
        read("@misc{a, title = {\n" * 3000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end(read, encoding, line_end):
    for title in ("Peña", "Ångström", "naïve", "“Søren’s” – 5 °C"):
        for before in (0, 20, 1000):
            text = "% a line of comment\n" * before + GOOD.replace("Good", title)
            reading = read(text.replace("\n", line_end).encode(encoding))
            assert (titles(reading), reading.outline[0].line) == ({"good": title}, before + 1)


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1251", "Численный метод синтеза"),
        ("gbk", "深度学习的目标检测研究"),
        ("cp932", "深層学習による物体検出の研究"),
        ("cp1250", "Dvořák a české dějiny"),
        ("mac-roman", "Müller’s théorie, 1914–18"),
        ("cp1252", "That’s González’s Émigrés"),
    ],
)
def test_older_encodings_wherever_they_first_show(read, encoding, title):
    for before in (0, 1000):
        text = "% a line of comment\n" * before + GOOD.replace("Good", title)
        assert titles(read(text.encode(encoding))) == {"good": title}


def test_bibdesk_is_believed_about_mac_roman_unless_the_file_is_now_utf8(read):
    text = "%% Saved with string encoding Western (Mac OS Roman)\n" + GOOD.replace("Good", "Gómez and Martín")
    assert titles(read(text.encode("mac-roman"))) == titles(read(text)) == {"good": "Gómez and Martín"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_entry_pasted_in_another_encoding_spoils_no_other(read, encoding):
    reading = read("@misc{søren, title = {Café – Søren}}\n".encode(encoding) + b"@misc{b, title = {Caf\xe9}}")
    assert titles(reading) == {"søren": "Café – Søren", "b": "Café"}


def test_two_encodings_in_one_line_are_reported(read):
    reading = read(GOOD.encode() + "@misc{b, title = {Café}, ".encode() + b"note = {Caf\xe9}}")
    assert titles(reading)["b"] == "Café"
    assert [(problem.line, "UTF-8" in problem.message) for problem in reading.problems] == [(5, True)]


@pytest.mark.parametrize(
    ("written", "people"),
    [
        ("Smith J., Jones A.B., Li X.", ("Smith, J.", "Jones, A.B.", "Li, X.")),
        ("Smith, J., van Dam, A. B., & Li, X.", ("Smith, J.", "van Dam, A. B.", "Li, X.")),
        (r"Smith, J. \& Li, X. and Procter \& Gamble,", ("Smith, J.", "Li, X.", "Procter & Gamble")),
        (r"Fran\c cois Roy and Ji\v r\'i Nov\'ak et al.", ("Roy, François", "Novák, Jiří")),
        ("王伟；李四", ("王伟", "李四")),
        ("Bo Wu and et al.", ("Wu, Bo",)),
        ("Smith, J.; van Dam, A.", ("Smith, J.", "van Dam, A.")),
        ("Smith JA and de Vries J.-P.", ("Smith, JA", "de Vries, J.-P.")),
        ("John Smith, Ann Jones, Xi Li, and Bo Wu", ("Smith, John", "Jones, Ann", "Li, Xi", "Wu, Bo")),
        ("World Health Organization, and Wu, Bo", ("World Health Organization", "Wu, Bo")),
        ("de la Cruz, Jr., Juan Luis and J. A. LI", ("de la Cruz, Juan Luis, Jr.", "LI, J. A.")),
    ],
)
def test_names_as_they_get_pasted(read, written, people):
    assert read(f"@misc{{a, author = {{{written}}}}}").entries[0].authors == people


def test_doubled_and_full_width_punctuation(read):
    reading = read("@misc{a,, title={深度学习}，year=2020，author={王伟}}\n@misc{b，title={B}}\n＠misc{c, title={C}}\n")
    assert titles(reading) == {"a": "深度学习", "b": "B"}
    assert (reading.entries[0].year, reading.entries[0].authors) == (2020, ("王伟",))
    assert [(problem.line, "without its @" in problem.message) for problem in reading.problems] == [(3, True)]


def test_what_databases_add_to_an_abstract_is_left_out(read):
    abstracts = (
        "[No abstract available]",
        "Bees hum. © 2023 Elsevier B.V. All rights reserved.",
        "Plots (a) to (c) 2020 were wet.",
    )
    reading = read("".join(f"@misc{{k{n}, abstract = {{{text}}}}}" for n, text in enumerate(abstracts)))
    assert [entry.abstract for entry in reading.entries] == ["", "Bees hum.", abstracts[2]]


def test_endnote_types_and_keywords(read):
    (entry,) = read("@Journal Article{RN1,\n   title = {T},\n   keywords = {Adult\nHoney bees},\n}").entries
    assert (entry.citekey, [tag.name for tag in entry.tags]) == ("RN1", ["Adult", "Honey bees"])


def test_a_search_group_is_no_place_to_file_in(read):
    reading = read(r"""@misc{a, groups = {Bees}}
@Comment{jabref-meta: grouping:
0 AllEntriesGroup:;
1 SearchGroup:Recent\;0\;year=2020\;0\;0\;1\;\;\;\;;
2 StaticGroup:Bees\;0\;1\;\;\;\;;
1 AutomaticPersonsGroup:Authors\;2\;author\;1\;\;\;\;;
}""")
    assert [collection.name for collection in reading.collections] == ["Recent", "Bees"]
