"""Choosing each theme's name."""

from collections.abc import Mapping

from zotopics.text.corpus import Numbers
from zotopics.topics.naming.library import Library, members_of
from zotopics.topics.naming.name import Name


def name_themes(
    library: Library,
    topic_of: Numbers,
    names: Mapping[int, Name],
    theme_of: Mapping[int, int],
    kept: Mapping[int, str] | None = None,
) -> dict[int, str]:
    labels: dict[int, list[str]] = {}
    for topic in members_of(topic_of):
        labels.setdefault(theme_of[topic], []).append(names[topic].label)
    return {
        theme: (kept or {}).get(theme) or ", ".join(labels.get(theme, ["Other"])[:2]) for theme in theme_of.values()
    }
