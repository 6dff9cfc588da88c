import click

from zotopics.cli.calling import call
from zotopics.cli.listing import collection_option
from zotopics.cli.output import count, json_option, print_json, say, show_table
from zotopics.service.exploring.trends import By, Eras, Trend, Trends, topic_words, trends

SHOWN = 15  # with each mark
_BARS = "▁▂▃▄▅▆▇█"


@click.command("trends")
@click.argument("topic", nargs=-1)
@click.option("--by", type=click.Choice(["published", "added"]), default="published", help="Which date to go by.")
@click.option("--until", type=int, metavar="YEAR", help="Leave out the items after this year.")
@collection_option
@json_option
def command(topic: tuple[str, ...], by: By, until: int | None, collection: str | None, as_json: bool) -> None:
    """Show which topics are emerging, strong or fading, or how the words of one TOPIC changed."""
    if topic:
        words = call(topic_words, " ".join(topic), by, until, collection)
        print_json(words) if as_json else _show_words(words)
    else:
        found = call(trends, by, until, collection)
        print_json(found) if as_json else _show(found)


def _show(found: Trends) -> None:
    if not found.topics or not found.recent_from:
        say(f"Too few dates to tell: trends need topics, and 20 items or more that differ in the date {found.by}.")
        return
    marked = [
        [trend for trend in found.topics if trend.course.mark == mark] for mark in ("emerging", "strong", "fading")
    ]
    shown, total = [trend for some in marked for trend in some[:SHOWN]], sum(map(len, marked))
    if shown:
        span = f"{int(found.moments[0])}–{int(found.moments[-1])}"
        show_table(("Trend", "Topic", span, "Earlier", "Recent"), map(_row, shown))
    if total > len(shown):
        say(f"and {total - len(shown):,} more, which --json lists")
    say(
        f"\n{count(len(found.topics) - total, 'topic')} with no clear trend. Shares are of "
        f"{count(found.dated, 'dated item')}, and recent means since about {int(found.recent_from)}."
    )


def _row(trend: Trend) -> tuple[object, ...]:
    course = trend.course
    curve = "".join(_BARS[round(7 * share / (max(course.shares) or 1))] for share in course.shares[2::3])
    return course.mark, trend.label, curve, f"{course.earlier:.1%}", f"{course.recent:.1%}"


def _show_words(found: Eras) -> None:
    if not found.eras:
        say(f"{found.label} has too few items, or too short a history, for its words to show a change.")
    for era in found.eras:
        say(f"{int(era.at)}  {', '.join(era.words)}")
