"""Where items lie on the map."""

from collections.abc import Mapping

from zotopics.ledger.database import Ledger

Point = tuple[float, float]


def load_points(ledger: Ledger) -> dict[int, Point]:
    """Also of items that have left the library, which return to their places."""
    return {item: (x, y) for item, x, y in ledger.execute("SELECT item, x, y FROM map_points")}


def added_points(ledger: Ledger) -> set[int]:
    """Items that were put on the map after it was drawn."""
    return {item for (item,) in ledger.execute("SELECT item FROM map_points WHERE added")}


def save_points(ledger: Ledger, points: Mapping[int, Point], *, added: bool) -> None:
    """Unless they are `added`, they are the whole map."""
    with ledger.transaction():
        if not added:
            ledger.execute("DELETE FROM map_points")
        rows = [(item, x, y, added) for item, (x, y) in points.items()]
        ledger.executemany("REPLACE INTO map_points VALUES (?, ?, ?, ?)", rows)
