"""Running a fit and storing it."""

import gc
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from zotopics.ledger import placements, topics
from zotopics.ledger.database import now
from zotopics.ledger.items import library_revision, load_items, related_items
from zotopics.records import Item
from zotopics.service.app import App
from zotopics.service.topics.current import Due, corrected_topics, current_options
from zotopics.service.work.embedding import embed
from zotopics.service.work.item_vectors import item_vectors
from zotopics.topics.events import count_moved, count_retagged, events_between
from zotopics.topics.fitting import Fit, fit_topics
from zotopics.topics.membership import ids_in, without_text
from zotopics.topics.packing import pack
from zotopics.topics.pairs import count_together
from zotopics.topics.records import Chapter, Limits, Options, Placement, Reach, Topics
from zotopics.topics.survey import Survey, has_text, survey_items
from zotopics.vectors.models import NO_MODEL

Shape = Callable[[Survey, Topics, Reach, Limits], Fit]


@dataclass(frozen=True)
class _Ground:
    """What a fit builds on, besides the items. If it has changed when the fit is done, the fit is worked out again."""

    token: str
    next_id: int
    limits: Limits


@contextmanager
def _uncollected() -> Iterator[None]:
    """A fit makes millions of objects and hardly a cycle, and looking for cycles took a twelfth of its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_uncollected()
def run_fit(
    app: App,
    due: Due,
    *,
    preview: bool = False,
    shape: Shape = fit_topics,
    then: Callable[[Chapter], None] | None = None,
) -> Chapter:
    """Takes the turn only to store the result. `then` runs in the transaction that stores it."""
    options = due.options or current_options(app)
    with app.ledger.snapshot():
        seen, items = library_revision(app.ledger), load_items(app.ledger)
        shifted = placements.shifted_items(app.ledger)[1]
    survey = survey_of(app, items, options)
    while True:
        app.progress("Finding topics", 0, 0)
        with app.ledger.snapshot():
            ground, before = _ground(app), _current(app, options)
        fit = shape(survey, before, due.reach, ground.limits) if survey else None
        after = _with_blanks(fit, before, items)
        chapter = _chapter(app, due, options, before, after)
        if survey and fit:
            together = count_together(survey.pairs, fit.fitted.labels)
            chapter = replace(chapter, pairs=len(survey.pairs), pairs_together=together)
        if preview:
            return chapter
        app.progress("Storing topics", 0, 0)
        arrays = pack(fit.fitted) if fit else b""
        with app.turn(), app.ledger.transaction():
            if _ground(app) == ground:
                _store(app, before, after, arrays, chapter)
                _store_state(app, due.reach, options, after, seen, shifted)
                if then:
                    then(chapter)
                return chapter


def survey_of(app: App, items: Sequence[Item], options: Options) -> Survey | None:
    """None if no item has any text."""
    items = [item for item in items if has_text(item)]
    encode = None if options.model == NO_MODEL else partial(embed, app)  # names are judged by meaning, or not at all
    if not items:
        return None
    return survey_items(items, item_vectors(app, items), encode, options, app.progress, related_items(app.ledger))


def _ground(app: App) -> _Ground:
    fit = topics.load_fit(app.ledger)
    return _Ground(fit.token if fit else "", topics.next_topic_id(app.ledger), corrected_topics(app).limits)


def _current(app: App, options: Options) -> Topics:
    """Terms that were found under other settings are left out."""
    fit, placed = topics.load_fit(app.ledger), placements.load_placements(app.ledger, detail=False)
    outliers = [item for item in placed if placed[item].topic is None]
    found = [topic for topic in topics.load_topics(app.ledger).values() if not topic.seed]
    return Topics(
        {topic.id: topic if fit and fit.options == options else replace(topic, terms=()) for topic in found},
        fit.themes if fit else (),
        placed | placements.load_placements(app.ledger, outliers),  # with their reasons
        topics.next_topic_id(app.ledger),
    )


def _with_blanks(fit: Fit | None, before: Topics, items: Sequence[Item]) -> Topics:
    """Adds the items that have no text."""
    after = fit.topics if fit else replace(before, placements={})
    detail = without_text(ids_in(fit.fitted.labels).tolist() if fit else [])
    blanks = {i.id: Placement(i.id, i.digest, None, (), detail) for i in items if i.id not in after.placements}
    return replace(after, placements=after.placements | blanks)


def _chapter(app: App, due: Due, options: Options, before: Topics, after: Topics) -> Chapter:
    corrected = corrected_topics(app)
    given = {t: label for t, label in corrected.labels.items() if label != corrected.found[t].label}
    return Chapter(
        now(),
        due.reason,
        events_between(before, after, given) if before.topics or before.placements else (),
        options,
        items=len(after.placements),
        topics=sum(corrected.shown_as.get(topic, topic) == topic for topic in after.topics),
        moved=count_moved(before, after),
        retagged=count_retagged(before, after),
    )


def _store(app: App, before: Topics, after: Topics, arrays: bytes, chapter: Chapter) -> None:
    """Items that were added or edited meanwhile lose their placements, and are placed next."""
    topics.save_topics(app.ledger, after.topics.values(), ended=before.topics)
    placements.save_placements(app.ledger, after.placements.values(), only=True)
    topics.save_space(app.ledger, arrays)
    topics.add_chapter(app.ledger, chapter)
    topics.raise_revision(app.ledger)


def _store_state(app: App, reach: Reach, options: Options, after: Topics, seen: int, shifted: int) -> None:
    state = topics.FitState(secrets.token_hex(8), options, after.themes, len(after.placements), seen)
    if reach.partial and (last := topics.load_fit(app.ledger)):
        # Old items have not had their chance to move, so growth goes on being counted.
        state = replace(state, items=last.items, absorbed=max(0, state.items - last.items))
    else:
        placements.clear_shifted(app.ledger, shifted)
    topics.save_fit(app.ledger, state)
