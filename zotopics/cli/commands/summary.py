import click

from zotopics.cli.calling import call
from zotopics.cli.listing import cite_option, collection_option, named, show_cite
from zotopics.cli.output import json_option, print_json, say, show_table
from zotopics.service.exploring.topic_page import Mentions, TopicSummary, topic_mentions, topic_summary

SHOWN = 5


@click.command("summary")
@click.argument("topic", nargs=-1, required=True)
@click.option("--untagged", is_flag=True, help="List the items that mention its name and do not get its tag.")
@collection_option
@cite_option
@json_option
def command(topic: tuple[str, ...], untagged: bool, collection: str | None, cite: bool, as_json: bool) -> None:
    """Sum up a TOPIC in sentences taken word for word from its papers."""
    if untagged:
        mentions = call(topic_mentions, " ".join(topic), collection)
        if cite:
            show_cite((row.item for row in mentions.items), as_json)
        else:
            print_json(mentions) if as_json else _show_mentions(mentions)
        return
    summary = call(topic_summary, " ".join(topic), collection)
    if cite:
        show_cite((quote.item for quote in summary.sentences), as_json)
    else:
        print_json(summary) if as_json else _show(summary)


def _show(summary: TopicSummary) -> None:
    say(f"{summary.topic.label}\n{summary.gloss}\n")
    for quote in summary.sentences:
        say(f"“{quote.text}” {named(quote.item)}\n")
    say(f"Terms: {', '.join(summary.topic.terms)}")
    for title, portions in (("Collections", summary.collections), ("Sources", summary.sources)):
        if portions:
            say(f"{title}: {', '.join(f'{each.name} ({each.items:,})' for each in portions[:SHOWN])}")
    say("Typical items:")
    for item in summary.topic.representatives:
        say(f"  {named(item)}  {item.title}")


def _show_mentions(mentions: Mentions) -> None:
    say(f"Items that mention its name and do not get its tag: {mentions.total:,}")
    if mentions.items:
        rows = [(named(row.item), row.item.title, row.label or "") for row in mentions.items]
        show_table(("Citekey", "Title", "Topic"), rows)
