"""Why writing has stopped, and what the user can do about it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from zotopics.errors import UserError
from zotopics.ledger.agreements import load_agreement
from zotopics.ledger.sources import Source
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.writing.libraries import zotero_libraries

Choice = Literal["put back", "keep edits", "take over", "read only"]


@dataclass(frozen=True)
class Option:
    choice: Choice
    label: str
    effect: str


@dataclass(frozen=True)
class PauseReport:
    source: str
    name: str
    reason: Literal["tags removed", "another install"]
    since: str
    message: str
    tags: tuple[str, ...]
    options: tuple[Option, ...]


_READ_ONLY = Option("read only", "Stay read-only", "Topics and filings go on working, and no tag is written.")
_OPTIONS = {
    "tags removed": (
        Option("put back", "Put them back", "The missing tags are written again."),
        Option("keep edits", "Keep my edits", "They stay off. A topic whose tag is gone everywhere is hidden."),
        _READ_ONLY,
    ),
    "another install": (
        Option("take over", "Take over", "This install starts from the other one's topics, and the other one pauses."),
        _READ_ONLY,
    ),
}
_GO_ON = Option("take over", "Take over the tags", "Tagging goes on from the topic tags that Zotero has now.")


@use_case(Lane.INSTANT)
def pauses(app: App) -> list[PauseReport]:
    """The libraries in which writing is paused. `resume` takes one of each pause's options."""
    return [pause for library in zotero_libraries(app) if (pause := pause_of(app, library))]


def pause_of(app: App, library: Source, *, answered: bool = False) -> PauseReport | None:
    """Another install is no news once the user has chosen to write no tags, unless `answered` ones are asked for."""
    agreement = load_agreement(app.ledger, library.id)
    if not (pause := agreement.pause) or (agreement.choice == "no tags" and not answered):
        return None
    if pause.restored:
        made = datetime.fromisoformat(pause.since).astimezone()
        message = f"The ledger was restored from its backup of {made:%Y-%m-%d %H:%M}, and lacks any later decision."
        return PauseReport(library.id, library.name, pause.reason, pause.since, message, (), (_GO_ON, _READ_ONLY))
    examples = ", ".join(pause.tags[:3])
    if pause.reason == "tags removed":
        message = f"{pause.count:,} of zotopics' tags have gone from {library.name} at once, such as {examples}."
    else:
        message = f"{library.name} has topic tags from another install of zotopics, such as {examples}."
    return PauseReport(library.id, library.name, pause.reason, pause.since, message, pause.tags, _OPTIONS[pause.reason])


def refuse_while_paused(app: App, library: Source) -> None:
    if pause := pause_of(app, library, answered=True):
        raise UserError(f"Tagging is paused. {pause.message}", "Choose how to go on with `zotopics resume`.")
