"""Finds the topics of a research library and writes them back to Zotero as tags."""

__version__ = "0.1.0"
