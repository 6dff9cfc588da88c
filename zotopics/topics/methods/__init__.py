"""The ways to divide items into groups.

A method is a module here, named as in the `method` setting, with one function:

    def find_groups(survey: Survey, start: Labels | None) -> Groups

`start` holds the current topics, which it may begin from. Outliers, the least size of a topic, ids, names, tags,
placing and corrections are the same for every method.
"""

import importlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from zotopics.topics.space import Labels
from zotopics.topics.survey import Survey

FINENESS_STEP = 1.6
FEWEST = 30  # other methods need more items than this to see anything


@dataclass(frozen=True)
class Groups:
    labels: Labels  # a number for each row, or NONE
    found_by: Mapping[int, str] = field(default_factory=dict)  # for a method of several passes, each group's
    counted: bool = False  # the user gave their number, so none may be divided or joined


def group_items(survey: Survey, start: Labels | None) -> Groups:
    name = survey.options.method if len(survey) > FEWEST else "graph"
    groups: Groups = importlib.import_module(f"{__name__}.{name}").find_groups(survey, start)
    return groups


def fineness(survey: Survey) -> float:
    """The factor on a method's usual number of groups."""
    return math.pow(FINENESS_STEP, survey.options.fineness)


def given_count(survey: Survey) -> int:
    """For the methods that need a number of groups: the user's, or 0."""
    return survey.options.topic_count and _possible(survey, survey.options.topic_count)


def usual_count(survey: Survey, factor: float = 1) -> int:
    return _possible(survey, 1.1 * math.sqrt(len(survey)) * factor)


def _possible(survey: Survey, count: float) -> int:
    return max(1, min(round(count * fineness(survey)), len(survey) // survey.options.min_topic_size))
