"""The ways to divide items into groups.

A method is a module here, named as in the `method` setting, with one function:

    def find_groups(survey: Survey, start: Labels | None) -> Labels

It returns a group number for each row, or NONE. `start` holds the current topics, which it may begin from. Outliers,
ids, names, tags, placing and corrections are the same for every method.
"""

import importlib
import math

from zotopics.topics.space import Labels
from zotopics.topics.survey import Survey

FINENESS_STEP = 1.6
FEWEST = 30  # other methods need more items than this to see anything


def group_items(survey: Survey, start: Labels | None) -> Labels:
    name = survey.options.method if len(survey) > FEWEST else "graph"
    groups: Labels = importlib.import_module(f"{__name__}.{name}").find_groups(survey, start)
    return groups


def fineness(survey: Survey) -> float:
    """The factor on a method's usual number of groups."""
    return math.pow(FINENESS_STEP, survey.options.fineness)
