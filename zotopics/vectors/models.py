"""The models that run on the fast path, and their files in the Hugging Face cache."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from zotopics.errors import UnavailableError
from zotopics.progress import Progress

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NO_MODEL = "none"  # words only
TOKENIZER = "tokenizer.json"
NEEDS_EXTRA = 'Run `pip install ".[models]"` in the zotopics folder, or take `model` out of the settings.'


@dataclass(frozen=True)
class FastModel:
    """Where a model is published as int8 ONNX."""

    repository: str
    revision: str
    weights: str
    tokens: int  # the longest text that sentence-transformers gives it


FAST_MODELS = {
    ENGLISH: FastModel(
        "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", "onnx/model_quantized.onnx", 256
    ),
    MULTILINGUAL: FastModel(
        MULTILINGUAL, "e8f8c211226b894fcb81acc59f3b34ba3efd5f42", "onnx/model_quint8_avx2.onnx", 128
    ),
}


def full_name(name: str) -> str:
    """sentence-transformers lets people leave out its own organisation's name."""
    if name.casefold() == NO_MODEL:
        return NO_MODEL
    qualified = f"sentence-transformers/{name}"
    return qualified if qualified in FAST_MODELS else name


def is_downloaded(model: FastModel) -> bool:
    return all(_cached(model, file) for file in (model.weights, TOKENIZER))


def fetch(model: FastModel, file: str, progress: Progress) -> Path:
    """The file's place on disk. Only a file that is not there yet causes any request."""
    return _cached(model, file) or _download(model, file, progress)


def _cached(model: FastModel, file: str) -> Path | None:
    # The hub's own look-up imports its HTTP stack, which costs more than loading the model.
    from huggingface_hub.constants import HF_HUB_CACHE

    folder = "models--" + model.repository.replace("/", "--")
    path = Path(HF_HUB_CACHE, folder, "snapshots", model.revision, file)
    return path if path.is_file() else None


def _download(model: FastModel, file: str, progress: Progress) -> Path:
    from httpx2 import HTTPError
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress("Downloading the model", int(self.n), int(self.total or 0))

    try:
        return Path(hf_hub_download(model.repository, file, revision=model.revision, token=False, tqdm_class=Bar))
    except (OSError, HTTPError) as error:
        raise UnavailableError(
            f"The model {model.repository} could not be downloaded from huggingface.co.",
            "Check the internet connection and the free disk space, then try again. It is needed only once. "
            "`zotopics settings model none` does without it.",
        ) from error
