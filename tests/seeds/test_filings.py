"""What is suggested, from the items and the tree alone."""

from dataclasses import replace

import numpy as np
import pytest

from tests.seeds.helpers import FOLDERS, Case, between, filed, subject_of
from tests.topics.made_up import SUBJECTS, paper, papers
from zotopics.seeds import blocks, ridge
from zotopics.seeds.filings import suggest_filings
from zotopics.seeds.likeness import Sparse, likeness
from zotopics.seeds.records import level_of

UNFILED = [entry.key for entry in filed() if not entry.collections]


def suggested(case, rejected=(), newly_saved=(), offered=True):
    """Each item's key, and the probabilities of its collections."""
    pairs = {(case.id(key), folder) for key, folder in rejected}
    found = {}
    for filing in suggest_filings(case.library, case.tree, pairs, {case.id(key) for key in newly_saved})[0]:
        if filing.offered or not offered:
            found.setdefault(case.keys[filing.item], {})[filing.collection] = filing.probability
    return found


def moved(entries, **places):
    return [replace(entry, collections=places.get(entry.key, entry.collections)) for entry in entries]


def test_unfiled_items_go_with_their_kind_and_filed_ones_are_left_alone():
    found = suggested(Case(filed()))
    assert {key: list(folders) for key, folders in found.items()} == {k: [FOLDERS[subject_of(k)]] for k in UNFILED}
    assert sum(level_of(*folders.values()) == "strong" for folders in found.values()) >= 12


def test_the_reasons_are_true_of_the_item_and_of_the_collection():
    entries = [replace(e, authors=("Darwin, C.",)) if e.key == "coral3" else e for e in filed()]
    case = Case([replace(e, authors=("Darwin, Charles", "Lone, A.")) if e.key == "coral14" else e for e in entries])
    filings, _ = suggest_filings(case.library, case.tree)
    [reasons] = [filing.reasons for filing in filings if case.keys[filing.item] == "coral14" and filing.offered]
    assert len(reasons.like) == 3
    assert set(reasons.like) <= case.tree.members["Reefs"]
    assert reasons.phrases[0] == "coral reefs"
    assert all(phrase in case.library.items[case.id("coral14")].text for phrase in reasons.phrases)
    assert reasons.authors == ("Darwin",)


@pytest.mark.parametrize("subjects", [1, 2, 5])
def test_items_that_belong_nowhere_are_never_strong_however_few_the_collections(subjects):
    folders = dict(list(FOLDERS.items())[:subjects])
    found = suggested(Case(filed(papers(each=20), folders, first=16)))
    assert {key for key in found if subject_of(key) in folders} >= {"coral16", "coral17", "coral18"}
    assert [key for key in found if subject_of(key) not in folders] == []


def test_one_stranger_in_a_library_of_one_collection_is_not_suggested():
    entries = [*filed(papers(["coral reefs"], each=40), first=39), paper("medieval coinage", 0)]
    assert list(suggested(Case(entries))) == ["coral39"]


def test_filing_at_random_earns_no_strong_suggestion_and_the_track_record_says_so():
    draw = np.random.default_rng(0)
    case = Case([replace(e, collections=(f"Box {draw.integers(3)}",)) if e.collections else e for e in filed()])
    filings, trials = suggest_filings(case.library, case.tree)
    assert "strong" not in {level_of(filing.probability) for filing in filings}
    assert sum(trial.made for trial in trials) == 72
    assert sum(trial.right for trial in trials) < 36


def test_an_inbox_is_not_learned_from_and_its_items_count_as_unfiled():
    entries = moved(filed(), **dict.fromkeys(UNFILED[1:], ("Inbox",)))
    assert suggested(Case(entries, inboxes=["Inbox"])) == suggested(Case(filed(), empty=["Inbox"], inboxes=["Inbox"]))
    assert "coral13" in suggested(Case(entries, inboxes=["Inbox"]))


def test_a_finished_collection_is_not_offered_and_its_kind_is_not_pushed_elsewhere():
    case = Case(filed(), parents={"Reefs": "Thesis"}, finished=["Thesis"])
    assert not any(key.startswith("coral") for key in suggested(case))
    assert suggested(case, offered=False)["coral14"]["Reefs"] > 0.8


def test_the_deepest_level_that_is_sure_enough_is_suggested():
    nested = dict.fromkeys(("Reefs", "Bees", "Birds"), "Life")
    halves = {f"bee{number}": (f"Bees {'ABCD'[number % 4]}",) for number in range(24)}  # no content tells these apart
    entries = moved(filed(papers(each=27), first=24), **halves)
    found = suggested(Case(entries, parents=nested | {f"Bees {letter}": "Bees" for letter in "ABCD"}))
    assert list(found["coral25"]) == ["Reefs"]
    assert list(found["bee25"]) == ["Bees"]


def test_an_item_in_a_parent_may_move_down_but_an_ancestor_is_never_suggested():
    entries = moved(filed(), coral14=("Life",), bee14=("Pile",))
    case = Case(entries, parents={"Reefs": "Life", "Bees": "Life", "Pile": "Bees"}, inboxes=["Pile"])
    found = suggested(case, offered=False)
    assert list(found["coral14"]) == ["Reefs"]
    assert not found.get("bee14", {}).keys() & {"Bees", "Life"}
    assert not any("Life" in found.get(key, {}) for key in case.keys if case.tree.homes(case.id(key)))


