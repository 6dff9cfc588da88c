"""`model = "none"`, with no stand-in for the encoder."""

from dataclasses import replace

import numpy as np
import pytest

from tests.topics.made_up import SOURCE, USUAL, Shelf, paper, papers
from zotopics.ledger.recording import record
from zotopics.records import Collection, Reading
from zotopics.service.doctor import _model
from zotopics.service.filing.review import suggest
from zotopics.service.topics import corrections
from zotopics.vectors.encoder import load_encoder
from zotopics.vectors.words import WordsEncoder


@pytest.fixture
def wordy(app, monkeypatch):
    monkeypatch.setattr("zotopics.vectors.models._cached", lambda *_: pytest.fail("A model was looked for"))
    shelf = Shelf(app)
    shelf.set('model = "None"')
    return shelf


def test_any_text_has_a_vector_of_its_own():
    texts = [
        "Bees pollinate orchards",
        "Orchard pollination by bees",
        "Medieval silver coinage",
        "",
        "of the",
        "目标检测",
    ]
    vectors = WordsEncoder().encode(texts)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert vectors[0] @ vectors[1] > 0.7
    assert abs(vectors[0] @ vectors[2]) < 0.15
    assert np.array_equal(vectors[1], WordsEncoder().encode(texts[1:2])[0])


def test_topics_are_found_named_and_given_to_new_items(wordy):
    wordy.sync(papers())
    assert sorted(label.lower() for label in wordy.labels().values()) == sorted(USUAL)
    assert wordy.add([paper("coral reefs", 50)]).fit is None
    assert wordy.rows()["coral50"].tags == ("topic/Coral reefs",)
    assert _model(wordy.app).ok


def test_filings_are_suggested(wordy):
    filed = [replace(entry, collections=(subject,)) for subject in USUAL for entry in papers([subject])]
    collections = tuple(Collection(subject, subject) for subject in USUAL)
    record(wordy.app.ledger, Reading(SOURCE, "library.bib", (*filed, paper("soil erosion", 50)), collections))
    wordy.sync()
    assert [(each.citekey, each.collection) for each in suggest(wordy.app).filings] == [("soil50", "soil erosion")]


def test_a_topic_with_no_items_left_survives_a_change_to_vectors_of_another_size(fitted, monkeypatch):
    corrections.rename_topic(fitted.app, fitted.topic("coral1"), "My reefs")
    fitted.sync(fitted.entries[15:], refit=True)
    monkeypatch.setattr("zotopics.service.work.embedding.load_encoder", load_encoder)
    fitted.set('model = "none"')
    fitted.sync()
    assert fitted.add([paper("bee pollination", 50)]).placed
    assert fitted.rows()["bee50"].tags == ("topic/Bee pollination",)
    assert "My reefs" in fitted.labels().values()
