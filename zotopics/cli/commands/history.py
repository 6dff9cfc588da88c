from datetime import datetime

import click

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json, say
from zotopics.cli.tree import summary
from zotopics.service.topics.history import topic_history
from zotopics.topics.records import Options


@click.command("history")
@click.option("--limit", type=click.IntRange(min=1), default=20, show_default=True, help="How many to show.")
@json_option
def command(limit: int, as_json: bool) -> None:
    """Tell what each refit and correction did to the topics."""
    history = call(topic_history, limit)
    if as_json:
        print_json(history)
        return
    if not history.chapters:
        say("Nothing has happened yet. Run `zotopics sync` first.")
    for chapter in reversed(history.chapters):
        when = f"{datetime.fromisoformat(chapter.at).astimezone():%Y-%m-%d %H:%M}"
        say(f"{when}  {chapter.reason}" + (f": {summary(chapter)}" if chapter.options else ""))
        for event in chapter.events:
            say(f"  {event.text}")
        if chapter.pairs:
            say(f"  Known pairs that share a topic: {chapter.pairs_together:,} of {chapter.pairs:,}")
        if chapter.options:
            say(f"  ({_settings(chapter.options)})")


def _settings(options: Options) -> str:
    """The method, model and seed, and any other setting that is not at its default."""
    values = {name: getattr(options, name) for name in Options.__slots__}
    shown = [name for name in values if name in ("method", "model", "seed") or values[name] != getattr(Options(), name)]
    return ", ".join(f"{name} {values[name]}" for name in shown)
