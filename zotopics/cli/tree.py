"""Topics, and changes to them, for people to read."""

from zotopics.cli.output import count, plain, say, show
from zotopics.service.topics.browsing import Overview, TopicRow
from zotopics.service.topics.current import TopicsChange
from zotopics.topics.records import Chapter

TERMS = 4
EVENTS = 15


def show_topics(overview: Overview) -> None:
    from rich.text import Text
    from rich.tree import Tree

    if not overview.topics:
        say(
            f"No topics yet: none stands out among {count(overview.size, 'item')}. They appear as the library grows."
            if overview.size
            else "No topics yet. Run `zotopics sync zotero` or `zotopics sync library.bib`."
        )
        return
    for theme, label in [*((theme.id, theme.label) for theme in overview.themes), (None, "Your seeds")]:
        if topics := [topic for topic in overview.topics if topic.theme == theme]:
            size = count(sum(topic.size for topic in topics), "item")
            tree = Tree(Text.assemble((plain(label), "bold"), (f"  {size}", "dim")), guide_style="dim")
            for topic in topics:
                line = (plain(topic.label), (f"  {topic.size:,}", "cyan"), (plain(f"  {_remarks(topic)}"), "dim"))
                tree.add(Text.assemble(*line, no_wrap=True, overflow="ellipsis"))
            show(tree)
    say(
        f"\n{count(len(overview.topics), 'topic')} in {count(overview.size, 'item')}: "
        f"{overview.tagged:,} with a tag, {count(overview.outliers, 'outlier')}."
    )
    labels = {topic.id: topic.label for topic in overview.topics}
    for topic in overview.topics:
        if topic.twin is not None:
            say(
                f"{topic.label} may be {labels[topic.twin]} in another language. "
                f"To join them: zotopics topic merge {topic.id} {topic.twin}"
            )


def show_change(change: TopicsChange) -> None:
    if change.placed:
        say(f"Placed {count(len(change.placed), 'item')}.")
    if change.fit and not change.first:
        say(f"{change.fit.reason}. {'Preview: ' if change.previewed else ''}{summary(change.fit)}")
        for event in change.events[:EVENTS]:
            say(f"  {event.text}")
        if (more := len(change.events) - EVENTS) > 0:
            say(f"  and {more:,} more" + ("" if change.previewed else ", which `zotopics history` lists"))
    if change.refit_due:
        say("Topics will be refitted in the background.")


def summary(chapter: Chapter) -> str:
    changes = f"; {count(chapter.moved, 'item')} changed topic and {chapter.retagged:,} changed tags"
    return f"{count(chapter.topics, 'topic')} in {count(chapter.items, 'item')}" + (
        f"{changes}." if chapter.moved or chapter.retagged else "."
    )


def _remarks(topic: TopicRow) -> str:
    state = "(hidden) " if topic.hidden else "(no tag) " if topic.tag is None else ""
    state += f"(by {topic.found_by}) " if topic.found_by else ""
    others = [term for term in topic.terms if term.casefold() not in topic.label.casefold()]
    return state + ", ".join(others[:TERMS])
