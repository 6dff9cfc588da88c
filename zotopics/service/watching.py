"""What the daemon needs in order to keep up with the sources by itself."""

from collections.abc import Iterable
from dataclasses import dataclass

from zotopics.ledger.entries import load_listings
from zotopics.records import is_zotero
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.sync import sync
from zotopics.settings import ZoteroSettings


@dataclass(frozen=True)
class Setback:
    problem: str
    remedy: str
    passing: bool  # trying again later may help


@dataclass(frozen=True)
class Upkeep:
    slow_work_due: bool
    unread: dict[str, Setback]  # by source
    unwritten: Setback | None
    tags_waiting: bool


@dataclass(frozen=True)
class ZoteroItems:
    source: str
    keys: list[str]


@use_case(Lane.QUICK, changes=True)
def keep_up(app: App, changes: dict[str, list[str] | None]) -> Upkeep:
    """The automatic sync, of some items of each source or (with null) all. It writes only with automatic tagging on."""
    report = sync(app, only=changes, dry_run=not app.settings.automatic_tagging, defer_refit=True)
    unread = {it.source: Setback(it.problem, it.remedy or "", it.unavailable) for it in report.sources if it.problem}
    unwritten = (Setback(it.problem, it.remedy or "", it.retry) for it in report.tags.libraries if it.problem)
    return Upkeep(report.changed or report.topics.refit_due, unread, next(unwritten, None), report.tags.waiting > 0)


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
