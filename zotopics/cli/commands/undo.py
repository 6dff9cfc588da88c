import click

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json, say
from zotopics.cli.preview import show_left
from zotopics.errors import UserError
from zotopics.service.writing.runs import undo_all, undo_run


@click.command()
@click.argument("run", type=int, required=False)
@click.option("--all", "everything", is_flag=True, help="Remove every tag of zotopics, and stop writing tags.")
@json_option
def command(run: int | None, everything: bool, as_json: bool) -> None:
    """Take back the last run, or the one given.

    What you have changed since is spared. `zotopics runs` lists the runs.
    """
    if everything and run is not None:
        raise UserError("A run and --all cannot go together.", "Give one of them.")
    undone = call(undo_all) if everything else call(undo_run, run)
    if as_json:
        print_json(undone)
        return
    if everything:
        say(f"{undone.summary}. No tag is written again until you run `zotopics apply`.")
    else:
        say(f"Run {undone.run} is undone. {undone.summary}.")
    show_left(undone.waiting, undone.held_back)
