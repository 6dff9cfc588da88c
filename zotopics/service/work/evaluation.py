"""The evaluation's numeric work, on the ledger's items."""

from collections.abc import Sequence

from zotopics.errors import UserError
from zotopics.ledger.items import load_items
from zotopics.service.app import App
from zotopics.service.topics.current import corrected_topics, current_options, standings
from zotopics.service.work.fitting import survey_of
from zotopics.topics.evaluation.measures import Collections
from zotopics.topics.evaluation.records import Findings
from zotopics.topics.evaluation.report import Shown, evaluate_topics
from zotopics.topics.methods import FEWEST


def measure_topics(app: App, collections: Collections, methods: Sequence[str]) -> Findings:
    with app.ledger.snapshot():
        items, corrected = load_items(app.ledger), corrected_topics(app)
        homes = {item: topic for item, (topic, _) in standings(app, corrected).items() if topic is not None}
    survey = survey_of(app, items, current_options(app)) if homes else None
    if survey is None:
        raise UserError("There are no topics to evaluate yet.", "Sync a library first.")
    if len(survey) * 0.9 <= FEWEST + 1:  # samples this small would be fitted by `graph`, whatever the method
        methods = ()
    return evaluate_topics(survey, Shown(homes, corrected.labels), collections, methods, app.progress)
