"""The names in an `author` field, as BibTeX wants them and as they get pasted."""

import re
from collections.abc import Iterator

from zotopics.sources.bib.latex import plain_text

_INITIALS = re.compile(r"[^\W\d_a-z]{1,2}|(?:[^\W\d_a-z]\.-?){1,4}")  # JA, J.A., J.-P.
_BETWEEN_PEOPLE = (
    r" (?i:and) |(?<!&amp); |；"
    r"|(?<=[A-Z]\.)(?:,? \\?& |, (?=[^,]{1,60}, [A-Z]\.))"  # a reference list's "Smith, J., Wu, B., & Li, X."
)
_BETWEEN_WORDS = r"(?<!\\[bcdHkruv]) |(?<!\\)~"  # the space in Fran\c cois belongs to the accent
_ET_AL = re.compile(r",?(?: and)? et\.?[ ~]al\.?$")


def people_of(value: str) -> Iterator[str]:
    """Each as "Last, First", or as one name."""
    for part in _split_outside_braces(_ET_AL.sub("", " ".join(value.split())), _BETWEEN_PEOPLE):
        if part.strip().endswith(",") and part.count(",") == 1:  # EndNote's way of marking an organisation
            part = f"{{{part.strip()[:-1]}}}"
        for name in _listed_with_commas(part):
            person = _last_name_first(name.strip())
            if person and person.lower() not in ("others", "al., et"):
                yield person


def _listed_with_commas(part: str) -> list[str]:
    """Three whole names or more: no single name has that many parts of several words."""
    names = [name for name in _split_outside_braces(part, ",") if name.strip()]
    return names if len(names) > 2 and "=" not in part and all(" " in name.strip() for name in names) else [part]


def _last_name_first(name: str) -> str:
    parts = [text for part in _split_outside_braces(name, ",") if (text := plain_text(part))]
    if any(part.startswith("family=") for part in parts):  # BibLaTeX's extended form
        named = dict(part.partition("=")[::2] for part in parts)
        return f"{named.get('prefix', '')} {named['family']}, {named.get('given', '')}".strip(" ,")
    if len(parts) != 1:
        return ", ".join(parts[:1] + parts[:0:-1])  # "Last, Jr, First" becomes "Last, First, Jr"
    words = [text for word in _split_outside_braces(name, _BETWEEN_WORDS) if (text := plain_text(word))]
    if len(words) > 1 and words[-1].isupper() and _INITIALS.fullmatch(words[-1]) and not words[0].isupper():
        return f"{' '.join(words[:-1])}, {words[-1]}"  # "Smith JA", from PubMed or Scopus
    last = next((at for at, word in enumerate(words) if word[0].islower()), len(words) - 1)  # van, de, von
    return ", ".join(filter(None, (" ".join(words[last:]), " ".join(words[:last]))))


def _split_outside_braces(text: str, separator: str) -> list[str]:
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"[{{}}]|{separator}", text):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif depth <= 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]
