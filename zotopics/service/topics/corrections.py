"""The user's corrections. A topic is given by its id or its name."""

import difflib
from collections.abc import Iterable
from dataclasses import replace

from zotopics.errors import UserError
from zotopics.ledger.database import now
from zotopics.ledger.decisions import save_item_decision, save_topic_decision, surviving_item
from zotopics.ledger.state import get_state, set_state
from zotopics.ledger.topics import add_chapter, load_fit, raise_revision
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.topics.current import FINENESS, TopicsChange, corrected_topics, tag_names, update_topics
from zotopics.topics.decisions import Corrected, same_name
from zotopics.topics.records import FINEST, Chapter, Event
from zotopics.writeback.tag_names import LONGEST, label_of


@use_case(Lane.INSTANT, changes=True)
def rename_topic(app: App, topic: int | str, name: str) -> Event:
    """An empty name gives the topic back the one that was found for it."""
    name = " ".join(label_of(app.settings.tag_prefix, name.strip()).split())
    if len(name) > LONGEST or (name and not any(character.isalnum() for character in name)):
        raise UserError("That cannot be a topic's name.", f"Use some letters, and at most {LONGEST} characters.")
    with app.ledger.transaction():
        corrected = corrected_topics(app)
        topic = find_topic(app, corrected, topic)
        for other, label in corrected.labels.items():
            if name and other != topic and same_name(label) == same_name(name):
                raise UserError(f"Another topic is called {label}.", "Choose another name, or merge the two.")
        save_topic_decision(app.ledger, topic, replace(corrected.decision(topic), name=name, kept_name="", kept_by=()))
        return _noted(app, topic, f"{corrected.labels[topic]} was renamed {corrected_topics(app).labels[topic]}")


@use_case(Lane.INSTANT, changes=True)
def merge_topics(app: App, topic: int | str, into: int | str) -> Event:
    with app.ledger.transaction():
        corrected = corrected_topics(app)
        topic, into = find_topic(app, corrected, topic), find_topic(app, corrected, into)
        if topic == into:
            raise UserError("These are one topic already.", "Name two different topics.")
        save_topic_decision(app.ledger, topic, replace(corrected.decision(topic), merged_into=into))
        return _noted(app, topic, f"{corrected.labels[topic]} was merged into {corrected.labels[into]}", into)


@use_case(Lane.SLOW, changes=True)
def split_topic(app: App, topic: int | str) -> tuple[Event, ...]:
    """Takes back the merges that made the topic or, if there were none, divides it where it holds together least."""
    with app.ledger.transaction():
        corrected = corrected_topics(app)
        topic = find_topic(app, corrected, topic)
        parts = [part for part in corrected.found if corrected.decision(part).merged_into == topic]
        for part in parts:
            save_topic_decision(app.ledger, part, replace(corrected.decision(part), merged_into=None, apart=True))
        if parts:
            labels = corrected_topics(app).labels
            return tuple(_noted(app, part, f"{labels[part]} was split from {labels[topic]}", topic) for part in parts)
    from zotopics.service.work.reshaping import divide_topic

    return divide_topic(app, topic).events


@use_case(Lane.INSTANT, changes=True)
def hide_topic(app: App, topic: int | str, hidden: bool = True) -> Event:
    """A hidden topic gives no tag."""
    with app.ledger.transaction():
        corrected = corrected_topics(app)
        topic = find_topic(app, corrected, topic)
        save_topic_decision(app.ledger, topic, replace(corrected.decision(topic), hidden=hidden))
        return _noted(app, topic, f"{corrected.labels[topic]} {'was hidden' if hidden else 'is no longer hidden'}")


@use_case(Lane.INSTANT, changes=True)
def pin_item(app: App, item: int, topic: int | str) -> None:
    """The item belongs to the topic and has its tag, whatever any fit finds."""
    _choose(app, item, topic, True)


