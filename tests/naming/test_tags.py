import msgspec
import numpy as np
import pytest

from tests.naming.groups import Named, about, encode
from zotopics.text.corpus import read_corpus
from zotopics.topics.naming import Name, borne_out, earn_tags, name_from_label

ASIDE = (
    "Interest rates rose in every quarter, and so did rents, wages and the cost of borrowing for most families. " * 2
)
REEFS = [
    *about("coral reefs", 8),
    "Fish larvae at sea",
    "Reefs and their corals",
    ("Bleaching in Fiji", "Coral reefs lose their colour in warm water."),
    ("The housing market", f"{ASIDE} We do not consider coral reefs."),
]
SCANS = [*about("magnetic resonance imaging", 8), "MRI of the knee", "Faster MRI scans"]
OUTLIERS = [
    "Magnetic resonance imaging of coral reefs",
    "Malaria, volcanoes, coral reefs and magnetic resonance imaging",
    "Fevers without malaria",
]


@pytest.fixture(scope="module")
def named():
    return Named(REEFS, SCANS, about("malaria", 8), about("volcanoes", 8), outliers=OUTLIERS)


@pytest.mark.parametrize(
    ("title", "tags"),
    [
        ("The origins of coral reefs", {"Coral reefs"}),
        ("Reefs and their corals", {"Coral reefs"}),
        ("Bleaching in Fiji", {"Coral reefs"}),
        ("MRI of the knee", {"Magnetic resonance imaging"}),
        ("Magnetic resonance imaging of coral reefs", {"Coral reefs", "Magnetic resonance imaging"}),
        ("Fish larvae at sea", set()),
        ("The housing market", set()),
        ("Fevers without malaria", set()),
    ],
)
def test_a_tag_needs_the_items_own_words(named, title, tags):
    assert set(named.tags_of(title)) == tags


def test_at_most_three(named):
    assert max(map(len, named.tags)) <= 3


def test_one_item_alone_gets_the_same_tags_from_stored_names(named):
    names = msgspec.json.decode(msgspec.json.encode(named.names), type=dict[int, Name])
    for row, tags in enumerate(named.tags):
        corpus = read_corpus([named.titles[row]], [named.abstracts[row]], named.library.corpus.lexicon)
        assert earn_tags(corpus, named.library.vectors[[row]], named.topic_of[[row]], names) == [tags]


def test_a_word_in_another_sense_earns_nothing():
    titles = ["Battery cells for electric cars: prices and supply chains", "Cells of the immune system"]
    named = Named(about("cells in the human immune system"), about("electric cars"), kept={0: name_from_label("Cells")})
    tags = earn_tags(read_corpus(titles), encode(titles), np.array([1, 1]), {0: named.names[0]})
    assert tags == [(), (0,)]


def test_order_and_ids_change_nothing(named):
    other = Named(about("volcanoes", 8), about("malaria", 8), SCANS[::-1], REEFS[::-1], outliers=OUTLIERS)
    assert other.labels == named.labels[::-1]
    assert all(other.tags_of(title) == named.tags_of(title) for title in named.titles)


def test_the_share_that_bears_a_name_out(named):
    concordance, name = named.library.concordance, named.names[2]
    rows = np.flatnonzero(named.topic_of >= 2)
    assert (name.share, borne_out(concordance, rows, name), borne_out(concordance, rows[:0], name)) == (1, 0.5, 0)


def test_a_synonym_in_the_title_earns_the_tag_within_the_topic():
    others = ["Code retrieval with transformers", "Faster code retrieval for developers"]
    named = Named([*about("code search", 8), *others], about("malaria", 8), about("volcanoes", 8))
    assert named.labels[0] == "Code search"
    assert named.tags_of(others[0]) == ["Code search"]
    assert earn_tags(named.library.corpus, named.library.vectors, np.full(26, -1), named.names)[8] == ()
