import subprocess
import sys

import pytest

from tests.zotero.fixtures import point_at
from zotopics.demo import LIBRARY

ENTRIES = [
    f"@article{entry}" for entry in LIBRARY.read_text(encoding="utf-8").split("@Comment")[0].split("@article")[1:]
]


@pytest.fixture
def bib(tmp_path):
    path = tmp_path / "my library.bib"
    path.write_text("".join(ENTRIES[:10]), encoding="utf-8")
    return path


def test_the_demo_finds_its_subjects_and_leaves_the_real_ledger_alone(zotopics, home):
    output = zotopics("demo").output
    assert "made up" in output
    for subject in ("machine translation", "urban heat island", "antibiotic resistance"):
        assert subject in output.lower()
    home.make_default()
    assert zotopics("ledger", "--json")["entries"] == []
    assert len(zotopics("--demo", "ledger", "--json")["entries"]) == 150


def test_a_source_is_remembered_and_never_written(zotopics, bib, monkeypatch):
    before = bib.read_bytes()
    monkeypatch.chdir(bib.parent)
    assert "10 new" in zotopics("sync", bib.name).output
    monkeypatch.chdir(bib.parent.parent)
    assert "nothing changed" in zotopics("sync").output
    assert bib.read_bytes() == before
    assert [(s["id"], s["entries"]) for s in zotopics("status", "--json")["sources"]] == [(str(bib), 10)]


def test_topic_tags_that_come_back_in_an_export_are_no_change(zotopics, bib):
    zotopics("sync", bib)
    bib.write_text(bib.read_text().replace("  year =", "  keywords = {topic/Coral bleaching},\n  year ="))
    assert not zotopics("sync", "--json")["changed"]


def test_without_a_terminal_a_great_loss_stays_a_question(zotopics, bib):
    zotopics("sync", bib)
    bib.write_text("".join(ENTRIES[:3]), encoding="utf-8")
    assert "--remove-missing" in zotopics("sync").stderr
    assert len(zotopics("topics", "--json")["items"]) == 10
    assert "7 are gone" in zotopics("status").output
    zotopics("sync", "--remove-missing")
    assert len(zotopics("topics", "--json")["items"]) == 3


def test_a_source_that_is_away_keeps_its_entries_and_stops_no_other(zotopics, bib, zotero, home):
    point_at(home, zotero)
    zotero.library.add("Tides of the North Sea")
    zotopics("sync", "zotero", bib)
    zotero.close()
    assert "not running" in zotopics("sync").stderr
    bib.unlink()
    assert "sources --forget" in zotopics("sync", status=1).stderr
    assert zotopics("status", "--json")["items"] == 11
    zotopics("sources", "--forget", bib)
    assert zotopics("status", "--json")["items"] == 1


def test_groups_are_off_until_chosen(zotopics, zotero, home):
    point_at(home, zotero)
    zotero.add_group(7, "Lab").add("Tides of the North Sea")
    assert zotopics("sync", "zotero", "--json")["items"] == 0
    assert zotopics("sources", "--groups", "--json")["groups"] == [{"id": "zotero:7", "name": "Lab", "chosen": False}]
    zotopics("sync", "zotero:7")
    assert zotopics("sync", "--json")["items"] == 1
    zotopics("settings", "zotero.groups", "[]")
    assert zotopics("sync", "--json")["items"] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sync"], "no source yet"),
        (["sync", "nothing.bib"], "nothing.bib"),
        (["sync", "zotero:lab"], "not a source"),
        (["sources", "--forget", "zotero"], "not one of the sources"),
        (["ledger", "--check", "nothing.tex"], "nothing.tex"),
    ],
)
def test_bad_input_gets_a_message_and_is_not_remembered(zotopics, arguments, message):
    assert message in zotopics(*arguments, status=1).stderr
    assert zotopics("sources", "--json") == {"sources": []}


def test_checking_a_manuscript(zotopics, bib, tmp_path):
    zotopics("sync", bib)
    paper = tmp_path / "paper.md"
    paper.write_text("Reefs bleach [@madeup001].")
    zotopics("ledger", "--check", paper)
    bib.write_text(bib.read_text().replace("madeup001", "reefs2020"))
    zotopics("sync")
    assert "paper.md:1: madeup001 became reefs2020" in zotopics("ledger", "--check", paper, status=1).output


def test_titles_cannot_steer_the_terminal(zotopics, zotero, home):
    point_at(home, zotero)
    zotero.library.add("Tides \x1b[2J [bold]of[/bold] the North Sea")
    zotopics("sync", "zotero")
    output = zotopics("ledger").output
    assert "\x1b" not in output
    assert "[2J [bold]of[/bold]" in output


def test_the_doctor_names_each_fault_with_its_remedy(zotopics, zotero, home, monkeypatch, tmp_path):
    def failures():
        checks = zotopics("doctor", "--json", status=1)["checks"]
        return " ".join(f"{check['detail']} {check['remedy']}" for check in checks if not check["ok"])

    point_at(home, zotero)
    zotero.library.add("Tides of the North Sea")
    zotopics("sync", "zotero")
    assert zotopics("doctor", "--json")["ok"]
    zotero.local_api_on = False
    assert "Advanced" in failures()
    zotero.close()
    assert "Start Zotero" in failures()
    home.settings.write_text(f'[zotero]\napi = "web"\nweb_address = "{zotero.settings.address}"')
    assert "settings/keys" in failures()
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert "has not been downloaded" in failures()
    home.settings.write_text("metod = 1")
    assert "Did you mean" in failures()


@pytest.mark.parametrize("command", ["--help", "status", "sync"])
def test_with_nothing_to_compute_no_numeric_library_is_imported(zotopics, bib, command):
    zotopics("sync", bib)
    line = [sys.executable, "-X", "importtime", "-m", "zotopics", command]
    imports = subprocess.run(line, capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert "numpy" not in imports
