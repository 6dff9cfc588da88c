import click

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json, say, tell
from zotopics.cli.suggestions import MEANING, show_seeds
from zotopics.seeds.names import Role
from zotopics.service.filing import seeds
from zotopics.service.filing.seeds import RoleChoice, Seeds

NEXT = "The topics and their tags follow at the next sync."
tag_option = click.option("--tag", is_flag=True, help="They are manual tags of yours, to be learned from.")


@click.group("seeds", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List what zotopics learns from: your collections, and the phrases and tags that you add."""
    if context.invoked_subcommand:
        return
    result = call(seeds.list_seeds)
    print_json(result) if as_json else show_seeds(result)
    if as_json:
        return
    if result.ask_roles:
        tell("\nIs any an inbox, or finished? Say so with `zotopics seeds mark COLLECTION inbox|finished`.")
        tell("`zotopics seeds confirm` agrees with the list as it is. Until then a guess, marked ?, has no effect.")
    elif not (result.collections or result.phrases or result.tags):
        say('There are no seeds. File some items in collections, or try `zotopics seeds add "a phrase"`.')


@command.command()
@click.argument("phrases", nargs=-1, required=True)
@tag_option
@json_option
def add(phrases: tuple[str, ...], tag: bool, as_json: bool) -> None:
    """Make each of the PHRASES, in quotes, a topic of its own, with a tag for the items that match it."""
    _report(call(seeds.add_seeds, list(phrases), "tag" if tag else "phrase"), as_json)


@command.command()
@click.argument("phrases", nargs=-1, required=True)
@tag_option
@json_option
def remove(phrases: tuple[str, ...], tag: bool, as_json: bool) -> None:
    """Take back PHRASES that you added."""
    _report(call(seeds.remove_seeds, list(phrases), "tag" if tag else "phrase"), as_json)


@command.command()
@click.argument("collection")
@click.argument("role", type=click.Choice(list(MEANING), case_sensitive=False))
@json_option
def mark(collection: str, role: Role, as_json: bool) -> None:
    """Say that COLLECTION is an inbox (not learned from), finished (not suggested) or an ordinary subject."""
    found = call(seeds.identify_collection, collection)
    call(seeds.set_roles, [RoleChoice(found.source, found.key, role)])
    print_json(call(seeds.list_seeds)) if as_json else say(f"{found.path} is {MEANING[role]}.")


@command.command()
@json_option
def confirm(as_json: bool) -> None:
    """Agree with the guesses about inboxes and finished collections."""
    unasked = call(seeds.list_seeds).collections
    call(seeds.set_roles, [RoleChoice(row.source, row.key, row.guess) for row in unasked if row.guess])
    result = call(seeds.list_seeds)
    print_json(result) if as_json else show_seeds(result)


@command.command("tag")
@click.argument("collection")
@click.option("--off", is_flag=True, help="Take its tag away again.")
@json_option
def tag_command(collection: str, off: bool, as_json: bool) -> None:
    """Make COLLECTION a topic of its own, with a tag."""
    found = call(seeds.identify_collection, collection)
    result = call(seeds.tag_collection, found.source, found.key, not off)
    print_json(result) if as_json else say(f"{found.path} has {'no' if off else 'a'} tag of its own. {NEXT}")


def _report(result: Seeds, as_json: bool) -> None:
    print_json(result) if as_json else show_seeds(result, collections=False)
    tell(NEXT)
