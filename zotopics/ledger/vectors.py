"""Vectors, cached by model and by the digest of their text."""

from collections.abc import Iterable, Mapping

from zotopics.ledger.database import Ledger, as_json


def cached_vectors(ledger: Ledger, model: str, digests: Iterable[str]) -> dict[str, bytes]:
    query = "SELECT digest, vector FROM vectors WHERE model = ? AND digest IN (SELECT value FROM json_each(?))"
    return dict(ledger.execute(query, (model, as_json(digests))))


def cache_vectors(ledger: Ledger, model: str, vectors: Mapping[str, bytes]) -> None:
    with ledger.transaction():
        ledger.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", [(model, *row) for row in vectors.items()])
