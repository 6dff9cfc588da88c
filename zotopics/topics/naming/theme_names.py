"""Choosing each theme's name: the phrase or two that best cover its topics."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.topics.naming.candidates import Candidate, candidates_of, is_everywhere, meanings_of, overlap
from zotopics.topics.naming.labels import label_of, miscellany
from zotopics.topics.naming.library import Library, members_of
from zotopics.topics.naming.name import Name
from zotopics.topics.naming.options import quality_of

CONSIDERED = 24  # phrases for each theme
ENCODED = 12  # of those
COMBINED = 10  # of those and its topics' names
BREVITY = {1: 1.0, 2: 0.78, 3: 0.72}  # what a name of so many phrases is worth
AND_RELATED = 0.85
LONGEST = 60  # characters
COVERED = 0.35  # a topic is covered when this much of it is about a phrase
SHARED = 0.2  # and shares a phrase when this much is
MEANT = 0.4  # the cosine from which a phrase says what a topic is about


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
    """The phrases that best cover these topics. `used` gains what the label says."""
    if not topics:
        return None
    rows = np.concatenate(topics)
    sizes = np.array([len(one) for one in topics]) / len(rows)
    offers = [offer for offer in _offers(library, topics, names, used) if not _is_wider(offer[0], rows, topic_of)]
    offers = sorted(offers, key=lambda offer: -offer[2] * (offer[1] @ sizes))[:COMBINED]
    language, scored = library.language_of(rows), []
    for count, brevity in BREVITY.items():
        for some in combinations(offers, count):
            parts = [one for one, _, _ in sorted(some, key=lambda offer: -offer[1] @ sizes)]
            if _can_be_listed(parts):
                covered = np.max([covers * quality for _, covers, quality in some], axis=0) @ sizes
                scored.append(
                    (brevity * covered, label := label_of([one.subject.text for one in parts], language), parts)
                )
                if count == 1 and language == "en":  # for when one of its topics has that name
                    scored.append((AND_RELATED * covered, f"{label} and related topics", parts))
    for _, label, parts in sorted(scored, key=lambda one: -one[0]):
        if label.lower() not in taken:
            used.update(meaning for one in parts for meaning in meanings_of(library, one.subject))
            return label
    return None


def _can_be_listed(parts: list[Candidate]) -> bool:
    """Three only if they are of a kind: "French, Dutch and Belgian history"."""
    if len(parts) > 2 and any(len(one.words) != 2 or one.words[1] != parts[0].words[-1] for one in parts):
        return False
    short = len(parts) == 1 or sum(len(one.subject.text) for one in parts) <= LONGEST
    return short and not any(overlap(*pair) for pair in combinations(parts, 2))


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
    vectors = library.encoded([one.subject.text for one in free])
    # A topic need not use a phrase to fall under it, so meaning counts as much as words.
    meant = np.clip([vectors @ library.centre(topic) / MEANT for topic in topics], 0, 1).T
    said = np.minimum([[one.worth(topic).mean() / COVERED for topic in topics] for one in free], 1)
    nearness = library.nearness(vectors, rows)
    offers = []
    for k, one in enumerate(free):
        quality = plain_quality(one) ** 0.7 * nearness[k] ** (2 if one.is_plain else 1)
        if len(topics) > 2 and said[k].min() == 1:  # "cancer" is too wide for a topic, but just right above three
            quality = max(quality, nearness[k])
        offers.append((one, (said[k] + meant[k]) / 2, quality))
    return offers
