import click

from zotopics.cli.calling import call
from zotopics.cli.listing import cite_option, collection_option, show_cite
from zotopics.cli.output import count, json_option, print_json, say, show_table
from zotopics.cli.tree import show_topics
from zotopics.service.topics.browsing import TopicItem, TopicItems, list_topics, topic_items, topics_overview


@click.command("topics")
@click.argument("topic", nargs=-1)
@click.option("--outliers", is_flag=True, help="List the items that fit no topic, and why.")
@collection_option
@cite_option
@json_option
def command(topic: tuple[str, ...], outliers: bool, collection: str | None, cite: bool, as_json: bool) -> None:
    """Show themes and topics, or the items of one TOPIC."""
    if topic and outliers:
        raise click.UsageError("Give a topic or --outliers, not both.")
    if cite and not (topic or outliers):
        raise click.UsageError("--cite needs a topic or --outliers.")
    if topic or outliers:
        items = call(topic_items, " ".join(topic) or None, collection)
        if cite:
            show_cite((row.item for row in items.items), as_json)
        else:
            print_json(items) if as_json else _show_items(items)
    elif as_json:
        print_json(call(topics_overview, collection))
    else:
        show_topics(call(list_topics, collection))


def _show_items(found: TopicItems) -> None:
    if found.topic is None:
        say(count(len(found.items), "outlier"))
        for why in dict.fromkeys(row.why for row in found.items):
            say(f"\n{why}")
            rows = [row for row in found.items if row.why == why]
            cells = [(row.item.citekey or "", row.item.title, row.closest.label if row.closest else "") for row in rows]
            show_table(("Citekey", "Title", "Closest topic"), cells)
        return
    topic = found.topic
    tag = f"{topic.tagged:,} with the tag {topic.tag}" if topic.tag else "no tag"
    say(f"{topic.label} (topic {topic.id}): {count(topic.size, 'item')}, {tag}\n{', '.join(topic.terms)}\n")
    show_table(
        ("Strength", "Tag", "Citekey", "Title"),
        [(f"{row.strength:.2f}", _tag_state(row), row.item.citekey or "", row.item.title) for row in found.items],
    )


def _tag_state(row: TopicItem) -> str:
    return "pinned" if row.pinned else "" if not row.tagged else "yes" if row.member else "also"
