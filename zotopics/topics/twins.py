"""Topics that are one subject in two languages."""

from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from itertools import permutations

import numpy as np

from zotopics.text.languages import language_of
from zotopics.topics.naming import Name
from zotopics.topics.space import Labels
from zotopics.topics.survey import Survey

SAMPLE = 30  # items of each topic whose language is looked at
SPELT_ALIKE = 0.8
MEANT_ALIKE = 0.85  # the cosine of two names; only a multilingual model gets translations this near
_SOUNDS = str.maketrans("czyp", "ksib")  # letters that related languages swap


def find_twins(survey: Survey, labels: Labels, names: Mapping[int, Name]) -> dict[int, int]:
    """The smaller topic of each pair, and the larger."""
    rows = {topic: np.flatnonzero(labels == topic) for topic, name in names.items() if name.gives_tag}
    spoken = {topic: language for topic in rows if (language := _language(survey, rows[topic]))}
    if len(set(spoken.values())) < 2:
        return {}
    encode = survey.library.encode
    meaning = dict(zip(spoken, encode([names[topic].label for topic in spoken]), strict=True)) if encode else {}
    return {
        one: other
        for one, other in permutations(spoken, 2)
        if spoken[one] != spoken[other]
        and (len(rows[one]), one) < (len(rows[other]), other)
        and (_spelt_alike(names[one], names[other]) or (meaning and meaning[one] @ meaning[other] >= MEANT_ALIKE))
    }


def _language(survey: Survey, rows: Labels) -> str | None:
    found = Counter(language_of(survey.items[row].title) for row in rows[:SAMPLE].tolist())
    del found[None]
    return next((language for language in found if found[language] * 2 > found.total()), None)


def _spelt_alike(one: Name, other: Name) -> bool:
    ours, theirs = ([part.text.casefold().translate(_SOUNDS) for part in name.subjects] for name in (one, other))
    return any(SequenceMatcher(None, a, b).ratio() >= SPELT_ALIKE for a in ours for b in theirs)
