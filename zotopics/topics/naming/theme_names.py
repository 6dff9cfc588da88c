"""Choosing each theme's name: up to three phrases that together cover most of its topics."""

from collections.abc import Mapping

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.topics.naming.candidates import Candidate, candidates_of, is_everywhere, meanings_of, overlap
from zotopics.topics.naming.labels import label_of, miscellany
from zotopics.topics.naming.library import Library, members_of
from zotopics.topics.naming.name import Name
from zotopics.topics.naming.options import quality_of

CONSIDERED = 24  # phrases for each theme
ENCODED = 12  # of those
MOST = 3
LONGEST = 60  # characters
COVERED = 0.35  # a topic is covered when this much of it is about a phrase
SHARED = 0.2  # and shares a phrase when this much is
ENOUGH = 0.75  # of the theme, beyond which no phrase is added
WORTH_ADDING = 0.06  # of the theme


def name_themes(
    library: Library,
    topic_of: Numbers,
    names: Mapping[int, Name],
    theme_of: Mapping[int, int],
    kept: Mapping[int, str] | None = None,
) -> dict[int, str]:
    """A label for each theme. Only a theme of one topic shares its label with that topic."""
    themes: dict[int, dict[int, Numbers]] = {}
    for topic, rows in members_of(topic_of).items():
        themes.setdefault(theme_of[topic], {})[topic] = rows
    labels = {theme: label for theme, label in (kept or {}).items() if theme in theme_of.values()}
    used: set[frozenset[str]] = set()
    for theme in dict.fromkeys([*themes, *theme_of.values()]):
        topics = themes.get(theme, {})
        if theme in labels:
            continue
        taken = {label.lower() for label in labels.values()}
        if len(topics) == 1 and (only := names[next(iter(topics))].label).lower() not in taken:
            labels[theme] = only
            continue
        taken |= {name.label.lower() for name in names.values()}
        own = [names[topic] for topic in topics]
        label = _label(library, topic_of, list(topics.values()), own, used, taken) or _after_largest(own, taken)
        labels[theme] = label or miscellany([], labels.values())
    return labels


def _after_largest(names: list[Name], taken: set[str]) -> str | None:
    labels = (f"{name.label} and related topics" for name in names if name.gives_tag)
    return next((label for label in labels if label.lower() not in taken), None)


def _label(
    library: Library,
    topic_of: Numbers,
    topics: list[Numbers],
    names: list[Name],
    used: set[frozenset[str]],
    taken: set[str],
) -> str | None:
    """Adds the phrase that covers most of what is left, until little is. `used` gains what the label says."""
    if not topics:
        return None
    rows = np.concatenate(topics)
    sizes = np.array([len(one) for one in topics]) / len(rows)
    offers = [offer for offer in _offers(library, topics, names, used) if not _is_wider(offer[0], rows, topic_of)]
    chosen: list[Candidate] = []
    covered, label = np.zeros(len(topics)), ""
    while len(chosen) < MOST and (covered @ sizes < ENOUGH or label.lower() in taken):
        gains = [
            (quality * (np.maximum(covers - covered, 0.001) @ sizes), k)
            for k, (one, covers, quality) in enumerate(offers)
            if not any(overlap(one, other) for other in chosen) and len(label + one.subject.text) <= LONGEST
        ]
        if not gains:
            break
        one, covers, _ = offers[max(gains)[1]]
        if chosen and label.lower() not in taken and np.maximum(covers - covered, 0) @ sizes < WORTH_ADDING:
            break
        chosen.append(one)
        covered = np.maximum(covered, covers)
        label = label_of([one.subject.text for one in chosen], library.language_of(rows))
    used.update(meaning for one in chosen for meaning in meanings_of(library, one.subject))
    return None if label.lower() in taken else label


def _is_wider(one: Candidate, rows: Numbers, topic_of: Numbers) -> bool:
    """It is true of the whole library, and mostly used outside this theme."""
    return one.worth(rows).sum() < 0.5 * one.total and is_everywhere(one, rows[:0], topic_of)


def _offers(
    library: Library, topics: list[Numbers], names: list[Name], used: set[frozenset[str]]
) -> list[tuple[Candidate, np.ndarray, float]]:
    """Phrases of the whole theme and of its topics' names, each with how it covers every topic, and its quality."""
    rows = np.concatenate(topics)

    def plain_quality(one: Candidate) -> float:
        return float(quality_of(one, rows) * (one.worth(rows).sum() / max(one.total, 1e-6)) ** 0.5)

    wide = sorted(candidates_of(library, rows, CONSIDERED), key=lambda one: -plain_quality(one) * one.worth(rows).sum())
    # A phrase of one topic alone would only be a poorer name for that topic.
    wide = [one for one in wide if sum(one.worth(some).mean() >= SHARED for some in topics) > 1]
    named = [Candidate.of(library, subject) for name in names if name.gives_tag for subject in name.subjects]
    found = {one.subject.text: one for one in [*named, *wide[:ENCODED]]}.values()
    free = [one for one in found if " and " not in one.subject.text and not meanings_of(library, one.subject) & used]
    free = [one for one in free if one.covers(rows, share=0)]
    nearness = library.nearness(library.encoded([one.subject.text for one in free]), rows)
    return [
        (one, np.minimum([one.worth(topic).mean() / COVERED for topic in topics], 1), plain_quality(one) * near)
        for one, near in zip(free, nearness, strict=True)
    ]
