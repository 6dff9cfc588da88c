"""The names that a group of items could have, each with a score."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.topics.naming.candidates import Candidate, candidates_of, is_everywhere, meanings_of, overlap
from zotopics.topics.naming.grammar import VAGUE
from zotopics.topics.naming.library import Library
from zotopics.topics.naming.mentions import Mention

CONSIDERED = 16  # phrases for each group
ENCODED = 6  # of those
PAIRED = 0.8  # "A and B" must be this much better than either
# How near an ordinary word must lie, or the items only happen to share it. Alone, covering more makes up for some.
PLAIN_ALONE = 0.82
PLAIN_COVER = 0.3
PLAIN_IN_PAIR = 0.75
RELATED = 0.36  # the least cosine between A and B
GENERAL = 0.45  # of a group, what a phrase that is true of the whole library must cover to be its name
GENERAL_SCORE = 0.17  # that of a name which covers about a fifth of its topic


@dataclass(frozen=True)
class Option:
    parts: tuple[Candidate, ...]
    score: float
    cover: float  # of the group
    near: float = 1  # how well its meaning fits the group
    general: bool = False  # true of the whole library, so it gives no tag

    def meanings(self, library: Library) -> set[frozenset[str]]:
        """No two names may share one. A general name claims no subject, and only has to be unlike its kind."""
        found = {meaning for part in self.parts for meaning in meanings_of(library, part.subject)}
        return {meaning | {"(general)"} for meaning in found} if self.general else found


def options_of(library: Library, members: Mapping[int, Numbers], topic_of: Numbers) -> dict[int, list[Option]]:
    """For each of these groups, the best first."""
    found = {topic: _shortlists(library, rows, topic_of) for topic, rows in members.items()}
    library.encoded([one.subject.text for own, _ in found.values() for one in own])  # at once, so on every core
    return {
        topic: sorted(
            [*_options(library, members[topic], own), *_general(members[topic], wide)], key=lambda one: -one.score
        )
        for topic, (own, wide) in found.items()
    }


def _shortlists(library: Library, rows: Numbers, topic_of: Numbers) -> tuple[list[Candidate], list[Candidate]]:
    """The phrases that set these rows apart, and those that are true of the whole library."""
    own: list[Candidate] = []
    wide: list[Candidate] = []
    for one in candidates_of(library, rows, CONSIDERED):
        (wide if is_everywhere(one, rows, topic_of) else own).append(one)
    return sorted(own, key=lambda one: -quality_of(one, rows) * _picks_out(rows, one))[:ENCODED], wide


def _options(library: Library, rows: Numbers, best: list[Candidate]) -> Iterator[Option]:
    vectors = library.encoded([one.subject.text for one in best])
    near = library.nearness(vectors, rows)
    plain = [library.encode is not None and one.is_plain for one in best]
    # One word is easily true of a topic without being what it is about, so it has to lie nearer.
    quality = near ** [2 if len(one.words) == 1 else 1 for one in best] * [quality_of(one, rows) for one in best]
    for k, one in enumerate(best):
        cover = _cover(rows, one)
        by_chance = plain[k] and (cover < PLAIN_COVER or near[k] + 0.3 * cover < PLAIN_ALONE)
        if quality[k] and one.covers(rows) and not by_chance:
            score = quality[k] * (near[k] if plain[k] else 1) * _picks_out(rows, one)
            yield Option((one,), score, cover, float(near[k]))
    halves = [k for k, one in enumerate(best) if one.form >= 0.6 and not (plain[k] and near[k] < PLAIN_IN_PAIR)]
    for first, second in combinations(halves, 2):
        one, other = sorted((best[first], best[second]), key=lambda one: -one.worth(rows).sum())
        related = library.encode is None or vectors[first] @ vectors[second] >= RELATED
        if related and quality[first] * quality[second] and _go_together(one, other, rows):
            score = PAIRED * np.sqrt(quality[first] * quality[second]) * _picks_out(rows, one, other)
            yield Option((one, other), score, _cover(rows, one, other))


def _general(rows: Numbers, wide: list[Candidate]) -> Iterator[Option]:
    """Better than the name of a small part."""
    best = max(wide, key=lambda one: quality_of(one, rows) * _cover(rows, one), default=None)
    if best and (cover := _cover(rows, best)) >= GENERAL:
        yield Option((best,), GENERAL_SCORE * cover**0.5, cover, general=True)


def _cover(rows: Numbers, *parts: Candidate) -> float:
    return float(np.max([one.worth(rows) for one in parts], axis=0).mean())


def _picks_out(rows: Numbers, *parts: Candidate) -> float:
    """Like an F-measure, but covering the topic counts for more than being absent from the others."""
    cover = _cover(rows, *parts)
    outside = sum(one.total - float(one.worth(rows).sum()) for one in parts)
    return float(cover * (cover * len(rows) / max(cover * len(rows) + outside, 1e-6)) ** 0.3)


def quality_of(candidate: Candidate, rows: Numbers) -> float:
    """Its form, less where the topic has its words but seldom the phrase itself."""
    counts = np.bincount(candidate.mentions(rows), minlength=len(Mention))
    exact = counts[Mention.PHRASE] + counts[Mention.STRESSED] + counts[Mention.TITLE_PHRASE]
    if candidate.is_plain and exact < 0.3 * counts[1:].sum():  # "colonies" for papers on the colonial archive
        return 0
    rare = 0.7 if exact < min(3, len(rows) / 3) else 1
    power = 0.12 if len(candidate.words) > 1 else 0.4
    if candidate.words[-1] in VAGUE and counts[Mention.TITLE_PART] > exact:  # "cyber power" for all things cyber
        rare *= 0.7
    return float(rare * candidate.form * (exact / max(1, counts[1:].sum())) ** power)


def _go_together(first: Candidate, second: Candidate, rows: Numbers) -> bool:
    """The second must be short, say something else, and bring in items of its own."""
    both = f"{first.subject.text} {second.subject.text}"
    if len(both) > 38 or " and " in both or overlap(first, second):
        return False
    if first.words[0] == second.words[0] and not first.subject.text.islower():  # "Higgs boson and production"
        return False
    if " of " in both and set(first.words) & set(second.words):
        return False
    one, other = first.worth(rows), second.worth(rows)
    gained = np.maximum(other - one, 0).sum()
    return bool(gained >= max(2, 0.3 * one.sum()) and other.sum() >= 0.2 * second.total)
