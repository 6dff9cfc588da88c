"""sentence-transformers, which runs any other model and is the reference for the fast path."""

from collections.abc import Sequence

import numpy as np

from zotopics.errors import UserError
from zotopics.vectors.encoder import Vectors
from zotopics.vectors.models import NEEDS_EXTRA


class ReferenceEncoder:
    def __init__(self, model: str) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise UserError(
                f"The model {model} needs sentence-transformers, which is not installed.",
                NEEDS_EXTRA,
            ) from error
        try:
            try:
                # Without this, every load asks the hub for a newer version.
                self._model = SentenceTransformer(model, device="cpu", local_files_only=True)
            except OSError:
                self._model = SentenceTransformer(model, device="cpu")
        except (OSError, ValueError) as error:
            raise UserError(
                f"The model {model} could not be loaded.",
                "Set `model` to a folder or to a name on huggingface.co, and check the internet connection.",
            ) from error

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)
