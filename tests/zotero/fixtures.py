"""Zotero as pytest fixtures."""

import pytest

from tests.zotero.standin import StandIn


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
