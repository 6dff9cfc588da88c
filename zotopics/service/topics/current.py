"""Keeping topics up to date, and what other use cases ask about them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from zotopics.ledger import placements, topics
from zotopics.ledger.decisions import load_decisions
from zotopics.ledger.items import count_items, library_revision
from zotopics.ledger.state import get_state
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.library.model import current_model
from zotopics.topics.decisions import Corrected
from zotopics.topics.records import GROWTH, Chapter, Event, Options, Reach
from zotopics.writeback.tag_names import tag_name

FINENESS = "fineness"
COUNTED = ("kmeans", "spectral")  # the methods that can be given a number of topics


@dataclass(frozen=True)
class TopicsChange:
    placed: tuple[int, ...] = ()  # items that got their topics without a fit
    fit: Chapter | None = None
    first: bool = False  # the fit was the library's first
    previewed: bool = False  # the fit was worked out, but not kept
    refit_due: bool = False
    events: tuple[Event, ...] = ()


@dataclass(frozen=True)
class Due:
    reach: Reach
    reason: str
    options: Options | None = None  # other than the current ones


@dataclass(frozen=True)
class Members:
    id: int
    label: str
    items: tuple[int, ...]
    tagged: tuple[int, ...]  # those of its items that bear out its name


def update_topics(
    app: App,
    refit: bool = False,
    fresh: bool = False,
    again: Iterable[int] = (),
    dry_run: bool = False,
    defer_refit: bool = False,
) -> TopicsChange:
    """Fits, places or refits, as the library needs. With nothing changed it loads no numeric library.

    `again`: items to place anew. `dry_run` only previews a refit that was asked for. `defer_refit` only places.
    """
    asked = Due(Reach.FRESH, "You asked for a fresh start") if fresh else None
    asked = asked or (Due(Reach.LOCAL, "You asked for a refit") if refit else None)
    placed: tuple[int, ...] = ()
    if defer_refit or dry_run or not (fresh or _due(app)):
        placed = _place(app, again)
    due = _due(app)
    if defer_refit and not asked:
        return TopicsChange(placed, refit_due=due is not None)
    if asked and (fresh or not due or due.reach.partial):
        due = asked
    first = topics.load_fit(app.ledger) is None
    if due is None or (first and not count_items(app.ledger)):
        return TopicsChange(placed)
    from zotopics.service.work.fitting import run_fit

    preview = dry_run and asked is not None and not first
    chapter = run_fit(app, due, preview=preview)
    return TopicsChange((*placed, *_place(app)), chapter, first, preview, events=chapter.events)


@use_case(Lane.SLOW, changes=True)
def refit_topics(app: App) -> TopicsChange:
    """Runs the refit that is due, if one is. It takes the turn only to store the result."""
    return update_topics(app)


def vectors_changed(app: App, items: Iterable[int]) -> None:
    """Notes that these items have new vectors. Outliers are placed again; the others count towards a refit."""
    items = list(items)
    with app.ledger.transaction():
        placements.mark_shifted(app.ledger, items)
        if (fit := topics.load_fit(app.ledger)) and placements.reconsider_outliers(app.ledger, items):
            topics.save_fit(app.ledger, replace(fit, seen=-1))


def corrected_topics(app: App) -> Corrected:
    with app.ledger.snapshot():
        return Corrected(
            topics.load_topics(app.ledger), load_decisions(app.ledger), topics.load_seed_labels(app.ledger)
        )


def standings(
    app: App, corrected: Corrected, items: Iterable[int] | None = None
) -> dict[int, tuple[int | None, list[int]]]:
    """Each item's topic and the topics whose tags it gets, with corrections applied."""
    seeds = topics.load_seed_members(app.ledger)
    return {
        item: (
            corrected.topic_of(item, placed.topic),
            corrected.tags_of(item, placed.topic, [*seeds.get(item, ()), *placed.earned]),
        )
        for item, placed in placements.load_placements(app.ledger, items, detail=False).items()
    }


def wanted_tags(app: App, items: Iterable[int] | None = None) -> dict[int, dict[int, str]]:
    """For each placed item of the library, the topics whose tags it should have, and those tags."""
    with app.ledger.snapshot():
        corrected = corrected_topics(app)
        names = tag_names(app, corrected)
        return {item: {t: names[t] for t in tags} for item, (_, tags) in standings(app, corrected, items).items()}


