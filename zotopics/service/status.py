"""Where things stand, from the ledger alone."""

from dataclasses import dataclass

from zotopics import __version__
from zotopics.door import find_door
from zotopics.ledger.database import format_of
from zotopics.ledger.items import count_items
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.library.model import known_model
from zotopics.service.library.sources import SourceRow, list_sources
from zotopics.service.topics.current import corrected_topics
from zotopics.service.writing.libraries import choice_for, zotero_libraries
from zotopics.service.writing.pauses import PauseReport, pauses


@dataclass(frozen=True)
class Status:
    version: str
    home: str
    ledger_format: int
    daemon: bool
    model: str | None
    items: int
    topics: int
    sources: list[SourceRow]
    tagging: dict[str, str]  # each Zotero library's choice: undecided, tags or no tags
    pauses: list[PauseReport]


@use_case(Lane.INSTANT)
def status(app: App) -> Status:
    """The sources, the size of the library, and whatever waits for an answer."""
    with app.ledger.snapshot():
        return Status(
            version=__version__,
            home=str(app.home.folder),
            ledger_format=format_of(app.ledger),
            daemon=find_door(app.home) is not None,
            model=known_model(app),
            items=count_items(app.ledger),
            topics=len(corrected_topics(app).labels),
            sources=list_sources(app).sources,
            tagging={library.id: choice_for(app, library) for library in zotero_libraries(app)},
            pauses=pauses(app),
        )
