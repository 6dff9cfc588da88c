"""What each fit and correction did."""

from dataclasses import dataclass

from zotopics.ledger.topics import load_chapters
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.topics.records import Chapter


@dataclass(frozen=True)
class History:
    chapters: tuple[Chapter, ...]  # the latest first


@use_case(Lane.INSTANT)
def topic_history(app: App, limit: int = 20) -> History:
    return History(tuple(load_chapters(app.ledger, min(max(limit, 0), 1_000_000))))
