"""A .bib file for each topic. An entry of a .bib file is copied as it stands; one from Zotero is written anew."""

import re
import textwrap
from pathlib import Path
from urllib.parse import quote

from zotopics.errors import UserError
from zotopics.ledger.entries import Listing, load_listings
from zotopics.records import Entry, is_zotero
from zotopics.service.app import App
from zotopics.service.exporting.gathering import Findings
from zotopics.sources.bib.copying import Original
from zotopics.text.words import unaccented

_KINDS = {
    "journalArticle": "article", "magazineArticle": "article", "newspaperArticle": "article", "article": "article",
    "conferencePaper": "inproceedings", "inproceedings": "inproceedings", "book": "book",
    "bookSection": "incollection", "incollection": "incollection", "report": "techreport",
    "encyclopediaArticle": "incollection", "dictionaryEntry": "incollection",
    "thesis": "phdthesis",
}  # fmt: skip
_VENUES = {
    "article": "journal", "book": "publisher", "techreport": "institution", "phdthesis": "school",
    "misc": "howpublished",
}  # fmt: skip
# BibTeX counts braces even after a backslash.
_LATEX = str.maketrans(
    {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}", "~": r"\textasciitilde{}"}
    | {"^": r"\textasciicircum{}"}
    | {sign: f"\\{sign}" for sign in "#$%&_"}
)


def topic_bibs(app: App, findings: Findings) -> dict[str, str]:
    listings: dict[int, Listing] = {}
    for listing in sorted(load_listings(app.ledger, items=findings.citekeys), key=lambda each: is_zotero(each.source)):
        if listing.status == "present" and listing.entry.citekey == findings.citekeys[listing.item]:
            listings.setdefault(listing.item, listing)
    originals = {source: _original(app, source) for source in {listing.source for listing in listings.values()}}
    files, left_out = {}, set()
    for topic, portrait in findings.portraits.items():
        label, items = portrait.summary.topic.label, [row.item.id for row in portrait.listed.items]
        lacking = [item for item in items if item not in listings]
        left_out.update(lacking)
        notes = [label, findings.origin.line, findings.origin.stability_note]
        notes += (
            [f"Left out for lack of a usable citekey: {len(lacking):,} of {len(items):,} items."] if lacking else []
        )
        entries = _entries([listings[item] for item in items if item in listings], originals)
        files[f"bib/{topic}-{_slug(label)}.bib"] = "\n\n".join([_comment(notes), *entries]) + "\n"
    if left_out:
        app.notes.append(
            f"Items with no citekey of their own are in no .bib file ({len(left_out):,}). `zotopics ledger` lists them."
        )
    return files


def _original(app: App, source: str) -> Original | None:
    try:
        return None if is_zotero(source) else Original(Path(source))
    except UserError as error:
        app.notes.append(f"{error.problem} Its entries were written with only their main fields.")
        return None


def _entries(listings: list[Listing], originals: dict[str, Original | None]) -> list[str]:
    """Macros come before the entries of their file, and the entries that others refer to come last, as BibTeX asks."""
    texts: list[str] = []
    parents: dict[str, str] = {}
    keys = {(listing.entry.citekey or "").lower() for listing in listings}
    for source in sorted({listing.source for listing in listings}):
        original = originals[source]
        entries = {(each.entry.citekey or "").lower(): each.entry for each in listings if each.source == source}
        own = original.parents(entries) if original else {}
        parents |= {key: text for key, text in own.items() if key in entries or key not in keys}
        texts += original.macros if original else []
        texts += [(original and original.text(key)) or _written(entries[key]) for key in sorted(entries.keys() - own)]
    return [*texts, *parents.values()]


def _written(entry: Entry) -> str:
    kind, imprint = _KINDS.get(entry.kind, "misc"), dict(entry.imprint)
    if kind == "phdthesis":
        imprint.setdefault("type", "Thesis")  # or BibTeX would print "PhD thesis"
    editors = tuple(text for name, text in entry.imprint if name == "editor")
    # An item that names no journal or book has one of these as its venue.
    issuers = (imprint.get(name) for name in ("publisher", "school", "institution"))
    fields = {
        "title": " ".join(
            f"{{{word}}}" if word[1:] != word[1:].lower() else word for word in _latex(entry.title).split()
        ),
        "author": "" if entry.authors == editors else _names(entry.authors),
        _VENUES.get(kind, "booktitle"): "" if entry.venue in issuers else _latex(entry.venue),
        "year": str(entry.year or ""),
        **{name: _latex(text) for name, text in imprint.items()},
        "editor": _names(editors),
        "pages": re.sub(" ?[-–—]+ ?", "--", _latex(imprint.get("pages", ""))),
        "doi": re.sub(r"[\s{}\\]", "", entry.doi),
        "url": re.sub(r"[\s{}\\]", lambda found: quote(found[0]), imprint.get("url", "").strip()),
    }
    return (
        f"@{kind}{{{entry.citekey},\n"
        + "".join(f"  {name} = {{{text}}},\n" for name, text in fields.items() if text)
        + "}"
    )


def _names(people: tuple[str, ...]) -> str:
    """A name without a comma is an organisation's, and braces keep it whole."""
    return " and ".join(
        _latex(name) if name.count(",") in (1, 2) and " and " not in name else f"{{{_latex(name)}}}" for name in people
    )


def _latex(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)


def _comment(notes: list[str]) -> str:
    """BibTeX starts an entry at any @, even in a comment."""
    return "\n".join(f"% {line}" for note in notes for line in textwrap.wrap(note.replace("@", " at "), 100))


def _slug(label: str) -> str:
    return "-".join(re.findall(r"\w+", unaccented(label).lower()))[:50].rstrip("-") or "topic"
