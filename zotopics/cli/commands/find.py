import click

from zotopics.cli.calling import call
from zotopics.cli.listing import cite_option, collection_option, named, show_cite
from zotopics.cli.output import json_option, print_json, say, show_table, tell
from zotopics.service.exploring.finding import MOST, Found, find, find_like
from zotopics.service.filing.seeds import add_seeds
from zotopics.service.topics.item_pane import identify_item


@click.command("find")
@click.argument("phrase", nargs=-1)
@click.option("--like", metavar="ITEM", help="Find items like this one: a citekey, a DOI or a part of its title.")
@click.option("--limit", type=click.IntRange(1, MOST), default=10, show_default=True, help="How many items to show.")
@click.option("--save", is_flag=True, help="Also keep the phrase as a seed, which becomes a topic of its own.")
@collection_option
@cite_option
@json_option
def command(
    phrase: tuple[str, ...], like: str | None, limit: int, save: bool, collection: str | None, cite: bool, as_json: bool
) -> None:
    """Find topics and items by words and by meaning, in notes and annotations too."""
    if bool(phrase) == bool(like) or (save and like):
        raise click.UsageError("Give either a phrase or --like. Only a phrase can be saved.")
    text = " ".join(phrase)
    found = (
        call(find_like, call(identify_item, like).id, collection, limit)
        if like
        else call(find, text, collection, limit)
    )
    if cite:
        show_cite((hit.item for hit in found.items), as_json)
    else:
        print_json(found) if as_json else _show(found)
    if save:
        call(add_seeds, [text])
        tell(f"“{text}” is now a seed. `zotopics seeds` lists them.")


def _show(found: Found) -> None:
    if not found.items:
        say("Nothing found.")
        return
    if found.like:
        say(f"Like: {found.like.title}")
    if found.topics:
        say(f"Topics: {', '.join(f'{topic.label} ({topic.share:.0%})' for topic in found.topics)}\n")
    titles = (hit.item.title + (f"\nYour note: {hit.passage}" if hit.in_notes else "") for hit in found.items)
    rows = [
        (named(hit.item), hit.item.year or "", title, hit.label or "")
        for hit, title in zip(found.items, titles, strict=True)
    ]
    show_table(("Citekey", "Year", "Title", "Topic"), rows)
