"""Downloads, from a hub on this machine that serves the real model's files."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from tests.ledger.helpers import paper, read
from zotopics.errors import UnavailableError
from zotopics.progress import silent
from zotopics.service.library.model import current_model
from zotopics.vectors.fast import FastEncoder
from zotopics.vectors.models import ENGLISH, FAST_MODELS, MULTILINGUAL, TOKENIZER, fetch, is_downloaded

MODEL = FAST_MODELS[ENGLISH]
RUSSIAN = [paper("a", "История науки в России"), paper("b", "Глубокое обучение для распознавания речи")]


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.headers)
        content = self.server.files.get(self.path)
        self.send_response(200 if content else 404)
        self.send_header("X-Repo-Commit", self.path.split("/")[4] if content else "")
        self.send_header("ETag", json.dumps(hashlib.sha256(content or b"").hexdigest()))
        self.send_header("Content-Length", str(len(content or b"")))
        self.end_headers()
        return content or b""

    def do_GET(self):
        content = self.do_HEAD()
        self.wfile.write(content[: self.server.cut_at])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    real = [fetch(MODEL, file, silent).read_bytes() for file in (MODEL.weights, TOKENIZER)]
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.files, server.cut_at = [], {}, None
        server.publish = lambda model: server.files.update(
            (f"/{model.repository}/resolve/{model.revision}/{file}", content)
            for file, content in zip((model.weights, TOKENIZER), real, strict=True)
        )
        template = f"http://127.0.0.1:{server.server_port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_model_is_downloaded_once_with_progress_and_no_token(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    hub.publish(MODEL)
    reports = []
    FastEncoder(MODEL, lambda *report: reports.append(report))
    size = fetch(MODEL, MODEL.weights, silent).stat().st_size
    assert ("Downloading the model", size, size) in reports
    assert not any("Authorization" in headers for headers in hub.requests)
    hub.requests.clear()
    assert FastEncoder(MODEL, silent).encode(["Tides"]).shape == (1, 384)
    assert hub.requests == []


def test_an_interrupted_download_is_explained_and_can_be_tried_again(hub, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    hub.publish(MODEL)
    hub.cut_at = 0
    with pytest.raises(UnavailableError, match="could not be downloaded"):
        FastEncoder(MODEL, silent)
    assert not is_downloaded(MODEL)
    hub.cut_at = None
    FastEncoder(MODEL, silent)
    assert is_downloaded(MODEL)


def test_a_library_in_another_language_gets_the_multilingual_model_for_good(hub, app):
    hub.publish(FAST_MODELS[MULTILINGUAL])
    read(app, RUSSIAN)
    assert current_model(app) == MULTILINGUAL
    read(app, [*RUSSIAN, *(paper(f"p{number}") for number in range(9))])
    assert current_model(app) == MULTILINGUAL


def test_without_the_multilingual_model_the_user_is_told(hub, app):
    hub.publish(MODEL)
    read(app, RUSSIAN)
    assert current_model(app) == ENGLISH
    assert MULTILINGUAL in app.notes[0]


def test_a_first_sync_while_offline_leaves_the_choice_open(hub, app):
    read(app, RUSSIAN)
    with pytest.raises(UnavailableError):
        current_model(app)
    hub.publish(FAST_MODELS[MULTILINGUAL])
    assert current_model(app) == MULTILINGUAL
