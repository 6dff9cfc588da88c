"""The names that a group of items could have, each with a score."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.topics.naming.candidates import LEAST_COVER, Candidate, candidates_of, is_everywhere, meanings_of, overlap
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
APT = 0.88  # this near, a phrase says just what the group is about
COMPLETED = 0.65  # of a phrase's cover, what a longer phrase must keep to take its place
BORROWED = 0.15  # a phrase with less of its uses in the group belongs to others
RELATED = 0.36  # the least cosine between A and B
# Encoders know other languages less well: a far word may still be right, and any two words look related.
FOREIGN_NEAR = 0.8
FOREIGN_RELATED = 0.6
GENERAL = 0.45  # of a group, what a phrase that is true of the whole library must cover to be its name
GENERAL_SCORE = 0.17  # that of a name which covers about a fifth of its topic


@dataclass(frozen=True)
class Option:
    parts: tuple[Candidate, ...]
    score: float
    cover: float  # of the group
    near: float = 1  # how well its meaning fits the group
    general: bool = False  # true of the whole library, so it gives no tag
    shortened: bool = False  # its items use a fuller phrase, so it shows their subject but is no name

    def meanings(self, library: Library) -> set[frozenset[str]]:
        """No two names may share one. A general name claims no subject, and only has to be unlike its kind."""
        found = {meaning for part in self.parts for meaning in meanings_of(library, part.subject)}
        return {meaning | {"(general)"} for meaning in found} if self.general else found


def options_of(library: Library, members: Mapping[int, Numbers], topic_of: Numbers) -> dict[int, list[Option]]:
    """For each of these groups, the best first."""
    found = {topic: _shortlists(library, rows, topic_of) for topic, rows in members.items()}
    library.encoded([one.subject.text for own, _ in found.values() for one in own])  # at once, so on every core
    options = {}
    for topic, (own, wide) in found.items():
        rows = members[topic]
        if (key := (rows.tobytes(), tuple(one.subject.text for one in own))) not in library.scored:
            library.scored[key] = list(_options(library, rows, own))
        options[topic] = sorted([*library.scored[key], *_general(rows, wide)], key=lambda one: -one.score)
    return options


def chosen_options(
    library: Library, members: Mapping[int, Numbers], topic_of: Numbers, used: Set[frozenset[str]]
) -> dict[int, Option]:
    """The best scores go first, and no two groups get names that are alike, or like the meanings already used."""
    chosen: dict[int, Option] = {}
    offers = [(one, topic) for topic, options in options_of(library, members, topic_of).items() for one in options]
    for option, topic in sorted(offers, key=lambda offer: -offer[0].score):
        if topic not in chosen and not option.shortened and not (meanings := option.meanings(library)) & used:
            chosen[topic], used = option, used | meanings
    return chosen


def _shortlists(library: Library, rows: Numbers, topic_of: Numbers) -> tuple[list[Candidate], list[Candidate]]:
    """The phrases that set these rows apart, and those that are true of the whole library."""
    own: list[Candidate] = []
    wide: list[Candidate] = []
    for one in candidates_of(library, rows, CONSIDERED):
        (wide if is_everywhere(one, rows, topic_of) else own).append(one)
    if (key := (rows.tobytes(), tuple(one.subject.text for one in own))) not in library.shortlisted:
        library.shortlisted[key] = sorted(own, key=lambda one: -quality_of(one, rows) * _picks_out(rows, one))[:ENCODED]
    return library.shortlisted[key], wide


def _options(library: Library, rows: Numbers, best: list[Candidate]) -> Iterator[Option]:
    vectors = library.encoded([one.subject.text for one in best])
    near, least_related = library.nearness(vectors, rows), RELATED
    if library.corpus.lexicon.lemmatised and library.language_of(rows) != "en":
        near, least_related = np.maximum(near, FOREIGN_NEAR), FOREIGN_RELATED
    plain = [library.encode is not None and one.is_plain for one in best]
    # One word is easily true of a topic without being what it is about, so it has to lie nearer.
    quality = near ** [2 if len(one.words) == 1 else 1 for one in best] * [quality_of(one, rows) for one in best]
    shortened = [
        any(near[j] > near[k] + 0.05 and _completes(other, one, rows) for j, other in enumerate(best))
        for k, one in enumerate(best)
    ]
    for k, one in enumerate(best):
        cover = _cover(rows, one)
        by_chance = plain[k] and (cover < PLAIN_COVER or near[k] + 0.3 * cover < PLAIN_ALONE)
        apt = near[k] >= APT and len(one.words) > 1 and cover >= max(LEAST_COVER, 1.8 / len(rows))  # two titles
        if quality[k] and (apt or one.covers(rows)) and not by_chance:
            score = quality[k] * (near[k] if plain[k] else 1) * _picks_out(rows, one)
            if near[k] < APT:
                score *= min(1, cover * len(rows) / one.total / BORROWED) ** 0.6
            yield Option((one,), score, cover, float(near[k]), shortened=shortened[k])
    halves = [k for k, one in enumerate(best) if one.form >= 0.6 and not (plain[k] and near[k] < PLAIN_IN_PAIR)]
    for first, second in combinations(halves, 2):
        one, other = sorted((best[first], best[second]), key=lambda one: -one.worth(rows).sum())
        related = library.encode is None or vectors[first] @ vectors[second] >= least_related
        if related and quality[first] * quality[second] and _go_together(one, other, rows):
            score = PAIRED * np.sqrt(quality[first] * quality[second]) * _picks_out(rows, one, other)
            yield Option((one, other), score, _cover(rows, one, other))


def _completes(longer: Candidate, shorter: Candidate, rows: Numbers) -> bool:
    """Most of these items that say "Yom Kippur" mean the "Yom Kippur War"."""
    within = len(shorter.words) < len(longer.words) and f" {' '.join(shorter.words)} " in f" {' '.join(longer.words)} "
    return within and _cover(rows, longer) >= COMPLETED * _cover(rows, shorter) and quality_of(longer, rows) >= 0.55


def _general(rows: Numbers, wide: list[Candidate]) -> Iterator[Option]:
    """Better than the name of a small part."""
    best = max(wide, key=lambda one: quality_of(one, rows) * _cover(rows, one) * len(one.words) ** 0.5, default=None)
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
