"""The plain records that every layer shares."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

from zotopics.errors import UserError

ZOTERO = "zotero"
"""The source id of the user's own library. A group's is `zotero:<group id>`, a .bib file's is its absolute path."""
MOST_ENTRIES = 200_000  # in one source


def is_zotero(source: str) -> bool:
    return source.partition(":")[0] == ZOTERO


def refuse_too_many(name: str, entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise UserError(
            f"{name} has more than the limit of {MOST_ENTRIES:,} entries.",
            "Put the part that you work with in a .bib file or a group of its own, and sync that.",
        )


def digest_of(text: str) -> str:
    """What work on a text is cached under."""
    return blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    automatic: bool = False


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file that may hold an entry's full text."""

    key: str = ""  # Zotero's key for it
    path: str = ""  # as the source gives it: maybe relative, or from another machine
    media_type: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """One paper as one source lists it. Missing text is empty."""

    key: str  # unique in its source and steady between reads: Zotero's item key, or made from the citekey
    citekey: str | None = None  # exactly as the source gave it, never made up
    kind: str = ""  # Zotero's item type, or the .bib entry type in lower case
    title: str = ""
    abstract: str = ""
    authors: tuple[str, ...] = ()  # "Last, First", or one name
    year: int | None = None
    date: str = ""  # of publication: YYYY, YYYY-MM or YYYY-MM-DD
    added: str = ""  # to the library, ISO 8601
    venue: str = ""
    doi: str = ""
    collections: tuple[str, ...] = ()  # keys of those it is filed in directly; some may be unknown
    tags: tuple[Tag, ...] = ()
    notes: tuple[str, ...] = ()  # notes and annotations as plain text: searched, never embedded
    attachments: tuple[Attachment, ...] = ()
    related: tuple[str, ...] = ()  # keys of entries in the same source
    replaces: tuple[str, ...] = ()  # keys of the duplicates that were merged into it
    trashed: bool = False
    imprint: tuple[
        tuple[str, str], ...
    ] = ()  # from Zotero, what else a reference needs: BibTeX's fields and their text


class Spot(NamedTuple):
    """Where an entry stands in a .bib file, and enough about it to pass over it next time."""

    key: str
    line: int
    fingerprint: str  # of its text; empty if it must always be parsed
    collections: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Collection:
    """A Zotero collection, or a group in a .bib file."""

    key: str
    name: str
    parent: str | None = None


@dataclass(frozen=True, slots=True)
class Problem:
    """Something in a source that could not be read as written."""

    message: str
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    """Everything that one source held when it was read."""

    source: str
    name: str  # for people: "My Library", a group's name, a file's name
    entries: tuple[Entry, ...]
    collections: tuple[Collection, ...] = ()
    problems: tuple[Problem, ...] = ()
    complete: bool = True  # False for a half-written file, where an absent entry proves nothing
    identity: str = ""  # which database answered, so that another profile is not taken for this one
    fingerprint: str = ""  # of the whole source, where that is cheap to take
    writable: bool = False
    tags_in_use: tuple[str, ...] | None = None  # coloured or named in a saved search; None if that is not known
    started: float = 0.0  # time.time() before the first byte was asked for
    outline: tuple[Spot, ...] = ()  # of a whole .bib file, also the unchanged entries that `entries` leaves out


@dataclass(frozen=True, slots=True)
class Item:
    """One paper, however many entries list it."""

    id: int  # the ledger's own, since citekeys repeat and change
    digest: str  # of the title and abstract; sorting by it gives an order that no source decides
    title: str
    abstract: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    date: str = ""
    added: str = ""
    venue: str = ""
    kind: str = ""
    citekey: str | None = None
    sources: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """What the models read. Tags, collections and zotopics' own output never reach it."""
        return ". ".join(part for part in (self.title, self.abstract) if part)


@dataclass(frozen=True, slots=True)
class Check:
    """One finding of `zotopics doctor`."""

    name: str
    ok: bool
    detail: str
    remedy: str = ""
    essential: bool = True  # False if a sync works all the same
