import pytest
from hypothesis import given
from hypothesis import strategies as st

from zotopics.records import Collection
from zotopics.seeds.names import coinciding, guessed_role, in_order, plain_name
from zotopics.seeds.proposals import Group, propose_collections, propose_subcollections, unsettled
from zotopics.seeds.records import Proposal
from zotopics.seeds.tree import Tree


@pytest.mark.parametrize("mark", ["01.7 ", "1. ", "02 ", "2) ", "3 - ", "1.2.3. ", "04_", "**", "z_", "! 1. ", "IV. "])
def test_numbering_is_no_part_of_a_name(mark):
    assert plain_name(f"{mark}Cold War") == "Cold War"


@pytest.mark.parametrize("name", ["AI and law", "NLP", "War at sea"])
def test_numbering_goes_before_a_short_word_too(name):
    assert plain_name(f"15 {name}") == name


@pytest.mark.parametrize("name", ["10 MW turbines", "60 GHz radar", "21 cm line"])
def test_quantities_stay(name):
    assert plain_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["3D vision", "1848 revolutions", "19th century", "E. coli", "5G", "C++", "2.5D", "911 calls", "01", "3 D"],
)
def test_numbers_that_mean_something_stay(name):
    assert plain_name(name) == name


@given(st.text(min_size=1).filter(str.strip))
def test_every_name_leaves_a_name_and_can_be_sorted(name):
    assert plain_name(name)
    assert plain_name(name) in name
    assert len(sorted([name, "a", "1"], key=in_order)) == 3


def test_numbers_sort_by_value():
    assert sorted(["10. Method", "b", "2. Theory", "A"], key=in_order) == ["2. Theory", "10. Method", "A", "b"]


def test_guesses_about_roles():
    assert {guessed_role(name) for name in ("00 Inbox", "To read", "_toRead", "to-sort", "待读")} == {"inbox"}
    assert {guessed_role(name) for name in ("Archive", "Paper (submitted)", "Old projects")} == {"finished"}
    assert {guessed_role(name) for name in ("Old English", "Reading", "Import tariffs", "Web archives")} == {"subject"}


def test_a_seed_names_one_topic_and_only_one_that_is_much_the_same():
    topics = {1: set(range(10)), 2: set(range(10, 20)), 3: set(range(20, 30)), 4: set(range(30, 40))}
    seeds = [("Close", set(range(9))), ("Looser", set(range(6))), ("Broad", set(range(10, 40))), ("Narrow", {20, 21})]
    assert coinciding(topics, [*seeds, ("close", set(range(30, 38)))]) == {1: "Close"}


def tree(parents=None, **own):
    filed = {item: frozenset(name for name, items in own.items() if item in items) for item in range(200)}
    return Tree({name: Collection(name, name, (parents or {}).get(name)) for name in own}, filed)


def topic(name, items, named=None):
    return Group(name, set(items), set(items if named is None else named))


def test_only_topics_that_no_collection_covers_are_proposed_with_the_items_their_name_is_true_of():
    shelves = tree(Large=range(100), Known=range(100, 108), Moss=[])
    topics = [
        topic("inside", range(10)),
        topic("covered", range(100, 112)),
        topic("mRNA vaccines", range(120, 130), range(120, 127)),
        topic("moss", range(130, 140)),
        topic("misnamed", range(140, 160), range(140, 146)),
        topic("tiny", range(160, 163)),
    ]
    assert propose_collections(shelves, topics) == [
        Proposal("mRNA vaccines", None, tuple(range(120, 127)), (127, 128, 129)),
        Proposal("Inside", "Large", tuple(range(10))),
    ]


def test_subcollections_leave_out_those_that_exist():
    shelves = tree({"Child": "Large"}, Large=range(10, 60), Child=range(10))
    topics = [topic("large", range(40, 60)), topic("old", range(12)), topic("new", range(20, 30))]
    assert propose_subcollections(shelves, "Large", set(range(60)), topics) == [
        Proposal("New", "Large", tuple(range(20, 30)))
    ]


def test_a_settled_proposal_does_not_return_under_another_name():
    proposals = [
        Proposal("Reefs", None, (1, 2, 3)),
        Proposal("Corals", None, (4, 5, 6, 7)),
        Proposal("Ice", None, (8,)),
    ]
    assert unsettled(proposals, [Proposal("reefs", None, ()), Proposal("Polyps", None, (4, 5, 6))]) == proposals[2:]
