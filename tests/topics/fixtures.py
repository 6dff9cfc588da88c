from contextlib import ExitStack

import pytest

from tests.topics.made_up import Shelf, WordEncoder, papers
from zotopics.home import Home
from zotopics.service.app import open_app


@pytest.fixture
def word_encoder(monkeypatch):
    """Stands in for every model, in this process."""
    monkeypatch.setattr("zotopics.service.work.embedding.load_encoder", lambda model, *_: WordEncoder(model))
    monkeypatch.setattr("zotopics.service.library.model._download", lambda *_: None)


@pytest.fixture
def shelf(app, word_encoder):
    return Shelf(app)


@pytest.fixture
def fitted(shelf):
    """Six subjects of fifteen papers each."""
    shelf.sync(papers())
    return shelf


@pytest.fixture
def other_shelf(tmp_path_factory, word_encoder):
    """Makes an empty shelf in another install."""
    with ExitStack() as stack:
        yield lambda: Shelf(stack.enter_context(open_app(Home(tmp_path_factory.mktemp("other")))))
