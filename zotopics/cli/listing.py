"""What the commands that list items share."""

from collections.abc import Iterable

import click

from zotopics.cli.calling import call
from zotopics.cli.output import count, print_json, say, tell
from zotopics.service.exploring.citing import cite_items
from zotopics.service.topics.browsing import ItemBrief

collection_option = click.option("--collection", metavar="NAME", help="Only this collection, with those under it.")
cite_option = click.option("--cite", is_flag=True, help="Print only \\cite{…} for the items.")


def show_cite(items: Iterable[ItemBrief], as_json: bool) -> None:
    cite = call(cite_items, [item.id for item in items])
    if as_json:
        print_json(cite)
        return
    say(cite.latex)
    if cite.left_out:
        tell(f"Left out: {count(cite.left_out, 'item')} with no citekey, or one that is not unique.")


def named(item: ItemBrief) -> str:
    """By its citekey, or else by author and year."""
    return item.citekey or f"({item.author.partition(',')[0] or 'no author'} {item.year or 'no year'})"
