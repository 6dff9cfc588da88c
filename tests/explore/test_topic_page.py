from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.explore.helpers import edit, library, put
from zotopics.explore.links import links_of
from zotopics.explore.query import mention_of
from zotopics.explore.sentences import quotable, sentences_of
from zotopics.fulltext import Body
from zotopics.ledger.fulltext import ItemText, save_item_texts, save_seen
from zotopics.service.exploring.topic_graph import shared_items, topic_graph
from zotopics.service.exploring.topic_page import collection_topics, topic_mentions, topic_summary
from zotopics.service.topics.browsing import list_topics, topic_items
from zotopics.service.topics.corrections import bar_item, pin_item, rename_topic
from zotopics.service.topics.scope import list_collections


def test_every_sentence_is_word_for_word_in_the_paper_that_it_cites(filled):
    papers = {entry.citekey: entry for entry in filled.entries}
    for topic in filled.labels():
        quotes = topic_summary(filled.app, topic).sentences
        assert len(quotes) >= 2
        assert len({quote.item.citekey for quote in quotes}) == len(quotes)
        for quote in quotes:
            assert f" {quote.text} " in f" {papers[quote.item.citekey].abstract} "
            assert filled.topic(quote.item.citekey) == topic
            assert quote.text.startswith(("The ", "We "))  # neither "However" nor the end of a sentence


def test_a_sentence_is_not_repeated_and_no_citekey_is_made_up(shelf):
    same = "Warm water makes the polyp lose its algae, and whole coral reefs turn white"
    entries = library()
    put(shelf, [*(replace(entry, abstract=f"{same}.", citekey=None) for entry in entries[:15]), *entries[15:]])
    [quote] = topic_summary(shelf.app, shelf.topic(None)).sentences
    assert (quote.text, quote.item.citekey) == (f"{same}.", None)


def test_without_an_abstract_the_opening_of_the_full_text_is_quoted(shelf):
    put(shelf, [replace(entry, abstract="") for entry in library()])
    topic = shelf.topic("coral1")
    assert topic_summary(shelf.app, topic).sentences == []
    sentence = "Few coral reefs of the southern lagoon have recovered from the bleaching of the last decade."
    save_seen(shelf.app.ledger, {}, {"pdf": Body("full text", (f"Abstract {sentence} And here it is cut",))})
    save_item_texts(shelf.app.ledger, {shelf.item("coral1"): ItemText("full text", "pdf")})
    assert [(q.text, q.item.citekey) for q in topic_summary(shelf.app, topic).sentences] == [(sentence, "coral1")]


PIECES = ["A", "a", ".", "?", "。", "(", "”", "Dr.", "U.S.", "3.5", "Aim:", "Abstract", " ", "\n", "Long words " * 5]


@given(st.lists(st.sampled_from(PIECES)))
def test_sentences_are_slices_of_the_text(pieces):
    text, at = "".join(pieces), 0
    for sentence in sentences_of(text):
        at = text.index(sentence, at) + len(sentence)
    assert set(quotable(text)) <= set(sentences_of(text))


def test_abbreviations_end_no_sentence():
    whole = ["The U.S. Navy asked Dr. J. Doe et al. (2020) for 3.5 ships.", "Why?", "它沉了。"]
    assert list(sentences_of(f"Background: {' '.join(whole)} Cut off")) == whole


def test_counts_by_collection_and_source(filled):
    summary = topic_summary(filled.app, filled.topic("bird1"))
    assert [(each.name, each.items) for each in summary.collections] == [("Land", 8), ("Sea", 7)]
    assert [(each.name, each.items) for each in summary.sources] == [("library.bib", 15)]
    assert summary.gloss.startswith("15 items, mostly from 2001 to 2013")


