"""Suggesting, deciding and undoing, through the command line, against a stand-in Zotero and .bib files."""

import csv
import io
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.seeds.helpers import FOLDERS, Filled, between, filed, write_bib
from tests.topics.made_up import paper, papers
from tests.zotero.fixtures import point_at
from zotopics.service.filing import filings, review
from zotopics.service.filing.review import item_filings
from zotopics.service.filing.suggesting import refresh_suggestions

pytestmark = pytest.mark.usefixtures("word_encoder")


@pytest.fixture
def synced(filled, zotopics):
    zotopics("sync", "zotero")
    return filled


def pairs(zotopics, *options):
    return {(row["citekey"], row["collection"]) for row in zotopics("suggest", *options, "--json")["filings"]}


def subjects(proposal):
    assert len(proposal["items"]) >= 10
    return {item["citekey"].rstrip("0123456789") for item in proposal["items"]}


def test_suggesting_writes_nothing_and_all_adds_a_guess_for_every_unfiled_item(synced, zotero, zotopics):
    result = zotopics("suggest", "--json")
    assert len(result["filings"]) == 15
    assert result["filings"][0].keys() >= {"item", "citekey", "collection", "probability", "level", "because"}
    assert [(row["name"], subjects(row)) for row in result["collections"]] == [("Forest fires", {"forest"})]
    assert {key for key, _ in pairs(zotopics, "--all")} == {
        key for key, held in synced.everything().items() if not held
    }
    assert "Right on the items you filed yourself: strong 100%" in zotopics("suggest", "--why").stdout
    assert not zotero.writes


def test_accepting_the_strong_ones_and_creating_a_collection_can_both_be_undone(synced, zotopics):
    before, suggestions = synced.everything(), zotopics("suggest", "--json")
    strong = [row for row in suggestions["filings"] if row["level"] == "strong"]
    zotopics("suggest", "accept", "--strong")
    assert synced.everything() == before | {row["citekey"]: [row["collection_key"]] for row in strong} != before
    zotopics("suggest", "create", "forest fires", "--name", "Wildfire")
    [key] = synced.places("forest3")
    assert synced.library.collections[key]["name"] == "Wildfire"
    assert zotopics("suggest", "--json")["collections"] == []
    zotopics("suggest", "undo")
    zotopics("undo")  # the list of runs knows it too
    assert (synced.everything(), synced.names()) == (before, synced.folders.keys())
    assert zotopics("suggest", "--json") == suggestions
    assert "nothing to undo" in zotopics("suggest", "undo").stdout


def test_what_was_rejected_or_taken_out_by_hand_never_returns(synced, zotopics):
    zotopics("suggest", "reject", "coral13")
    zotopics("suggest", "accept", "bee13")
    zotopics("suggest", "dismiss", "Forest fires")
    synced.library.unfile(synced.keys["bee13"], synced.folders["Bees"])
    synced.library.merge(synced.library.duplicate(synced.keys["coral13"]), synced.keys["coral13"])
    zotopics("sync", "--refit")
    assert not pairs(zotopics, "--all", "--low") & {("coral13", "Reefs"), ("bee13", "Bees")}
    assert zotopics("suggest", "--json")["collections"] == []
    assert synced.places("bee13") == []


def test_filing_by_hand_is_learned_from_at_once(synced, zotopics):
    assert ("forest9", "Project") not in pairs(zotopics)
    project = synced.library.add_collection("Project")
    for number in range(6):
        synced.library.file(synced.keys[f"forest{number}"], project)
    zotopics("sync")
    assert {(f"forest{number}", "Project") for number in range(6, 15)} <= pairs(zotopics)


def test_with_zotero_closed_an_accepted_filing_waits_for_the_next_sync(synced, zotero, zotopics):
    zotero.grant_key()
    zotopics("suggest", "accept", "bee13")
    zotero.close()
    assert "Accepted, but not in Zotero yet" in zotopics("suggest", "accept", "coral13", status=1).stderr
    zotopics("suggest", "accept", "coral14", status=1)
    zotopics("suggest", "undo")
    assert zotopics("suggest", "--json")["waiting"] == 1
    zotero.open()
    zotopics("sync", "--dry-run")
    assert synced.places("coral13") == []
    zotopics("sync")
    assert (synced.places("coral13"), synced.places("coral14")) == ([synced.folders["Reefs"]], [])


