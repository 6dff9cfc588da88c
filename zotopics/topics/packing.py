"""What a fit leaves for placing, as bytes."""

import msgspec
import numpy as np
from scipy.sparse import csr_array

from zotopics.text.weights import Vocabulary
from zotopics.topics.placing import STORED, Fitted
from zotopics.topics.space import AUTHOR_COLUMNS, Points, Space


class _Packed(msgspec.Struct):
    means: dict[str, bytes]
    vocabulary: Vocabulary
    words_scale: float
    lonely_below: float
    items: memoryview
    labels: memoryview
    vectors: memoryview
    lengths: memoryview
    word_weights: memoryview
    word_columns: memoryview
    word_starts: memoryview


def pack(fitted: Fitted) -> bytes:
    space, words = fitted.space, fitted.points.words
    packed = _Packed(
        {source: mean.astype("<f4").tobytes() for source, mean in space.means.items()},
        space.vocabulary,
        space.words_scale,
        fitted.lonely_below,
        fitted.items.astype("<i4").data,
        fitted.labels.astype("<i4").data,
        fitted.points.vectors.astype(STORED).ravel().data,
        fitted.points.lengths.astype("<f4").data,
        words.data.astype("<f4").data,
        words.indices.astype("<i4").data,
        words.indptr.astype("<i4").data,
    )
    return msgspec.msgpack.encode(packed)


def unpack(data: bytes) -> Fitted:
    packed = msgspec.msgpack.decode(data, type=_Packed)
    items, labels = (np.frombuffer(part, "<i4").astype(np.intp) for part in (packed.items, packed.labels))
    means = {source: np.frombuffer(mean, "<f4") for source, mean in packed.means.items()}
    columns, starts = (
        np.frombuffer(part, "<i4").astype(np.int32) for part in (packed.word_columns, packed.word_starts)
    )
    weights = np.frombuffer(packed.word_weights, "<f4").astype(np.float32)
    points = Points(
        np.frombuffer(packed.vectors, STORED).astype(np.float32).reshape(len(items), len(means[""])),
        np.frombuffer(packed.lengths, "<f4").astype(np.float32),
        csr_array((weights, columns, starts), shape=(len(items), len(packed.vocabulary.grams) + AUTHOR_COLUMNS)),
    )
    return Fitted(Space(means, packed.vocabulary, packed.words_scale), points, items, labels, packed.lonely_below)
