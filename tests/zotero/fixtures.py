"""Zotero as pytest fixtures."""

import msgspec
import pytest
import tomlkit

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
