"""The history of citekeys. Every key here was given by a source."""

from collections import defaultdict
from dataclasses import dataclass

from zotopics.ledger.database import Ledger, as_json


@dataclass(frozen=True)
class FormerKey:
    """A key that no source gives any more."""

    citekey: str
    source: str
    date: str
    became: str | None  # None if the paper vanished, or has no key now


@dataclass(frozen=True)
class Clash:
    """One key on different papers. BibTeX ignores case when it compares keys."""

    citekey: str
    since: str
    items: tuple[int, ...]


_HISTORY = "FROM citekeys JOIN entries ON entries.id = citekeys.entry"


def former_keys(ledger: Ledger) -> list[FormerKey]:
    current = defaultdict(list)
    for item, source, citekey in ledger.execute(
        f"SELECT item, source, citekey {_HISTORY} WHERE until IS NULL AND status != 'trashed' "
        "ORDER BY since DESC, citekey"
    ):
        current[item].append((source, citekey))
    ended = ledger.execute(
        f"""SELECT citekey, source, item, max(until) {_HISTORY}
        WHERE citekey NOT IN (SELECT citekey FROM citekeys WHERE until IS NULL) GROUP BY citekey ORDER BY citekey"""
    )
    return [
        FormerKey(citekey, source, date, _successor(current[item], source)) for citekey, source, item, date in ended
    ]


def unknown_keys(ledger: Ledger, citekeys: list[str]) -> set[str]:
    """Those of these that no source gives now."""
    query = f"SELECT citekey {_HISTORY} WHERE until IS NULL AND citekey IN (SELECT value FROM json_each(?))"
    return set(citekeys) - {citekey for (citekey,) in ledger.execute(query, (as_json(citekeys),))}


def clashes(ledger: Ledger) -> list[Clash]:
    uses = defaultdict(list)
    query = f"SELECT citekey, since, item {_HISTORY} WHERE until IS NULL AND status != 'trashed' ORDER BY citekey"
    for citekey, since, item in ledger.execute(query):
        uses[citekey.casefold()].append((citekey, since, item))
    return [
        Clash(rows[0][0], max(since for _, since, _ in rows), tuple(sorted(items)))
        for rows in uses.values()
        if len(items := {item for _, _, item in rows}) > 1
    ]


def _successor(keys: list[tuple[str, str]], source: str) -> str | None:
    """The newest key of the same paper, from the same source if it has one."""
    return min(keys, key=lambda pair: pair[0] != source)[1] if keys else None
