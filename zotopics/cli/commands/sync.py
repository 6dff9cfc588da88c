from collections.abc import Iterator

import click

from zotopics.cli.calling import call
from zotopics.cli.output import agrees, count, json_option, print_json, say, tell
from zotopics.cli.preview import show_outcome
from zotopics.cli.tree import show_change, show_topics
from zotopics.service.library.fulltext import read_full_text
from zotopics.service.library.sources import source_id
from zotopics.service.sync import SourceReport, SyncReport, sync
from zotopics.service.topics.browsing import list_topics


@click.command()
@click.argument("sources", nargs=-1)
@click.option("--dry-run", is_flag=True, help="Show what would change in Zotero, and write nothing.")
@click.option("--refit", is_flag=True, help="Refit now, starting from the current topics.")
@click.option("--fresh", is_flag=True, help="Find topics from nothing. Shows the result and asks first.")
@click.option("--yes", is_flag=True, help="Keep the result of --fresh without asking.")
@click.option("--remove-missing", is_flag=True, help="Accept that over a fifth of a source is gone.")
@json_option
def command(
    sources: tuple[str, ...], dry_run: bool, refit: bool, fresh: bool, yes: bool, remove_missing: bool, as_json: bool
) -> None:
    """Read the library, update its topics, and preview or write the tags.

    A source is `zotero`, a group as `zotero:2514686`, or the path of a .bib file. Sources are remembered, so later
    `zotopics sync` is enough. Nothing is written to Zotero until you have run `zotopics apply` once.
    """
    named = tuple(source_id(source) for source in sources)
    keep = yes and not dry_run
    report = call(
        sync, named, dry_run=dry_run, refit=refit, fresh=fresh, confirm_fresh=keep, confirm_removals=remove_missing
    )
    if not as_json:
        _show(report)
    for later in _follow_up(report, dry_run):
        report = report.followed_by(later)
        if not as_json:
            show_change(later.topics)
            show_outcome(later.tags)
    if as_json:
        print_json(report)
    if report.sources and all(source.problem for source in report.sources):
        raise SystemExit(1)


def _show(report: SyncReport) -> None:
    for source in report.sources:
        _show_source(source)
    if report.topics.first:
        say()
        show_topics(call(list_topics))
    elif not report.items:
        say("The library has no items yet.")
    show_change(report.topics)
    show_outcome(report.tags)


def _show_source(source: SourceReport) -> None:
    if source.problem:
        tell(f"{source.name} was not read, and keeps its entries. {source.problem} {source.remedy}")
        return
    numbers = {"new": source.entries.added, "changed": source.entries.changed, "gone": source.entries.removed}
    changes = ", ".join(f"{number:,} {word}" for word, number in numbers.items() if number)
    say(f"{source.name}: {changes or 'nothing changed'}.")
    if source.problems:
        say(f"  {count(source.problems, 'problem')} in it: see `zotopics ledger --problems`.")


def _follow_up(report: SyncReport, dry_run: bool) -> Iterator[SyncReport]:
    """What comes after the first results are on the screen."""
    if answered := _ask(report, dry_run):
        yield answered
    read = call(read_full_text)
    if unreadable := ", ".join(f"{number:,} {status}" for status, number in read.unreadable.items()):
        tell(f"Some attachments give no text: {unreadable}. `zotopics ledger` shows which.")
    if read.changed:
        tell(f"The full text of {count(read.changed, 'item')} is new or has changed.")
        yield call(sync, dry_run=dry_run)


def _ask(report: SyncReport, dry_run: bool) -> SyncReport | None:
    """Puts the open questions, and syncs again if one is answered with yes."""
    gone = [source for source in report.sources if source.entries.missing]
    missing = ", ".join(f"{count(source.entries.missing, 'entry', 'entries')} from {source.name}" for source in gone)
    remove = bool(gone) and not dry_run and agrees(f"Gone at once: {missing}. Take them out of the topics?")
    if gone and not remove:
        tell(f"Gone at once, and kept for now: {missing}. If that is meant, run `zotopics sync --remove-missing`.")
    keep = report.topics.previewed and not dry_run and agrees("Keep these topics?")
    if report.topics.previewed and not keep:
        tell("The topics stay as they were. To keep the new ones, run `zotopics sync --fresh --yes`.")
    return call(sync, confirm_removals=remove, fresh=keep, confirm_fresh=keep) if remove or keep else None
