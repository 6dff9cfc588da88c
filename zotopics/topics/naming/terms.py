"""The words that set each topic apart: class-based TF-IDF."""

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.text.tokens import is_han
from zotopics.topics.naming.grammar import FILLER
from zotopics.topics.naming.library import Library, members_of

TERMS = 10
CAP = 3  # uses that one item counts for, so that no single abstract speaks for a topic


def topic_terms(library: Library, topic_of: Numbers) -> dict[int, list[str]]:
    members = members_of(topic_of)
    counts = library.corpus.word_counts.minimum(CAP)
    totals = counts.sum(axis=0)
    rarity = np.log1p(totals.sum() / max(len(members), 1) / np.maximum(totals, 1))
    terms = {}
    for topic, rows in members.items():
        weights = counts[rows].sum(axis=0) * rarity
        words = [
            library.corpus.words[word] for word in np.argsort(-weights, kind="stable")[: 5 * TERMS] if weights[word]
        ]
        terms[topic] = [word for word in words if _is_term(library, word)][:TERMS]
    return terms


def _is_term(library: Library, word: str) -> bool:
    if word in FILLER or library.ignores([word]) or is_han(word):
        return False
    return library.surnames_in_terms or word not in library.surnames
