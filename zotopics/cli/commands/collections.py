import click

from zotopics.cli.calling import call
from zotopics.cli.listing import collection_option
from zotopics.cli.output import json_option, print_json, say, show_table
from zotopics.service.exploring.topic_page import collection_topics

SHOWN = 4


@click.command("collections")
@collection_option
@json_option
def command(collection: str | None, as_json: bool) -> None:
    """Show the topics within each of your collections."""
    found = call(collection_topics, collection)
    if as_json:
        print_json(found)
    elif not found.collections:
        say("No collection holds an item yet.")
    else:
        rows = [
            (row.collection.path, f"{row.size:,}", ", ".join(f"{t.label} ({t.items:,})" for t in row.topics[:SHOWN]))
            for row in found.collections
        ]
        show_table(("Collection", "Items", "Largest topics"), rows)
