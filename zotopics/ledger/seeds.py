"""The user's typed phrases and picked tags, and what they have said about their collections."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from zotopics.ledger.database import Ledger
from zotopics.ledger.state import get_state, set_state
from zotopics.seeds.names import Role

SeedKind = Literal["phrase", "tag"]
REVISION = "seeds revision"


@dataclass(frozen=True)
class Marking:
    role: Role | None = None  # until the user has answered, it counts as a subject
    tagged: bool = False  # it is a topic of its own, with a tag


def seeds_revision(ledger: Ledger) -> int:
    """Rises with every change of seeds, markings or verdicts."""
    return get_state(ledger, REVISION, int) or 0


def raise_seeds_revision(ledger: Ledger) -> None:
    with ledger.transaction():
        set_state(ledger, REVISION, seeds_revision(ledger) + 1)


def load_markings(ledger: Ledger, source: str) -> dict[str, Marking]:
    rows = ledger.execute("SELECT collection, role, tagged FROM collection_roles WHERE source = ?", (source,))
    return {key: Marking(role, bool(tagged)) for key, role, tagged in rows}


def save_marking(ledger: Ledger, source: str, key: str, marking: Marking) -> None:
    ledger.execute("REPLACE INTO collection_roles VALUES (?, ?, ?, ?)", (source, key, marking.role, marking.tagged))
    raise_seeds_revision(ledger)


def load_seeds(ledger: Ledger, kind: SeedKind) -> list[str]:
    return [name for (name,) in ledger.execute("SELECT name FROM seeds WHERE kind = ? ORDER BY name", (kind,))]


def save_seeds(ledger: Ledger, kind: SeedKind, names: Iterable[str]) -> None:
    """Replaces all of that kind."""
    with ledger.transaction():
        ledger.execute("DELETE FROM seeds WHERE kind = ?", (kind,))
        ledger.executemany("INSERT INTO seeds VALUES (?, ?)", [(kind, name) for name in names])
        raise_seeds_revision(ledger)
