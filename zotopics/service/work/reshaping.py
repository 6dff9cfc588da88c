"""Corrections that need the items' vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from zotopics.errors import UserError
from zotopics.ledger.decisions import save_topic_decision
from zotopics.ledger.placements import load_placements
from zotopics.ledger.state import set_state
from zotopics.service.app import App
from zotopics.service.topics.current import FINENESS, Due, corrected_topics, current_options, update_topics
from zotopics.service.work.fitting import run_fit
from zotopics.topics.decisions import same_name
from zotopics.topics.records import Chapter, Reach
from zotopics.topics.reshaping import divide, impose, start_from


def divide_topic(app: App, topic: int) -> Chapter:
    if corrected_topics(app).found[topic].seed:
        raise UserError("This topic is one of your seeds, so it cannot be split.", "Add narrower seeds in its place.")

    def keep_apart(chapter: Chapter) -> None:
        corrected = corrected_topics(app)
        for part in {topic, *(event.topic for event in chapter.events if event.kind in ("born", "split"))}:
            if part is not None:
                save_topic_decision(app.ledger, part, replace(corrected.decision(part), apart=True))

    update_topics(app)
    chapter = run_fit(app, Due(Reach.BIRTHS, "You split a topic"), shape=partial(divide, topic), then=keep_apart)
    update_topics(app, defer_refit=True)
    return chapter


def refit_with_fineness(app: App, fineness: int, reason: str) -> Chapter:
    """The fineness is stored with the fit, so that trying again after a failure does not go a step further."""
    due = Due(Reach.REGROUP, reason, replace(current_options(app), fineness=fineness))
    chapter = run_fit(app, due, then=lambda _: set_state(app.ledger, FINENESS, fineness))
    update_topics(app, defer_refit=True)
    return chapter


def adopt(app: App, labels: Mapping[int, Sequence[str]]) -> None:
    def name_as_tagged(_: Chapter) -> None:
        """Labels that the fit did not keep become the user's names. It lists an item's tags in its labels' order."""
        corrected = corrected_topics(app)
        shown = {same_name(label) for label in corrected.labels.values()}
        for item, placed in load_placements(app.ledger, labels, detail=False).items():
            for label, topic in zip(sorted(labels[item]), placed.earned, strict=False):
                if same_name(label) not in shown and not corrected.decision(topic).name:
                    save_topic_decision(app.ledger, topic, replace(corrected.decision(topic), name=label))
                    shown.add(same_name(label))

    labels = {item: list({same_name(label): label for label in has}.values()) for item, has in labels.items()}
    due = Due(Reach.GROWTH, "Took over the topics of another install")
    run_fit(app, due, shape=partial(start_from, labels), then=name_as_tagged)
    update_topics(app, defer_refit=True)


def add_topics(app: App, groups: Mapping[str, Sequence[int]]) -> None:
    run_fit(app, Due(Reach.BIRTHS, "You imported decisions"), shape=partial(impose, groups))
    update_topics(app, defer_refit=True)
