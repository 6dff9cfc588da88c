"""How writing stands in each library. Cheap enough for every page to ask after every change."""

from dataclasses import dataclass

from zotopics.ledger.agreements import load_agreement
from zotopics.ledger.known_tags import pending_keys
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.writing.libraries import choice_for, zotero_libraries
from zotopics.service.writing.pauses import PauseReport, pause_of


@dataclass(frozen=True)
class LibraryState:
    source: str
    name: str
    choice: str  # undecided, tags or no tags
    pause: PauseReport | None
    read_only: PauseReport | None  # a pause that was answered with "read only", and can still be answered otherwise
    holding: bool  # undone changes are not written until the user applies them
    waiting: int  # items
    held_back: int


@use_case(Lane.INSTANT)
def library_states(app: App) -> list[LibraryState]:
    """For each Zotero library: whether it is tagged, and what waits for the user."""
    states = []
    for library in zotero_libraries(app):
        choice, pause = choice_for(app, library), pause_of(app, library)
        state = LibraryState(
            library.id,
            library.name,
            choice,
            pause,
            read_only=None if pause else pause_of(app, library, answered=True),
            holding=choice == "tags" and load_agreement(app.ledger, library.id).holding,
            waiting=len(pending_keys(app.ledger, library.id, "waiting")),
            held_back=len(pending_keys(app.ledger, library.id, "held back")),
        )
        states.append(state)
    return states
