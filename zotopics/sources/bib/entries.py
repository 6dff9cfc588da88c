"""What the fields of BibTeX and BibLaTeX mean."""

import re
from collections.abc import Mapping

from zotopics.records import Entry, Tag
from zotopics.sources.bib.attachments import attachments_of
from zotopics.sources.bib.fields import MONTHS
from zotopics.sources.bib.latex import plain_text
from zotopics.sources.bib.people import people_of

_VENUES = ("journaltitle", "journal", "booktitle", "eventtitle", "school", "institution", "publisher", "organization")
_KEYWORDS = ("keywords", "keyword", "author_keywords", "mendeley-tags")
_NOTES = ("annote", "annotation", "comment", "review")
_ADDED = ("creationdate", "date-added", "dateadded", "added-at", "timestamp")
_INHERITED = {"author", "editor", "date", "year", "month", *_VENUES}
_DATE = re.compile(r"(?<!\d)([12]\d{3})(?!\d)(?:[-/.](0?[1-9]|1[0-2])(?!\d)(?:[-/.](0?[1-9]|[12]\d|3[01])(?!\d))?)?")
# Databases add these to every abstract, and they would draw one publisher's papers together.
_NOT_ABSTRACT = re.compile(
    r"^\[?no abstract (?:is )?available\.?\]?$|(?<=[.?!]) (?:copyright:? )?(?:©|\(c\)) ?(?:19|20)\d\d\b.{0,200}$",
    re.IGNORECASE,
)
_DOI = re.compile(r"10\.\d{4,9}/\S+")


def entry_of(kind: str, citekey: str | None, fields: Mapping[str, str], file_folder: str) -> Entry:
    """The entry without what depends on the rest of the file: its key, line and groups."""
    title, subtitle = _first(fields, "title"), _first(fields, "subtitle")
    date = _date(fields)
    return Entry(
        key="",
        citekey=citekey,
        kind=kind,
        title=": ".join(filter(None, (title, subtitle))) or _first(fields, "booktitle", "maintitle"),
        abstract=_NOT_ABSTRACT.sub("", _first(fields, "abstract", "abstractnote")),
        authors=tuple(people_of(fields.get("author") or fields.get("editor", ""))),
        year=int(date[:4]) if date else None,
        date=date,
        added=_iso_date(_first(fields, *_ADDED)),
        venue=_first(fields, *_VENUES),
        doi=_doi(fields),
        tags=tuple(map(Tag, dict.fromkeys(word for name in _KEYWORDS for word in listed(fields.get(name, ""))))),
        notes=tuple(note for name in _NOTES if (note := _first(fields, name))),
        attachments=attachments_of(fields, file_folder),
    )


def inherit(fields: Mapping[str, str], parent: Mapping[str, str]) -> dict[str, str]:
    """A chapter takes its year and venue from the book that it refers to, and never its title, abstract or DOI."""
    inherited = {name: value for name, value in parent.items() if name in _INHERITED}
    if "year" in fields:
        inherited.pop("date", None)
    return {"booktitle": parent.get("title", "")} | inherited | {name: value for name, value in fields.items() if value}


def listed(value: str) -> list[str]:
    """The parts of a list such as `keywords`."""
    if "," not in value and ";" not in value:
        value = re.sub(r"\n(?=\S)", ";", value)  # EndNote gives each its own line
    text = plain_text(value) if value else ""
    return [part.strip() for part in text.split(";" if ";" in text else ",") if part.strip()]


def _first(fields: Mapping[str, str], *names: str) -> str:
    return next((text for name in names if name in fields and (text := plain_text(fields[name]))), "")


def _date(fields: Mapping[str, str]) -> str:
    date = _iso_date(_first(fields, "date")) or _iso_date(_first(fields, "year", "earlyaccessdate"))
    if len(date) != 4 or "month" not in fields:
        return date
    month = _first(fields, "month").lower()
    number = next((n for n, name in enumerate(MONTHS, 1) if name in month or month.lstrip("0") == str(n)), None)
    return f"{date}-{number:02}" if number else date


def _iso_date(text: str) -> str:
    found = _DATE.search(text)
    return "-".join(part.zfill(2) for part in found.groups() if part) if found else ""


def _doi(fields: Mapping[str, str]) -> str:
    link = fields.get("url", "")
    found = _DOI.search(re.sub(r"[\\{}]", "", fields.get("doi") or (link if "doi.org/" in link else "")))
    return found[0] if found else ""
