"""Zotero's marked-up text as plain text."""

import html
import re

_INLINE = "a|b|bold|code|em|font|i|inf|it|italic|mark|sc|scp|small|span|strong|sub|sup|tt|u|underline"
_BLOCK = "abstract|blockquote|br|div|h[1-6]|hr|img|li|ol|p|pre|sec|table|tbody|td|th|title|tr|ul"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>"""
# Only known tags count in a title or abstract, which may also hold `p<0.05`, `a<b and c>d` or `List<T>`.
_BLOCK_TAG = re.compile(rf"</?(?:jats:)?(?:{_BLOCK}){_ATTRIBUTES}")
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}|(?:jats|mml):[\w-]+){_ATTRIBUTES}")
_SHOUTED_TAG = re.compile(r"</?(?:SU[BP]|EM|BR|STRONG)\s*/?>|<([BIP])>(?=[^<]*(?:<[^<]*){0,20}?</\1>)|</[BIP]>")
_ENTITY = re.compile(r"&#?\w{1,30};")
_ANY_TAG = re.compile(r"<[^<>]*>")


def plain_field(text: str) -> str:
    """A title or abstract, on one line."""
    if "&" in text:
        text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    if "<" in text:
        text = _SHOUTED_TAG.sub(lambda match: match[0].lower(), text)
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", text))
    return _one_line(text)


def plain_note(note: str) -> str:
    """A note, which is always HTML."""
    return _one_line(html.unescape(_ANY_TAG.sub("", _BLOCK_TAG.sub(" ", note))))


def _one_line(text: str) -> str:
    # JavaScript can cut a character in half, and such a half cannot be stored.
    return " ".join(text.encode(errors="ignore").decode().split())
