"""One interface over the encoders."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from zotopics.progress import Progress, silent
from zotopics.vectors.models import FAST_MODELS, NO_MODEL

Vectors = NDArray[np.float32]


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors:
        """One row of length 1 for each text."""
        ...


_loaded: dict[str, Encoder] = {}


def load_encoder(model: str, progress: Progress = silent) -> Encoder:
    """The encoder for a model's name or folder. It stays loaded until another is asked for."""
    if model not in _loaded:
        _loaded.clear()
        if model in FAST_MODELS:
            from zotopics.vectors.fast import FastEncoder

            _loaded[model] = FastEncoder(FAST_MODELS[model], progress)
        elif model == NO_MODEL:
            from zotopics.vectors.words import WordsEncoder

            _loaded[model] = WordsEncoder()
        else:
            from zotopics.vectors.reference import ReferenceEncoder

            _loaded[model] = ReferenceEncoder(model)
    return _loaded[model]
