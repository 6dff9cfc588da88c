import click

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json, say, show_table
from zotopics.service.library.sources import (
    GroupList,
    SourceList,
    forget_source,
    list_sources,
    list_zotero_groups,
    source_id,
)


@click.command()
@click.option("--forget", metavar="SOURCE", help="Stop reading this source. Nothing in it is changed.")
@click.option("--groups", is_flag=True, help="List the Zotero groups that can be chosen.")
@json_option
def command(forget: str | None, groups: bool, as_json: bool) -> None:
    """List the sources that a sync reads, or forget one."""
    if forget is not None:
        sources = call(forget_source, source_id(forget))
        print_json(sources) if as_json else say(f"Forgot {source_id(forget)}. The next sync updates the topics.")
    elif groups:
        (print_json if as_json else _show_groups)(call(list_zotero_groups))
    else:
        (print_json if as_json else _show_sources)(call(list_sources))


def _show_sources(result: SourceList) -> None:
    if not result.sources:
        say("There is no source yet. Run `zotopics sync zotero` or `zotopics sync library.bib`.")
        return
    rows = [(s.id, s.name, f"{s.entries:,}", s.problems, s.read_at[:10]) for s in result.sources]
    show_table(("Source", "Name", "Entries", "Problems", "Read"), rows)


def _show_groups(result: GroupList) -> None:
    if not result.groups:
        say("Zotero has no group libraries.")
        return
    show_table(("Source", "Name", "Chosen"), [(g.id, g.name, "yes" if g.chosen else "no") for g in result.groups])
    say(f"\nTo choose one, run `zotopics sync {result.groups[0].id}`.")
