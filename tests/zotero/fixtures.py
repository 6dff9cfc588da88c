"""Zotero as pytest fixtures."""

import msgspec
import pytest
import tomlkit

from tests.zotero.real import RealZotero, find_zotero
from tests.zotero.standin import StandIn


def point_at(home, zotero):
    """Make the settings in a home folder lead to this Zotero, real or not."""
    file = home.settings
    settings = tomlkit.parse(file.read_text(encoding="utf-8") if file.exists() else "")
    settings["zotero"] = msgspec.to_builtins(zotero.settings)
    file.write_text(tomlkit.dumps(settings), encoding="utf-8")


@pytest.fixture
def zotero():
    """A stand-in for Zotero 10 with an empty library."""
    with StandIn() as standin:
        yield standin


@pytest.fixture
def zotero9():
    """A stand-in for Zotero 9, whose local API takes no writes."""
    with StandIn(version=9) as standin:
        yield standin


@pytest.fixture
def zotero_web():
    """A stand-in for the Web API."""
    with StandIn(web=True) as standin:
        yield standin


@pytest.fixture(scope="session")
def _running_zotero(tmp_path_factory):
    if not find_zotero():
        pytest.skip("needs `zotero` on PATH, or ZOTERO_BIN")
    with RealZotero(tmp_path_factory.mktemp("zotero")) as real:
        yield real


@pytest.fixture
def real_zotero(_running_zotero):
    """A real Zotero with an empty library, shared by the whole session."""
    _running_zotero.reset()
    return _running_zotero


@pytest.fixture(params=["zotero", "zotero9", "real_zotero"])
def any_zotero(request):
    """Each local API in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["zotero", "real_zotero"])
def writable_zotero(request):
    """Each local API that takes writes, in turn."""
    zotero = request.getfixturevalue(request.param)
    if zotero.version < 10:
        pytest.skip("needs Zotero 10")
    return zotero


@pytest.fixture
def pdf_stub(tmp_path):
    """A file that Zotero takes for a PDF."""
    file = tmp_path / "paper.pdf"
    file.write_bytes(b"%PDF-1.4\n%%EOF\n")
    return file
