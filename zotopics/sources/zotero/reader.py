"""Reading a Zotero library."""

import hashlib
import time
from collections.abc import Collection

from zotopics.progress import Progress, silent
from zotopics.records import Reading
from zotopics.settings import ZoteroSettings
from zotopics.sources.zotero.access import describe
from zotopics.sources.zotero.client import Client, connect
from zotopics.sources.zotero.entries import to_collections, to_entries
from zotopics.sources.zotero.fetching import STEP, fetch_all, fetch_families, fetch_library


def read_zotero(
    source: str, settings: ZoteroSettings, progress: Progress = silent, keys: Collection[str] | None = None
) -> Reading:
    """The whole library, since Zotero's versions miss too many changes, or only the entries that `keys` belong to."""
    started = time.time()
    progress(STEP, 0, 0)
    with connect(source, settings) as client:
        library = describe(client)
        state = "" if client.local or keys is not None else _fingerprint(client)  # only where it can be trusted
        items = fetch_library(client, progress) if keys is None else fetch_families(client, keys)
        collections = fetch_all(client, "collections")
        tags_in_use = _tags_in_use(client)
    entries = to_entries(items)
    progress(STEP, len(entries), len(entries))
    return Reading(
        source=source,
        name=library.name,
        entries=entries,
        collections=to_collections(collections),
        complete=keys is None,
        identity=library.identity,
        fingerprint=state,
        writable=library.writable,
        started=started,
        tags_in_use=tags_in_use,
    )


def count_entries(source: str, settings: ZoteroSettings) -> int:
    """Without reading them."""
    with connect(source, settings) as client:
        describe(client)  # says best what is wrong, if anything is
        listed = client.call("GET", f"{client.prefix}/items/top", params={"limit": "1", "format": "versions"})
        return int(listed.headers.get("Total-Results", 0))


def fingerprint(source: str, settings: ZoteroSettings) -> str:
    """A cheap sign of change. On the Web API it moves with every change.

    Locally it misses a renamed tag and, before Zotero 10, whatever leaves Date Modified alone.
    """
    with connect(source, settings) as client:
        return _fingerprint(client)


def _fingerprint(client: Client) -> str:
    path, newest = f"{client.prefix}/items/top", {"limit": "1", "sort": "dateModified"}
    latest = client.call("GET", path, params=newest | {"format": "versions"})
    if client.local and not client.server_id:  # before Zotero 10 an edit moves no version
        latest = client.call("GET", path, params=newest)
    marks = [latest.headers.get(name) for name in ("Zotero-Server-ID", "Last-Modified-Version", "Total-Results")]
    return hashlib.sha256(f"{client.prefix} {marks}".encode() + latest.content).hexdigest()


def _tags_in_use(client: Client) -> tuple[str, ...]:
    """Those that a saved search names or that have a colour. The local API does not show colours."""
    searches = [row["data"] for row in fetch_all(client, "searches") if not row["data"].get("deleted")]
    conditions = [condition for search in searches for condition in search.get("conditions", ())]
    names = {condition["value"] for condition in conditions if condition["condition"] == "tag"}
    if not client.local:
        colours = (client.get_json(f"{client.prefix}/settings") or {}).get("tagColors", {}).get("value", ())
        names |= {colour["name"] for colour in colours}
    return tuple(sorted(names))
