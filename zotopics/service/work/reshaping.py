"""Corrections that need the items' vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from zotopics.errors import UserError
from zotopics.ledger.decisions import save_topic_decision
from zotopics.service.app import App
from zotopics.service.topics import Due, corrected_topics, update_topics
from zotopics.service.work.fitting import run_fit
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


def adopt(app: App, labels: Mapping[int, Sequence[str]]) -> None:
    run_fit(app, Due(Reach.GROWTH, "Took over the topics of another install"), shape=partial(start_from, labels))
    update_topics(app, defer_refit=True)


def add_topics(app: App, groups: Mapping[str, Sequence[int]]) -> None:
    run_fit(app, Due(Reach.BIRTHS, "You imported decisions"), shape=partial(impose, groups))
    update_topics(app, defer_refit=True)
