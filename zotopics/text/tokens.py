"""The one tokeniser. A token is a word as its author wrote it, one Chinese character, or a break."""

import re
import unicodedata
from string import capwords

from zotopics.text.english import word_set

BREAK = "."
"""Stands for any punctuation, formula or address: no phrase reaches across one."""

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f々"
_HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e"  # \w leaves vowel signs out
_LETTER = rf"(?:[^\W_{_HAN}{_HIRAGANA}{_KATAKANA}]|[{_MARKS}])"
_PREFIXES = "anti|auto|bi|co|counter|cyber|de|hyper|inter|intra|micro|multi|neo|non|post|pre|pseudo|re|semi|sub|un"

CHINESE_FUNCTION_WORDS = word_set(
    """的 了 与 及 在 是 之 或 于 为 这 该 其 也 并 被 将 把 而 且 和 以及 基于 关于 对于
    通过 根据 面向 针对 利用 采用 进行 一种 一个 我们 本文 提出 可以 能够 具有 研究 综述 浅析
    浅谈 探讨 初探 中的 下的 上的 及其"""
)
_CHINESE = "|".join(sorted(word for word in CHINESE_FUNCTION_WORDS if len(word) > 1))

_TOKEN = re.compile(
    rf"""(?:https?://|www\.)[!-~]+
    | (?:[a-z0-9-]{{1,40}}\.){{1,3}}(?-i:com|org|net|edu|gov|io|info|pdf|html?|dk|de|fr|uk|eu|nl|se|ru|cn)\b | @\w+
    | </?[a-z]+> | &[a-z]+; | \\[a-z]+ | (
        {_CHINESE} | [{_HAN}] | [{_HIRAGANA}]+ | [{_KATAKANA}]+
        | (?:[a-z]\.){{2,}}(?!\w)                      # U.S.
        | \d+(?:[./]\d+)+                              # 4.0, 9/11
        | (?:[cdjlmnst]|qu)'(?=\w\w)                   # the article of l'État
        | (?:(?:{_PREFIXES})-(?=[a-z]))? {_LETTER}+ (?:['&]{_LETTER}+)*
          (?:(?<=\b[a-z])(?:\+\+|\#) | -(?={_LETTER}))?  # C++; a hyphen stays with the word before it
    ) | [^\s"']""",
    re.IGNORECASE | re.VERBOSE,
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "‐": "-", "‑": "-", "\u00ad": "", "{": "", "}": ""})
_UNSPACED = re.compile(f"[{_HAN}{_HIRAGANA}{_KATAKANA}]")
_IS_HAN = re.compile(f"[{_HAN}]")


def pieces_of(text: str) -> list[str]:
    """The text cut at its spaces. Pieces repeat, so callers with many texts tokenise each piece once."""
    # Capitals throughout say nothing about how a word is written.
    return (capwords(text) if text.isupper() and text.count(" ") > 1 else text).split()


def tokens_of(piece: str) -> list[str]:
    if piece.isascii() and piece.isalpha():
        return [piece]
    return [token or BREAK for token in _TOKEN.findall(unicodedata.normalize("NFKC", piece).translate(_PLAIN))]


def is_han(token: str) -> bool:
    return _IS_HAN.match(token) is not None


def is_hiragana(token: str) -> bool:
    return "\u3041" <= token[0] <= "\u309f"


def joined(tokens: list[str]) -> str:
    """Tokens as running text again."""
    text = ""
    for token in tokens:
        tight = not text or text[-1] in "-'" or _UNSPACED.match(token) or _UNSPACED.match(text[-1])
        text += token if tight else f" {token}"
    return text.rstrip("-")
