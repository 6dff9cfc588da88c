"""When two entries are the same work."""

import re
import unicodedata
from difflib import SequenceMatcher

from zotopics.records import Entry, digest_of

SIMILAR = 0.9
TELLING_WORDS = 4  # a shorter title, such as "Introduction", needs an author to identify a work
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_NUMBER = re.compile(r"\d+|\b[ivx]+\b")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+[+#]*")  # C, C++ and C# are different words


def clues(source: str, entry: Entry) -> set[str]:
    """Two entries can be the same work only if they share one of these."""
    found = {f"key {source} {key}" for key in (entry.key, *entry.replaces)}
    if doi := _doi(entry):
        found.add(f"doi {doi}")
    if entry.citekey:
        found.add(f"citekey {entry.citekey.casefold()}")
    if work := _work(entry):
        found.add(f"work {work}")
    return {digest_of(clue) for clue in found}


def same_work(one: Entry, other: Entry, *, same_source: bool) -> bool:
    if same_source and (one.key in other.replaces or other.key in one.replaces):
        return True
    if (work := _work(one)) and work == _work(other):
        return True
    if (doi := _doi(one)) and doi == _doi(other):
        # The chapters of an edited book often all carry the book's DOI.
        authors = _first_surname(one), _first_surname(other)
        return not all(authors) or authors[0] == authors[1] or _similar_titles(one, other)
    same_citekey = one.citekey and other.citekey and one.citekey.casefold() == other.citekey.casefold()
    return bool(same_citekey) and _similar_titles(one, other)


def _folded(text: str) -> str:
    return " ".join(_WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()))


def _doi(entry: Entry) -> str:
    match = _DOI.search(entry.doi)
    return match[0].rstrip(".,;").casefold() if match else ""


def _first_surname(entry: Entry) -> str:
    """Its last word, since sources disagree on where "van der" belongs."""
    return _folded(entry.authors[0].partition(",")[0]).rpartition(" ")[2] if entry.authors else ""


def _work(entry: Entry) -> str:
    title, surname = _folded(entry.title), _first_surname(entry)
    telling = title and (surname or len(title.split()) >= TELLING_WORDS)
    return f"{title}|{entry.year}|{surname}" if telling else ""


def _similar_titles(one: Entry, other: Entry) -> bool:
    short, long = sorted((_folded(one.title)[:300], _folded(other.title)[:300]), key=lambda title: (len(title), title))
    if not short:
        return False
    if f"{long} ".startswith(f"{short} "):  # one of them lacks the subtitle
        return True
    same_part = _NUMBER.findall(short) == _NUMBER.findall(long)
    return same_part and SequenceMatcher(None, short, long, autojunk=False).ratio() >= SIMILAR
