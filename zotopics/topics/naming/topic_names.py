"""Choosing each topic's name."""

from collections.abc import Iterable, Mapping, Set

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.text.tokens import joined
from zotopics.topics.naming.candidates import meanings_of
from zotopics.topics.naming.form import is_site_name
from zotopics.topics.naming.labels import label_of, miscellany
from zotopics.topics.naming.library import Library, members_of
from zotopics.topics.naming.name import Name, name_from_label
from zotopics.topics.naming.options import chosen_options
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
    for topic, option in chosen_options(library, unnamed, topic_of, used).items():
        subjects = tuple(part.subject for part in option.parts)
        label = label_of([one.text for one in subjects], library.language_of(members[topic]))
        names[topic] = Name(f"{label} (general)" if option.general else label, subjects, not option.general)
    if nameless := [topic for topic in members if topic not in names]:
        terms = topic_terms(library, np.where(np.isin(topic_of, nameless), topic_of, -1))
        for topic in nameless:
            labels = {name.label for name in (*settled, *names.values())}
            label = _after_site(library, members[topic], labels) or miscellany(terms[topic], labels)
            names[topic] = Name(label, gives_tag=False, share=1)  # which no item bears out, so each refit tries again
    ready = as_is & (kept or {}).keys()
    return {t: names[t] if t in ready else with_rule(library, rows, names[t]) for t, rows in members.items()}


def _after_site(library: Library, rows: Numbers, taken: set[str]) -> str | None:
    """For a group whose items are mostly pages of one web site."""
    phrases = library.phrases
    common = np.flatnonzero(phrases.used[rows].sum(axis=0) > len(rows) / 2).tolist()
    sites = (one for one in common if is_site_name(phrases, one) and not library.ignores(phrases.words(one)))
    site = max(sites, key=lambda one: phrases.lengths[one], default=None)
    if site is None:
        return None
    corpus, places = library.corpus, phrases.places[site]
    written = corpus.tokens[places[corpus.in_title[places]][0] :][: phrases.lengths[site]]
    label = f"{joined([corpus.forms[form] for form in written])} (web pages)"
    return None if label in taken else label
