"""The phrases that could name a group of items."""

import re
from dataclasses import dataclass

import numpy as np

from zotopics.text.corpus import Numbers
from zotopics.text.tokens import is_han
from zotopics.topics.naming import grammar
from zotopics.topics.naming.library import Library
from zotopics.topics.naming.name import Subject


@dataclass(frozen=True)
class Candidate:
    subject: Subject
    words: tuple[str, ...]
    form: float  # 1 for what reads as a folder's name, down to 0
    mentions: Numbers  # of each row


class Candidates:
    """Each phrase is judged once, however many groups it comes up for."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._totals = library.phrases.used.sum(axis=0)
        self._judged: dict[int, Candidate | None] = {}

    def of(self, rows: Numbers, count: int) -> list[Candidate]:
        """Those that best pick out these rows, as phrases."""
        phrases = self._library.phrases
        inside = phrases.used[rows].sum(axis=0)
        found = np.flatnonzero(inside)
        picks = inside[found] / (len(rows) + 0.5 * self._totals[found]) * np.where(phrases.lengths[found] > 1, 2, 1)
        chosen: list[Candidate] = []
        for phrase in found[np.argsort(-picks, kind="stable")][: 8 * count].tolist():
            if phrase not in self._judged:
                self._judged[phrase] = self._judge(phrase)
            if candidate := self._judged[phrase]:
                chosen.append(candidate)
            if len(chosen) == count:
                break
        return chosen

    def _judge(self, phrase: int) -> Candidate | None:
        library = self._library
        words = library.phrases.words(phrase)
        if library.ignores(words) or not (form := _form(library, phrase, words)):
            return None
        subject = subject_of(library, library.phrases.text(phrase), words)
        return Candidate(subject, tuple(words), form, library.concordance.mentions(subject))


def subject_of(library: Library, text: str, words: list[str]) -> Subject:
    return Subject(text, understood=tuple(word for word in words if word in library.understood))


def _form(library: Library, phrase: int, words: list[str]) -> float:
    phrases, head = library.phrases, words[-1]
    if grammar.FILLER.intersection(words) or grammar.is_adjective(head) or re.fullmatch(r"[\d ]+|.", " ".join(words)):
        return 0
    if phrases.closes[phrase] < 0.2 or (phrases.cut[phrase] > 0.75 and len(phrases.places[phrase]) > 2):
        return 0
    form = min(1.0, 0.5 + float(phrases.closes[phrase])) * min(1.0, 0.6 + float(phrases.opens[phrase]))
    if len(words) > 1 or is_han(head):
        return form
    if head in grammar.VAGUE:
        return 0
    return 0.7 * form