def test_items_can_be_filed_in_a_new_collection_before_zotero_has_it(synced, app, zotopics):
    ids = {row["citekey"]: row["id"] for row in zotopics("topics", "--json")["items"]}
    made = filings.create_collection(app, "zotero", "Fire", [ids["forest1"]])
    filings.accept_filings(app, [filings.Choice(ids["forest2"], "zotero", f"{filings.NEW}{made.step}")])
    filings.create_collection(app, "zotero", "Smoke", [ids["forest3"]], parent=f"{filings.NEW}{made.step}")
    assert filings.write_filings(app) == filings.Written(filed=3)
    [fire], [smoke] = synced.places("forest1"), synced.places("forest3")
    assert synced.places("forest2") == [fire]
    assert synced.library.collections[smoke]["parentCollection"] == fire


def test_a_filing_whose_collection_was_deleted_meanwhile_is_dropped_with_a_message(synced, zotopics):
    zotopics("suggest")
    synced.library.erase_collection(synced.folders["Reefs"])
    assert "could not be filed" in zotopics("suggest", "accept", "coral13", status=1).stderr
    assert zotopics("suggest", "--json")["waiting"] == 0


def test_a_guessed_inbox_counts_only_once_it_is_confirmed(synced, zotopics):
    inbox = synced.library.add_collection("To read")
    for number in range(8):
        synced.library.file(synced.keys[f"forest{number}"], inbox)
    zotopics("sync")
    assert zotopics("suggest", "--json")["ask_roles"]
    assert ("forest12", "To read") in pairs(zotopics)
    zotopics("seeds", "confirm")
    zotopics("seeds", "mark", "reefs", "finished")
    assert not {folder for _, folder in pairs(zotopics, "--low")} & {"To read", "Reefs"}
    assert {("coral13", "Reefs")} <= pairs(zotopics, "--all")
    assert "forest0" in {key for key, _ in pairs(zotopics, "--all")}
    assert not zotopics("suggest", "--json")["ask_roles"]


