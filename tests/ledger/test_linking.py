from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ledger.helpers import paper, read
from zotopics.ledger.database import open_ledger
from zotopics.ledger.entries import load_listings
from zotopics.ledger.items import count_items, load_items, merged_items

ONE = {"title": "Tides of the North Sea", "authors": ("van Dam, A.",), "year": 2001}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (paper("a", "Tides", doi="10.1000/X"), paper("b", "Gezeiten", doi="https://doi.org/10.1000/x")),
        (paper("a", **ONE), paper("b", "TIDES of the North-Sea.", authors=("Dam, Anna van",), year=2001)),
        (paper("a", "Tides"), paper("b", "Tides: a history", citekey="A")),
        (paper("a", "Modelling tidal currents"), paper("b", "Modeling tidal currents", citekey="a")),
        (paper("a", "Tides", replaces=("b",)), paper("b", "Untitled scan", trashed=True)),
    ],
)
def test_the_same_work_is_one_item(app, one, other):
    read(app, [one, other])
    assert len({listing.item for listing in load_listings(app.ledger)}) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (paper("a", **ONE), paper("b", **{**ONE, "year": 2002})),
        (paper("a", "Introduction"), paper("b", "Introduction")),
        (paper("a", ""), paper("b", "", citekey="a")),
        (paper("a", "Tides"), paper("b", "Volcanoes", citekey="a")),
        (paper("a", "The theory of tides, part I"), paper("b", "The theory of tides, part II", citekey="a")),
        (paper("a", "Learning C", authors=("A",)), paper("b", "Learning C++", authors=("A",))),
        (paper("a", "Tides", doi="10.1000/b", authors=("A",)), paper("b", "Winds", doi="10.1000/b", authors=("B",))),
        (paper("a", "Tides", doi="n/a"), paper("b", "Winds", doi="n/a")),
    ],
)
def test_different_works_stay_apart(app, one, other):
    read(app, [one, other])
    assert count_items(app.ledger) == 2


def test_zotero_wins_over_its_export(app):
    read(app, [paper("old", **ONE, abstract="As exported, and longer.", venue="Tides Weekly")])
    read(app, [paper("KEY", **ONE, citekey=None, abstract="As edited.")], "zotero")
    [item] = load_items(app.ledger)
    assert (item.abstract, item.venue, item.citekey) == ("As edited.", "Tides Weekly", "old")
    read(app, [paper("KEY", **ONE, citekey=None, trashed=True)], "zotero")
    assert count_items(app.ledger) == 0


def test_an_item_that_turns_out_a_duplicate_points_to_the_older(app):
    read(app, [paper("a", **ONE)])
    read(app, [paper("a", **ONE), paper("b")])
    read(app, [paper("a", **ONE), paper("b", **ONE)])
    assert merged_items(app.ledger) == {2: 1}


def test_a_copy_edited_into_another_paper_leaves_the_id_with_the_original(app):
    read(app, [paper("b", **ONE)])
    read(app, [paper("a", **ONE), paper("b", **ONE)])
    read(app, [paper("a", "Another paper"), paper("b", **ONE)])
    assert {item.citekey: item.id for item in load_items(app.ledger)} == {"b": 1, "a": 2}


def test_thousands_of_entries_with_one_key_are_no_trouble(app):
    read(app, [paper(f"e{n}", f"Report {n}", citekey="same") for n in range(2000)])
    assert count_items(app.ledger) == 2000


libraries = st.lists(
    st.builds(
        paper,
        st.sampled_from("abcdef"),
        st.sampled_from(["Tides", "Tides: a history", "Winds over the North Sea", ""]),
        citekey=st.sampled_from([None, "x", "y"]),
        doi=st.sampled_from(["", "", "10.1000/a"]),
        authors=st.sampled_from([(), ("A",), ("B",)]),
    ),
    unique_by=lambda entry: entry.key,
)


def after(*readings):
    with TemporaryDirectory() as folder, closing(open_ledger(Path(folder, "ledger.sqlite"))) as ledger:
        ledger.execute("PRAGMA synchronous = OFF")
        for entries in readings:
            read(SimpleNamespace(ledger=ledger), entries, confirmed=True)
        return load_items(ledger), {listing.entry.key: listing.item for listing in load_listings(ledger)}


def works(item_of):
    return {frozenset(key for key in item_of if item_of[key] == item) for item in item_of.values()}


@given(libraries, st.randoms())
def test_the_order_of_entries_decides_nothing(entries, random):
    assert after(entries)[0] == after(random.sample(entries, len(entries)))[0]


@given(libraries, libraries)
def test_edits_end_in_the_same_items_as_a_first_reading(first, second):
    first = [entry for entry in first if entry.key in {entry.key for entry in second}]
    (edited, edited_of), (fresh, fresh_of) = after(first, second), after(second)
    assert works(edited_of) == works(fresh_of)
    assert {item.id for item in edited} == set(edited_of.values())
    assert {replace(item, id=0) for item in edited} == {replace(item, id=0) for item in fresh}
