"""Single named values."""

from typing import TypeVar

import msgspec

from zotopics.ledger.database import Ledger

T = TypeVar("T")


def get_state(ledger: Ledger, name: str, kind: type[T]) -> T | None:
    row = ledger.execute("SELECT value FROM state WHERE name = ?", (name,)).fetchone()
    return msgspec.json.decode(row[0], type=kind) if row else None


def set_state(ledger: Ledger, name: str, value: object) -> None:
    """None removes it."""
    if value is None:
        ledger.execute("DELETE FROM state WHERE name = ?", (name,))
    else:
        ledger.execute("REPLACE INTO state VALUES (?, ?)", (name, msgspec.json.encode(value).decode()))
