import pytest
from hypothesis import given
from hypothesis import strategies as st

from zotopics.errors import UserError
from zotopics.sources.manuscript import read_citations


def keys(path, text):
    path.write_text(text, encoding="utf-8")
    return [citation.citekey for citation in read_citations(path)]


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        (r"\cite{a, b,c}", "a b c"),
        (r"\citep[see][p.~{3]}]{a} \Citet*{b} \citeauthor {c}", "a b c"),
        ("\\parencite{a,% old,\n  b}", "a b"),
        (r"\autocites(see)()[1]{a}[2]{b,c} \cite{d}{\em not a key}", "a b c d"),
        (r"\citeA<e.g.,>[p.~1]{a} \volcite{2}[10]{b} \textcquote[3]{c}{words}", "a b c"),
        (r"50\% \cite{DBLP:conf/x/Y20} % \cite{no}", "DBLP:conf/x/Y20"),
        (r"line\\% \cite{no}", ""),
        (r"\url{http://example.org/a%20b} \cite{a}", "a"),
        (r"\verb|\cite{no}| \begin{verbatim}\cite{no}\end{verbatim} \nocite{*} \nocite{a}", "a"),
        (r"\newcommand{\mycite}[1]{\cite{#1}} \setcitestyle{round} \citetext{priv. comm.}", ""),
    ],
)
def test_latex(tmp_path, text, cited):
    assert keys(tmp_path / "paper.tex", text) == cited.split()


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("[@a; see -@b, p. 3] and @c.", "a b c"),
        ("[@müller_2020:x] @{odd--key.}", "müller_2020:x odd--key."),
        ("me@example.org, \\@no, <https://example.org/@no>, [link](/@no), @fig-one, @tbl:two", ""),
        ("`@no`\n```python\n@no\n```\n<!-- @no -->\n[@a]", "a"),
        ("As shown before (@a) and \\cite{b}", "a b"),
        ("(@good) An example.\n\nAs (@good) shows.", ""),
    ],
)
def test_markdown(tmp_path, text, cited):
    assert keys(tmp_path / "paper.md", text) == cited.split()


def test_included_files_are_followed_once_with_their_own_lines(tmp_path):
    (tmp_path / "part.tex").write_text("% note\n\\input{paper}\n\\cite{a,\nb}")
    (tmp_path / "paper.tex").write_text("\\include{part} \\input{part.tex}")
    found = read_citations(tmp_path / "paper.tex")
    assert [(c.citekey, c.file, c.line) for c in found] == [
        ("a", str(tmp_path / "part.tex"), 3),
        ("b", str(tmp_path / "part.tex"), 4),
    ]


def test_other_files_are_refused(tmp_path):
    with pytest.raises(UserError, match="not a LaTeX or Markdown"):
        keys(tmp_path / "paper.docx", "")


@given(st.lists(st.from_regex(r"[a-z]\w{0,5}(:[a-z0-9]{1,4})?", fullmatch=True).map("k{}".format), min_size=1))
def test_both_notations_give_back_the_keys_written(tmp_path, cited):
    assert keys(tmp_path / "a.tex", "Text \\cite[p. 1]{" + ",\n ".join(cited) + "}.") == cited
    assert keys(tmp_path / "a.md", "Text [@" + "; @".join(cited) + "].") == cited
