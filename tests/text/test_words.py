import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from zotopics.text.corpus import read_corpus
from zotopics.text.languages import ENGLISH, find_lexicon, mostly_english
from zotopics.text.weights import Vocabulary, count_grams, fit_vocabulary, tfidf
from zotopics.text.words import words_of

RUSSIAN = ["Обучение нейронных сетей для распознавания речи", "Нейронные сети и их применение в медицине"]
GERMAN = ["Der Aufstieg der Hanse war langsam", "Die Geschichte der Städte und das Recht"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Networks", "network's"),
        ("open-source", "Open Source"),
        ("pre-trained", "pretrained"),
        ("U.S. policies", "US policy"),
        ("APIs", "API"),
        ("analyses of spectra", "analysis spectrum"),
        ("behaviour modelling", "behavior modeling"),
        ("Carré", "Carre\u0301"),
        ("ﬁeld", "field"),
        ("<i>Anopheles</i> https://example.org/a example.org", "Anopheles"),
        ("THE COLD WARS", "the cold war"),
    ],
)
def test_spellings_of_one_word_count_as_one(one, other):
    assert words_of(one) == words_of(other) != []


@pytest.mark.parametrize(("one", "other"), [("learning", "learn"), ("media", "medium"), ("AIDS", "aid"), ("C++", "C#")])
def test_different_words_stay_apart(one, other):
    assert words_of(one) != words_of(other)


def test_subjects_are_not_stop_words():
    assert words_of("the fire system of the world and its information") == ["fire", "system", "world", "information"]


def test_scripts_without_spaces_and_with_vowel_signs():
    assert words_of("基于CNN的图像识别") == ["cnn", "图", "像", "识", "别"]
    assert words_of("ロボットの制御") == ["ロボット", "制", "御"]
    assert words_of("हिन्दी साहित्य") == ["हिन्दी", "साहित्य"]


def test_russian_gives_lemmas_without_stop_words():
    assert words_of("для нейронных сетей и жизни", find_lexicon(RUSSIAN)) == ["нейронный", "сеть", "жизнь"]


def test_a_stop_word_of_one_language_survives_as_a_subject_of_another():
    lexicon = find_lexicon(GERMAN + [f"The war of {year}" for year in range(1800, 1830)])
    assert words_of("der war und Recht", lexicon) == ["war", "recht"]


def test_mostly_english():
    assert mostly_english([])
    assert mostly_english(["Deep Learning", "A history of maps", "La Niña and the monsoon", *GERMAN])
    assert not mostly_english(["A history of maps", *GERMAN])
    assert not mostly_english(["A history of maps", *RUSSIAN])
    assert not mostly_english(["图像识别研究", "基于CNN的检测", "A history of maps"])


def test_pairs_do_not_reach_across_stop_words_punctuation_or_fields():
    corpus = read_corpus(["Coral reefs of Fiji, Tonga"] * 2, ["Sharks"] * 2)
    vocabulary = fit_vocabulary(corpus)
    assert vocabulary.grams == ["coral", "fiji", "reef", "shark", "tonga", "coral reef"]
    later = read_corpus(["Coral reef corals and kelp"], lexicon=vocabulary.lexicon)
    assert count_grams(later, vocabulary).toarray().tolist() == [[2, 0, 1, 0, 0, 1]]


@given(st.lists(st.text() | st.text("ab -.'的图и"), min_size=1, max_size=5))
def test_a_text_weighs_the_same_alone_as_in_a_batch(texts):
    corpus = read_corpus(texts, lexicon=ENGLISH)
    stored = msgspec.msgpack.encode(fit_vocabulary(corpus, min_items=1))
    vocabulary = msgspec.msgpack.decode(stored, type=Vocabulary)
    together = tfidf(corpus, vocabulary).toarray()
    for text, weights in zip(texts, together, strict=True):
        assert np.array_equal(tfidf(read_corpus([text], lexicon=ENGLISH), vocabulary).toarray()[0], weights)
        assert np.linalg.norm(weights) == pytest.approx(1 if words_of(text) else 0)
