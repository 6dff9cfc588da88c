"""Whether a phrase reads as the name of a folder. There is no tagger: how the library uses it shows what it is."""

import re

import numpy as np

from zotopics.text.tokens import is_han
from zotopics.text.words import Kind
from zotopics.topics.naming import grammar
from zotopics.topics.naming.library import SMALL, Library
from zotopics.topics.naming.phrases import Phrases

LONE = 0.85  # one word says less than two
TERM = 4  # items that must use a phrase to show that it is a term of the field

_FORMULA = re.compile(r"\d+(?!st|nd|rd|th)[^\W\d]{2,}\w*|[^\W\d]\d[^\W\d]{3,}")  # 15NH, X2Sigma; not 3D or 19th


def form_of(library: Library, phrase: int, words: list[str]) -> float:
    """From 1 down to 0, which rules it out."""
    phrases = library.phrases
    if not _is_noun_phrase(phrases, phrase, words) or _is_cut_off(phrases, phrase) or is_site_name(phrases, phrase):
        return 0
    form = min(1, 0.7 + phrases.closes[phrase]) * min(1, 0.7 + phrases.opens[phrase])
    if any(map(_FORMULA.fullmatch, words)):
        form *= 0.5
    if is_han(words[0]):
        usable = len(words) > 1 and "".join(words) not in grammar.VAGUE
        return float(usable * form * phrases.closes[phrase] ** 0.3 * min(1, 0.4 + 0.15 * len(words)))
    if len(words) == 1:
        return float(form) * _lone_form(library, phrase, words[0])
    return float(form) * _phrase_form(library, phrase, words)


def _is_noun_phrase(phrases: Phrases, phrase: int, words: list[str]) -> bool:
    if words[-1] in grammar.VERBS or words[-1] in ("based", "driven") or words[0] in ("based", "driven"):
        return False
    if any(map(grammar.is_filler, words)) and not _is_term_with_filler(phrases, phrase, words):
        return False
    if grammar.is_adjective(words[-1]) and not _is_used_as_noun(phrases, phrase):
        return False
    repeated = len(set(words)) < len(words) and not is_han(words[0])
    if repeated and (words[0] != words[1] or phrases.lengths[phrase] == len(words) + 1 == 3):  # "end-to-end" is fine
        return False
    if phrases.corpus.kind_at[phrases.places[phrase][0]] == Kind.STOP and len(words) < 3:  # "few-shot" what?
        return False
    return any(len(word) > 1 and not word.isdigit() for word in words) or is_han(words[0])


def _is_term_with_filler(phrases: Phrases, phrase: int, words: list[str]) -> bool:
    """Many authors use it, and it says what of: "peer review", but not "new methods" or "systematic review"."""
    others = [word for word in words if word not in grammar.MOSTLY_FILLER]
    plain = all(word in grammar.GENRES or grammar.is_adjective(word) for word in others)
    fixed = "new" not in words or phrases.items[phrase] >= 2 * TERM or not _last_forms(phrases, phrase)[0].islower()
    return bool(phrases.items[phrase] >= TERM and fixed and not plain and not any(map(grammar.is_filler, others)))


def _is_used_as_noun(phrases: Phrases, phrase: int) -> bool:
    """Whatever its ending: adjectives have no plural, and a noun follows them."""
    closing = phrases.lengths[phrase] > 1 and phrases.items[phrase] >= TERM and phrases.closes[phrase] > 0.75
    named = closing and all(form.istitle() for form in _last_forms(phrases, phrase))
    return bool(named) or _is_plural(phrases, phrase)


def _is_plural(phrases: Phrases, phrase: int) -> bool:
    """At least a quarter of the time."""
    word, forms = phrases.words(phrase)[-1], _last_forms(phrases, phrase)
    return sum(form.lower() == f"{word}s" for form in forms) >= max(2, len(forms) / 4)


