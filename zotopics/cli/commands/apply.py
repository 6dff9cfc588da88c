import click

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json
from zotopics.cli.preview import show_outcome
from zotopics.service.writing.tagging import apply_tags


@click.command()
@click.argument("libraries", nargs=-1)
@click.option("--without", multiple=True, metavar="TOPIC", help="Give this topic no tag. May be repeated.")
@click.option("--no-tags", is_flag=True, help="Keep the topics, and write no tags at all.")
@json_option
def command(libraries: tuple[str, ...], without: tuple[str, ...], no_tags: bool, as_json: bool) -> None:
    """Agree to the tags that `sync` previewed, and write them to Zotero.

    From then on each sync writes too. A group is written to only once it is named here, as in `zotero:2514686`.
    What was undone is written again.
    """
    outcome = call(apply_tags, libraries, without, no_tags)
    print_json(outcome) if as_json else show_outcome(outcome)
