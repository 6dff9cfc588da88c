"""Vectors from words alone, for a machine without a model. Texts are near when they share words or parts of words."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from zotopics.text.words import words_of
from zotopics.vectors.encoder import Vectors

DIMENSIONS = 1024
SLOTS = 4  # that each feature is spread over, so that two which collide in one are still told apart
STEM = 5  # letters; they join "pollinate" to "pollination" in any language
FIRST, FIRST_WEIGHT = 10, 1.5  # words; a text begins with its title


class WordsEncoder:
    """A vector depends on its own text only, so it is cached like a model's."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        return np.array([_vector(text) for text in texts], dtype=np.float32)


def _vector(text: str) -> NDArray[np.float64]:
    words = words_of(text) or [text]
    counts, first = Counter(words), set(words[:FIRST])
    weights = np.sqrt(list(counts.values())) * [
        _rarity(word) * (FIRST_WEIGHT if word in first else 1) for word in counts
    ]
    codes = np.frombuffer(b"".join(map(_hashed, counts)), "<u2")
    signs = np.where(codes >> 15, -1, 1)
    vector = np.bincount(codes % DIMENSIONS, np.repeat(weights, 2 * SLOTS) * signs, DIMENSIONS)
    return vector / (np.linalg.norm(vector) or 1)


def _rarity(word: str) -> float:
    """In every language the commonest words are short."""
    return min(len(word.encode(errors="replace")) + 1, 7)


@lru_cache(100_000)
def _hashed(word: str) -> bytes:
    features = (word, f"{word[:STEM]}-")
    return b"".join(blake2b(each.encode(errors="replace"), digest_size=2 * SLOTS).digest() for each in features)
