"""A Zotero that keeps state, speaks HTTP on loopback and has the real one's quirks."""

from tests.zotero.standin.library import Library
from tests.zotero.standin.messages import Request
from tests.zotero.standin.server import StandIn

__all__ = ["Library", "Request", "StandIn"]
