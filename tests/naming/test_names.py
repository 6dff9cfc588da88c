import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.naming.groups import Named, about
from zotopics.text.corpus import read_corpus
from zotopics.text.languages import ENGLISH
from zotopics.topics.naming import (
    Library,
    carved,
    divided,
    earn_tags,
    ill_named,
    name_from_label,
    name_themes,
    name_topics,
    topic_terms,
    united,
)

REEFS, RAIL = about("coral reefs"), about("railway bridges")


@pytest.mark.parametrize(
    ("phrase", "label"),
    [
        ("large language models", "Large language models"),
        ("Gabriel García Márquez", "Gabriel García Márquez"),
        ("Charles de Gaulle", "Charles de Gaulle"),
        ("NATO", "NATO"),
        ("mRNA vaccines", "mRNA vaccines"),
        ("freedom of speech", "Freedom of speech"),
        ("end-to-end encryption", "End-to-end encryption"),
        ("World War II", "World War II"),
        ("Industry 4.0", "Industry 4.0"),
        ("vitamin D", "Vitamin D"),
        ("few-shot learning", "Few-shot learning"),
        ("in-vitro fertilisation", "In-vitro fertilisation"),
        ("off-grid power", "Off-grid power"),
    ],
)
def test_a_name_is_the_whole_phrase_as_authors_write_it(phrase, label):
    assert Named(about(phrase), REEFS, RAIL).labels == [label, "Coral reefs", "Railway bridges"]


def test_a_small_word_before_a_hyphen_is_part_of_the_subject():
    other = "Learning from one shot"
    named = Named([*about("few-shot learning"), other, "Zero-shot learning"], REEFS, RAIL)
    assert named.labels[0] == "Few-shot learning"
    assert named.tags_of("Zero-shot learning") == named.tags_of(other) == []


def test_a_name_does_not_start_with_a_unit():
    titles = [frame.format(f"{100 + 31 * k} nm lasers") for k, frame in enumerate(about("{}"))]
    assert Named([*titles, "Lasers at work", "Cooling with lasers"], REEFS, RAIL).labels[0] == "Lasers"


def test_the_phrase_that_most_items_complete_is_given_whole():
    titles = [*about("the Boxer Rebellion", 8), "Boxer leaders", "Boxer banners and songs"]
    assert Named(titles, REEFS, RAIL).labels[0] == "Boxer Rebellion"


def test_capitals_that_only_titles_have_are_dropped():
    assert Named([title.title() for title in about("glacier retreat")], REEFS).labels[0] == "Glacier retreat"


def test_an_adjective_is_no_name():
    nouns = ["poetry", "poetry", "poetry", "novels", "drama", "satire"]
    titles = [frame.format(f"Portuguese {noun}") for frame, noun in zip(about("{}"), nouns, strict=True)]
    assert Named(titles, REEFS).labels[0] == "Portuguese poetry"


def test_two_subjects_are_joined():
    label = Named(about("malaria", 4) + about("dengue", 8)[4:], REEFS, RAIL).labels[0]
    assert label in ("Malaria and dengue", "Dengue and malaria")


def test_a_group_with_two_unrelated_subjects_is_divided():
    named = Named([*REEFS, "Fish in warm seas", *RAIL, "Steel girders under trains"], about("opera", 8))
    groups = divided(named.library, named.topic_of)
    assert [len(set(groups[rows])) for rows in (slice(7), slice(7, 14), slice(14, None), slice(None))] == [1, 1, 1, 3]


def test_the_name_of_a_web_site_is_no_subject():
    pages = [f"{word} | Daily Bugle" for word in ("Elections", "Football", "Recipes", "Weather", "Obituaries")]
    named = Named(pages, REEFS, RAIL)
    assert named.labels[0] == "Daily Bugle (web pages)"
    assert not named.names[0].gives_tag
    assert named.tags[:5] == [()] * 5


def test_what_is_true_of_the_whole_library_gives_no_tag():
    subjects = ["coral reefs", "railway bridges", "malaria", "glaciers", "opera", "taxation", "volcanoes", "chess"]
    groups = [about(f"machine learning for {subject}", 8) for subject in subjects]
    named = Named(about("machine learning"), *groups)
    assert not named.names[0].gives_tag
    assert named.labels[0] == "Machine learning (general)"
    assert not any("learning" in label.lower() for label in named.labels[1:])


def test_no_two_names_are_alike():
    spelt = about("magnetic resonance imaging")
    labels = Named(spelt, about("MRI"), about("coral reef"), REEFS, taken=["railway bridge"], outliers=RAIL).labels
    assert sum(label in ("MRI", "Magnetic resonance imaging") for label in labels) == 1
    assert sum(label in ("Coral reef", "Coral reefs") for label in labels) == 1
    assert len(set(labels)) == 4
    assert Named(REEFS, RAIL, taken=["railway bridge"]).labels[1] != "Railway bridges"


def test_ignored_words_are_in_no_name_or_term():
    named = Named(REEFS, RAIL, ignore_words=["Reef"])
    assert "reef" not in str([named.labels, topic_terms(named.library, named.topic_of)]).lower()


def test_a_kept_name_stays_and_a_bare_label_gets_a_rule():
    named = Named(REEFS, RAIL, kept={1: name_from_label("Bridges")})
    assert named.labels == ["Coral reefs", "Bridges"]
    assert named.tags_of(RAIL[0]) == ["Bridges"]
    assert named.names[1].share == 1


def test_chinese():
    frames = ["基于深度学习的{}研究", "{}的历史", "面向城市的{}", "{}与社会", "关于{}的几个问题", "中国{}综述"]
    named = Named(*([frame.format(phrase) for frame in frames] for phrase in ("图像识别", "气候变化", "知识产权保护")))
    assert named.labels == ["图像识别", "气候变化", "知识产权保护"]
    assert named.tags == [(topic,) for topic in named.topic_of]
    assert topic_terms(named.library, named.topic_of)[1][0] == "气候变化"


