"""The seeds' numeric work, on the ledger's items."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import partial

from zotopics.ledger.fulltext import body_texts
from zotopics.records import Item
from zotopics.seeds.filings import suggest_filings
from zotopics.seeds.library import Library
from zotopics.seeds.phrases import matching_items
from zotopics.seeds.records import Filing, Trial
from zotopics.service.app import App
from zotopics.service.filing.shelves import Shelves
from zotopics.service.work.embedding import embed
from zotopics.service.work.item_vectors import item_vectors


def find_filings(
    app: App, shelves: Shelves, items: Sequence[Item], newly_saved: Set[int]
) -> tuple[list[Filing], list[Trial]]:
    library = replace(_library(app, items), bodies=body_texts(app.ledger, [item.id for item in items]))
    return suggest_filings(library, shelves.tree, shelves.rejected, newly_saved)


def match_phrases(
    app: App, items: Sequence[Item], phrases: Sequence[str], before: Sequence[Set[int]]
) -> list[frozenset[int]]:
    return matching_items(_library(app, items), phrases, before)


def _library(app: App, items: Sequence[Item]) -> Library:
    return Library(items, item_vectors(app, items), partial(embed, app), app.progress)
