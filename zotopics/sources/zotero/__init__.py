"""Zotero as a source, through its local API or the Web API."""
