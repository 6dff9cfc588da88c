"""Which sources are read: choosing, listing and forgetting them."""

import re
from dataclasses import dataclass
from pathlib import Path

from zotopics.errors import UserError
from zotopics.ledger.entries import count_entries
from zotopics.ledger.recording import forget
from zotopics.ledger.sources import load_sources
from zotopics.records import ZOTERO, is_zotero
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.settings import change_settings


@dataclass(frozen=True)
class SourceRow:
    id: str
    name: str
    entries: int
    read_at: str
    problems: int
    missing: int  # entries gone from it that wait for the user's word


@dataclass(frozen=True)
class SourceList:
    sources: list[SourceRow]


@dataclass(frozen=True)
class Group:
    id: str
    name: str
    chosen: bool


@dataclass(frozen=True)
class GroupList:
    groups: list[Group]


def source_id(typed: str) -> str:
    """`zotero`, `zotero:<group number>` or a path, as the ledger spells it."""
    if match := re.fullmatch(rf"{ZOTERO}(?::0*([1-9][0-9]{{0,11}}))?", typed.strip(), re.IGNORECASE):
        return f"{ZOTERO}:{match[1]}" if match[1] else ZOTERO
    if not typed.strip() or "\0" in typed or is_zotero(typed.lower()):
        raise UserError(f"`{typed}` is not a source.", "Give zotero, zotero:<group number> or a .bib file's path.")
    return str(Path(typed).expanduser().resolve())


def chosen_sources(app: App) -> list[str]:
    """Those that a sync reads. The settings alone say which groups are among them."""
    known = [source for source in load_sources(app.ledger) if group_of(source) is None]
    return [*known, *(f"{ZOTERO}:{group}" for group in dict.fromkeys(app.settings.zotero.groups))]


def group_of(source: str) -> int | None:
    return int(source.partition(":")[2]) if is_zotero(source) and source != ZOTERO else None


def choose_group(app: App, source: str, chosen: bool) -> None:
    group, groups = group_of(source), app.settings.zotero.groups
    if group is not None and (group in groups) != chosen:
        change_settings(app, {"zotero.groups": sorted({*groups} ^ {group})})
        del app.settings  # read again on next use


@use_case(Lane.INSTANT)
def list_sources(app: App) -> SourceList:
    """The libraries and files that have been read."""
    counts = count_entries(app.ledger)
    return SourceList(
        [
            SourceRow(s.id, s.name, counts.get(s.id, 0), s.read_at, len(s.problems), s.missing)
            for s in load_sources(app.ledger).values()
        ]
    )


@use_case(Lane.QUICK)
def list_zotero_groups(app: App) -> GroupList:
    """The group libraries that Zotero offers."""
    from zotopics.sources.zotero.access import list_groups

    chosen = chosen_sources(app)
    return GroupList([Group(g.source, g.name, g.source in chosen) for g in list_groups(app.settings.zotero)])


@use_case(Lane.QUICK, changes=True)
def forget_source(app: App, source: str) -> SourceList:
    """Stops reading a source and drops its entries. The source itself, and tags written to it, stay as they are."""
    with app.turn():
        known = load_sources(app.ledger).get(source := source_id(source))
        if not known and source not in chosen_sources(app):
            raise UserError(f"{source} is not one of the sources.", "`zotopics sources` lists them.")
        choose_group(app, source, chosen=False)
        if known:
            forget(app.ledger, known)
    return list_sources(app)
