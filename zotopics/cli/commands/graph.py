import click

from zotopics.cli.calling import call
from zotopics.cli.listing import collection_option
from zotopics.cli.output import count, json_option, print_json, say, show_table
from zotopics.service.exploring.topic_graph import topic_graph

SHOWN = 30


@click.command("graph")
@click.option("--bridges", is_flag=True, help="List the topics that join two or more collections.")
@collection_option
@json_option
def command(bridges: bool, collection: str | None, as_json: bool) -> None:
    """Show how topics are linked, by shared items and by meaning."""
    graph = call(topic_graph, collection, bridges)
    if as_json:
        print_json(graph)
    elif bridges:
        joining = [(topic.label, "\n".join(topic.bridges)) for topic in graph.topics if topic.bridges]
        show_table(("Topic", "Joins"), joining) if joining else say("No topic joins two collections.")
    else:
        labels = {topic.id: topic.label for topic in graph.topics}
        links = sorted(graph.links, key=lambda link: (not link.lift, -link.shared, -link.cosine))[:SHOWN]
        rows = [(labels[it.one], labels[it.other], it.shared, it.lift or "", f"{it.cosine:.2f}") for it in links]
        if rows:
            show_table(("Topic", "Topic", "Shared items", "Times chance", "Cosine"), rows)
        say(f"{count(len(graph.links), 'link')} among {count(len(labels), 'topic')}. `zotopics open graph` draws them.")
