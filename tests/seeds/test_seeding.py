"""Seeds name topics and make tags, and never change the groups."""

import itertools

import pytest

from tests.seeds.helpers import filed, write_bib
from tests.topics.made_up import SUBJECTS, papers

pytestmark = pytest.mark.usefixtures("word_encoder")


def tags(zotopics):
    return {row["citekey"]: row["tags"] for row in zotopics("topics", "--json")["items"]}


def labels(zotopics):
    return sorted(topic["label"] for topic in zotopics("topics", "--json")["topics"])


def groups(zotopics):
    found = {}
    for row in zotopics("topics", "--json")["items"]:
        found.setdefault(row["topic"], set()).add(row["citekey"])
    return found.pop(None, set()), {frozenset(members) for members in found.values()}


def test_the_groups_are_identical_with_no_seeds_and_with_500(zotopics, tmp_path, monkeypatch):
    zotopics("sync", write_bib(tmp_path / "bare.bib", papers()))
    unseeded = groups(zotopics)
    monkeypatch.setenv("ZOTOPICS_HOME", str(tmp_path / "seeded"))
    words = " ".join(SUBJECTS.values()).split()
    phrases = [*SUBJECTS, *(" ".join(pair) for pair in itertools.combinations(words[::2], 2))][:500]
    zotopics("seeds", "add", *phrases)
    across = filed(folders={"coral reefs": "Mixed", "soil erosion": "Mixed", "bee pollination": "Bees"}, first=9)
    zotopics("sync", write_bib(tmp_path / "filed.bib", across))
    assert len(zotopics("seeds", "--json")["phrases"]) == 500
    assert groups(zotopics) == unseeded
    zotopics("sync", "--refit")
    assert groups(zotopics) == unseeded
    assert len(unseeded[1]) == 6


def test_a_collection_lends_its_name_without_numbering_and_an_inbox_lends_none(zotopics, tmp_path):
    bib = write_bib(tmp_path / "library.bib", papers())
    zotopics("sync", bib)
    before = tags(zotopics)
    folders = {"coral reefs": "01.7 Tropical seas", "bee pollination": "To read", "soil erosion": "Pile"}
    zotopics("sync", write_bib(bib, filed(folders=folders)))
    zotopics("seeds", "mark", "Pile", "inbox")
    zotopics("sync")
    assert tags(zotopics) == {k: ["topic/Tropical seas"] if "topic/Coral reefs" in t else t for k, t in before.items()}
    assert tags(zotopics)["coral14"] == ["topic/Tropical seas"]


def test_renaming_a_tag_that_is_already_written_is_only_offered(filled, zotopics):
    zotopics("sync", "zotero")
    zotopics("apply")
    library = filled.library
    assert library.tags(filled.keys["coral1"]) == {"topic/Reefs": True}
    library.rename_collection(filled.folders["Reefs"], "Corals")
    fire = library.add_collection("Wildfire")
    for number in range(12):
        library.file(filled.keys[f"forest{number}"], fire)
    zotopics("sync")
    assert (len(library.tagged("topic/Reefs")), len(library.tagged("topic/Forest fires"))) == (15, 15)
    offers = zotopics("seeds", "--json")["offers"]
    assert {(offer["label"], offer["name"]) for offer in offers} == {("Reefs", "Corals"), ("Forest fires", "Wildfire")}
    zotopics("topic", "rename", "Reefs", "Corals")
    zotopics("sync")
    assert len(library.tagged("topic/Corals")) == 15
    assert [offer["name"] for offer in zotopics("seeds", "--json")["offers"]] == ["Wildfire"]


def test_a_phrase_is_a_topic_with_a_tag_until_it_is_removed(zotopics, tmp_path):
    entries = papers()
    zotopics("sync", write_bib(tmp_path / "library.bib", entries))
    before = tags(zotopics)
    zotopics("seeds", "add", " “parrotfish” ", "Coral  Reefs", "quantum gravity")
    having = {key for key, found in tags(zotopics).items() if "topic/parrotfish" in found}
    assert {e.key for e in entries if "parrotfish" in e.title} <= having
    assert having <= {e.key for e in entries if "parrotfish" in e.title + e.abstract}
    assert [label for label in labels(zotopics) if "coral" in label.lower()] == ["Coral Reefs"]
    assert not any("quantum" in label for label in labels(zotopics))
    zotopics("seeds", "remove", "Parrotfish", "coral reefs")
    assert tags(zotopics) == before
    assert "not one of your seed phrases" in zotopics("seeds", "remove", "parrotfish", status=1).stderr
    assert "cannot be a seed" in zotopics("seeds", "add", "fine", "???", status=1).stderr
    assert [row["name"] for row in zotopics("seeds", "--json")["phrases"]] == ["quantum gravity"]


def test_a_collection_can_have_a_tag_for_its_items_and_those_that_surely_belong(zotopics, tmp_path):
    folders = {"coral reefs": "Life", "bee pollination": "Life", "bird migration": "Life"}
    zotopics("sync", write_bib(tmp_path / "library.bib", filed(folders=folders | {"soil erosion": "Soil"})))
    zotopics("seeds", "tag", "Life")
    sure = {
        row["citekey"]
        for row in zotopics("suggest", "--collection", "Life", "--json")["filings"]
        if row["level"] == "strong"
    }
    zotopics("sync")
    members = {entry.key for entry in filed(folders=folders) if entry.collections}
    assert sure
    assert {key for key, found in tags(zotopics).items() if "topic/Life" in found} == members | sure
    zotopics("seeds", "tag", "Life", "--off")
    assert "Life" not in labels(zotopics)


def test_a_picked_tag_is_learned_from_and_is_itself_never_written(filled, zotero, zotopics):
    for citekey, key in filled.keys.items():
        if citekey.startswith(("coral", "glacier")) and citekey != "coral0":
            filled.library.add_tag(key, "Water")
    zotopics("sync", "zotero")
    assert "No item has the manual tag" in zotopics("seeds", "add", "--tag", "Fire", status=1).stderr
    zotopics("seeds", "add", "--tag", "water")
    [row] = zotopics("suggest", "--collection", "Water", "--json")["filings"]
    assert row["citekey"] == "coral0"
    zotopics("suggest", "accept", "coral0", "Water")
    zotopics("sync")
    assert "topic/Water" in tags(zotopics)["coral0"]
    assert not zotero.writes
