from dataclasses import replace

from tests.topics.made_up import SHARED, SUBJECTS, USUAL, paper, papers
from zotopics.ledger.recording import record
from zotopics.records import Entry, Reading
from zotopics.service.exploring.topic_page import topic_summary

HOUSE_STYLE = " Bulletin ministry circular annex directorate memorandum dossier gazette." * 5


def test_centring_by_source_joins_libraries_that_differ_only_in_style(shelf):
    official = [replace(entry, abstract=entry.abstract + HOUSE_STYLE) for entry in papers(USUAL[:3], 40, start=100)]
    record(shelf.app.ledger, Reading("/official.bib", "official.bib", tuple(official)))
    shelf.sync(papers(USUAL[:3], 40))
    plain = shelf.topic("coral1") == shelf.topic("coral101")
    shelf.set("centre_by_source = true")
    shelf.sync()
    assert (plain, shelf.topic("coral1") == shelf.topic("coral101")) == (False, True)
    coral = topic_summary(shelf.app, shelf.topic("coral1"))
    assert {source.name for source in coral.sources} == {"library.bib", "official.bib"}
    assert sum(source.items for source in coral.sources) == coral.topic.size


def between(related):
    """A paper that is nearly as much on one subject as on the other."""
    words = " ".join(SUBJECTS["coral reefs"].split()[:8] + SUBJECTS["soil erosion"].split()[:8])
    return Entry(
        "both", "both", title="Soil erosion and coral reefs", abstract=f"{words} {' '.join(SHARED)}", related=related
    )


def test_a_related_link_decides_where_a_borderline_item_goes(other_shelf):
    for partner in ("coral1", "soil1"):
        shelf = other_shelf()
        fit = shelf.sync([*papers(), between((partner, "not there"))]).fit
        assert shelf.topic("both") == shelf.topic(partner) is not None
        assert (fit.pairs, fit.pairs_together) == (1, 1)


def test_a_related_link_does_not_drag_an_item_out_of_its_subject(shelf):
    fit = shelf.sync([*papers(), replace(paper("coral reefs", 50), related=("bee1",))]).fit
    assert (shelf.topic("coral50"), shelf.topic("bee1")) == (shelf.topic("coral1"), shelf.topic("bee2"))
    assert (fit.pairs, fit.pairs_together) == (1, 0)


def test_a_preprint_and_its_article_are_a_pair(shelf):
    article = paper("coral reefs", 1)
    preprint = replace(article, key="early", citekey="early", title=f"On {article.title}", year=1999, venue="arXiv")
    another = replace(preprint, key="other", citekey="other", authors=("Else, S.",))
    fit = shelf.sync([*papers(), preprint, another]).fit
    assert (fit.pairs, fit.pairs_together) == (1, 1)
