"""LaTeX in a field, as plain text.

pylatexenc knows the accents and symbols. It is asked once for each distinct command, never for a whole field:
it is slow, and it takes the bare % of an exported abstract for the start of a comment.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from zotopics.sources.zotero.plain import plain_field

_LETTER = r"(?:[^\W\d_]|\\[\^u]\ ?(?:[aeoAEO]|\{[aeoAEO]\})|\\[ijoOlL](?![A-Za-z])\s?|\\(?:ae|AE)\b)"
_COMMAND = re.compile(
    rf"""(?P<accent>\\[`'^"~=.]\s?|\\[uvHcdbkr](?![A-Za-z])\s?)(?:\{{+(?P<braced>{_LETTER})\}}|(?P<bare>{_LETTER}))"""
    r"|\\(?:href|noopsort|noop|vphantom|hspace|vspace|label|cite[pt]?|color|textcolor|begin|end)\*?\{[^{}]{0,300}\}+"
    r"|\\(?P<word>[A-Za-z]+)(?P<space>\s*)(?P<argument>(?=\{[^}]))?"
    r"|\\(?P<sign>.)"
    r"|(?P<tie>(?<![/\s])~)"
    r"|[{}]",
    re.DOTALL,
)
_MATHS = re.compile(r"(?<!\\)\$(?!\d[^$\\^_]*+\$\d)\$?((?:[^$\\]|\\.){1,500}+)\$\$?|\\\((.{1,500}?)\\\)")
_FRACTION = re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*(?=\{)")
_TWICE_ESCAPED = re.compile(r"\\ ?([A-Za-z]+)")
_INVISIBLE = re.compile(r"[\0-\x08\x0e-\x1f\x7f\xad\u200b\ufeff]")
_MOJIBAKE = re.compile(r"[Â-ÅÎÏÐÑ][\x80-¿ŒœŠšŸŽžƒˆ˜–-™]|[â-ë][\x80-¿Œ-™]{2}")  # UTF-8 that was read as Windows-1252
_SIGNS = dict.fromkeys("\\,;: \n", " ") | dict.fromkeys("-/!@()[]", "")
_PUNCTUATION = (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"))
_SILENT = re.compile(
    r"em|it|bf|rm|sc|sl|sf|tt|cal|protect|relax|left|right|[bB]igg?[lr]?|xspace|unskip|(?:script|footnote|normal)size"
    r"|tiny|small|[lL]arge|\w+(?:shape|series|family|style)|(?:math|text)(?:rm|bf|it|sf|tt|sc)|emph|ensuremath|cyrchar"
)
_WORDS = {"par": " ", "newline": " ", "sqrt": "√", "textquotesingle": "'", "hyphen": "-"}
_WORDS |= {"textless": "<", "textgreater": ">", "textbar": "|", "textunderscore": "_"}
_WORDS |= {"textasciicircum": "^", "textbraceleft": "{", "textbraceright": "}"}


def plain_text(value: str) -> str:
    if not value.isascii() and _MOJIBAKE.search(value):
        from ftfy import fix_encoding

        value = fix_encoding(value)
    text = _plain(_INVISIBLE.sub("", value))
    if "\\" not in text and "{" not in text:
        return text
    # LaTeX that came into a reference manager as text has been escaped once more on its way out.
    return _plain(_TWICE_ESCAPED.sub(_once_escaped, text))


def _once_escaped(found: re.Match[str]) -> str:
    word = found[1]
    return f" {word[1:]}" if word[0] == "n" and _symbol(word) is None else f"\\{word}"  # a line break as \n


def _plain(value: str) -> str:
    if "$" in value or "\\(" in value:
        value = _MATHS.sub(_maths, value)
    if "\\" in value or "{" in value or "}" in value or "~" in value:
        value = _COMMAND.sub(_command, value)
    for typed, meant in _PUNCTUATION:
        value = value.replace(typed, meant)
    return unicodedata.normalize("NFC", plain_field(value).replace("ı\u0301", "í"))  # exporters pass HTML on


def _maths(found: re.Match[str]) -> str:
    """H$_2$O reads as H2O."""
    return "{" + re.sub(r"(?<!\\)[_^]", "{}", _FRACTION.sub(r"\1/", found[1] or found[2])) + "}"


def _command(found: re.Match[str]) -> str:
    if found["accent"]:
        letter = (found["braced"] or found["bare"]).strip()
        dotted = {r"\i": "i", "ı": "i", r"\j": "j"}.get(letter, letter)
        return _converted(f"{found['accent'].strip()}{{{dotted}}}")
    if word := found["word"]:
        symbol = _symbol(word)
        if symbol is None:  # a style such as \emph{...}, or a name that its author defined, such as \apj
            return "" if found["argument"] is not None else word + found["space"]
        is_letter = len(word) <= 2 and symbol.isalpha() and "LATIN" in unicodedata.name(symbol[0])
        return symbol if is_letter or not symbol else symbol + found["space"]
    if found["sign"]:
        return _SIGNS.get(found["sign"], found["sign"])
    return " " if found["tie"] else ""


def _symbol(word: str) -> str | None:
    if _SILENT.fullmatch(word):
        return ""
    return _WORDS.get(word) or _symbols().get(word)


@cache
def _symbols() -> dict[str, str]:
    """Every command that stands for a fixed text."""
    from pylatexenc.latex2text import get_default_latex_context_db
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    symbols = {
        found[1]: chr(code)
        for code, latex in sorted(get_builtin_uni2latex_dict().items(), reverse=True)
        if (found := re.fullmatch(r"(?:\\ensuremath\{)?\\([A-Za-z]+)\}?", latex))
    }
    for macro in get_default_latex_context_db().iter_macro_specs():
        if isinstance(text := macro.simplify_repl, str) and text and not re.search("%.", text):
            symbols[macro.macroname] = text
    return symbols


@lru_cache(maxsize=4096)
def _converted(latex: str) -> str:
    return str(_converter().latex_to_text(latex))


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
