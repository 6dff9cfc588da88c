"""Dividing a group that holds two subjects, so that each has a name and a tag of its own."""

import numpy as np

from zotopics.text.corpus import Flags, Numbers
from zotopics.topics.naming.candidates import Candidate, candidates_of, overlap
from zotopics.topics.naming.library import Library, members_of
from zotopics.topics.naming.mentions import Mention

CONSIDERED = 16  # phrases for each group
FEWEST = 4  # titles for each subject
LEAST_SHARE = 0.14  # of the group, for each
OWN = 0.4  # of the library's titles with the subject, those that the group must hold
ALIKE = 0.5  # the cosine between two subjects' items from which they stay together


def divided(library: Library, groups: Numbers) -> Numbers:
    """The same groups, some with a part under a new number."""
    groups = groups.copy()
    for rows in members_of(groups).values():
        if len(rows) >= 2 * FEWEST and (part := _part(library, rows)) is not None:
            groups[rows[part]] = groups.max() + 1
    return groups


def _part(library: Library, rows: Numbers) -> Flags | None:
    found = [one for one in candidates_of(library, rows, CONSIDERED) if _stands_alone(one, rows)]
    if len(found) < 2:
        return None
    first, *others = sorted(found, key=lambda one: -one.form * one.worth[rows].sum())
    vectors = library.vectors[rows] - library.mean
    ours = first.mentions[rows] >= Mention.STRESSED
    for other in others:
        titled = other.mentions[rows] >= Mention.TITLE_WORDS
        theirs = titled & ~ours
        if theirs.sum() < max(FEWEST, 0.75 * titled.sum(), LEAST_SHARE * len(rows)) or overlap(first, other):
            continue
        centres = np.array([vectors[side].mean(axis=0) for side in (ours, theirs)])
        centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9
        if centres[0] @ centres[1] < ALIKE:
            part: Flags = theirs | (~ours & (vectors @ (centres[1] - centres[0]) > 0))
            return part
    return None


def _stands_alone(candidate: Candidate, rows: Numbers) -> bool:
    titled = candidate.mentions >= Mention.TITLE_WORDS
    return bool(candidate.form >= 0.75 and titled[rows].sum() >= max(FEWEST, OWN * titled.sum()))