def test_mentions_are_untagged_items_that_the_user_has_not_decided(filled):
    app, topic = filled.app, filled.topic("coral1")
    for key in ("soil1", "soil2", "soil3"):
        abstract = next(entry.abstract for entry in filled.entries if entry.citekey == key)
        edit(filled, key, abstract=f"{abstract} Silt may reach a coral reef.")
    edit(filled, "soil4", notes=("Like coral reefs.",))
    assert {row.item.citekey for row in topic_mentions(app, topic).items} == {"soil1", "soil2", "soil3"}
    pin_item(app, filled.item("soil1"), topic)
    bar_item(app, filled.item("soil2"), topic)
    assert [row.item.citekey for row in topic_mentions(app, topic).items] == ["soil3"]


def test_a_word_with_the_same_stem_is_no_mention(filled):
    rename_topic(filled.app, topic := filled.topic("coral1"), "Marine universities")
    for key, words in {
        "soil1": "A Marine-University.",
        "soil2": "The marine universe.",
        "soil3": "Mariné universities",
    }.items():
        abstract = next(entry.abstract for entry in filled.entries if entry.citekey == key)
        edit(filled, key, abstract=f"{abstract} {words}")
    assert {row.item.citekey for row in topic_mentions(filled.app, topic).items} == {"soil1", "soil3"}
    assert mention_of(["机器翻译", "?"])("神经机器翻译研究")


def test_an_outlier_s_closest_topic_is_not_one_it_was_taken_out_of(filled):
    bar_item(filled.app, filled.item("coral1"), filled.topic("coral1"))
    assert [(row.item.citekey, row.closest) for row in topic_items(filled.app, None).items] == [("coral1", None)]


def test_a_collection_has_the_topics_of_those_under_it(filled):
    app, coral, bird = filled.app, filled.topic("coral1"), filled.topic("bird1")
    rows = {row.collection.path: [(t.id, t.items) for t in row.topics] for row in collection_topics(app).collections}
    assert rows["Sea"] == [(coral, 15), (bird, 7)]
    assert rows["Sea/Reefs"] == [(coral, 15)]
    sea = next(folder.id for folder in list_collections(app).collections if folder.name == "Sea")
    assert [(topic.id, topic.size) for topic in list_topics(app, sea).topics] == rows["Sea"]
    assert list_topics(app, "sea").themes == list_topics(app).themes
    assert len(topic_items(app, bird, sea).items) == 7
    assert topic_summary(app, filled.topic("bee1"), sea).gloss.startswith("0 items")


def test_the_graph_links_topics_that_share_items_and_finds_the_bridge(shelf):
    both = {"coral": "bee pollination", "soil": "forest fires", "glacier": "bird migration"}
    entries = [
        replace(entry, title=f"{entry.title} and {both[entry.citekey[:-1]]}") if entry.citekey[:-1] in both else entry
        for entry in library(each=24)
    ]
    put(shelf, entries)
    for subject, other in both.items():
        for number in range(8):
            pin_item(shelf.app, shelf.item(f"{subject}{number}"), shelf.topic(f"{other.split()[0]}20"))
            pin_item(shelf.app, shelf.item(f"{subject}{number}"), shelf.topic(f"{subject}20"))
    graph = topic_graph(shelf.app, bridges=True)
    pairs = {frozenset((shelf.topic(f"{one}20"), shelf.topic(f"{other.split()[0]}20"))) for one, other in both.items()}
    assert {frozenset((link.one, link.other)) for link in graph.links if link.lift} == pairs
    link = max(graph.links, key=lambda link: link.shared)
    assert len(shared_items(shelf.app, link.one, link.other).items) == link.shared >= 8
    assert {topic.id: topic.bridges for topic in graph.topics if topic.bridges} == {
        shelf.topic("bird20"): ["Land", "Sea"]
    }


def test_sharing_by_chance_is_no_link_and_nearness_in_meaning_is_one():
    evenly = [(one, other) for one in range(8) for other in range(one)] * 5
    centres = {1: np.array([1.0, 0]), 2: np.array([0.8, 0.6]), 3: np.array([-1.0, 0])}
    assert [(link.one, link.other, link.lift, link.cosine) for link in links_of(evenly, centres)] == [(1, 2, 0, 0.8)]
