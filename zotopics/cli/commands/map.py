import click

from zotopics.cli.calling import call
from zotopics.cli.listing import collection_option
from zotopics.cli.output import count, json_option, print_json, say
from zotopics.service.exploring.mapping import draw_map, library_map


@click.command("map")
@click.option("--anew", is_flag=True, help="Let every item move, not only place the new ones.")
@collection_option
@json_option
def command(anew: bool, collection: str | None, as_json: bool) -> None:
    """Give every item a place in two dimensions."""
    drawn = call(draw_map, anew)
    found = call(library_map, collection)
    if as_json:
        print_json(found)
    elif found.points:
        placed = f", {drawn.placed:,} of them placed just now" if drawn.placed and collection is None else ""
        say(f"The map has {count(len(found.points), 'item')}{placed}. `zotopics open map` shows it.")
    else:
        say("There is nothing to map yet.")