def test_a_filed_item_gets_only_a_strong_suggestion_unless_it_was_just_saved():
    case = Case(
        [
            *moved(filed(), coral14=("Ice",)),
            replace(between("bee pollination", "soil erosion", 0), collections=("Ice",)),
        ]
    )
    found = suggested(case)
    assert list(found["coral14"]) == ["Reefs"]
    assert "both0" not in found
    assert suggested(case, newly_saved=["both0"], offered=False)["both0"].keys() >= {"Bees", "Soil"}


def test_a_rejected_suggestion_does_not_return_and_makes_its_like_less_likely():
    words = "aquarium tank pump filter hobby lamp"
    hobby = [replace(paper("coral reefs", 20 + number, words), key=f"hobby{number}") for number in range(5)]
    case = Case([*filed(), *hobby])
    before = suggested(case, offered=False)
    after = suggested(case, rejected=[(f"hobby{number}", "Reefs") for number in range(4)], offered=False)
    assert not any("Reefs" in after.get(f"hobby{number}", {}) for number in range(4))
    assert after["hobby4"].get("Reefs", 0) < before["hobby4"]["Reefs"] / 2
    assert after["coral14"]["Reefs"] > 0.5


def test_the_words_of_the_full_text_count():
    entries = filed()
    bare = Case([replace(entry, title="Paper", abstract="", year=None) for entry in entries])
    assert not suggested(bare)
    bare.library = replace(bare.library, bodies={number: entry.abstract for number, entry in enumerate(entries)})
    assert list(suggested(bare)["glacier13"]) == ["Ice"]


def test_an_empty_collection_is_matched_by_its_name_and_is_never_strong():
    found = suggested(Case(filed(folders={}), empty=["01.2 Glacier retreat", "Tax returns"]))
    assert found.keys() == {f"glacier{number}" for number in range(15)}
    assert {level_of(folders["01.2 Glacier retreat"]) for folders in found.values()} == {"medium"}


def test_a_picked_tag_is_suggested_for_filed_items_too_and_having_it_is_not_being_filed():
    entries = filed()
    entries = [
        replace(e, collections=(*e.collections, "wet")) if "coral" in e.key and e.key != "coral0" else e
        for e in entries
    ]
    found = suggested(Case(entries, tags=["wet"]))
    assert list(found["coral0"]) == ["wet"]
    assert list(found["coral14"]) == ["Reefs"]


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_tiny_and_blank_libraries_give_an_answer(count):
    entries = [
        replace(paper("coral reefs", number), title="", abstract="", authors=(), year=None)
        for number in range(count + 1)
    ]
    assert all(
        chance < 0.86 for found in suggested(Case(filed(entries, first=count))).values() for chance in found.values()
    )


def _scores(case, members, rejected=None):
    scores = np.zeros(members.shape)
    for part in ridge.score_items(case.library.traits, Sparse(members), rejected or {}):
        scores[part.rows] = part.ridge
    return scores


def _membership(case):
    return np.array([[name in keys for name in FOLDERS.values()] for keys in case.tree.filed.values()], np.float32)


def test_the_shortcuts_equal_fitting_again():
    case = Case(filed())
    members = _membership(case)
    without = members * (np.arange(len(members)) != 5)[:, None].astype(np.float32)
    assert _scores(case, members)[5] == pytest.approx(_scores(case, without)[5], abs=1e-4)

    rows, asked = np.append(np.flatnonzero(members.any(axis=1)), [12, 13]), np.array([14])
    kernel = likeness(case.library.traits, rows, rows) + ridge.RIDGE * np.eye(len(rows))
    exact = likeness(case.library.traits, asked, rows) @ np.linalg.solve(kernel, members[rows, 0])
    assert _scores(case, members, {0: np.array([12, 13])})[14, 0] == pytest.approx(exact[0], abs=1e-4)


def test_a_large_library_is_learned_in_small_neighbourhoods_with_the_same_result(monkeypatch):
    case = Case(filed(papers(SUBJECTS, each=30), {subject: subject for subject in SUBJECTS}, first=26))
    whole = suggested(case)
    for name, value in (("WHOLE", 100), ("TEACHERS", 90), ("INSIDE", 55)):
        monkeypatch.setattr(blocks, name, value)
    is_filed = np.array([bool(keys) for keys in case.tree.filed.values()])
    cut = list(blocks.blocks_of(case.library.centred, is_filed))
    assert sorted(row for block in cut for row in block.rows) == list(range(270))
    assert max(len(block.teachers) for block in cut) == 90
    assert {key: list(found) for key, found in suggested(case).items()} == {k: list(f) for k, f in whole.items()}


def test_filings_accepted_in_bulk_are_learned_from_but_make_no_track_record():
    every = {(number, key) for number, entry in enumerate(filed()) for key in entry.collections}
    for in_bulk in (set(), set(sorted(every)[::2]), every):
        case = Case(filed(), in_bulk=in_bulk)
        assert sum(trial.made for trial in suggest_filings(case.library, case.tree)[1]) == len(every - in_bulk)
    assert level_of(suggested(case)["coral14"]["Reefs"]) == "medium"


def test_a_collection_made_in_bulk_from_filed_items_does_not_spoil_the_track_record():
    entries = [
        replace(e, collections=("Ice", "New")) if "coral" in e.key and n % 4 == 0 else e for n, e in enumerate(filed())
    ]
    entries = [replace(e, collections=("New",)) if "Reefs" in e.collections else e for e in entries]
    case = Case(entries, in_bulk={(n, "New") for n, entry in enumerate(entries) if "New" in entry.collections})
    trials = suggest_filings(case.library, case.tree)[1]
    assert 0 < sum(trial.right for trial in trials) == sum(trial.made for trial in trials)
