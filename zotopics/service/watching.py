"""What the daemon needs in order to keep up with the sources by itself."""

from collections.abc import Iterable
from dataclasses import dataclass

from zotopics.ledger.entries import load_listings
from zotopics.ledger.sources import load_sources
from zotopics.records import is_zotero
from zotopics.service.app import App
from zotopics.settings import ZoteroSettings


@dataclass(frozen=True)
class ZoteroItems:
    source: str
    keys: list[str]


@dataclass(frozen=True)
class Setback:
    problem: str
    remedy: str
    passing: bool  # trying again later may help


@dataclass(frozen=True)
class Upkeep:
    changed: bool  # so slow work may be due
    tags_waiting: bool
    setbacks: dict[str, Setback]  # by source


def zotero_items(app: App, items: Iterable[int]) -> list[ZoteroItems]:
    """Where Zotero has these items, the library with most of them first."""
    keys: dict[str, list[str]] = {}
    for listing in load_listings(app.ledger, items=items):
        if is_zotero(listing.source) and listing.status == "present":
            keys.setdefault(listing.source, []).append(listing.entry.key)
    return sorted((ZoteroItems(*pair) for pair in keys.items()), key=lambda library: -len(library.keys))


def zotero_mark(source: str, settings: ZoteroSettings) -> str:
    """A cheap sign of change in a library."""
    from zotopics.sources.zotero.reader import fingerprint

    return fingerprint(source, settings)


def watched_sources(app: App) -> list[str]:
    return list(load_sources(app.ledger))
