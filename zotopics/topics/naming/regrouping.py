"""Reshaping groups so that each is one subject with one name: a tag can only be as true as that."""

from collections.abc import Set

import numpy as np

from zotopics.text.corpus import Flags, Numbers
from zotopics.topics.naming.candidates import Candidate, candidates_of, overlap
from zotopics.topics.naming.library import SMALL, Library, members_of
from zotopics.topics.naming.mentions import Mention
from zotopics.topics.naming.options import CONSIDERED, Option, chosen_options, options_of

FEWEST = 4  # titles for a subject
LEAST_SHARE = 0.14  # of the group
OWN = 0.4  # of the library's titles with the subject, those that the group must hold
ALIKE = 0.5  # the cosine between two subjects' items from which they stay together
NARROW = 0.25  # a name that covers less, and whose meaning lies no nearer than FITTING, is that of a part
FITTING = 0.85
NAMED = 0.4  # a name that covers this much of a group is true of it
SECOND_BEST = 0.6  # a group whose own name scores less than this, against one that is taken, joins the taker
WEAK = 0.125  # the score of a name that covers about a seventh of its group
LARGEST = 0.12  # of the library, for groups that are joined


def divided(library: Library, groups: Numbers, spared: Set[int] = frozenset()) -> Numbers:
    """The same groups, some with a part under a new number."""
    groups = groups.copy()
    for group, rows in _large(groups).items():
        if group not in spared and (part := _second_subject(library, rows)) is not None:
            groups[rows[part]] = groups.max() + 1
    return groups


def carved(library: Library, groups: Numbers) -> Numbers:
    """Where a group's best name is that of a few items, those get it, and the rest look for another."""
    groups, members = groups.copy(), _large(groups)
    for group, options in options_of(library, members, groups).items():
        if (part := _named_part(members[group], options)) is not None:
            groups[members[group][part]] = groups.max() + 1
    return groups


def _large(groups: Numbers) -> dict[int, Numbers]:
    return {group: rows for group, rows in members_of(groups).items() if len(rows) >= 2 * FEWEST}


def _second_subject(library: Library, rows: Numbers) -> Flags | None:
    found = [one for one in candidates_of(library, rows, CONSIDERED) if _stands_alone(one, rows)]
    if len(found) < 2:
        return None
    first, *others = sorted(found, key=lambda one: -one.form * one.worth(rows).sum())
    ours = first.mentions(rows) >= Mention.STRESSED
    for other in others:
        titled = other.mentions(rows) >= Mention.TITLE_WORDS
        theirs = titled & ~ours
        if theirs.sum() < max(FEWEST, 0.75 * titled.sum(), LEAST_SHARE * len(rows)) or overlap(first, other):
            continue
        our_centre, their_centre = library.centre(rows[ours]), library.centre(rows[theirs])
        if our_centre @ their_centre < ALIKE:
            part: Flags = theirs | (~ours & ((library.vectors[rows] - library.mean) @ (their_centre - our_centre) > 0))
            return part
    return None


def _named_part(rows: Numbers, options: list[Option]) -> Flags | None:
    best = next((one for one in options if len(one.parts) == 1 and not (one.general or one.shortened)), None)
    if best is None or best.cover >= NARROW or best.near >= FITTING or len(options[0].parts) > 1:
        return None
    return best.parts[0].mentions(rows) >= Mention.STRESSED if _stands_alone(best.parts[0], rows) else None


def _stands_alone(candidate: Candidate, rows: Numbers) -> bool:
    inside = (candidate.mentions(rows) >= Mention.TITLE_WORDS).sum()
    return bool(candidate.form >= 0.75 and inside >= max(FEWEST, OWN * len(candidate.titled)))


def united(
    library: Library, groups: Numbers, current: Numbers | None = None, spared: Set[int] = frozenset()
) -> Numbers:
    """Joins groups that are one subject. Else one would get its name, and the other that of a few of its items.

    Groups that carry on two of the `current` topics stay apart.
    """
    if len(groups) < SMALL:
        return groups
    groups, members = groups.copy(), {group: rows for group, rows in members_of(groups).items() if group not in spared}
    options = {group: found for group, found in options_of(library, members, groups).items() if found}

    def may_join(group: int, owner: int) -> bool:
        rows, theirs = members[group], np.flatnonzero(groups == owner)
        if current is not None and len({_most(current[rows]), _most(current[theirs])} - {-1}) > 1:
            return False
        alike = library.centre(rows) @ library.centre(theirs) > 0
        return bool(alike) and len(rows) + len(theirs) <= LARGEST * len(groups)

    owners: dict[frozenset[str], int] = {}
    for group in sorted(options, key=lambda group: -options[group][0].score):
        names = (one for one in options[group] if not one.shortened)
        free = next((one for one in names if not one.meanings(library) & owners.keys()), None)
        for one in options[group]:
            owner = min((owners[meaning] for meaning in one.meanings(library) if meaning in owners), default=None)
            if owner is not None and _is_same_subject(one, free) and may_join(group, owner):
                groups[members[group]] = owner
                break
        else:
            owners |= dict.fromkeys(free.meanings(library) if free else (), group)
    return groups


def ill_named(library: Library, groups: Numbers, some: Set[int]) -> set[int]:
    """Those of some groups that would get no name, or one that says little of them."""
    members = {group: rows for group, rows in members_of(groups).items() if group in some}
    chosen = chosen_options(library, members, groups, set())
    weak = WEAK if library.encode else 0  # without a model, scores do not tell
    return {group for group in members if (one := chosen.get(group)) is None or one.general or one.score < weak}


def _most(topics: Numbers) -> int:
    return int(np.bincount(topics + 1).argmax()) - 1


def _is_same_subject(taken: Option, free: Option | None) -> bool:
    """The name that another group has is far better than any that is left, or much the same as the best of those."""
    if taken.cover < NAMED or len(taken.parts) > 1:
        return False
    if free is None or taken.shortened or free.score < SECOND_BEST * taken.score:
        return True
    words, own = set(taken.parts[0].words), set(free.parts[0].words)
    return (words < own or own < words) and taken.score >= 0.85 * free.score