def topic_tags(app: App) -> dict[int, str]:
    """Every topic's tag, hidden ones too."""
    return tag_names(app, corrected_topics(app))


def tag_names(app: App, corrected: Corrected) -> dict[int, str]:
    return {topic: tag_name(app.settings.tag_prefix, label) for topic, label in corrected.labels.items()}


def hidden_topics(app: App) -> set[int]:
    return set(corrected_topics(app).hidden)


def topic_members(app: App) -> list[Members]:
    """The topics that were found, under the labels they would have without seeds."""
    with app.ledger.snapshot():
        corrected = replace(corrected_topics(app), seed_labels={})
        members: dict[int, dict[int, bool]] = {t: {} for t in corrected.labels if not corrected.found[t].seed}
        for item, (topic, tags) in standings(app, corrected).items():
            if topic is not None:
                members[topic][item] = topic in tags
    return [
        Members(topic, corrected.labels[topic], tuple(items), tuple(item for item in items if items[item]))
        for topic, items in members.items()
    ]


def topics_revision(app: App) -> int:
    """Rises with any change of topics, placements or corrections."""
    return topics.revision(app.ledger)


def retagged_items(app: App, since: int) -> list[int] | None:
    """Items whose wanted tags may have changed after that revision. None if any may have."""
    with app.ledger.snapshot():
        return None if topics.all_retagged_at(app.ledger) > since else topics.retagged_since(app.ledger, since)


def current_options(app: App) -> Options:
    settings = app.settings
    return Options(
        current_model(app),
        settings.method,
        settings.seed,
        get_state(app.ledger, FINENESS, int) or 0,
        settings.min_topic_size,
        settings.centre_by_source,
        settings.ignore_words,
        settings.surnames_in_terms,
        settings.topic_count if settings.method in COUNTED else 0,
    )


def _due(app: App) -> Due | None:
    fit, items = topics.load_fit(app.ledger), count_items(app.ledger)
    if not items:
        return None  # an emptied library keeps its topics, in case its items return
    if fit is None:
        return Due(Reach.FRESH, "First fit")
    options = current_options(app)
    by_options = _due_to_options(fit.options, options) if options != fit.options else None
    if by_options and not by_options.reach.partial:
        return by_options
    waiting = len(placements.unplaced_items(app.ledger, fit.seen))
    new = fit.absorbed + placements.count_newcomers(app.ledger) + waiting
    gone = max(0, fit.items + new - items)
    if max(new + placements.shifted_items(app.ledger)[0], gone) >= max(1, GROWTH * fit.items):
        return Due(Reach.GROWTH, "A fifth of the library changed")
    return by_options or (Due(Reach.BIRTHS, "New items formed a group of their own") if fit.group_seen else None)


def _due_to_options(before: Options, now: Options) -> Due:
    if now.method != before.method:
        return Due(Reach.REGROUP, f"The method changed to {now.method}")
    if now.topic_count != before.topic_count:
        return Due(Reach.REGROUP, "You changed the number of topics")
    if now.centre_by_source != before.centre_by_source:
        return Due(Reach.REGROUP, f"Centring by source was switched {'on' if now.centre_by_source else 'off'}")
    if now.fineness != before.fineness:
        return Due(Reach.REGROUP, f"You asked for {'finer' if now.fineness > before.fineness else 'coarser'} topics")
    if replace(now, ignore_words=before.ignore_words, surnames_in_terms=before.surnames_in_terms) == before:
        return Due(Reach.LOCAL, "The settings changed")  # they are about words, and move no item
    return Due(Reach.GROWTH, "The model changed" if now.model != before.model else "The settings changed")


def _place(app: App, again: Iterable[int] = ()) -> tuple[int, ...]:
    again = list(again)
    with app.turn():
        fit, seen = topics.load_fit(app.ledger), library_revision(app.ledger)
        if fit is None or (fit.seen == seen and not again) or fit.options.model != current_model(app):
            return ()
        waiting = placements.unplaced_items(app.ledger, fit.seen)
        if not waiting and not again:
            topics.save_fit(app.ledger, replace(fit, seen=seen))
            return ()
        from zotopics.service.work.placing import place_items

        return place_items(app, replace(fit, seen=seen), waiting, again)
