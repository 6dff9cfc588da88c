"""Tokens into words: the key under which "Networks", "network's" and "network-" count as one."""

import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from zotopics.text.english import ACRONYMS, FUNCTION_WORDS, one_spelling, singular
from zotopics.text.languages import ENGLISH, Lexicon
from zotopics.text.tokens import BREAK, CHINESE_FUNCTION_WORDS, is_han, is_hiragana, pieces_of, tokens_of

if TYPE_CHECKING:
    from simplemma.strategies import DictionaryLookupStrategy

LONGEST = 40  # characters; anything longer is a hash or a sequence
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_NUMBER = re.compile(r"[\d./]+")


class Kind(IntEnum):
    BREAK = 0
    STOP = 1
    MINOR = 2  # a number or a letter, which means something only in a phrase: Industry 4.0, B mesons
    CONTENT = 3


def words_of(text: str, lexicon: Lexicon = ENGLISH) -> list[str]:
    """The text's content words, in order."""
    return [word for word, kind in read_words(text, lexicon) if kind == Kind.CONTENT]


def read_words(text: str, lexicon: Lexicon = ENGLISH) -> list[tuple[str, Kind]]:
    return [word_of(token, lexicon) for piece in pieces_of(text) for token in tokens_of(piece)]


def word_of(token: str, lexicon: Lexicon) -> tuple[str, Kind]:
    if token == BREAK or len(token) > LONGEST:
        return BREAK, Kind.BREAK
    bare = token.rstrip("-")
    lower = bare.lower()
    if _is_stop(bare, lower, lexicon):
        return lower, Kind.STOP
    if _NUMBER.fullmatch(lower) or (len(lower) == 1 and lower.isascii()):
        return lower, Kind.MINOR
    lower = lower.removesuffix("'s").replace("-", "").replace(".", "")
    if bare[:-1].isupper() and len(bare) > 2:  # AIDS has no singular, but APIs has
        return bare[:-1].lower() if bare[-1] == "s" and bare[:-1].isalnum() else lower, Kind.CONTENT
    word = (_lemma(lower, lexicon.lemmatised) if lexicon.lemmatised else None) or one_spelling(singular(lower))
    return word if word.isascii() else unaccented(word), Kind.CONTENT


def _is_stop(token: str, lower: str, lexicon: Lexicon) -> bool:
    if lower in FUNCTION_WORDS:
        return token not in ACRONYMS
    if lower in lexicon.stop_words:
        return len(token) == 1 or not token.isupper()
    if token.isascii():
        return token.endswith("'") or lower in ("e.g.", "i.e.")
    return token in CHINESE_FUNCTION_WORDS or is_hiragana(token)


def _lemma(word: str, languages: tuple[str, ...]) -> str | None:
    """A word that English has too stays English."""
    if is_han(word) or (word.isascii() and _dictionary().get_lemma(word, "en")):
        return None
    lemmas = (_dictionary().get_lemma(word, language) for language in languages)
    return next((lemma.lower() for lemma in lemmas if lemma and " " not in lemma), None)


@lru_cache(1000)
def is_common_word(word: str) -> bool:
    """Whether English writes it in lower case."""
    return (_dictionary().get_lemma(word, "en") or word).islower()


@cache
def _dictionary() -> "DictionaryLookupStrategy":
    from simplemma.strategies import DictionaryLookupStrategy
    from simplemma.strategies.dictionaries.stream_dictionary_factory import StreamDictionaryFactory

    return DictionaryLookupStrategy(StreamDictionaryFactory())  # a few MB a language, against over 100


def unaccented(word: str) -> str:
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word)))
