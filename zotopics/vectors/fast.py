"""The default encoder: an int8 model on onnxruntime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from zotopics.errors import UserError
from zotopics.progress import Progress
from zotopics.vectors.encoder import Vectors
from zotopics.vectors.models import TOKENIZER, FastModel, fetch

CHARACTERS_PER_TOKEN = 16  # far above any language's mean; spares tokenising a book pasted into an abstract


class FastEncoder:
    def __init__(self, model: FastModel, progress: Progress) -> None:
        weights, vocabulary = fetch(model, model.weights, progress), fetch(model, TOKENIZER, progress)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(vocabulary))
        except Exception as error:  # both libraries raise plain exceptions
            raise UserError(
                "The downloaded model is damaged.", f"Delete the folder {vocabulary.parents[2]} and try again."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(model.tokens)
        self._longest = model.tokens * CHARACTERS_PER_TOKEN
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._threads = ThreadPoolExecutor(os.cpu_count())

    def encode(self, texts: Sequence[str]) -> Vectors:
        if len(texts) == 1:  # a search must not queue behind a sync's batch
            return np.array([self._encode_one(texts[0])], dtype=np.float32)
        # One text a call is as fast as batching, and under int8 a vector then does not depend on its neighbours.
        return np.array(list(self._threads.map(self._encode_one, texts)), dtype=np.float32)

    def _encode_one(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text[: self._longest]).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        pooled: Vectors = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0].mean(axis=0)
        return pooled / np.linalg.norm(pooled)
