from dataclasses import replace

import numpy as np
import pytest

from tests.explore.helpers import edit, library, put, wordy
from zotopics.explore.layout import lay_out
from zotopics.service.exploring.mapping import draw_map, library_map


def places(shelf):
    return {dot[0]: dot[1:3] for dot in library_map(shelf.app).points}


def share_beside_their_own(shelf):
    """Of the items, how many have one of their own topic as the nearest on the map."""
    dots = library_map(shelf.app).points
    at = np.array([complex(*dot[1:3]) for dot in dots])
    nearest = np.argsort(abs(np.subtract.outer(at, at)), axis=1)[:, 1]
    return np.mean([dot[3] == dots[other][3] for dot, other in zip(dots, nearest, strict=True)])


def test_it_is_drawn_only_when_asked_for_and_the_same_each_time(filled, other_shelf):
    assert (places(filled), library_map(filled.app).waiting) == ({}, 90)
    assert draw_map(filled.app).whole
    assert share_beside_their_own(filled) == 1
    assert draw_map(filled.app).placed == 0
    put(other := other_shelf(), library()[::-1])
    draw_map(other.app)
    assert places(other) == places(filled)


def test_items_stay_put_through_growth_and_a_refit(filled):
    draw_map(filled.app)
    before = places(filled)
    put(filled, [*filled.entries, *library(each=2, start=50), *library(["medieval coinage"])], refit=True)
    assert (draw_map(filled.app).placed, library_map(filled.app).added) == (27, 27)
    assert before.items() <= places(filled).items()
    assert share_beside_their_own(filled) > 0.95

    put(filled, [*filled.entries, *library(each=12, start=100)])
    assert draw_map(filled.app).whole  # it has doubled
    moves = [abs(complex(*place) - complex(*before[item])) for item, place in places(filled).items() if item in before]
    assert np.median(moves) < np.ptp(list(before.values())) / 4


def test_it_shows_sources_poor_text_related_items_and_a_collection(filled):
    edit(filled, "coral1", abstract="")
    edit(filled, "coral2", related=("coral3", "bee1", "unknown"))
    put(filled, [wordy("coral reefs", 99)], source="/second.bib")
    draw_map(filled.app)
    atlas, ids = library_map(filled.app, "library.bib/Sea/Reefs"), {key: row.id for key, row in filled.rows().items()}
    assert (len(atlas.points), len(atlas.backdrop)) == (15, 76)
    assert [set(pair) for pair in atlas.related] == [{ids["coral2"], ids["coral3"]}]
    assert [dot[0] for dot in atlas.points if dot[5]] == [ids["coral1"]]
    atlas = library_map(filled.app)
    assert [dot[0] for dot in atlas.points if atlas.sources[dot[4]] == "second.bib"] == [ids["coral99"]]


@pytest.mark.parametrize("count", [0, 1, 2])
def test_tiny_libraries_and_items_without_text(shelf, count):
    entries = library()[:count]
    put(
        shelf,
        [*entries, *(replace(entry, key="blank", citekey="blank", title="", abstract="") for entry in entries[:1])],
    )
    draw_map(shelf.app)
    assert len(set(places(shelf).values())) == count + bool(count)


def test_new_items_without_neighbours_get_finite_places():
    found = lay_out({1: [2], 2: [1], 3: [], 4: [5], 5: []}, {}, {1: (0, 0), 2: (1, 0)}, hold=True, seed=0)
    assert list(found) == [3, 4, 5]
    assert np.isfinite(list(found.values())).all()
