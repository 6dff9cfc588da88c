"""Topics among some items alone."""

from collections.abc import Sequence
from dataclasses import replace

from zotopics.records import Item
from zotopics.service.app import App
from zotopics.service.topics.current import Members, current_options
from zotopics.service.work.fitting import survey_of
from zotopics.topics.fitting import fit_topics
from zotopics.topics.records import Limits, Reach, Topics


def topics_within(app: App, items: Sequence[Item]) -> list[Members]:
    """The largest first. Nothing is stored, and the ids mean nothing outside the result."""
    survey = survey_of(app, items, replace(current_options(app), method="graph", fineness=0))
    if survey is None:
        return []
    found, result = fit_topics(survey, Topics(), Reach.FRESH, Limits()).topics, []
    for topic in found.topics.values():
        inside = [placed for placed in found.placements.values() if placed.topic == topic.id]
        tagged = tuple(placed.item for placed in inside if topic.id in placed.earned)
        result.append(Members(topic.id, topic.label, tuple(placed.item for placed in inside), tagged))
    return result
