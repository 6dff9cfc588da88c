"""The citekey and the fields of one block, with macros filled in and LaTeX left as it is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from zotopics.sources.bib.blocks import DEEPEST, FIELD_NAME

LONGEST_VALUE = 1_000_000  # characters in a field, once its macros are filled in
MOST_FAULTS = 20  # in one entry, after which the rest of it is given up
LONGEST_MACRO = 10_000
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_NO_KEY = re.compile(r'\s*+[\w-]++\s*+=\s*+[{"]')
_KEY = re.compile(rf"\s*+([^\n]{{0,1000}}?)(?:[,，]++(?=\s*+(?:{FIELD_NAME}=|%))|,*+[ \t]*+(?:\n|\Z))")
_GAP = re.compile(r"(?:[\s,，\0\u200b-\u200f\ufeff]++|%.*+)*+")  # pasted text brings invisible characters
_NAME = re.compile(rf"({FIELD_NAME})\s*+=\s*+")
_BARE = re.compile(r"""[^,，#{}"%\n=]*+""")
_JOIN = re.compile(r"\s*+#\s*+")
_AFTER_VALUE = re.compile(rf"\s*+(?:[,，%]|\Z)|\s++{FIELD_NAME}=")
_NEXT_FIELD = re.compile(r"\n[ \t]*+[\w-]++[ \t]*+=")
_MARKS = {"{": re.compile(r"[{}]"), '"': re.compile(r'[{}]|(?<!\\)"')}


@dataclass(slots=True)
class Fields:
    values: dict[str, str] = field(default_factory=dict)  # by name, in lower case
    faults: list[str] = field(default_factory=list)
    undefined: list[str] = field(default_factory=list)  # macros
    expanded: int = 0  # characters that macros have added


def split_citekey(body: str) -> tuple[str | None, str]:
    """The citekey exactly as written, spaces and commas too, and the rest of the entry."""
    found = None if _NO_KEY.match(body) else _KEY.match(body)
    return (found[1].strip() or None, body[found.end() :]) if found else (None, body)


def parse_fields(text: str, macros: Mapping[str, str]) -> Fields:
    """After a fault, reading goes on at the next line that starts a field."""
    fields, position = Fields(), 0
    while (position := _past(_GAP, text, position)) < len(text) and len(fields.faults) < MOST_FAULTS:
        named = _NAME.match(text, position)
        if not named:
            end = _next_field(text, position)
            fields.faults.append(f'"{" ".join(text[position:end].split())[:40]}" is not a field')
            position = end
            continue
        name = named[1].strip().lower()
        value, position = _value(text, named.end(), macros, fields)
        if value is None or not _AFTER_VALUE.match(text, position):
            position = _next_field(text, named.end())
            value = text[named.end() : position].strip().rstrip(",").strip('{}"')
            fields.faults.append(f"the braces or quotes of its {name} field do not match, or are over {DEEPEST} deep")
        if len(value) > LONGEST_VALUE:
            fields.faults.append(f"its {name} field is over the limit of {LONGEST_VALUE:,} characters")
        elif name == "keywords" and name in fields.values:  # some publishers give one field for each
            fields.values[name] += f", {value}"
        elif not fields.values.get(name):
            fields.values[name] = value
    return fields


def _value(text: str, position: int, macros: Mapping[str, str], fields: Fields) -> tuple[str | None, int]:
    """Pieces joined by #, and where they end. None if one is left open."""
    value = ""
    while True:
        if (opener := text[position : position + 1]) in _MARKS:
            end = _closer(text, position + 1, opener)
            if end is None:
                return None, position
            piece, position = text[position + 1 : end], end + 1
        else:
            end = _past(_BARE, text, position)
            piece, position = _expand(text[position:end].strip(), macros, fields), end
        value += piece
        if not (joined := _JOIN.match(text, position)):
            return value, position
        position = joined.end()


def _expand(word: str, macros: Mapping[str, str], fields: Fields) -> str:
    """An undefined macro stands for itself: "JACM" says more than nothing."""
    if word.lower() in macros:
        fields.expanded += len(macros[word.lower()])
        return macros[word.lower()] if fields.expanded <= 2 * LONGEST_VALUE else word
    if word[:1].isalpha() and word[:3].lower() not in MONTHS:
        fields.undefined.append(word)
    return word


def _closer(text: str, start: int, opener: str) -> int | None:
    depth = 0
    for found in _MARKS[opener].finditer(text, start):
        if depth == 0 and found[0] != "{":
            return found.start() if (found[0] == '"') == (opener == '"') else None
        depth += {"{": 1, "}": -1, '"': 0}[found[0]]
        if depth > DEEPEST:
            return None
    return None


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _next_field(text: str, position: int) -> int:
    found = _NEXT_FIELD.search(text, position)
    return found.start() if found else len(text)
