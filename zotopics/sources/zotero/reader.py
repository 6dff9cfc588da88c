"""Reading a Zotero library."""

import time
from collections.abc import Collection

from zotopics.progress import Progress, silent
from zotopics.records import Reading
from zotopics.settings import ZoteroSettings
from zotopics.sources.zotero.access import describe
from zotopics.sources.zotero.client import Client, connect
from zotopics.sources.zotero.entries import to_collections, to_entries
from zotopics.sources.zotero.failures import explained
from zotopics.sources.zotero.fetching import STEP, fetch_all, fetch_families


def read_zotero(
    source: str, settings: ZoteroSettings, progress: Progress = silent, keys: Collection[str] | None = None
) -> Reading:
    """The whole library, since Zotero's versions miss too many changes, or only the entries that `keys` belong to."""
    started = time.time()
    progress(STEP, 0, 0)
    with connect(source, settings) as client:
        library = describe(client)
        fingerprint = _fingerprint(client) if keys is None else ""
        items = fetch_all(client, "items", progress) if keys is None else fetch_families(client, keys)
        collections = fetch_all(client, "collections")
    entries = to_entries(items)
    progress(STEP, len(entries), len(entries))
    return Reading(
        source=source,
        name=library.name,
        entries=entries,
        collections=to_collections(collections),
        complete=keys is None,
        identity=library.identity,
        fingerprint=fingerprint,
        writable=library.writable,
        started=started,
    )


def is_unchanged(source: str, settings: ZoteroSettings, fingerprint: str) -> bool:
    """Whether a full read can be spared, given the last one's fingerprint. Only the Web API can promise that."""
    if settings.api == "local" or not fingerprint:
        return False
    with connect(source, settings) as client:
        return _fingerprint(client) == fingerprint


def _fingerprint(client: Client) -> str:
    if client.local:
        return ""
    with explained(client.config):
        return f"{client.prefix}@{client.last_modified_version()}"
