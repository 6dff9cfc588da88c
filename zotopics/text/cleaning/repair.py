"""Joins lines into running text."""

import re
import unicodedata
from collections.abc import Sequence

from zotopics.text.cleaning.layout import Line

_LIGATURE = re.compile("[\ufb00-\ufb06]")
# Old TeX fonts name no characters, so their ligatures arrive as the control codes of their slots.
_TEX_SLOTS = dict(zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl") * 2, strict=True))
_TEX_LIGATURE = re.compile(r"[\x0b-\x0f\x1b-\x1f](?:(?=[a-z]{2})|(?<=[a-z]{2}.)|(?<=[a-z].)(?=[a-z]))", re.DOTALL)
_ACCENTS = dict(zip("¨´˜ˆˇ", "\u0308\u0301\u0303\u0302\u030c", strict=True))
_LOOSE_ACCENT = re.compile(r"(?<=[^\W\d_])([¨´˜ˆˇ])([aeiouıncsz])")  # TeX sets it before its letter
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffd\ud800-\udfff]+")
_BREAK = re.compile(r"\b([^\W\d_]{1,40}+)[-‐\xad] ?\n+([^\W\d_]{1,40})")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LINK_SIGN = re.compile(r"@|: ?//|www\.|10\.\d{4,9}/")
_LINK = re.compile(
    r"(?:(?:https?|ftp): ?//|\bwww\.|(?:\b(?i:doi):? ?)?\b10\.\d{4,9}/)(?:[^\s<>]*[/-]\n(?=\S*[/.]\w))*[^\s<>]*[\w/]"
    r"|(?:E-?mail(?: address)?: *)?(?:\{[^{}]{1,200}\} ?|(?<![\w.+-])[\w.+-]{1,64})"
    r"@[A-Za-z][\w-]*(?:\.[\w-]+)*\.[A-Za-z]{2,}\b"
)


def running_text(lines: Sequence[Line]) -> str:
    """One paragraph a line, with ligatures and hyphenation repaired, and without links and e-mail addresses."""
    text = "".join(
        ("\n" if at and line.block == lines[at - 1].block else "\n\n") + line.text for at, line in enumerate(lines)
    )
    text = _TEX_LIGATURE.sub(
        lambda found: _TEX_SLOTS[found[0]], _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    )
    text = _LOOSE_ACCENT.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    text = unicodedata.normalize("NFC", text)
    paragraphs = _UNPRINTABLE.sub(" ", text).split("\n\n")
    text = "\n\n".join(_without_links(each) if _LINK_SIGN.search(each) else each for each in paragraphs)
    paragraphs = _without_breaks(text).replace("\xad", "").split("\n\n")
    return "\n".join(filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)))


def _without_links(text: str) -> str:
    """With the brackets that held nothing else."""
    return re.sub(r"[<(\[]\0[>)\]]|\0", "", _LINK.sub("\0", text))


def _without_breaks(text: str) -> str:
    """The rest of the paper shows whether "self-" and "aware" are one word or two."""
    words = set(_WORD.findall(_BREAK.sub(" ", text).lower()))

    def joined(found: re.Match[str]) -> str:
        first, second = found[1].lower(), found[2].lower()
        if first + second in words:
            return found[1] + found[2]
        both_words = min(len(first), len(second)) > 3 and first in words and second in words
        keep = f"{first}-{second}" in words or both_words or found[1][-1].isupper() != found[2][0].isupper()
        return f"{found[1]}-{found[2]}" if keep else found[1] + found[2]

    return _BREAK.sub(joined, text)
