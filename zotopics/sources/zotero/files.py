"""An attachment's file, and the text that Zotero has indexed from it."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from zotopics.sources.zotero.client import Client
from zotopics.sources.zotero.failures import explained


def attachment_path(client: Client, key: str) -> Path | None:
    """Where Zotero expects the file, which need not be there. The Web API knows no path."""
    response = client.find(f"/items/{key}/file/view/url") if client.local else None
    url = urlsplit(response.text if response else "")
    return Path(url2pathname(url.path)) if url.scheme == "file" else None


def indexed_text(client: Client, key: str) -> str | None:
    """By default Zotero indexes the first 100 pages."""
    response = client.find(f"/items/{key}/fulltext")
    with explained(client.config):
        return (response.json().get("content") or None) if response else None
