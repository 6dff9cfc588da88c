"""Vectors for texts, through the ledger's cache."""

from collections.abc import Sequence

import numpy as np

from zotopics.ledger.vectors import cache_vectors, cached_vectors
from zotopics.records import digest_of
from zotopics.service.app import App
from zotopics.service.library.model import current_model
from zotopics.vectors.encoder import Vectors, load_encoder

STORED = np.dtype("<f2")  # half the size, and far finer than the model's own int8
BATCH = 256  # saved together, so that an interrupted sync goes on where it stopped


def embed_query(app: App, text: str) -> Vectors:
    """Past the cache, so that a search neither waits for a writer nor is kept."""
    vector: Vectors = load_encoder(current_model(app), app.progress).encode([text])[0]
    return vector


def embed(app: App, texts: Sequence[str], step: str | None = None) -> Vectors:
    """One row for each text. The model is loaded only if a text is new. With `step`, progress is shown."""
    if not texts:
        return np.zeros((0, 0), dtype=np.float32)
    model, digests = current_model(app), [digest_of(text) for text in texts]
    known = cached_vectors(app.ledger, model, digests)
    new = list({digest: text for digest, text in zip(digests, texts, strict=True) if digest not in known}.items())
    for start in range(0, len(new), BATCH):
        batch = dict(new[start : start + BATCH])
        vectors = load_encoder(model, app.progress).encode(list(batch.values())).astype(STORED)
        encoded = {digest: vector.tobytes() for digest, vector in zip(batch, vectors, strict=True)}
        cache_vectors(app.ledger, model, encoded)
        known.update(encoded)
        if step:
            app.progress(step, start + len(batch), len(new))
    stored = np.frombuffer(b"".join(known[digest] for digest in digests), dtype=STORED)
    return stored.reshape(len(texts), -1).astype(np.float32)
