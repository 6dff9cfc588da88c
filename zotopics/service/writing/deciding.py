"""Turns the user's edits in Zotero into corrections of the topics."""

from collections.abc import Mapping
from contextlib import suppress

from zotopics.errors import UserError
from zotopics.ledger.agreements import add_written_names, load_spellings, save_spellings, update_agreement
from zotopics.ledger.journal import rename_in_steps
from zotopics.ledger.known_tags import find_tracked, load_tracked, save_known
from zotopics.service.app import App
from zotopics.service.topics import corrections
from zotopics.service.topics.current import hidden_topics
from zotopics.service.writing.libraries import topics_by_tag, zotero_libraries
from zotopics.writeback.changes import give_up
from zotopics.writeback.edits import Edits, follow_renames
from zotopics.writeback.records import Known
from zotopics.writeback.tag_names import has_prefix, label_of, tag_name


def decide(app: App, source: str, edits: Edits, before: Mapping[str, Known]) -> None:
    """`before` holds the changed entries as they were. The ledger holds them as they are."""
    if not (edits.renamed or edits.deleted or edits.removed or edits.added):
        return
    current = topics_by_tag(app)
    # A tag may still bear a name that its topic has lost since.
    topics = {name: topic for it in before.values() for name in it.ours if (topic := it.marks[name].topic) is not None}
    topics |= current
    for name in (name for name in edits.deleted if name in topics):
        with suppress(UserError):  # a tag can outlast its topic, and then there is nothing to correct
            app.notes.append(f"You deleted the tag {name} in Zotero. {corrections.hide_topic(app, topics[name]).text}.")
    _choose(app, source, edits.removed, topics, pinned=False)
    _rename_all(app, edits.renamed, topics, current)
    _choose(app, source, edits.added, current, pinned=True)
    _update_marks(app, source, edits, before)


def _choose(app: App, source: str, pairs: list[tuple[str, str]], topics: Mapping[str, int], pinned: bool) -> None:
    pairs = [(key, name) for key, name in pairs if name in topics]
    rows = find_tracked(app.ledger, source, keys={key for key, _ in pairs})
    for key, name in pairs:
        with suppress(UserError):
            (corrections.pin_item if pinned else corrections.bar_item)(app, rows[key].item, topics[name])


def _rename_all(app: App, renamed: Mapping[str, str], topics: Mapping[str, int], current: dict[str, int]) -> None:
    """Keeps `current` up to date. A name that is being given up is freed before another topic takes it."""
    for old, new in sorted(renamed.items(), key=lambda pair: pair[1] in renamed):
        if old not in topics:
            continue
        current.pop(old, None)
        try:
            app.notes.append(f"You renamed the tag {old} in Zotero. {_rename(app, topics[old], new, current)}")
        except UserError as error:
            app.notes.append(f"You renamed the tag {old} in Zotero, but its topic cannot follow. {error.problem}")
    for library in zotero_libraries(app) if renamed else ():
        update_agreement(app.ledger, library.id, planned=None)


def _rename(app: App, topic: int, new: str, current: dict[str, int]) -> str:
    prefix = app.settings.tag_prefix
    label = label_of(prefix, new)
    usual = tag_name(prefix, label)
    other = next(
        (found for name, found in current.items() if name.casefold() in (new.casefold(), usual.casefold())), topic
    )
    current[new] = other
    if other != topic:
        if other in hidden_topics(app):
            corrections.hide_topic(app, other, hidden=False)
        return f"{corrections.merge_topics(app, topic, other).text}."
    event = corrections.rename_topic(app, topic, label)
    own_spelling = new != usual and not has_prefix(prefix, new) and tag_name("", new) == new
    others = {other: name for other, name in load_spellings(app.ledger).items() if other != label}
    save_spellings(app.ledger, others | ({label: new} if own_spelling else {}))
    if new == usual or own_spelling:
        return f"{event.text}."
    return f"{event.text}. Its tag becomes {usual}, which is safe in BibTeX exports."


def _update_marks(app: App, source: str, edits: Edits, before: Mapping[str, Known]) -> None:
    everywhere = edits.renamed or edits.deleted
    removed: dict[str, list[str]] = {}
    for key, name in edits.removed:
        removed.setdefault(key, []).append(name)
    rows = load_tracked(app.ledger, source) if everywhere else find_tracked(app.ledger, source, keys=removed)
    updated = {}
    for key, row in rows.items():
        if row.known:
            known = give_up(row.known, [*edits.deleted, *removed.get(key, ())])
            known = follow_renames(before.get(key, row.known), known, edits.renamed)
            if known != row.known:
                updated[key] = known
    save_known(app.ledger, source, updated)
    if edits.renamed:
        rename_in_steps(app.ledger, source, edits.renamed)
        add_written_names(app.ledger, edits.renamed.values())
