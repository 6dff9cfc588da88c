import pytest

from tests.ledger.helpers import paper, papers, read
from zotopics.errors import UserError
from zotopics.service.library.citekeys import check_manuscript, ledger_report


@pytest.fixture
def faults(app, tmp_path):
    def check(*keys):
        (tmp_path / "paper.tex").write_text("\n".join(rf"\cite{{{key}}}" for key in keys))
        return {f.citekey: (f.fault, f.became) for f in check_manuscript(app, [str(tmp_path / "paper.tex")]).faults}

    return check


def test_an_item_without_a_key_has_none(app):
    read(app, [paper("ABCD2345", citekey=None)], "zotero")
    report = ledger_report(app)
    assert [row.citekey for row in report.entries] == [None]
    assert report.without_key == report.entries


def test_a_key_that_no_source_gave_is_a_fault(app, faults):
    read(app, [paper("smith2020")])
    assert faults("smith2020", "Smith2020", "jones") == {"Smith2020": ("unknown", None), "jones": ("unknown", None)}


@pytest.mark.parametrize("source", ["zotero", "/library.bib"])
def test_a_key_renamed_twice_names_its_present_form(app, faults, source):
    for citekey in ("first", "second", "third"):
        key = "ABCD2345" if source == "zotero" else citekey
        read(app, [paper(key, "Tides of the North Sea", citekey=citekey)], source)
    assert faults("first", "second", "third") == {"first": ("renamed", "third"), "second": ("renamed", "third")}
    assert [(key.citekey, key.became) for key in ledger_report(app).renamed] == [
        ("first", "third"),
        ("second", "third"),
    ]


def test_a_key_that_vanishes_and_returns(app, faults):
    read(app, papers(6))
    read(app, papers(5))
    assert faults("p5") == {"p5": ("vanished", None)}
    read(app, papers(6))
    assert faults("p5") == {}


def test_one_key_on_two_papers_clashes_but_not_on_duplicates(app, faults):
    twice = [paper(key, "Tides", citekey="tides") for key in "ab"]
    read(app, [*twice, paper("c", "Winds", citekey="same"), paper("d", "Waves", citekey="Same")])
    report = ledger_report(app)
    assert [clash.citekey.lower() for clash in report.clashes] == ["same"]
    assert [[row.key for row in rows] for rows in report.duplicates] == [["a", "b"]]
    assert faults("tides", "same") == {"same": ("clashing", None)}


def test_keys_in_the_trash(app, faults):
    read(
        app,
        [paper("kept", replaces=("merged",)), paper("merged", trashed=True), paper("binned", trashed=True)],
        "zotero",
    )
    assert faults("merged", "binned") == {"merged": ("renamed", "kept"), "binned": ("trashed", None)}


def test_an_empty_ledger_cannot_check_anything(faults):
    with pytest.raises(UserError, match="empty"):
        faults("any")