def _last_forms(phrases: Phrases, phrase: int) -> list[str]:
    places = phrases.places[phrase][:: phrases.uses[phrase] // 100 + 1] + (phrases.lengths[phrase] - 1)
    return [phrases.corpus.forms[form] for form in phrases.corpus.tokens[places].tolist()]


def _is_cut_off(phrases: Phrases, phrase: int) -> bool:
    """Nearly always part of something longer: "large language", "le Carré", "shot learning"."""
    if phrases.tails[phrase] > 0.5:
        return True
    return bool(phrases.closes[phrase] < 0.12 or (phrases.cut[phrase] > 0.75 and phrases.uses[phrase] > 2))


def is_site_name(phrases: Phrases, phrase: int) -> bool:
    """Web pages' titles end in the name of their site: "… | BBC News"."""
    corpus = phrases.corpus
    places = phrases.places[phrase][corpus.in_title[phrases.places[phrase]]]
    rows = corpus.row_at[places]
    last = places + phrases.lengths[phrase] + 1 == corpus.starts[rows] + corpus.title_lengths[rows]
    set_off = (corpus.kind_at[places - 1] == Kind.BREAK) & (places > corpus.starts[rows])
    as_site = int((last & set_off).sum())
    if phrases.lengths[phrase] > 1 and phrases.items[phrase] - as_site >= max(TERM, as_site / 2):
        return False  # an organisation that is also written about
    return as_site > max(1, 0.5 * len(set(rows.tolist())))


def _lone_form(library: Library, phrase: int, word: str) -> float:
    text = library.text_of(phrase)
    if (
        word in grammar.VAGUE
        or (len(word) < 3 and not text.isupper())
        or _follows(library, phrase, grammar.BEFORE_VERBS) > 0.4
    ):
        return 0
    if np.mean(library.corpus.kind_at[library.phrases.places[phrase] - 1] == Kind.MINOR) > 0.5:  # a unit: 13 TeV
        return 0
    if np.mean([form.endswith("'s") for form in _last_forms(library.phrases, phrase)]) > 0.5:  # King's College
        return 0
    titles = library.corpus.in_title[library.phrases.places[phrase]].sum()
    if word in library.surnames and titles < 3:
        return 0
    if (
        text.istitle() and library.phrases.closes[phrase] < 0.3 and titles < 30
    ):  # a first name, or the start of many names
        return 0
    form = LONE * min(1, 0.7 + float(library.phrases.opens[phrase]))  # nearly always qualified: too wide alone
    return form * (0.6 if len(word) < 3 else 0.8 if word.endswith("ing") else 1)


def _phrase_form(library: Library, phrase: int, words: list[str]) -> float:
    text = library.text_of(phrase)
    if words[0] in grammar.VERBS or words[0].isdigit() or re.search(" [a-z]{1,2}$", text):  # "sp." is no last word
        return 0
    form = 0.95 ** max(0, len(words) - 2)
    if library.phrases.items[phrase] < 3:  # from a title or two, and maybe no term of the field
        form *= 0.7 if len(library.corpus) < SMALL else 0.55 if len(words) == 2 else 0.3
    elif library.phrases.items[phrase] < TERM and len(library.corpus) >= SMALL:
        form *= 0.8
    if any(map(grammar.is_filler, words)):
        form *= 0.9
    if re.search(r" \d+$", text):  # more often a date or a volume than Article 14
        form *= 0.5
    if words[-1] in grammar.EMPTY_HEADS:
        form *= 0.85
    if words[0].endswith("ing"):  # maybe a verb and its object
        form *= 0.5 if _follows(library, phrase, grammar.BEFORE_GERUNDS) > 0.6 else 0.85
    if words[0].endswith("ed") and len(words) == 2 and "-" not in text:  # "generated tests"
        form *= 0.8
    if "'s " in text:
        form *= 0.6
    if words[0] in grammar.VAGUE and " of " in text:  # "the nature of" adds nothing
        form *= 0.75
    if text.istitle() and _stands_whole(library, phrase) < 0.2:  # "World War", of the First or the Second
        form *= 0.5
    if _leads_on(library, phrase) > 0.7:  # "Universal Declaration" of what?
        form *= 0.5
    if words[-1] in grammar.SETTINGS and text.islower():  # "in the digital age", but not the Bronze Age
        form *= 0.5
    if " and " in text:
        form *= 0.85
    return form


def _leads_on(library: Library, phrase: int) -> float:
    """The share of its uses that "of" or "on" follows."""
    corpus = library.corpus
    after = corpus.word_at[library.phrases.places[phrase] + library.phrases.lengths[phrase]]
    return float(np.mean((after == corpus.number_of.get("of", -1)) | (after == corpus.number_of.get("on", -1))))


def _stands_whole(library: Library, phrase: int) -> float:
    """The share of its uses with no content word, letter or number on either side."""
    kind_at, places = library.corpus.kind_at, library.phrases.places[phrase]
    return float(
        np.mean(np.maximum(kind_at[places - 1], kind_at[places + library.phrases.lengths[phrase]]) < Kind.MINOR)
    )


def _follows(library: Library, phrase: int, words: frozenset[str]) -> float:
    """The share of its uses that come right after one of these words."""
    corpus = library.corpus
    before = corpus.word_at[library.phrases.places[phrase] - 1]
    return float(np.mean([corpus.words[word] in words for word in before[:: len(before) // 100 + 1].tolist()]))
