"""What writing would change, for the user to see before agreeing."""

from collections import defaultdict
from dataclasses import dataclass

from zotopics.ledger.entries import find_listings
from zotopics.ledger.sources import Source
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.writing.libraries import choice_for, zotero_libraries
from zotopics.service.writing.pauses import PauseReport, pause_of
from zotopics.service.writing.planning import Plan, plan_afresh
from zotopics.writeback.records import Action, Step

EXAMPLES = 3
EXPORT_NOTE = (
    "Zotero puts tags into BibTeX exports, as keywords. With Better BibTeX you can stop that: in its settings, under "
    'Export, untick "Include automatic tags in export". Zotero\'s own BibTeX export always includes them.'
)


@dataclass(frozen=True)
class TagChange:
    tag: str
    topic: int | None  # untick it by giving this to `apply_tags`
    added: int
    removed: int
    examples: tuple[str, ...]  # titles of items that would get it


@dataclass(frozen=True)
class LibraryPreview:
    source: str
    name: str
    choice: str  # undecided, tags or no tags
    items: int  # that would change
    tags: tuple[TagChange, ...]  # the most frequent first
    pause: PauseReport | None = None


@dataclass(frozen=True)
class Preview:
    libraries: tuple[LibraryPreview, ...]  # none if the sources are all .bib files
    note: str = EXPORT_NOTE


@use_case(Lane.INSTANT)
def tag_preview(app: App) -> Preview:
    """What `apply_tags` would do to each Zotero library, as it was last read."""
    return Preview(tuple(preview_of(app, library, plan_afresh(app, library.id)) for library in zotero_libraries(app)))


def preview_of(app: App, library: Source, plan: Plan) -> LibraryPreview:
    by_tag = defaultdict(list)
    for steps in plan.steps.values():
        for step in steps:
            by_tag[step.target].append(step)
    tags = sorted((_change(app, library, steps) for steps in by_tag.values()), key=lambda it: (-it.added, it.tag))
    choice, pause = choice_for(app, library), pause_of(app, library)
    return LibraryPreview(library.id, library.name, choice, len(plan.steps), tuple(tags), pause)


def _change(app: App, library: Source, steps: list[Step]) -> TagChange:
    added = [step for step in steps if step.action == Action.ADD_TAG]
    shown = find_listings(app.ledger, library.id, [step.item for step in added[:EXAMPLES]])
    titles = tuple(listing.entry.title for listing in shown.values())
    return TagChange(steps[0].target, (added or steps)[0].topic, len(added), len(steps) - len(added), titles)
