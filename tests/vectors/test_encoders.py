import importlib.util
import subprocess
import sys

import numpy as np
import pytest

from zotopics.errors import UserError
from zotopics.service.work import embedding
from zotopics.vectors.encoder import load_encoder
from zotopics.vectors.models import ENGLISH
from zotopics.vectors.reference import ReferenceEncoder

TEXTS = [
    "Tides",
    "Marine heatwaves and the frequency of coral bleaching. Reefs now bleach before they have recovered.",
    "Über die Elektrodynamik bewegter Körper",
    "Глубокое обучение для распознавания речи",
    "IEC 62304, MQTT v5 & DTaaS: a (short) comparison",
    " ".join(f"Finding {number} concerns the wages of farm workers after the plague." for number in range(60)),
]
needs_extra = pytest.mark.skipif(not importlib.util.find_spec("sentence_transformers"), reason="needs the models extra")


@needs_extra
def test_the_fast_path_agrees_with_sentence_transformers_by_name_and_by_folder(tmp_path):
    from sentence_transformers import SentenceTransformer

    reference = ReferenceEncoder(ENGLISH).encode(TEXTS)
    assert (load_encoder(ENGLISH).encode(TEXTS) * reference).sum(axis=1).min() >= 0.98
    SentenceTransformer(ENGLISH, local_files_only=True).save(str(tmp_path / "mine"))
    assert np.allclose(load_encoder(str(tmp_path / "mine")).encode(TEXTS), reference, atol=1e-4)
    with pytest.raises(UserError, match="could not be loaded"):
        load_encoder(str(tmp_path / "no" / "such" / "folder"))


def test_another_model_without_the_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(UserError, match=r"pip install.*models"):
        load_encoder("someone/other-model")


def test_a_vector_is_the_same_alone_and_in_a_batch():
    encoder = load_encoder(ENGLISH)
    assert np.array_equal(encoder.encode(TEXTS), np.concatenate([encoder.encode([text]) for text in TEXTS]))


def test_each_text_is_encoded_once(app, monkeypatch):
    encoder, asked = load_encoder(ENGLISH), []

    class Counting:
        def encode(self, texts):
            asked.extend(texts)
            return encoder.encode(texts)

    monkeypatch.setattr(embedding, "load_encoder", lambda *_: Counting())
    first = embedding.embed(app, ["Tides", "Winds", "Tides"])
    again = embedding.embed(app, ["Waves", "Winds"])
    assert asked == ["Tides", "Winds", "Waves"]
    assert np.array_equal(first[1], again[1])


def test_the_libraries_are_told_to_send_no_telemetry():
    code = "import os; name = 'ORT_DISABLE_TELEMETRY'; os.environ[name] = '0'; import zotopics; print(os.environ[name])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "1"
