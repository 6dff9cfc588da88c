"""Choosing each topic's name."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.topics.naming.candidates import Candidate, Weights, candidates_of, is_everywhere, meanings_of, overlap
from zotopics.topics.naming.labels import label_of, miscellany
from zotopics.topics.naming.library import Library, members_of
from zotopics.topics.naming.mentions import Mention
from zotopics.topics.naming.name import Name, name_from_label
from zotopics.topics.naming.rules import with_rule
from zotopics.topics.naming.terms import topic_terms

CONSIDERED = 16  # phrases for each topic
ENCODED = 6  # of those
PAIRED = 0.8  # "A and B" must be this much better than either
# How near an ordinary word must lie, or the items only happen to share it. Alone, covering more makes up for some.
PLAIN_ALONE = 0.87
PLAIN_IN_PAIR = 0.7
RELATED = 0.36  # the least cosine between A and B


@dataclass(frozen=True)
class Option:
    parts: tuple[Candidate, ...]
    score: float


def name_topics(
    library: Library, topic_of: Numbers, kept: Mapping[int, Name] | None = None, taken: Iterable[str] = ()
) -> dict[int, Name]:
    """A name for each topic, unlike every other and unlike those `taken`. Kept ones only have their rule renewed."""
    members = members_of(topic_of)
    names = {topic: name for topic, name in (kept or {}).items() if topic in members}
    settled = [*names.values(), *map(name_from_label, taken)]
    used = {one for name in settled for subject in name.subjects for one in meanings_of(library, subject)}
    unnamed = [topic for topic in members if topic not in names]
    offers = [(option, topic) for topic in unnamed for option in _options(library, members[topic], topic_of)]
    for option, topic in sorted(offers, key=lambda offer: -offer[0].score):
        if topic in names:
            continue
        subjects = tuple(part.subject for part in option.parts)
        meanings = {one for subject in subjects for one in meanings_of(library, subject)}
        if not meanings & used:
            used |= meanings
            label = label_of([one.text for one in subjects], library.language_of(members[topic]))
            names[topic] = Name(label, subjects)
    if nameless := [topic for topic in members if topic not in names]:
        terms = topic_terms(library, np.where(np.isin(topic_of, nameless), topic_of, -1))
        for topic in nameless:
            label = miscellany(terms[topic], {name.label for name in (*settled, *names.values())})
            names[topic] = Name(label, gives_tag=False, share=1)  # which no item bears out, so each refit tries again
    return {topic: with_rule(library, rows, names[topic]) for topic, rows in members.items()}


def _options(library: Library, rows: Numbers, topic_of: Numbers) -> Iterator[Option]:
    found = [one for one in candidates_of(library, rows, CONSIDERED) if not is_everywhere(one, rows, topic_of)]
    best = sorted(found, key=lambda one: -_quality(one, rows) * _picks_out(one.worth, rows))[:ENCODED]
    vectors = library.encoded([one.subject.text for one in best])
    near = library.nearness(vectors, rows)
    # One word is easily true of a topic without being what it is about, so it has to lie nearer.
    quality = near ** [2 if len(one.words) == 1 else 1 for one in best] * [_quality(one, rows) for one in best]
    plain = [library.encode is not None and len(one.words) == 1 and one.subject.text.islower() for one in best]
    for k, one in enumerate(best):
        if one.covers(rows) and not (plain[k] and near[k] + 0.3 * one.worth[rows].mean() < PLAIN_ALONE):
            yield Option((one,), quality[k] * _picks_out(one.worth, rows))
    halves = [k for k, one in enumerate(best) if one.form >= 0.6 and not (plain[k] and near[k] < PLAIN_IN_PAIR)]
    for first, second in combinations(halves, 2):
        one, other = sorted((best[first], best[second]), key=lambda one: -one.worth[rows].sum())
        related = library.encode is None or vectors[first] @ vectors[second] >= RELATED
        if related and _go_together(one, other, rows):
            picks = _picks_out(np.maximum(one.worth, other.worth), rows)
            yield Option((one, other), PAIRED * np.sqrt(quality[first] * quality[second]) * picks)


def _picks_out(worth: Weights, rows: Numbers) -> float:
    """Like an F-measure, but covering the topic counts for more than being absent from the others."""
    inside = float(worth[rows].sum())
    return float(inside / len(rows) * (inside / max(float(worth.sum()), 1e-6)) ** 0.3)


def _quality(candidate: Candidate, rows: Numbers) -> float:
    """Its form, less where the topic has its words but seldom the phrase itself."""
    counts = np.bincount(candidate.mentions[rows], minlength=len(Mention))
    exact = counts[Mention.PHRASE] + counts[Mention.STRESSED] + counts[Mention.TITLE_PHRASE]
    return float(candidate.form * (exact / max(1, counts[1:].sum())) ** (0.12 if len(candidate.words) > 1 else 0.4))


def _go_together(first: Candidate, second: Candidate, rows: Numbers) -> bool:
    """The second must be short, say something else, and bring in items of its own."""
    if len(f"{first.subject.text} {second.subject.text}") > 42 or overlap(first, second):
        return False
    if " and " in f"{first.subject.text} {second.subject.text}":
        return False
    one, other = first.worth[rows], second.worth[rows]
    gained = np.maximum(other - one, 0).sum()
    return bool(gained >= max(2, 0.3 * one.sum()) and other.sum() >= 0.2 * second.worth.sum())
