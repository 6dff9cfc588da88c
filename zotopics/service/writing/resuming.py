"""Going on after a pause."""

import time

from msgspec.structs import replace

from zotopics.errors import UserError
from zotopics.ledger.agreements import add_written_names, update_agreement
from zotopics.ledger.known_tags import Tracked, load_tracked, save_known
from zotopics.ledger.sources import Source
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.topics.corrections import adopt_tags
from zotopics.service.writing.libraries import (
    choice_for,
    find_library,
    require_libraries,
    topics_by_tag,
    writer_for,
    zotero_libraries,
)
from zotopics.service.writing.noticing import refresh
from zotopics.service.writing.pauses import Choice, pause_of
from zotopics.service.writing.tagging import TagsOutcome, write_no_tags, write_or_preview_one, write_tags
from zotopics.writeback.changes import adopt
from zotopics.writeback.tag_names import has_prefix, label_of


@use_case(Lane.SLOW, changes=True)
def resume(app: App, choice: Choice, source: str | None = None) -> TagsOutcome:
    """Answers a pause with one of its options. `source` is needed only if several libraries are paused."""
    with app.turn():
        library = _paused_library(app, choice, source)
        if choice == "read only":
            return TagsOutcome.of([write_no_tags(app, library)])
        if choice == "take over":
            _take_over(app, library)
        else:
            refresh(app, library.id, losses="keep" if choice == "keep edits" else "forget")
        update_agreement(app.ledger, library.id, planned=None)
        if choice_for(app, library) != "tags":
            return TagsOutcome.of([write_or_preview_one(app, library)])
        with writer_for(app, library, may_ask=True) as writer:
            return TagsOutcome.of([write_tags(app, library, writer)]).unless_failed()


def _paused_library(app: App, choice: Choice, source: str | None) -> Source:
    libraries = [find_library(app, source)] if source else require_libraries(app)
    paused = [(library, pause) for library in libraries if (pause := pause_of(app, library, answered=True))]
    if not paused:
        raise UserError("Tagging is not paused.", "`zotopics apply` writes any tags that are missing.")
    fitting = [library for library, pause in paused if choice in (option.choice for option in pause.options)]
    if not fitting:
        options = ", ".join(option.choice for option in paused[0][1].options)
        raise UserError(f"That does not answer this pause. {paused[0][1].message}", f"Choose from: {options}.")
    if len(fitting) > 1:
        raise UserError("Several libraries are paused.", f"Name one: {', '.join(library.id for library in fitting)}.")
    return fitting[0]


def _take_over(app: App, library: Source) -> None:
    refresh(app, library.id)
    prefix, moment = app.settings.tag_prefix, time.time()
    labels: dict[int, list[str]] = {}
    for other in zotero_libraries(app):
        for row in load_tracked(app.ledger, other.id).values():
            for label in _labels(row, prefix, all_of_them=other.id == library.id):
                if label not in labels.setdefault(row.item, []):
                    labels[row.item].append(label)
    adopt_tags(app, labels)
    with app.ledger.transaction():
        topics = topics_by_tag(app)
        rows = load_tracked(app.ledger, library.id).values()
        known = {row.key: adopt(replace(row.known, holds={}), prefix, topics, moment) for row in rows if row.known}
        save_known(app.ledger, library.id, known)
        add_written_names(app.ledger, (name for it in known.values() for name in it.ours))
        update_agreement(app.ledger, library.id, pause=None, taking_over=True, ever=True, holding=False)


def _labels(row: Tracked, prefix: str, all_of_them: bool) -> list[str]:
    """Manual ones count too, since a tag that the user renamed under the other install is manual."""
    if not row.known or row.status != "present":
        return []
    tags = row.known.tags
    names = sorted(tags, key=lambda name: not tags[name]) if all_of_them else []
    return [label_of(prefix, name) for name in [*(it for it in names if has_prefix(prefix, it)), *row.known.ours]]
