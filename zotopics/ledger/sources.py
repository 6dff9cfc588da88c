"""The sources that have been read, and their collections."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from zotopics.ledger.database import Ledger
from zotopics.ledger.state import get_state, set_state
from zotopics.records import Collection, Problem, Spot


@dataclass(frozen=True)
class Source:
    id: str
    name: str
    identity: str = ""
    fingerprint: str = ""
    writable: bool = False
    read_at: str = ""
    problems: tuple[Problem, ...] = ()
    leave_out: tuple[str, ...] = ()  # the setting under which it was read
    missing: int = 0  # entries that are gone from it, but too many to drop without asking
    forgotten: bool = False


def load_sources(ledger: Ledger) -> dict[str, Source]:
    """Those that each sync reads."""
    rows = ledger.execute("SELECT record FROM sources ORDER BY id")
    sources = (msgspec.json.decode(record, type=Source) for (record,) in rows)
    return {source.id: source for source in sources if not source.forgotten}


def save_source(ledger: Ledger, source: Source) -> None:
    ledger.execute(
        "INSERT INTO sources VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record",
        (source.id, msgspec.json.encode(source).decode()),
    )


def load_outline(ledger: Ledger, source: str) -> list[Spot]:
    """Of a .bib file as it was last read. It is one value, since a new entry moves all those below it."""
    return get_state(ledger, f"outline {source}", list[Spot]) or []


def save_outline(ledger: Ledger, source: str, outline: tuple[Spot, ...]) -> None:
    set_state(ledger, f"outline {source}", outline or None)


def load_collections(ledger: Ledger, source: str) -> list[Collection]:
    query = "SELECT key, name, parent FROM collections WHERE source = ? ORDER BY key"
    return [Collection(*row) for row in ledger.execute(query, (source,))]


def save_collections(ledger: Ledger, source: str, collections: Iterable[Collection]) -> None:
    with ledger.transaction():
        ledger.execute("DELETE FROM collections WHERE source = ?", (source,))
        ledger.executemany(
            "REPLACE INTO collections VALUES (?, ?, ?, ?)", [(source, c.key, c.name, c.parent) for c in collections]
        )


def collection_paths(collections: Iterable[Collection]) -> dict[str, str]:
    """Each collection's key, and its names from the top joined by "/"."""
    by_key = {collection.key: collection for collection in collections}
    paths = {}
    for key, collection in by_key.items():
        line = [collection]
        while (parent := by_key.get(line[0].parent or "")) and parent not in line:
            line.insert(0, parent)
        paths[key] = "/".join(level.name for level in line)
    return paths


def collections_under(collections: Iterable[Collection], paths: tuple[str, ...]) -> set[str]:
    """Keys of these collections and of all below them."""
    starts = tuple(f"{path.strip(' /').casefold()}/" for path in paths)
    return {key for key, path in collection_paths(collections).items() if f"{path.casefold()}/".startswith(starts)}
