"""The vector that stands for each item."""

from collections.abc import Sequence

from zotopics.records import Item
from zotopics.service.app import App
from zotopics.service.work.embedding import embed
from zotopics.vectors.encoder import Vectors


def item_vectors(app: App, items: Sequence[Item]) -> Vectors:
    """One row of length 1 for each item, not yet centred."""
    return embed(app, [item.text for item in items], "Reading titles and abstracts")