def test_the_item_pane_has_suggestions_for_a_paper_saved_into_whatever_was_selected(synced, app, zotopics):
    mixed = replace(between("coral reefs", "coral reefs", 40), abstract="", collections=("Ice",))
    synced.add(mixed, dateAdded=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"))
    zotopics("sync")
    assert not item_filings(app, "zotero", synced.keys["both40"]).ready
    assert refresh_suggestions(app)
    assert not refresh_suggestions(app)
    [found] = item_filings(app, "zotero", synced.keys["both40"]).filings
    assert (found.collection, found.because[0][:6]) == ("Reefs", "Like “")
    filings.reject_filings(app, [filings.Choice(found.item, "zotero", found.collection_key)])
    assert item_filings(app, "zotero", synced.keys["both40"]).filings == []


def test_a_change_that_has_no_bearing_on_filing_is_not_learned_again(synced, app, zotopics, monkeypatch):
    before = pairs(zotopics)
    monkeypatch.delattr("zotopics.service.work.filings.find_filings")
    synced.library.add_tag(synced.keys["coral1"], "important")
    zotopics("sync")
    assert pairs(zotopics) == before


def test_collections_that_are_left_out_and_the_groups_of_an_export_are_not_suggested(synced, home, zotopics, tmp_path):
    home.settings.write_text(f'leave_out = ["Reefs"]\n{home.settings.read_text()}')
    zotopics("sync", write_bib(tmp_path / "export.bib", [entry for entry in filed() if "coral" not in entry.key]))
    rows = zotopics("suggest", "--all", "--json")["filings"]
    assert {row["source"] for row in rows} == {"zotero"}
    assert {row["collection"] for row in rows} == {"Ice", "Bees", "Soil", "Birds"}


def test_subcollections_come_from_the_topics_within_a_collection(zotero, home, zotopics):
    point_at(home, zotero)
    folders = dict.fromkeys(("coral reefs", "bee pollination", "bird migration"), "Life") | {"soil erosion": "Soil"}
    filled = Filled(zotero.library, filed(folders=folders))
    zotopics("sync", "zotero")
    found = zotopics("suggest", "split", "Life", "--json")["collections"]
    assert sorted((row["name"], row["parent"], *subjects(row)) for row in found) == [
        ("Bee pollination", "Life", "bee"),
        ("Bird migration", "Life", "bird"),
        ("Coral reefs", "Life", "coral"),
    ]
    zotopics("suggest", "create", "Coral reefs", "--within", "Life")
    [child] = set(filled.places("coral1")) - {filled.folders["Life"]}
    assert filled.library.collections[child]["parentCollection"] == filled.folders["Life"]
    assert len(zotopics("suggest", "split", "Life", "--subtree", "--json")["collections"]) == 2
    assert "too few items" in zotopics("suggest", "split", "Soil", status=1).stderr


def test_filings_for_a_bib_file_are_kept_learned_from_and_exported(zotopics, tmp_path):
    entries = filed(folders={subject: name for subject, name in FOLDERS.items() if name != "Fire"})
    entries = [replace(e, title=f"=1+1 {e.title}") if e.key == "coral13" else e for e in entries]
    bib = write_bib(tmp_path / "library.bib", entries)
    zotopics("sync", bib)
    original = bib.read_bytes()
    zotopics("suggest", "accept", "coral13")
    zotopics("suggest", "accept", "bee0", "birds")
    assert "comma" in zotopics("suggest", "create", "Forest fires", "--name", "Fire, wild", status=1).stderr
    zotopics("suggest", "create", "Forest fires")
    assert bib.read_bytes() == original
    rows = {row["citekey"]: row for row in csv.DictReader(io.StringIO(zotopics("suggest", "export").stdout))}
    assert (len(rows), rows["bee0"]["groups"], rows["coral13"]["title"][:3]) == (17, "Bees, Birds", "'=1")
    assert "cannot be written" in zotopics("suggest", "export", bib, status=1).stderr
    assert bib.read_bytes() == original

    copied = [replace(entry, collections=("Forest fires",)) if entry.key == "forest0" else entry for entry in entries]
    zotopics("sync", write_bib(bib, [*copied, paper("forest fires", 30)]))
    assert ("forest30", "Forest fires") in pairs(zotopics)
    assert [row["size"] for row in zotopics("seeds", "--json")["collections"] if row["name"] == "Forest fires"] == [15]
    assert len(zotopics("suggest", "export", "--json")["filings"]) == 16


@pytest.mark.parametrize("count", [0, 1, 5])
def test_a_library_with_next_to_nothing_has_no_suggestions(count, zotopics, tmp_path):
    if count:
        zotopics("sync", write_bib(tmp_path / "few.bib", papers(each=1)[:count]))
    assert pairs(zotopics, "--all") == set()
    assert "no seeds" in zotopics("seeds").stdout


def test_mistakes_get_a_remedy_and_change_nothing(synced, zotero, zotopics):
    for arguments, remedy in [
        (("accept",), "Give ITEM"),
        (("accept", "coral13", "Reefz"), "Did you mean Reefs?"),
        (("accept", "coral1"), "Name the collection"),
        (("create", "Nonsense"), "There are: Forest fires"),
        (("create", "Forest fires", "--name", "reefs"), "Choose another name"),
        (("create", "Forest fires", "--name", " "), "Use 1 to 255"),
    ]:
        assert remedy in zotopics("suggest", *arguments, status=1).stderr
    assert "Already filed there" in zotopics("suggest", "accept", "coral1", "Reefs").stdout
    assert not zotero.writes


def test_seeds_and_decisions_are_carried_to_another_computer(zotopics, tmp_path, monkeypatch):
    entries = filed(folders={subject: name for subject, name in FOLDERS.items() if name != "Fire"})
    zotopics("sync", write_bib(tmp_path / "library.bib", entries))
    for step in (["reject", "coral13"], ["accept", "bee13"], ["create", "Forest fires", "--name", "Wildfire"]):
        zotopics("suggest", *step)
    zotopics("seeds", "mark", "Ice", "finished")
    zotopics("seeds", "add", "honey")

    def state():
        kept = {(row["citekey"], row["collection"]) for row in zotopics("suggest", "export", "--json")["filings"]}
        return pairs(zotopics), kept, zotopics("suggest", "--json")["collections"], zotopics("seeds").stdout

    before = state()
    zotopics("decisions", "export", tmp_path / "decisions.json")
    (tmp_path / "other").mkdir()
    monkeypatch.setenv("ZOTOPICS_HOME", str(tmp_path / "other"))
    zotopics("sync", write_bib(tmp_path / "other" / "library.bib", entries[::-1]))
    assert state() != before
    for _ in range(2):
        zotopics("decisions", "import", tmp_path / "decisions.json")
        zotopics("sync")
        assert state() == before


def test_a_long_list_is_cut_after_the_surest_and_the_rest_move_up(synced, app, monkeypatch):
    refresh_suggestions(app)
    whole = review.review(app)
    monkeypatch.setattr(review, "MOST_ROWS", 4)
    first = review.review(app)
    assert (first.rows, first.more, whole.more) == (whole.rows[:4], True, False)
    assert [row.probability for row in whole.rows] == sorted((row.probability for row in whole.rows), reverse=True)
    filings.reject_filings(app, [filings.Choice(first.rows[0].item.id, "zotero", first.rows[0].collection)])
    assert review.review(app).rows == whole.rows[1:5]