@use_case(Lane.INSTANT, changes=True)
def bar_item(app: App, item: int, topic: int | str) -> None:
    """The item never belongs to the topic, and never has its tag."""
    _choose(app, item, topic, False)


@use_case(Lane.INSTANT, changes=True)
def release_item(app: App, item: int, topic: int | str) -> None:
    """Takes back a pin or a bar."""
    _choose(app, item, topic, None)


@use_case(Lane.SLOW, changes=True)
def change_fineness(app: App, steps: int) -> TopicsChange:
    """Finer topics, or with steps below 0 coarser ones, from now on."""
    fineness = (get_state(app.ledger, FINENESS, int) or 0) + steps
    if abs(fineness) > FINEST:
        raise UserError(
            f"Topics cannot be made that much {'finer' if steps > 0 else 'coarser'}.",
            f"{'Split' if steps > 0 else 'Merge'} single topics instead.",
        )
    if not steps or load_fit(app.ledger) is None:
        set_state(app.ledger, FINENESS, fineness)
        return update_topics(app)
    from zotopics.service.work.reshaping import refit_with_fineness

    chapter = refit_with_fineness(app, fineness, f"You asked for {'finer' if steps > 0 else 'coarser'} topics")
    return TopicsChange(fit=chapter, events=chapter.events)


def keep_names(app: App, source: str, tags: Iterable[str]) -> None:
    """The topics of these tags, which a source has coloured or uses in saved searches, keep their names and last."""
    used = {tag.casefold() for tag in tags}
    with app.ledger.transaction():
        corrected = corrected_topics(app)
        for topic, tag in tag_names(app, corrected).items():
            decision = corrected.decision(topic)
            kept_by = {*decision.kept_by, source} if tag.casefold() in used else set(decision.kept_by) - {source}
            if kept_by != set(decision.kept_by):
                name = corrected.labels[topic] if kept_by else ""
                save_topic_decision(app.ledger, topic, replace(decision, kept_name=name, kept_by=(*sorted(kept_by),)))
                raise_revision(app.ledger)


def adopt_tags(app: App, labels: dict[int, list[str]]) -> None:
    """Starts from another install's topics, given the labels of its tags on each item."""
    if any(labels.values()):
        from zotopics.service.work.reshaping import adopt

        adopt(app, labels)


def find_topic(app: App, corrected: Corrected, topic: int | str) -> int:
    """The shown topic with this id, name or tag."""
    if isinstance(topic, str):
        wanted = same_name(label_of(app.settings.tag_prefix, topic.strip()))
        named = {same_name(label): found for found, label in corrected.labels.items()}
        if wanted in named:
            return named[wanted]
        if not (wanted.isascii() and wanted.isdigit()):
            close = [corrected.labels[named[name]] for name in difflib.get_close_matches(wanted, named, n=1)]
            raise UserError(
                f"No topic is called {topic[:LONGEST]}.",
                f"Did you mean {close[0]}?" if close else "`zotopics topics` lists them.",
            )
        topic = int(wanted)
    if topic not in corrected.shown_as:
        raise UserError(f"There is no topic {topic}; it may have ended.", "`zotopics topics` lists them.")
    return corrected.shown_as[topic]


def _choose(app: App, item: int, topic: int | str, pinned: bool | None) -> None:
    with app.ledger.transaction():
        corrected = corrected_topics(app)
        topic, survivor = find_topic(app, corrected, topic), surviving_item(app.ledger, item)
        if survivor is None:
            raise UserError(f"There is no item {item}.", "`zotopics topics --json` lists them.")
        for part, shown in corrected.shown_as.items():
            if shown == topic:
                save_item_decision(app.ledger, survivor, part, pinned if part == topic else None)
        raise_revision(app.ledger, [survivor])


def _noted(app: App, topic: int, text: str, other: int | None = None) -> Event:
    event = Event("corrected", text, topic, other)
    add_chapter(app.ledger, Chapter(now(), "Your correction", (event,)))
    raise_revision(app.ledger)
    return event
