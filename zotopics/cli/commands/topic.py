from collections.abc import Callable, Iterable

import click

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json, say, tell
from zotopics.cli.tree import show_change
from zotopics.service.app import App
from zotopics.service.topics import corrections
from zotopics.service.topics.browsing import list_topics
from zotopics.service.topics.item_pane import identify_item
from zotopics.topics.records import Event

NEXT = "Tags in Zotero follow at the next sync."


@click.group("topic")
def command() -> None:
    """Correct the topics. Corrections outlast every refit.

    Give a TOPIC by its name, in quotes, or by its id, and an ITEM by its citekey, DOI or a part of its title.
    """


@command.command()
@click.argument("topic")
@click.argument("name")
@json_option
def rename(topic: str, name: str, as_json: bool) -> None:
    """Give a topic your own NAME. An empty one ("") takes yours back."""
    _report([call(corrections.rename_topic, topic, name)], as_json)


@command.command()
@click.argument("topic")
@click.argument("into")
@json_option
def merge(topic: str, into: str, as_json: bool) -> None:
    """Make TOPIC a part of the topic INTO."""
    _report([call(corrections.merge_topics, topic, into)], as_json)


@command.command()
@click.argument("topic")
@json_option
def split(topic: str, as_json: bool) -> None:
    """Divide a topic, or take back the merges that made it."""
    _report(call(corrections.split_topic, topic), as_json)


@command.command()
@click.argument("topic")
@json_option
def hide(topic: str, as_json: bool) -> None:
    """Give no tag for a topic."""
    _report([call(corrections.hide_topic, topic)], as_json)


@command.command()
@click.argument("topic")
@json_option
def unhide(topic: str, as_json: bool) -> None:
    """Give a hidden topic's tag again."""
    _report([call(corrections.hide_topic, topic, False)], as_json)


def _item_command(name: str, use_case: Callable[[App, int, int | str], None], done: str, purpose: str) -> None:
    @command.command(name, help=purpose)
    @click.argument("item")
    @click.argument("topic")
    @json_option
    def choose(item: str, topic: str, as_json: bool) -> None:
        found = call(identify_item, item)
        call(use_case, found.id, topic)
        label = {str(row.id): row.label for row in call(list_topics).topics}.get(topic, topic)
        _report([Event("corrected", f"{found.title or found.citekey or found.id} {done} {label}")], as_json)


def _fineness_command(name: str, steps: int, purpose: str) -> None:
    @command.command(name, help=purpose)
    @json_option
    def change(as_json: bool) -> None:
        result = call(corrections.change_fineness, steps)
        print_json(result) if as_json else show_change(result)


def _report(events: Iterable[Event], as_json: bool) -> None:
    if as_json:
        print_json({"events": list(events)})
        return
    for event in events:
        say(f"{event.text}.")
    tell(NEXT)


_item_command("pin", corrections.pin_item, "is pinned to", "Keep an item in a topic, with its tag.")
_item_command("bar", corrections.bar_item, "is barred from", "Keep an item out of a topic, and its tag off it.")
_item_command("release", corrections.release_item, "is neither pinned to nor barred from", "Take back a pin or a bar.")
_fineness_command("finer", 1, "Find more and smaller topics, from now on.")
_fineness_command("coarser", -1, "Find fewer and larger topics, from now on.")
