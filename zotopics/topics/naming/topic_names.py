"""Choosing each topic's name."""

from collections.abc import Iterable, Mapping, Set

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.topics.naming.candidates import meanings_of
from zotopics.topics.naming.labels import label_of, miscellany
from zotopics.topics.naming.library import Library, members_of
from zotopics.topics.naming.name import Name, name_from_label
from zotopics.topics.naming.options import options_of
from zotopics.topics.naming.rules import with_rule
from zotopics.topics.naming.terms import topic_terms


def name_topics(
    library: Library,
    topic_of: Numbers,
    kept: Mapping[int, Name] | None = None,
    taken: Iterable[str] = (),
    as_is: Set[int] = frozenset(),
) -> dict[int, Name]:
    """A name for each topic, unlike every other and unlike those `taken`.

    Kept ones only have their rule renewed, and not even that if they are among those to keep `as_is`.
    """
    members = members_of(topic_of)
    names = {topic: name for topic, name in (kept or {}).items() if topic in members}
    settled = [*names.values(), *map(name_from_label, taken)]
    used = {one for name in settled for subject in name.subjects for one in meanings_of(library, subject)}
    unnamed = {topic: rows for topic, rows in members.items() if topic not in names}
    used |= {meaning | {"(general)"} for meaning in used}
    offers = [(one, topic) for topic, options in options_of(library, unnamed, topic_of).items() for one in options]
    for option, topic in sorted(offers, key=lambda offer: -offer[0].score):
        if topic in names:
            continue
        subjects = tuple(part.subject for part in option.parts)
        meanings = option.meanings(library)
        if not meanings & used:
            used |= meanings
            label = label_of([one.text for one in subjects], library.language_of(members[topic]))
            names[topic] = Name(f"{label} (general)" if option.general else label, subjects, not option.general)
    if nameless := [topic for topic in members if topic not in names]:
        terms = topic_terms(library, np.where(np.isin(topic_of, nameless), topic_of, -1))
        for topic in nameless:
            label = miscellany(terms[topic], {name.label for name in (*settled, *names.values())})
            names[topic] = Name(label, gives_tag=False, share=1)  # which no item bears out, so each refit tries again
    ready = as_is & (kept or {}).keys()
    return {t: names[t] if t in ready else with_rule(library, rows, names[t]) for t, rows in members.items()}
