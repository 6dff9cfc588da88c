"""The second half of a fit: given each item's topic, the names, themes, tags and affinities."""

from collections.abc import Mapping
from dataclasses import replace

import msgspec
import numpy as np

from zotopics.text.words import words_of
from zotopics.topics.lineage import Past, quiet_topics
from zotopics.topics.membership import Centres, centres_of, details, members, strongest
from zotopics.topics.naming import Name, borne_out, earn_tags, name_themes, name_topics, topic_terms
from zotopics.topics.records import MOST_TAGS, Limits, Placement, Reach, Theme, Topic, Topics
from zotopics.topics.space import NONE, Floats, Labels
from zotopics.topics.survey import Survey
from zotopics.topics.themes import themes_of
from zotopics.topics.twins import find_twins

REPRESENTATIVES = 5


def name_of(topic: Topic) -> Name:
    return msgspec.json.decode(topic.rule, type=Name)


def named(topic: int, name: Name) -> Topic:
    return Topic(topic, name.label, msgspec.json.encode(name, enc_hook=np.generic.item).decode(), bool(name.gives_tag))


def describe(survey: Survey, labels: Labels, whys: list[str], before: Topics, reach: Reach, limits: Limits) -> Topics:
    centres = centres_of(labels, survey.points.vectors)
    quiet = quiet_topics(labels, Past.of(survey, before)) if reach == Reach.LOCAL else set()
    names = _names(survey, labels, before, reach, limits, quiet)
    best = strongest(survey.points.vectors, survey.neighbours, labels, centres)
    strength = best.to(labels)
    theme_of, themes = _themes(survey, labels, centres, names, before, reach)
    terms = {topic: list(before.topics[topic].terms) for topic in quiet if before.topics[topic].terms}
    terms |= topic_terms(survey.library, labels, spared=terms.keys())
    twins = find_twins(survey, labels, names)
    earned = _earned(survey, labels, names, before, reach)
    topics = {
        topic: replace(
            named(topic, names[topic]),
            theme=theme_of[topic],
            terms=tuple(terms[topic]),
            representatives=_representatives(survey, labels == topic, strength, earned, topic),
            twin=twins.get(topic),
        )
        for topic in centres.ids.tolist()
    }
    emptied = sorted(limits.lasting.intersection(before.topics) - set(topics))
    topics |= {topic: replace(before.topics[topic], representatives=(), twin=None) for topic in emptied}
    ids, near = np.array([item.id for item in survey.items]), survey.neighbours.rows
    detail = details(best, ids[near], survey.neighbours.cosines, whys)
    placements = {
        item.id: Placement(item.id, item.digest, None if topic == NONE else topic, earned[row], detail[row])
        for row, (item, topic) in enumerate(zip(survey.items, labels.tolist(), strict=True))
    }
    used = {topic.theme for topic in topics.values()}
    themes += tuple(theme for theme in before.themes if theme.id in used and theme.id not in theme_of.values())
    return Topics(topics, themes, placements, max([before.next_id, *(topic + 1 for topic in topics)]))


def _names(
    survey: Survey, labels: Labels, before: Topics, reach: Reach, limits: Limits, quiet: set[int]
) -> dict[int, Name]:
    kept = {}
    for topic in before.topics.values():
        name, rows = name_of(topic), np.flatnonzero(labels == topic.id)
        fixed = topic.id in limits.named or reach == Reach.BIRTHS
        if len(rows) and (fixed or (reach != Reach.FRESH and holds(survey, rows, name))):
            kept[topic.id] = name
    emptied = [topic.label for topic in before.topics.values() if topic.id in limits.lasting and topic.id not in labels]
    kept |= {topic: name for topic in quiet if not (name := name_of(before.topics[topic])).subjects}
    names = name_topics(survey.library, labels, kept=kept, taken=[*limits.given.values(), *emptied], as_is=quiet)
    for topic in before.topics.values():  # one that is still nameless keeps its label
        nameless = topic.id in names and not names[topic.id].subjects and not name_of(topic).subjects
        if nameless and reach != Reach.FRESH and all(topic.label != other.label for other in names.values()):
            names[topic.id] = name_of(topic)
    return names


def holds(survey: Survey, rows: Labels, name: Name) -> bool:
    """A name stays until the share of its topic's items that bear it out has halved, or one of "A and B" has left."""
    library, concordance = survey.library, survey.library.concordance
    if any(library.ignores(words_of(one.text, library.corpus.lexicon)) for one in name.subjects):
        return False
    halves = [msgspec.structs.replace(name, subjects=(one,)) for one in name.subjects if len(name.subjects) > 1]
    return borne_out(concordance, rows, name) >= name.share / 2 and all(
        borne_out(concordance, rows, half) >= name.share / 12 for half in halves
    )


def _themes(
    survey: Survey, labels: Labels, centres: Centres, names: Mapping[int, Name], before: Topics, reach: Reach
) -> tuple[dict[int, int], tuple[Theme, ...]]:
    old = {topic.id: topic.theme for topic in before.topics.values() if topic.theme and not reach.from_nothing}
    sizes = np.bincount(centres.columns(labels[labels != NONE]), minlength=len(centres.ids)).astype(np.float32)
    inside = members(labels, centres.ids)
    links = (inside.T @ survey.links @ inside).toarray()
    theme_of = themes_of(centres, sizes, links, old, 1 + max((theme.id for theme in before.themes), default=0))
    kept = {theme.id: theme.label for theme in before.themes if _same_theme(theme.id, old, theme_of)}
    label_of = name_themes(survey.library, labels, names, theme_of=theme_of, kept=kept)
    return theme_of, tuple(Theme(theme, label_of[theme]) for theme in sorted(set(theme_of.values())))


def _same_theme(theme: int, before: Mapping[int, int], after: Mapping[int, int]) -> bool:
    was, now = ({topic for topic in themes if themes[topic] == theme} for themes in (before, after))
    return bool(now) and len(was & now) * 2 > len(was) and len(was & now) * 3 >= len(now)


def _earned(
    survey: Survey, labels: Labels, names: Mapping[int, Name], before: Topics, reach: Reach
) -> list[tuple[int, ...]]:
    """A tag is a claim about an item's text. So it stays while the text and the name do, wherever the item moves."""
    steady = {
        topic.id for topic in before.topics.values() if topic.id in names and names[topic.id].label == topic.label
    }
    known = {
        row: was
        for row, item in enumerate(survey.items)
        if reach != Reach.FRESH and (was := before.placements.get(item.id)) and was.digest == item.digest
    }
    settled = {row for row, was in known.items() if reach.partial and (was.topic or NONE) == labels[row]}
    earned: list[tuple[int, ...]] = [()] * len(survey)
    if len(settled) < len(survey) or names.keys() - steady:
        earned = earn_tags(survey.library.corpus, survey.library.vectors, labels, names)
    for row, was in known.items():
        gained = [topic for topic in earned[row] if not (row in settled and topic in steady)]
        earned[row] = tuple(dict.fromkeys([*(topic for topic in was.earned if topic in steady), *gained]))
    return [tags[:MOST_TAGS] for tags in earned]


def _representatives(
    survey: Survey, inside: np.ndarray, strength: Floats, earned: list[tuple[int, ...]], topic: int
) -> tuple[int, ...]:
    rows = sorted(np.flatnonzero(inside).tolist(), key=lambda row: (topic not in earned[row], -strength[row]))
    by_title = {survey.items[row].title.casefold(): survey.items[row].id for row in rows[: 3 * REPRESENTATIVES]}
    return tuple(by_title.values())[:REPRESENTATIVES]
