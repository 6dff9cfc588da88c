import click

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json, say
from zotopics.cli.preview import show_outcome, show_pause
from zotopics.errors import UserError
from zotopics.service.writing.pauses import Choice, pauses
from zotopics.service.writing.resuming import resume


@click.command()
@click.argument("library", required=False)
@click.option("--put-back", is_flag=True, help="Write the missing tags again.")
@click.option("--keep-edits", is_flag=True, help="Leave the missing tags off for good.")
@click.option("--take-over", is_flag=True, help="Take over from another install, starting from its topics.")
@click.option("--read-only", is_flag=True, help="Write no more tags.")
@json_option
def command(library: str | None, as_json: bool, **flags: bool) -> None:
    """See why tagging is paused, and choose how to go on.

    It pauses when many of its tags vanish at once, or when another install of zotopics is tagging the library.
    """
    choices: tuple[Choice, ...] = ("put back", "keep edits", "take over", "read only")
    chosen = [choice for choice in choices if flags[choice.replace(" ", "_")]]
    if len(chosen) > 1:
        raise UserError("These choices rule each other out.", "Give one of them.")
    if chosen:
        outcome = call(resume, chosen[0], library)
        print_json(outcome) if as_json else show_outcome(outcome)
        return
    paused = call(pauses)
    if as_json:
        print_json({"pauses": paused})
    elif not paused:
        say("Tagging is not paused.")
    else:
        for pause in paused:
            show_pause(pause)
