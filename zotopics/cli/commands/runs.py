from datetime import datetime

import click

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json, say, show_table
from zotopics.service.writing.runs import RunReport, list_runs


@click.command()
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=20, show_default=True, help="How many to list.")
@json_option
def command(limit: int, as_json: bool) -> None:
    """List what has been written to Zotero, the newest first."""
    runs = call(list_runs, limit)
    if as_json:
        print_json({"runs": runs})
    elif runs:
        show_table(("Run", "When", "Library", "Changes", ""), (_row(run) for run in runs))
    else:
        say("Nothing has been written to Zotero.")


def _row(run: RunReport) -> tuple[object, ...]:
    when = datetime.fromisoformat(run.started).astimezone().strftime("%Y-%m-%d %H:%M")
    role = {"undo": f"undoes run {run.undoes}", "undo all": "undoes all tags"}.get(run.kind)
    return run.id, when, run.name, run.summary, role or ("" if run.state == "finished" else run.state)