def test_russian_names_are_in_the_nominative():
    networks = ["Обучение нейронных сетей", "Нейронные сети в медицине", "О нейронных сетях", "Анализ нейронных сетей"]
    floods = ["Прогноз наводнений", "Ущерб от наводнений", "Борьба с наводнениями", "О причинах наводнений"]
    named = Named(networks, floods)
    assert named.labels == ["Нейронные сети", "Наводнение"]
    assert all(named.tags)


def test_one_item_is_named_from_its_title():
    assert Named(["A new approach to soil erosion"]).labels == ["Soil erosion"]


def test_with_no_model():
    assert Named(REEFS, RAIL, encode=None).labels == ["Coral reefs", "Railway bridges"]


def test_a_theme_is_named_for_what_its_topics_share():
    named = Named(about("lung cancer"), about("breast cancer"), about("skin cancer"), REEFS, RAIL, about("opera"))
    themes = name_themes(named.library, named.topic_of, named.names, {0: 1, 1: 1, 2: 1, 3: 2, 4: 3, 5: 3})
    assert themes[1] == "Cancer"
    assert themes[2] == "Coral reefs"
    assert themes[3].lower() in ("railway bridges and opera", "opera and railway bridges")


def test_a_theme_lists_three_subjects_only_if_they_are_of_a_kind():
    subjects = ["coral reefs", "railway bridges", "opera", "French wine", "Italian wine", "Chilean wine"]
    named = Named(*map(about, subjects))
    themes = name_themes(named.library, named.topic_of, named.names, {topic: topic // 3 for topic in range(6)})
    assert "," not in themes[0]
    assert themes[1].lower().endswith("wine")


def test_terms_are_whole_words_once_each_without_surnames():
    titles = ["Repairing DNA after Okafor", "DNA repairs and Okafor's enzymes", "Okafor on the repair of enzymes"]
    authors = [("Okafor, Ada",)] * 9
    for wanted, surnames in (({"DNA", "enzymes", "repair"}, False), ({"DNA", "enzymes", "repair", "Okafor"}, True)):
        named = Named(titles, REEFS, authors=authors, surnames_in_terms=surnames)
        assert sorted(topic_terms(named.library, named.topic_of)[0]) == sorted(wanted)


def test_one_abstract_does_not_speak_for_a_topic():
    named = Named([*REEFS, ("Coral reefs", "Sponges. " * 100)], RAIL)
    assert set(topic_terms(named.library, named.topic_of)[0][:2]) == {"coral", "reefs"}


WORDS = st.sampled_from(
    ["coral", "reef", "Reefs", "of", "and", "X-", "3", ":", "的", "图", "像", "AI", "and-", "", "'s"]
)


@given(st.lists(st.tuples(st.lists(WORDS, max_size=6).map(" ".join) | st.text(), st.integers(-1, 2)), max_size=14))
def test_any_library_gets_distinct_labels(items):
    topic_of = np.array([topic for _, topic in items], dtype=int)
    corpus = read_corpus([title for title, _ in items], lexicon=ENGLISH)
    library = Library(corpus, np.zeros((len(items), 4), np.float32), None)
    names = name_topics(library, topic_of)
    assert set(names) == set(topic_terms(library, topic_of)) == set(topic_of) - {-1}
    assert len({name.label.lower() for name in names.values() if name.label}) == len(names)
    assert all(name_themes(library, topic_of, names, {topic: topic // 2 for topic in names}).values())
    assert len(earn_tags(corpus, library.vectors, topic_of, names)) == len(items)


@pytest.mark.parametrize("term", ["peer review", "agent-based models", "Creative Commons", "path integrals"])
def test_a_term_may_hold_a_word_that_is_elsewhere_filler_or_an_adjective(term):
    assert Named(about(term), REEFS, RAIL).labels[0].lower() == term.lower()


def test_a_kind_of_publication_is_no_name():
    titles = [f"{word}: a systematic review" for word in ("Sleep", "Taxes", "Opera", "Chess", "Bees", "Glass")]
    assert not Named(titles, REEFS, RAIL).names[0].gives_tag


SUBJECTS = ["malaria", "glaciers", "opera", "taxation", "volcanoes", "chess", "railway bridges", "soil erosion"]
OTHERS = [about(subject, 8) for subject in [*SUBJECTS, "beekeeping", "astronomy", "dentistry", "football"]]


def test_two_groups_of_one_subject_are_joined_unless_they_are_topics_already():
    named = Named(REEFS[:4], [*REEFS[4:], "Coral reefs today", "Saving coral reefs"], *OTHERS)
    groups = united(named.library, named.topic_of)
    assert len(set(groups[:8])) == 1
    assert (groups[8:] == named.topic_of[8:]).all()
    assert (united(named.library, named.topic_of, current=named.topic_of) == named.topic_of).all()


def test_a_group_with_no_subject_is_ill_named():
    named = Named(["Bread", "Tides", "Violins", "Pensions", "Moths", "Concrete"], REEFS, *OTHERS)
    assert ill_named(named.library, named.topic_of, {0, 1, 2}) == {0}


def test_a_few_items_do_not_name_a_large_group_but_leave_it():
    foods = "bread soup cake rice pasta beans stew pie salad curry pancakes dumplings noodles biscuits tart porridge"
    named = Named([*REEFS[:4], *foods.split()], *OTHERS)
    groups = carved(named.library, named.topic_of)
    assert np.flatnonzero(groups != named.topic_of).tolist() == [0, 1, 2, 3]
