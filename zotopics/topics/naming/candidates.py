"""The phrases that could name a group of items."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from zotopics.text.corpus import Numbers
from zotopics.text.words import is_common_word, words_of
from zotopics.topics.naming import grammar
from zotopics.topics.naming.form import LONE, form_of
from zotopics.topics.naming.library import SMALL, Library
from zotopics.topics.naming.mentions import Mention
from zotopics.topics.naming.name import Subject

SAME_SENSE = 0.25  # the least cosine between the items that use a phrase and those that use its acronym
LEAST_COVER = 0.1  # of a topic; a phrase that covers less is no name for it
TELLING = 0.27  # the share of the variance of a phrase's use that lies between topics
Weights = NDArray[np.float32]
# How far each Mention shows what an item is about.
WORTH = np.array([0, 0.25, 0.15, 0.3, 0.55, 0.6, 0.9, 1], dtype=np.float32)


@dataclass(frozen=True)
class Candidate:
    subject: Subject
    words: tuple[str, ...]
    form: float  # 1 for what reads as a folder's name, down to 0
    rows: Numbers  # that mention it, sorted, and then one past any row
    kinds: Numbers  # the Mention in each of those
    total: float  # of their worth

    @classmethod
    def of(cls, library: Library, subject: Subject, words: Sequence[str] = (), form: float = 0) -> "Candidate":
        """Without words and form, for a subject that has already been chosen for a name."""
        words = words or words_of(subject.text, library.corpus.lexicon) or (subject.text,)
        mentions = np.append(library.concordance.mentions(subject), np.int8(Mention.NONE))
        rows = np.append(np.flatnonzero(mentions), len(library.corpus)).astype(np.int32)
        form = form or (1 if len(words) > 1 else LONE)
        return cls(subject, tuple(words), form, rows, mentions[rows], float(WORTH[mentions[rows]].sum()))

    @property
    def titled(self) -> Numbers:
        """The library's rows that have it in their title."""
        return self.rows[self.kinds >= Mention.TITLE_WORDS]

    @property
    def is_plain(self) -> bool:
        """One ordinary word, and no name of a person, place or thing."""
        text = self.subject.text
        return len(self.words) == 1 and (text.islower() or (text.istitle() and is_common_word(text)))

    def mentions(self, rows: Numbers) -> Numbers:
        at = self.rows.searchsorted(rows)
        found: Numbers = self.kinds[at] * (self.rows[at] == rows)
        return found

    def worth(self, rows: Numbers) -> Weights:
        return WORTH[self.mentions(rows)]

    def covers(self, rows: Numbers, share: float = LEAST_COVER) -> bool:
        """Enough of these rows, and more than a title or two unless they are very few."""
        return bool(self.worth(rows).sum() >= max(share * len(rows), min(len(rows), 1.8 if len(rows) < 10 else 2.5)))


def candidates_of(library: Library, rows: Numbers, count: int) -> list[Candidate]:
    """The well-formed phrases that best pick out these rows."""
    if (key := (rows.tobytes(), count)) not in library.found:
        library.found[key] = _best(library, rows, count)
    return library.found[key]


def _best(library: Library, rows: Numbers, count: int) -> list[Candidate]:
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
    return Candidate.of(library, subject, words, form)


def _used_alike(library: Library, *phrases: int) -> bool:
    """Initials may match by chance."""
    rows = (np.unique(library.corpus.row_at[library.phrases.places[phrase]]) for phrase in phrases)
    one, other = (library.vectors[some].mean(axis=0) - library.mean for some in rows)
    return bool(one @ other >= SAME_SENSE * np.linalg.norm(one) * np.linalg.norm(other))


def is_everywhere(candidate: Candidate, rows: Numbers, topic_of: Numbers) -> bool:
    """True of the whole library, as "machine learning" is of a library about it."""
    least = Mention.TITLE_HINT if candidate.words[-1] in grammar.EMPTY_HEADS else Mention.TITLE_WORDS
    titled = candidate.rows[candidate.kinds >= least]
    share = len(titled) / len(topic_of)
    if len(topic_of) < SMALL or share <= 0.05:
        return False
    if (candidate.mentions(rows) >= least).sum() / len(titled) >= max(
        min(0.2, 2 * share), 2 * len(rows) / len(topic_of)
    ):
        return False
    sizes = np.bincount(topic_of + 1)
    rates = np.bincount(topic_of[titled] + 1, minlength=len(sizes))[sizes > 0] / sizes[sizes > 0]
    between = np.average((rates - share) ** 2, weights=sizes[sizes > 0])
    # A phrase that is most of some topics and little of the rest still tells them apart.
    tells_apart = len(candidate.words) > 1 and share < 0.4 and between > TELLING * share * (1 - share)
    return bool(np.mean(rates > 0) > 0.55 and not tells_apart)


def overlap(one: Candidate, other: Candidate) -> bool:
    """Whether the two would repeat each other in one label. A first or last word in common is said only once."""
    shorter, longer = sorted((one.subject.text.lower(), other.subject.text.lower()), key=len)
    pairs = ((one, other), (other, one))
    if longer.startswith(shorter) or any(len(a.words) == 1 and a.words[0].startswith(b.words[0]) for a, b in pairs):
        return True
    if any(alias in b.subject.text for a, b in pairs for alias in a.subject.aliases):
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
