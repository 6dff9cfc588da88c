from datetime import datetime

import click

from zotopics.cli.calling import call
from zotopics.cli.output import count, json_option, print_json, say
from zotopics.cli.preview import show_pause
from zotopics.service.library.sources import SourceRow
from zotopics.service.status import status

TAGGING = {
    "undecided": "No tags are written until you run `zotopics apply`.",
    "tags": "Each sync writes its tags.",
    "no tags": "It gets no tags, as you chose.",
}


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Show the sources, the size of the library, and open questions."""
    result = call(status)
    if as_json:
        print_json(result)
        return
    say(f"zotopics {result.version}, home folder {result.home}")
    say("The daemon is running." if result.daemon else "The daemon is not running; `zotopics open` starts it.")
    if not result.sources:
        say("There is no source yet. Run `zotopics sync zotero` or `zotopics sync library.bib`.")
        return
    model = f", by {result.model}" if result.model else ""
    say(f"{count(result.items, 'item')} in {count(result.topics, 'topic')}{model}.")
    paused = {pause.source for pause in result.pauses}
    for source in result.sources:
        _show_source(source)
        if source.id in result.tagging and source.id not in paused:
            say(f"  {TAGGING[result.tagging[source.id]]}")
    for pause in result.pauses:
        say()
        show_pause(pause)


def _show_source(source: SourceRow) -> None:
    when = datetime.fromisoformat(source.read_at).astimezone()
    say(f"\n{source.name} ({source.id})\n  {count(source.entries, 'entry', 'entries')}, read {when:%Y-%m-%d %H:%M}.")
    if source.problems:
        say(f"  {count(source.problems, 'problem')}: see `zotopics ledger --problems`.")
    if source.missing:
        say(f"  {source.missing:,} are gone from it, and kept until you run `zotopics sync --remove-missing`.")
