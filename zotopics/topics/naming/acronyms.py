"""Which acronym stands for which phrase."""

import re

import numpy as np

from zotopics.text.corpus import Corpus, Flags
from zotopics.topics.naming.phrases import Phrases

_ACRONYM = re.compile(r"[A-Z][A-Za-z]?[A-Z]{1,6}s?-?")
FEWEST = 3  # uses of a phrase whose initials no author spells out


def find_acronyms(phrases: Phrases) -> dict[int, int]:
    """For a phrase, its acronym; for an acronym, its commonest phrase. Each is a number in `phrases`."""
    corpus = phrases.corpus
    capitals = _in_capitals(corpus)
    alone = {
        int(corpus.word_at[phrases.places[phrase][0]]): phrase
        for phrase in np.flatnonzero(phrases.lengths == 1).tolist()
    }
    short = {corpus.words[word]: phrase for word, phrase in alone.items() if capitals[word]}
    pairs: dict[int, int] = {}
    usable = np.flatnonzero((phrases.lengths > 1) & (phrases.uses >= FEWEST) & (phrases.closes > 0.2))
    for phrase in usable[np.argsort(-phrases.uses[usable], kind="stable")].tolist():
        acronym = next((one for one in _acronyms_of(phrases, phrase, capitals) if one in short), None)
        if acronym and short[acronym] not in pairs:
            pairs[phrase], pairs[short[acronym]] = short[acronym], phrase
    return pairs


def _acronyms_of(phrases: Phrases, phrase: int, capitals: Flags) -> list[str]:
    """What follows it in brackets and is made of its words' beginnings (SIGINT), or three initials or more."""
    corpus, words = phrases.corpus, phrases.words(phrase)
    after = phrases.places[phrase] + phrases.lengths[phrase]
    bracketed = corpus.word_at.take(after[corpus.tokens[after] == 0] + 1, mode="clip")
    defined = sorted({corpus.words[word] for word in bracketed[capitals[bracketed]].tolist()})
    initials = ["".join(word[0] for word in words)] if len(words) > 2 else []
    return [one for one in defined if _abbreviates(one, words)] + initials


def _abbreviates(acronym: str, words: list[str]) -> bool:
    if not words or not acronym:
        return not words and not acronym
    return any(words[0].startswith(acronym[:k]) and _abbreviates(acronym[k:], words[1:]) for k in (1, 2, 3))


def _in_capitals(corpus: Corpus) -> Flags:
    """For each word, whether it is nearly always written as an acronym."""
    uses = corpus.form_uses
    capitals = np.array([_ACRONYM.fullmatch(form) is not None for form in corpus.forms])
    flags: Flags = np.bincount(corpus.word_of_form, uses * capitals) > 0.75 * np.bincount(corpus.word_of_form, uses)
    return flags
