"""What topics and themes are called, and which items earn their tags."""

from zotopics.topics.naming.library import Library
from zotopics.topics.naming.name import Name, name_from_label
from zotopics.topics.naming.regrouping import carved, divided, ill_named, united
from zotopics.topics.naming.tags import borne_out, earn_tags
from zotopics.topics.naming.terms import topic_terms
from zotopics.topics.naming.theme_names import name_themes
from zotopics.topics.naming.topic_names import name_topics

__all__ = [
    "Library",
    "Name",
    "borne_out",
    "carved",
    "divided",
    "earn_tags",
    "ill_named",
    "name_from_label",
    "name_themes",
    "name_topics",
    "topic_terms",
    "united",
]
