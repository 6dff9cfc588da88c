"""The vector that stands for each item: its title and abstract, blended with its full text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from zotopics.ledger.fulltext import load_chunks, load_item_texts
from zotopics.ledger.items import count_items, load_items
from zotopics.ledger.state import get_state, set_state
from zotopics.ledger.vectors import cache_vectors, cached_vectors
from zotopics.records import Item
from zotopics.service.app import App
from zotopics.service.library.model import current_model
from zotopics.service.work.embedding import STORED, embed
from zotopics.text.chunks import spread
from zotopics.text.gist import gist, words_to_read
from zotopics.vectors.encoder import Vectors, load_encoder

ENCODED_CHUNKS = 8  # 16 file no better and cost twice as much
OPENING_WEIGHT = 3  # the opening says what the paper is about
OFFSET, WORDS_READ = "full text offset", "words read"


@dataclass(frozen=True)
class Offset:
    """How running text differs from titles and abstracts, whatever the subject.

    Left in, it would draw items together merely because they have a PDF.
    """

    model: str
    items: int  # that it was measured on
    vector: list[float]


def item_vectors(app: App, items: Sequence[Item]) -> Vectors:
    """One row of length 1 for each item, not yet centred."""
    vectors = embed(app, _gists(app, items), "Reading titles and abstracts")
    offset = get_state(app.ledger, OFFSET, Offset)
    if not items or not offset or offset.model != current_model(app):
        return vectors
    texts = load_item_texts(app.ledger, (item.id for item in items))
    rows, bodies = _bodies(app, items, {item: text.digest for item, text in texts.items() if text.digest})
    if rows:
        share = np.array([[_body_share(items[row])] for row in rows])
        blended = share * (bodies - np.array(offset.vector)) + (1 - share) * vectors[rows]
        vectors[rows] = blended / np.linalg.norm(blended, axis=1, keepdims=True)
    return vectors


def pool_body(app: App, digest: str) -> None:
    """Caches one vector for a body: the mean of its chunks, each by its length."""
    model, chunks = current_model(app), spread(load_chunks(app.ledger, digest), ENCODED_CHUNKS)
    if chunks:
        weights = np.array([len(chunks[0]) * OPENING_WEIGHT, *map(len, chunks[1:])])
        pooled = weights @ load_encoder(model, app.progress).encode(chunks)
        cache_vectors(app.ledger, model, {digest: (pooled / np.linalg.norm(pooled)).astype(STORED).tobytes()})


def renew_offset(app: App, digests: Mapping[int, str]) -> None:
    """Measures it again when a fifth more items have full text. Between those times no other item's vector moves."""
    offset = get_state(app.ledger, OFFSET, Offset)
    if not digests or (offset and offset.model == current_model(app) and len(digests) < offset.items * 1.2):
        return
    items = load_items(app.ledger, digests)
    rows, bodies = _bodies(app, items, digests)
    if rows:
        differences = bodies - embed(app, _gists(app, [items[row] for row in rows]))
        shrunk = differences.sum(axis=0) / (len(rows) + 5)  # among a few items, most of the difference is their subject
        set_state(app.ledger, OFFSET, Offset(current_model(app), len(rows), shrunk.round(5).tolist()))


def _gists(app: App, items: Sequence[Item]) -> list[str]:
    """The library's size at its first sync decides their length, so that no vector changes as it grows."""
    words = get_state(app.ledger, WORDS_READ, int)
    if words is None:
        words = words_to_read(count_items(app.ledger))
        set_state(app.ledger, WORDS_READ, words)
    return [gist(item.title, item.abstract, words) for item in items]


def _bodies(app: App, items: Sequence[Item], digests: Mapping[int, str]) -> tuple[list[int], Vectors]:
    """The rows of the items that have a body's vector, and those vectors."""
    known = cached_vectors(app.ledger, current_model(app), digests.values())
    rows = [row for row, item in enumerate(items) if digests.get(item.id) in known]
    return rows, np.array([np.frombuffer(known[digests[items[row].id]], STORED) for row in rows], np.float32)


def _body_share(item: Item) -> float:
    """The less else there is, the more. A PDF without a parent may have only a name such as 2104.08821v4."""
    if item.abstract:
        return 0.5
    return 0.65 if len(re.findall(r"[^\W\d_]{2}", item.title)) >= 5 else 0.9
