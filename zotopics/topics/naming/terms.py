"""The words that set each topic apart: class-based TF-IDF."""

from collections.abc import Iterator, Set
from itertools import islice

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.text.tokens import is_han
from zotopics.text.weights import items_with
from zotopics.topics.naming import grammar
from zotopics.topics.naming.candidates import Weights, candidates_of
from zotopics.topics.naming.library import Library, members_of

TERMS = 10
CAP = 3  # uses that one item counts for, so that no single abstract speaks for a topic


def topic_terms(library: Library, topic_of: Numbers, spared: Set[int] = frozenset()) -> dict[int, list[str]]:
    members = members_of(topic_of)
    if not members.keys() - spared:
        return {}
    counts = library.corpus.word_counts.minimum(CAP)
    totals: Weights = counts.sum(axis=0)
    rarity = np.log1p(totals.sum() / max(len(members), 1) / np.maximum(totals, 1))
    terms = {}
    for topic, rows in members.items():
        if topic in spared:
            continue
        inside = counts[rows]
        shared = items_with(inside) > 1
        weights = inside.sum(axis=0) * rarity * np.where(shared, 1, 0.01)
        used = np.flatnonzero(weights)
        ranked = used[np.argsort(-weights[used], kind="stable")].tolist()
        terms[topic] = list(islice(_terms(library, rows, ranked), TERMS))
    return terms


def _terms(library: Library, rows: Numbers, ranked: list[int]) -> Iterator[str]:
    """One for each root: of repair, repairs and repairing, the first."""
    roots: set[str] = set()
    for number in ranked:
        word = library.corpus.words[number]
        root = "Chinese" if is_han(word) else grammar.root_of(word) or word
        if root in roots or not _is_term(library, word):
            continue
        roots.add(root)
        yield from _chinese_terms(library, rows) if is_han(word) else [library.spelling.word(number)]


def _chinese_terms(library: Library, rows: Numbers) -> list[str]:
    """A character is no term, so the topic's phrases stand in for them."""
    found = sorted(candidates_of(library, rows, 2 * TERMS), key=lambda one: -one.form * one.worth(rows).sum())
    texts = [one.subject.text for one in found if is_han(one.words[0])]
    return [text for k, text in enumerate(texts) if not any(text in other for other in texts[:k])]


def _is_term(library: Library, word: str) -> bool:
    if grammar.is_filler(word) or word in grammar.VERBS or library.ignores([word]):
        return False
    return library.surnames_in_terms or word not in library.surnames
