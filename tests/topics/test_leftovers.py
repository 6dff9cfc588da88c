import numpy as np

from tests.topics.made_up import SUBJECTS, WordEncoder, papers
from zotopics.ledger.items import load_items
from zotopics.topics.fitting import settle
from zotopics.topics.lineage import Past
from zotopics.topics.methods import Groups
from zotopics.topics.records import Limits, Options, Reach, Topics
from zotopics.topics.survey import survey_items


def test_a_group_of_odds_and_ends_is_no_topic_and_its_items_join_their_neighbours(shelf):
    shelf.put(papers(SUBJECTS, each=12))
    items, encode = load_items(shelf.app.ledger), WordEncoder().encode
    survey = survey_items(items, encode([item.text for item in items]), encode, Options())
    subjects = np.array([[name in item.title for name in SUBJECTS].index(True) for item in survey.items])
    groups = subjects.copy()
    groups[np.unique(subjects, return_index=True)[1]] = len(SUBJECTS)  # one item of each subject
    labels = settle(survey, Groups(groups), Past.of(survey, Topics()), Reach.FRESH, Limits()).labels
    assert len(set(labels)) == len(set(zip(labels, subjects, strict=True))) == len(SUBJECTS)
