import pytest

from tests.writeback.addon import WithAddon
from tests.writeback.install import Install
from tests.zotero.standin import StandIn

_KINDS = {"local API": StandIn, "Web API": lambda: StandIn(web=True), "add-on": WithAddon}


@pytest.fixture(params=["local API", "add-on"])
def install(request, home):
    """An install with each writer in turn."""
    with _KINDS[request.param]() as zotero, Install(home, zotero) as install:
        yield install


@pytest.fixture
def library(install):
    return install.library


@pytest.fixture
def adopted(monkeypatch):
    """The labels that taking over starts from. The real thing needs a model."""
    adopted = {}
    monkeypatch.setattr("zotopics.service.writing.resuming.adopt_tags", lambda app, labels: adopted.update(labels))
    return adopted
