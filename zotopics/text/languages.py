"""Which languages a library is written in, told from scripts and from the commonest small words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from zotopics.text.english import FUNCTION_WORDS, word_set

SAMPLE = 4000  # texts looked at
OPENING = 300  # characters of each
FEWEST = 2  # texts that make a language present
LEMMATISED_FROM = 0.1  # a dictionary takes a second to load, so only a language with this share of the texts gets one

_MARKERS = {
    "en": "the of and in for to with on from is are by an at as how what its",
    "da": "og i af til på det den der med fra om en et som er ved mellem efter hvad for at",
    "sv": "och i av till på det den för med från om en ett som är att mellan",
    "no": "og i av til på det den med fra om en et som er ved mellom etter hva å for",
    "de": "der die das und von im zur zum für mit des den dem ein eine einer über aus bei auf als ist in zu",
    "nl": "de het een van en voor op met bij naar uit te aan in",
    "fr": "le la les de des du et un une pour dans sur au aux par en à est d l",
    "es": "el la los las de del y en un una para por con sobre al que",
    "pt": "o os da das dos de do e em um uma para por com na no sobre ao que",
    "it": "il la le di del della delle dei degli e un una per con nel nella sul che in l",
    "pl": "i w z na do dla się oraz od przez jako nie",
    "cs": "v ve na pro se k z při jako je",
    "fi": "ja sekä että ei tai kuin mukaan",
    "tr": "ve bir ile için üzerine bu olarak",
    "id": "dan yang di dengan untuk pada dalam dari terhadap",
}
_LANGUAGES_OF: dict[str, list[str]] = {}
for _language, _words in _MARKERS.items():
    for _word in _words.split():
        _LANGUAGES_OF.setdefault(_word, []).append(_language)

# A script that several languages share comes after the letters that tell them apart.
_SCRIPTS = {
    "ja": "\u3041-\u30ff", "zh": "\u3400-\u9fff", "ko": "\uac00-\ud7af", "ru": "\u0400-\u04ff", "el": "\u0370-\u03ff",
    "ar": "\u0600-\u06ff", "he": "\u0590-\u05ff", "hi": "\u0900-\u097f", "th": "\u0e00-\u0e7f",
}  # fmt: skip
_IN_SCRIPT = {language: re.compile(f"[{letters}]") for language, letters in _SCRIPTS.items()}
_OWN_LETTERS = {"da": "æø", "de": "ßü", "pl": "łąęż", "cs": "řěů", "tr": "ğı", "pt": "ãõ", "es": "ñ", "fr": "èêç"}
_WORD = re.compile(r"[^\W\d_]+")

# Nouns that the general-purpose lists count as stop words.
_SUBJECTS = word_set(
    """жизнь человек люди мир мира время времени год года году день дел вода война город дом земля женщина народ
    закон власть россия москва русский российский советский страна язык душа голова рука ребенок отец мать книга
    работа сила система вопрос лицо деньги труд свет слово смерть бог семья машина место друг recht zeit mensch
    menschen jahr jahre ende teil mittel état droite force nature personne parole valeur estado estados trabajo
    poder tiempo empleo verdad sistema valor trabalho tempo povo grupo área governo lavoro stato vita paese
    ministro consiglio casa mondo far mand"""
)


class Lexicon(Struct, frozen=True):
    """What tokenising needs to know of a library. With it, a text gives the same words alone or in a batch."""

    lemmatised: tuple[str, ...] = ()  # languages besides English, commonest first
    stop_words: frozenset[str] = frozenset()  # besides those of English and Chinese


ENGLISH = Lexicon()


def language_of(text: str) -> str | None:
    """None for a text too bare to tell."""
    text = text[:OPENING].lower()
    words = _WORD.findall(text)
    plain = text.isascii()
    if not plain and (language := _by_script(text, len(words))):
        return language
    votes = Counter(language for word in words for language in _LANGUAGES_OF.get(word, ()))
    if not plain:
        votes.update(language for language, letters in _OWN_LETTERS.items() if any(one in text for one in letters))
    best = max(_MARKERS, key=votes.__getitem__)  # English wins a tie
    return best if votes[best] >= (1 if best == "en" or not plain else 2) else None


def _by_script(text: str, words: int) -> str | None:
    for language, letters in _IN_SCRIPT.items():
        if len(letters.findall(text)) > (0 if language == "ja" else words / 2 if language == "zh" else words * 2):
            return "uk" if language == "ru" and re.search("[іїє]", text) else language
    return None


def mostly_english(titles: Iterable[str]) -> bool:
    """Titles too bare to tell, such as "Deep Learning", do not count either way."""
    found = Counter(map(language_of, _sample(list(titles))))
    del found[None]
    return found["en"] * 2 >= found.total()


def find_lexicon(texts: Sequence[str]) -> Lexicon:
    """From titles and abstracts, each a text of its own, since one item may have them in two languages."""
    written = [(language_of(text), text) for text in _sample(texts)]
    found = Counter(language for language, _ in written if language)
    fewest = min(FEWEST, len(written) // 20)
    others = sorted((one for one in found if one != "en" and found[one] >= fewest), key=lambda one: (-found[one], one))
    inflected = [one for one in others if one not in ("zh", "ja", "ko", "th")]
    lemmatised = [one for one in inflected if found[one] >= LEMMATISED_FROM * found.total()]
    return Lexicon(tuple("nb" if one == "no" else one for one in lemmatised[:2]), _stop_words(others, written))


def _stop_words(languages: list[str], written: list[tuple[str | None, str]]) -> frozenset[str]:
    """The languages' stop words, less any that the library mostly uses in another: German "war", Danish "fire"."""
    if not languages:
        return frozenset()
    from stopwordsiso import stopwords

    listed = {language: stopwords(language) for language in languages if language not in ("zh", "ja")}
    every = set().union(*listed.values()) - _SUBJECTS - FUNCTION_WORDS
    balance: Counter[str] = Counter()
    for language, text in written:
        for word in every.intersection(_WORD.findall(text[:OPENING].lower())):
            if language == "en":
                balance[word] -= 1
            elif word in listed.get(language or "", ()):
                balance[word] += 1
    # A word not seen yet may come in an English text, unless English is rare here or cannot spell it.
    english = sum(language == "en" for language, _ in written) * 2 > len(written)
    return frozenset(word for word in every if balance[word] >= (1 if english and word.isascii() else 0))


def _sample(texts: Sequence[str]) -> list[str]:
    """The same whatever their order."""
    openings = sorted(text[:OPENING] for text in texts if text)
    return openings[:: len(openings) // SAMPLE + 1]
