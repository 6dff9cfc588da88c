"""The phrases that could name a group of items."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from zotopics.text.corpus import Numbers
from zotopics.text.words import words_of
from zotopics.topics.naming import grammar
from zotopics.topics.naming.form import LONE, form_of
from zotopics.topics.naming.library import SMALL, Library
from zotopics.topics.naming.mentions import Mention
from zotopics.topics.naming.name import Subject

SAME_SENSE = 0.25  # the least cosine between the items that use a phrase and those that use its acronym
LEAST_COVER = 0.1  # of a topic; a phrase that covers less is no name for it
Weights = NDArray[np.float32]
WORTH = np.array([0, 0.3, 0.3, 0.55, 0.6, 0.9, 1], dtype=np.float32)  # how far each Mention shows what an item is about


@dataclass(frozen=True)
class Candidate:
    subject: Subject
    words: tuple[str, ...]
    form: float  # 1 for what reads as a folder's name, down to 0
    mentions: Numbers  # each row's

    @classmethod
    def of(cls, library: Library, subject: Subject) -> "Candidate":
        """A subject that has already been chosen for a name."""
        words = tuple(words_of(subject.text, library.corpus.lexicon)) or (subject.text,)
        return cls(subject, words, 1 if len(words) > 1 else LONE, library.concordance.mentions(subject))

    @property
    def worth(self) -> Weights:
        return WORTH.take(self.mentions)

    def covers(self, rows: Numbers, share: float = LEAST_COVER) -> bool:
        """Enough of these rows, and more than a title or two unless they are very few."""
        return bool(self.worth[rows].sum() >= max(share * len(rows), min(len(rows), 1.8 if len(rows) < 10 else 2.5)))


def candidates_of(library: Library, rows: Numbers, count: int) -> list[Candidate]:
    """The well-formed phrases that best pick out these rows."""
    phrases = library.phrases
    inside: Weights = phrases.used[rows].sum(axis=0)
    found = np.flatnonzero(inside)
    picks = inside[found] / (len(rows) + 0.4 * phrases.items[found]) * np.where(phrases.lengths[found] > 1, 2, 1)
    chosen: list[Candidate] = []
    for phrase in found[np.argsort(-picks, kind="stable")][: 8 * count].tolist():
        if phrase not in library.judged:
            library.judged[phrase] = _judge(library, phrase)
        if candidate := library.judged[phrase]:
            chosen.append(candidate)
        if len(chosen) == count:
            break
    return chosen


def _judge(library: Library, phrase: int) -> Candidate | None:
    words = library.phrases.words(phrase)
    if library.ignores(words) or not (form := form_of(library, phrase, words)):
        return None
    other = library.acronyms.get(phrase)
    aliases = (library.text_of(other),) if other is not None and _used_alike(library, phrase, other) else ()
    understood = tuple(word for word in words if word in library.understood)
    subject = Subject(library.text_of(phrase), aliases, understood)
    return Candidate(subject, tuple(words), form, library.concordance.mentions(subject))


def _used_alike(library: Library, *phrases: int) -> bool:
    """Initials may match by chance."""
    rows = (np.unique(library.corpus.row_at[library.phrases.places[phrase]]) for phrase in phrases)
    one, other = (library.vectors[some].mean(axis=0) - library.mean for some in rows)
    return bool(one @ other >= SAME_SENSE * np.linalg.norm(one) * np.linalg.norm(other))


def is_everywhere(candidate: Candidate, rows: Numbers, topic_of: Numbers) -> bool:
    """True of the whole library, as "machine learning" is of a library about it."""
    least = Mention.TITLE_HINT if candidate.words[-1] in grammar.EMPTY_HEADS else Mention.TITLE_WORDS
    titled = candidate.mentions >= least
    share, own = titled.mean(), titled[rows].sum() / max(1, titled.sum())
    if len(titled) < SMALL or share <= 0.05 or own >= max(min(0.2, 2 * share), 2 * len(rows) / len(titled)):
        return False
    return len(np.unique(topic_of[titled])) > 0.55 * len(np.unique(topic_of))


def overlap(one: Candidate, other: Candidate) -> bool:
    """Whether the two would repeat each other in one label. A first or last word in common is said only once."""
    shorter, longer = sorted((one.subject.text.lower(), other.subject.text.lower()), key=len)
    if longer.startswith(shorter) or one.subject.text in other.subject.aliases:
        return True
    if (
        len(one.words) == len(other.words) == 2
        and sum(a == b for a, b in zip(one.words, other.words, strict=True)) == 1
    ):
        return _roots(one.words) == _roots(other.words)
    return bool(_roots(one.words) & _roots(other.words))


def _roots(words: Iterable[str]) -> frozenset[str]:
    return frozenset(min(grammar.KIN[word]) if word in grammar.KIN else grammar.root_of(word) or word for word in words)


def meanings_of(library: Library, subject: Subject) -> set[frozenset[str]]:
    """Two subjects that share one of these are alike: "object detection", "object detectors", "OD methods"."""
    spellings = [words_of(text, library.corpus.lexicon) or [text.lower()] for text in (subject.text, *subject.aliases)]
    spellings += [["".join(word[0] for word in words)] for words in spellings if len(words) > 2]
    return {_roots(set(words) - grammar.EMPTY_HEADS or words) for words in spellings}
