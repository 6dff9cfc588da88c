from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.topics.made_up import USUAL, papers
from tests.topics.test_evaluation import file_and_sync
from tests.web.fixtures import HTML
from zotopics.service.topics import corrections
from zotopics.service.topics.evaluation import evaluate


@pytest.fixture
def evaluated(shelf):
    entries = [replace(entry, title=f"{entry.title} {HTML}") for entry in papers(USUAL[:4], 10)]
    entries[0] = replace(entries[0], related=("bee1",))
    file_and_sync(shelf, entries, lambda entry: entry.key.rstrip("0123456789"))
    evaluation = evaluate(shelf.app, ("lda",))
    corrections.hide_topic(shelf.app, shelf.topic("coral1"))
    return evaluation


def test_the_last_evaluation_is_shown_with_its_examples(evaluated, visit):
    page = visit("evaluate")
    expect(page.get_by_text("The topics have changed since this was measured.")).to_be_visible()
    expect(page.get_by_role("term")).to_have_text([figure.name for figure in evaluated.summary])
    expect(page.get_by_role("region", name="Methods").get_by_role("rowheader")).to_have_text(["graph", "lda"])
    expect(page.get_by_role("region", name="Known pairs")).to_contain_text("Of 1 pair")
    expect(page.get_by_role("region", name="Filings")).to_contain_text("library.bib")
    examples = page.get_by_role("region", name="The same item by each method")
    examples.get_by_label("Item").select_option(index=1)
    expect(examples.locator("tr[aria-current]")).to_contain_text(evaluated.findings.methods[0].landings[1].topic)
    expect(examples).to_contain_text("<b>bold</b>")


def test_evaluating_without_topics_says_what_to_do(visit):
    page = visit("evaluate")
    page.get_by_role("button", name="Evaluate", exact=True).click()
    expect(page.get_by_text("There are no topics to evaluate yet.")).to_be_visible()
