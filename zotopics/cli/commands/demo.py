import click

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json, say, show_table, tell
from zotopics.cli.tree import show_topics
from zotopics.home import Home
from zotopics.service.demo import sync_demo
from zotopics.service.topics.browsing import topics_overview


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Run the whole job on a made-up library. Needs no Zotero, and leaves your own library alone."""
    Home.default().demo.make_default()
    tell("This example is made up: none of its entries is a real paper.\n")
    call(sync_demo)
    overview = call(topics_overview)
    if as_json:
        print_json(overview)
        return
    show_topics(overview)
    say("\nIn Zotero, once you had agreed, items would get tags like these:\n")
    examples = {item.tags: item.title for item in overview.items if item.tags}
    show_table(("Item", "Tags"), [(title, ", ".join(tags)) for tags, title in list(examples.items())[:5]])
    say("\nLook around with `zotopics --demo open`, or any other command after --demo.")
    say("For your own library, run `zotopics sync zotero` or `zotopics sync library.bib`.")
