"""A few item types and their fields, in the form of Zotero's `/schema`."""

_COMMON = "abstractNote DOI citationKey url accessDate shortTitle language rights extra"
# `own=base` marks a field that a type has under a name of its own.
_TYPES = {
    "journalArticle": "title date publicationTitle publisher place volume issue pages ISSN PMID PMCID",
    "book": "title date publisher place volume edition series ISBN",
    "bookSection": "title date bookTitle=publicationTitle publisher place volume pages ISBN",
    "conferencePaper": "title date proceedingsTitle=publicationTitle conferenceName publisher place volume pages",
    "thesis": "title date thesisType=type university=publisher place",
    "report": "title date reportNumber=number institution=publisher place pages",
    "preprint": "title date repository=publisher archiveID=number place",
    "dataset": "title date repository=publisher identifier=number",
    "webpage": "title date websiteTitle=publicationTitle",
    "document": "title date publisher",
    "case": "caseName=title dateDecided=date court=authority reporter",
    "statute": "nameOfAct=title dateEnacted=date code",
    "email": "subject=title date",
    "patent": "title issueDate=date patentNumber=number place",
}
FIELDS = {
    kind: dict(word.partition("=")[::2] for word in f"{fields} {_COMMON}".split()) for kind, fields in _TYPES.items()
}
"""For each regular item type, its fields with their base fields ('' for none)."""

CHILD_TYPES = ("attachment", "note", "annotation")
CSL_TYPES = {"article-journal": ["journalArticle"], "book": ["book"], "dataset": ["dataset"], "thesis": ["thesis"]}
CSL_TEXT = {
    "abstract": ["abstractNote"],
    "citation-key": ["citationKey"],
    "container-title": ["publicationTitle", "reporter", "code"],
    "page": ["pages"],
    "publisher": ["publisher"],
    "publisher-place": ["place"],
    "title-short": ["shortTitle"],
    "URL": ["url"],
}
CSL_DATES = {"issued": "date", "accessed": "accessDate"}
ALL_FIELDS = {name for fields in FIELDS.values() for pair in fields.items() for name in pair if name}


def own_field(kind, name):
    """What this item type calls a field or base field; None if it has no such field."""
    return next((own for own, base in FIELDS.get(kind, {}).items() if name in (own, base)), None)


def schema():
    types = [
        {
            "itemType": kind,
            "fields": [{"field": own} | ({"baseField": base} if base else {}) for own, base in fields.items()],
            "creatorTypes": [{"creatorType": "author", "primary": True}, {"creatorType": "editor"}],
        }
        for kind, fields in FIELDS.items()
    ]
    types += [{"itemType": kind, "fields": [], "creatorTypes": []} for kind in CHILD_TYPES]
    csl = {"types": CSL_TYPES, "fields": {"text": CSL_TEXT, "date": CSL_DATES}, "names": {"author": "author"}}
    return {"version": 41, "itemTypes": types, "csl": csl}
