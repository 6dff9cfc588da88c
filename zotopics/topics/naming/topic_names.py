"""Choosing each topic's name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.topics.naming.candidates import Candidate, Candidates
from zotopics.topics.naming.library import Library, members_of
from zotopics.topics.naming.name import Name
from zotopics.topics.naming.tags import with_rule

WORTH = np.array([0, 0.35, 0.6, 0.85, 0.85, 1.0])  # of each Mention
CONSIDERED = 24
ENCODED = 8
PAIRED = 0.8


@dataclass(frozen=True)
class Option:
    parts: tuple[Candidate, ...]
    score: float
    covers: float

    @property
    def label(self) -> str:
        return capitalised(" and ".join(part.subject.text for part in self.parts))


def capitalised(label: str) -> str:
    first = label.split(" ")[0]
    return (
        label[0].upper() + label[1:]
        if (first.islower() and first[0].isascii()) or (first.islower() and len(first) > 2)
        else label
    )


def picks_out(worth, rows):
    inside = worth[rows].sum()
    return 3 * inside / (2 * len(rows) + worth.sum())


def options_for(library: Library, candidates: list[Candidate], rows: Numbers) -> list[Option]:
    ranked = sorted(candidates, key=lambda one: -one.form * picks_out(WORTH[one.mentions], rows))[:ENCODED]
    vectors = library.encoded([one.subject.text for one in ranked])
    centre = library.vectors[rows].mean(axis=0)
    centre = centre - 0.5 * library.mean
    centre /= np.linalg.norm(centre) or 1
    near = np.maximum(vectors @ centre, 0.05)
    options = []
    for one, cos in zip(ranked, near, strict=True):
        worth = WORTH[one.mentions]
        options.append(Option((one,), one.form * picks_out(worth, rows) * cos, worth[rows].mean()))
    for (a, ca), (b, cb) in combinations(zip(ranked, near, strict=True), 2):
        if set(a.words) & set(b.words) or len(a.words) + len(b.words) > 5 or " and " in a.subject.text + b.subject.text:
            continue
        wa, wb = WORTH[a.mentions], WORTH[b.mentions]
        worth = np.maximum(wa, wb)
        if worth[rows].sum() < 1.35 * max(wa[rows].sum(), wb[rows].sum()):
            continue
        options.append(
            Option((a, b), PAIRED * (a.form + b.form) / 2 * picks_out(worth, rows) * (ca + cb) / 2, worth[rows].mean())
        )
    return sorted(options, key=lambda one: -one.score)


def name_topics(
    library: Library, topic_of: Numbers, kept: Mapping[int, Name] | None = None, taken: Iterable[str] = ()
) -> dict[int, Name]:
    members = members_of(topic_of)
    names = {topic: name for topic, name in (kept or {}).items() if topic in members}
    used = {label.lower() for label in taken} | {one.text.lower() for name in names.values() for one in name.subjects}
    candidates = Candidates(library) if len(names) < len(members) else None
    offers = [
        (option, topic)
        for topic, rows in members.items()
        if topic not in names
        for option in options_for(library, candidates.of(rows, CONSIDERED), rows)
    ]
    for option, topic in sorted(offers, key=lambda offer: -offer[0].score):
        texts = {part.subject.text.lower() for part in option.parts}
        if topic not in names and not texts & used:
            used |= texts
            names[topic] = Name(option.label, tuple(part.subject for part in option.parts), option.covers > 0.15)
    for number, topic in enumerate(members, 1):
        names.setdefault(topic, Name(f"Unnamed topic {number}", gives_tag=False))
    return {topic: with_rule(library, rows, names[topic]) for topic, rows in members.items()}
