"""Topics that are one subject in two languages."""

from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher

import numpy as np

from zotopics.text.languages import language_of
from zotopics.topics.naming import Name
from zotopics.topics.space import Labels
from zotopics.topics.survey import Survey

SAMPLE = 30  # items of each topic whose language is looked at


def find_twins(survey: Survey, labels: Labels, names: Mapping[int, Name]) -> dict[int, int]:
    """The smaller topic of each pair, and the larger."""
    rows = {topic: np.flatnonzero(labels == topic) for topic in names}
    spoken = {topic: language for topic in names if (language := _language(survey, rows[topic]))}
    twins = {}
    for topic in spoken:
        for other in spoken:
            larger = (len(rows[other]), other) > (len(rows[topic]), topic)
            if larger and spoken[other] != spoken[topic] and _alike(names[topic].label, names[other].label):
                twins[topic] = other
    return twins


def _language(survey: Survey, rows: Labels) -> str | None:
    found = Counter(language_of(survey.items[row].title) for row in rows[:SAMPLE].tolist())
    del found[None]
    return next((language for language in found if found[language] * 2 > found.total()), None)


def _alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one.casefold(), other.casefold()).ratio() >= 0.7
