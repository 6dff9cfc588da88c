"""The main job: read the sources, bring the topics up to date, and write or preview the tags."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from zotopics.errors import UnavailableError, UserError
from zotopics.ledger.entries import find_listings
from zotopics.ledger.items import count_items, library_revision
from zotopics.ledger.recording import Recorded, forget
from zotopics.ledger.sources import load_sources
from zotopics.records import is_zotero
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.filing.filings import write_waiting
from zotopics.service.filing.seeding import seeds_give_tags, update_seeds
from zotopics.service.library.reading import read_file, read_library
from zotopics.service.library.sources import choose_group, chosen_sources, source_id
from zotopics.service.topics.current import TopicsChange, update_topics
from zotopics.service.writing.noticing import notice_edits
from zotopics.service.writing.tagging import TagsOutcome, write_or_preview

Keys = Mapping[str, list[str] | None]
FEW = 20  # items; more at once is an import


@dataclass(frozen=True)
class SourceReport:
    source: str
    name: str
    entries: Recorded = Recorded()  # noqa: RUF009 (it is frozen)
    problems: int = 0  # `zotopics ledger` lists them
    problem: str | None = None  # why it could not be read at all
    remedy: str | None = None
    unavailable: bool = False  # True if trying again later may help


@dataclass(frozen=True)
class SyncReport:
    sources: list[SourceReport]
    items: int
    changed: bool  # whether any source had changed
    topics: TopicsChange
    tags: TagsOutcome

    def followed_by(self, later: "SyncReport") -> "SyncReport":
        """Both as one: what was read in all, and the latest news of topics and tags."""
        since = {report.source: report.entries for report in later.sources}
        sources = [replace(r, entries=r.entries + since.get(r.source, Recorded())) for r in self.sources]
        topics = later.topics if later.topics.fit or not self.topics.fit else self.topics
        return SyncReport(sources, later.items, self.changed or later.changed, topics, later.tags)


@use_case(Lane.QUICK, changes=True, apart_with=("refit", "fresh"))
def sync(
    app: App,
    sources: tuple[str, ...] = (),
    *,
    only: dict[str, list[str] | None] | None = None,
    again: bool = False,
    dry_run: bool = False,
    refit: bool = False,
    fresh: bool = False,
    confirm_fresh: bool = False,
    confirm_removals: bool = False,
    defer_refit: bool = False,
) -> SyncReport:
    """Reads every remembered source and those in `sources`, updates the topics, and writes the tags once agreed.

    `only` limits the reading to some sources, and to some Zotero item keys in each; `again` places those items anew.
    `dry_run` writes nothing to Zotero. `fresh` shows topics found from nothing, and `confirm_fresh` keeps them.
    `confirm_removals` lets over a fifth of a source vanish. `defer_refit` only reports that a refit is due.
    """
    named = [source_id(source) for source in sources]
    with app.turn():
        revision = library_revision(app.ledger)
        reports = _read_all(app, named, only, confirm_removals)
        anew = _items_of(app, only) if again and only else ()
        preview = fresh and not confirm_fresh
        topics = update_topics(app, refit=refit, fresh=fresh, again=anew, dry_run=preview, defer_refit=defer_refit)
        # Lending names goes through the whole library, so a paper that has just been saved does not wait for it.
        just_saved = defer_refit and 0 < len(topics.placed) <= FEW
        if not preview and (not just_saved or seeds_give_tags(app)):
            update_seeds(app)
        tags = write_or_preview(app, dry_run or preview)
        if not (dry_run or preview):
            write_waiting(app)
        return SyncReport(reports, count_items(app.ledger), library_revision(app.ledger) != revision, topics, tags)


def _read_all(app: App, named: list[str], only: Keys | None, confirmed: bool) -> list[SourceReport]:
    """A source that was asked for by name must be read. Any other may fail, and then keeps its entries."""
    chosen = chosen_sources(app)
    if not named and not chosen:
        raise UserError("There is no source yet.", "Run `zotopics sync zotero` or `zotopics sync library.bib`.")
    reports = []
    for source in dict.fromkeys([*named, *(source for source in chosen if only is None or source in only)]):
        try:
            reports.append(_report(app, source, _read(app, source, (only or {}).get(source), confirmed)))
            choose_group(app, source, chosen=True)
        except UserError as error:
            if source in named or (only is None and len(chosen) == 1 and not named):
                raise
            reports.append(_report(app, source, Recorded(), error))
    chosen = chosen_sources(app)
    for known in load_sources(app.ledger).values():
        if known.id not in chosen:  # a group that was taken out of the settings
            forget(app.ledger, known)
    return reports


def _read(app: App, source: str, keys: list[str] | None, confirmed: bool) -> Recorded:
    if not is_zotero(source):
        return read_file(app, source, confirmed=confirmed)
    reading, recorded = read_library(app, source, keys, confirmed=confirmed)
    if notice_edits(app, reading) and keys is not None:  # only the whole library can explain a tag that is gone
        return recorded + _read(app, source, None, confirmed)
    return recorded


def _report(app: App, source: str, recorded: Recorded, error: UserError | None = None) -> SourceReport:
    known = load_sources(app.ledger).get(source)
    name, problems = (known.name, len(known.problems)) if known else (source, 0)
    if error:
        return SourceReport(
            source, name, recorded, problems, error.problem, error.remedy, isinstance(error, UnavailableError)
        )
    return SourceReport(source, name, recorded, problems)


def _items_of(app: App, only: Keys) -> tuple[int, ...]:
    found = (find_listings(app.ledger, source, keys or ()) for source, keys in only.items())
    return tuple({listing.item for listings in found for listing in listings.values()})
