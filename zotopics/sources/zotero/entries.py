"""Zotero's items and collections as plain records."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from zotopics.records import Attachment, Collection, Entry, Tag
from zotopics.sources.zotero.plain import plain_field, plain_note

Json = dict[str, Any]

# Item types have names of their own for these. The first that is filled counts.
_TITLES = ("title", "caseName", "nameOfAct", "subject")
_VENUES = (
    *("publicationTitle", "proceedingsTitle", "bookTitle", "encyclopediaTitle", "dictionaryTitle", "websiteTitle"),
    *("blogTitle", "forumTitle", "programTitle", "conferenceName", "meetingName", "sessionTitle", "court"),
    *("reporter", "code", "university", "institution", "repository"),
    *("publisher", "company", "distributor", "label", "studio", "network"),
)
_CREATORS = (
    {"author"},
    {"artist", "cartographer", "creator", "director", "interviewee", "inventor"}
    | {"performer", "podcaster", "presenter", "programmer", "sponsor"},
    {"editor"},
)
_IMPRINT = {
    "volume": "volume", "issue": "number", "reportNumber": "number", "archiveID": "number", "pages": "pages",
    "edition": "edition", "series": "series", "publisher": "publisher", "university": "school",
    "institution": "institution", "place": "address", "thesisType": "type", "reportType": "type", "ISBN": "isbn",
    "url": "url",
}  # fmt: skip
_DATE = re.compile(r"(?!0000)\d{4}(-(?!00)\d\d){0,2}")
_STOCK_TITLES = {"", "pdf", "full text", "full text pdf"}


def to_entries(items: Iterable[Json]) -> tuple[Entry, ...]:
    """An entry for each regular item and each PDF without a parent, with what its children hold."""
    ordered = sorted(items, key=lambda item: (item["data"].get("dateAdded", ""), item["key"]))
    children: dict[str, list[Json]] = defaultdict(list)
    for data in (item["data"] for item in ordered):
        if data.get("parentItem") and not data.get("deleted"):
            children[data["parentItem"]].append(data)
    return tuple(_entry(item, children) for item in ordered if _is_entry(item["data"]))


def to_collections(collections: Iterable[Json]) -> tuple[Collection, ...]:
    kept = sorted((row["data"] for row in collections if not row["data"].get("deleted")), key=lambda data: data["key"])
    return tuple(Collection(data["key"], data["name"], data.get("parentCollection") or None) for data in kept)


def to_tags(data: Json) -> tuple[Tag, ...]:
    tags = (Tag(tag["tag"], tag.get("type") == 1) for tag in data.get("tags", ()))
    return tuple(sorted(tags, key=lambda tag: tag.name))


def main_attachment(item: Json) -> Attachment | None:
    """The file that Zotero opens for an item: its oldest PDF, if it has one. Its path must be asked for."""
    link = (item.get("links") or {}).get("attachment")
    return Attachment(link["href"].rpartition("/")[2], media_type=link.get("attachmentType") or "") if link else None


def _is_file(data: Json) -> bool:
    return data["itemType"] == "attachment" and data.get("linkMode") not in ("linked_url", "embedded_image")


def _is_entry(data: Json) -> bool:
    if data.get("parentItem") or data["itemType"] in ("note", "annotation"):
        return False
    return data["itemType"] != "attachment" or (_is_file(data) and data.get("contentType") == "application/pdf")


def _entry(item: Json, children: dict[str, list[Json]]) -> Entry:
    data = item["data"]
    attachments, notes = ((), ()) if data.get("deleted") else (_attachments(item, children), _notes(item, children))
    date = _DATE.match(item.get("meta", {}).get("parsedDate") or "")
    return Entry(
        key=item["key"],
        citekey=_field_or_extra(data, "citationKey", "citation[ _-]?key") or None,
        kind=data["itemType"],
        title=_file_title(data) if _is_file(data) else _first(data, _TITLES),
        abstract=plain_field(data.get("abstractNote", "")),
        authors=_authors(data.get("creators", ())),
        year=int(date[0][:4]) if date else None,
        date=date[0] if date else "",
        added=data.get("dateAdded", ""),
        venue=_first(data, _VENUES),
        doi=_field_or_extra(data, "DOI", "doi"),
        collections=tuple(sorted(data.get("collections", ()))),
        tags=to_tags(data),
        notes=notes,
        attachments=attachments,
        related=_related(data, "dc:relation"),
        replaces=_related(data, "dc:replaces"),
        trashed=bool(data.get("deleted")),
        imprint=_imprint(data),
    )


def _imprint(data: Json) -> tuple[tuple[str, str], ...]:
    editors = [creator for creator in data.get("creators", ()) if creator.get("creatorType") == "editor"]
    fields = [(name, text) for field, name in _IMPRINT.items() if (text := data.get(field))]
    return (*(("editor", name) for name in _authors(editors)), *fields) if editors else tuple(fields)


def _first(data: Json, names: Sequence[str]) -> str:
    return plain_field(next(filter(None, map(data.get, names)), ""))


def _field_or_extra(data: Json, field: str, label: str) -> str:
    if value := data.get(field, "").strip():
        return str(value)
    line = re.search(rf"^[ \t]*{label}[ \t]*:[ \t]*(\S+)[ \t\r]*$", data.get("extra", ""), re.IGNORECASE | re.MULTILINE)
    return line[1] if line else ""


def _authors(creators: Sequence[Json]) -> tuple[str, ...]:
    by_role = ([creator for creator in creators if creator.get("creatorType") in roles] for roles in _CREATORS)
    names = (
        creator.get("name") or ", ".join(filter(None, (creator.get("lastName"), creator.get("firstName"))))
        for creator in next(filter(None, by_role), creators)
    )
    return tuple(filter(None, names))


def _file_title(data: Json) -> str:
    title = _first(data, _TITLES)
    if title.lower() in _STOCK_TITLES:
        title = re.split(r"[/\\:]", data.get("path") or data.get("filename") or "")[-1]
    return re.sub(r"(?i)\.pdf$", "", title)


def _attachments(item: Json, children: dict[str, list[Json]]) -> tuple[Attachment, ...]:
    if main := main_attachment(item):
        return (main,)
    files = filter(_is_file, [item["data"], *children.get(item["key"], ())])
    return tuple(Attachment(data["key"], media_type=data.get("contentType") or "") for data in files)


def _notes(item: Json, children: dict[str, list[Json]]) -> tuple[str, ...]:
    own, main = children.get(item["key"], []), main_attachment(item)
    files = sorted({data["key"] for data in own if _is_file(data)} | ({main.key} if main else set()))
    parts = own + [annotation for key in files for annotation in children.get(key, ())]
    return tuple(filter(None, map(_note, parts)))


def _note(data: Json) -> str:
    if data["itemType"] == "annotation":
        return plain_field(f"{data.get('annotationText') or ''} {data.get('annotationComment') or ''}")
    return plain_note(data.get("note", "")) if data["itemType"] == "note" else ""


def _related(data: Json, predicate: str) -> tuple[str, ...]:
    uris = (data.get("relations") or {}).get(predicate, ())
    return tuple(sorted({uri.rpartition("/")[2] for uri in ([uris] if isinstance(uris, str) else uris)}))
