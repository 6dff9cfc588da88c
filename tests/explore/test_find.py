from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.explore.helpers import edit, library, put, wordy
from zotopics.errors import UserError
from zotopics.explore.ranking import fuse
from zotopics.ledger.database import open_ledger
from zotopics.service.exploring.citing import cite_items
from zotopics.service.exploring.finding import find, find_like


def keys(found):
    return [hit.item.citekey for hit in found.items]


def test_it_finds_the_topic_and_its_items(filled):
    found = find(filled.app, "what about the bleaching of polyps?", limit=5)
    assert found.topics[0].id == filled.topic("coral1")
    assert all(key.startswith("coral") for key in keys(found))


def test_notes_are_searched_and_the_index_follows_the_library(filled):
    app = filled.app
    assert app.ledger.execute("SELECT count(*) FROM search").fetchone() == (0,)  # a sync does not pay for it
    assert keys(find(app, "Ångström", using="keywords")) == []
    edit(filled, "bee3", notes=("Ask Dr Angstrom about this.",))
    hit = find(app, "Ångström").items[0]
    assert (hit.item.citekey, hit.in_notes, hit.passage) == ("bee3", True, "Ask Dr Angstrom about this.")
    edit(filled, "bee3", notes=("关于深度学习的笔记",))
    assert keys(find(app, "Ångström", using="keywords")) == []
    assert [hit.passage for hit in find(app, "学习", using="keywords").items] == ["关于深度学习的笔记"]
    put(filled, [entry for entry in filled.entries if entry.citekey != "bee3"])
    assert "bee3" not in keys(find(app, "学习 bee pollination", limit=100))


def test_a_newcomer_is_found_by_its_vector_and_has_items_like_it(filled):
    put(filled, [*filled.entries, wordy("glacier retreat", 99)])
    assert keys(find(filled.app, filled.entries[-1].abstract, using="vectors"))[0] == "glacier99"
    for key in ("glacier99", "glacier1"):
        alike = keys(find_like(filled.app, filled.item(key), limit=8))
        assert [other[:7] for other in alike if other != key] == ["glacier"] * 8


def test_quotes_and_a_collection_limit_the_results(filled):
    assert {key[:4] for key in keys(find(filled.app, 'glacier "soil erosion"', limit=50))} == {"soil"}
    at_sea = keys(find(filled.app, "bird migration coral", "Sea", limit=50))
    assert set(at_sea) == {entry.citekey for entry in filled.entries if {"SEA", "REEF"} & set(entry.collections)}
    assert keys(find(filled.app, 'coral "no such words"')) == []
    with pytest.raises(UserError, match="Did you mean Sea"):
        find(filled.app, "coral", "Seas")


def test_a_search_does_not_wait_for_a_writer(filled):
    find(filled.app, "coral")
    edit(filled, "bee3", notes=("zebra",))
    with closing(open_ledger(filled.app.home.ledger)) as other, other.transaction():
        assert keys(find(filled.app, "zebra coral"))[0].startswith("coral")
    assert keys(find(filled.app, "zebra"))[0] == "bee3"


def test_whatever_is_typed_is_text(filled):
    syntax = st.sampled_from(['"', "NEAR(", " AND ", "NOT ", "title:", "*", "^", "-", "'", "\0", "coral", "{", "学"])

    @settings(suppress_health_check=list(HealthCheck))
    @given(st.lists(syntax | st.text(max_size=3), max_size=8).map("".join))
    def check(text):
        try:
            assert len(find(filled.app, text, limit=3).items) <= 3
        except UserError as error:
            assert error.problem == "There is nothing to search for."

    check()
    with pytest.raises(UserError, match="2,000 characters"):
        find(filled.app, "coral " * 400)


def test_an_empty_library_finds_nothing(app):
    assert keys(find(app, "coral")) == []


def test_good_by_both_beats_best_by_one_and_far_items_are_left_out():
    ranked = fuse({1: 10.0, 2: 8.0}, np.array([1, 2, 3, 4]), np.array([0.05, 0.5, 0.6, 0.1], np.float32), 10)
    assert [(each.item, each.by_words, each.by_meaning) for each in ranked[:1]] == [(2, True, True)]
    assert {each.item for each in ranked} == {1, 2, 3}


def test_cite_has_only_real_keys_that_name_one_paper(shelf):
    entries = library()
    odd = [replace(entry, citekey=key) for entry, key in zip(entries, (None, "a b", "twice", "TWICE"), strict=False)]
    put(shelf, [*odd, *entries[4:]])
    rows = shelf.rows()
    cite = cite_items(shelf.app, [rows[key].id for key in ("soil2", None, "a b", "twice", "bee1", "soil2")])
    assert (cite.latex, cite.cited, cite.left_out) == (r"\cite{soil2,bee1}", 2, 3)
    assert cite_items(shelf.app, [rows[None].id]).latex == ""
