"""Lists of items, and the LaTeX that cites them."""

from collections.abc import Iterable
from dataclasses import dataclass

from zotopics.ledger.citekeys import clashes
from zotopics.ledger.items import load_items
from zotopics.records import Item
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.topics.browsing import ItemBrief, brief_of


@dataclass(frozen=True)
class Cite:
    latex: str  # empty if no item can be cited
    cited: int
    left_out: int  # items with no citekey, or with one that LaTeX cannot use or that names another paper too


@dataclass(frozen=True)
class Briefs:
    items: list[ItemBrief]


@use_case(Lane.INSTANT)
def describe_items(app: App, items: list[int]) -> Briefs:
    """In the order given, without those that have left the library."""
    return Briefs([brief_of(item) for item in in_given_order(app, items)])


@use_case(Lane.INSTANT)
def cite_items(app: App, items: list[int]) -> Cite:
    r"""`\cite{…}` with the citekeys that the sources gave, in the order of the items."""
    found = in_given_order(app, items)
    keys = list(usable_citekeys(app, found).values())
    return Cite(f"\\cite{{{','.join(keys)}}}" if keys else "", len(keys), len(found) - len(keys))


def usable_citekeys(app: App, items: Iterable[Item]) -> dict[int, str]:
    from zotopics.sources.bib.keys import UNCITABLE

    clashing = {clash.citekey.casefold() for clash in clashes(app.ledger)}
    return {
        item.id: item.citekey
        for item in items
        if item.citekey and not UNCITABLE.search(item.citekey) and item.citekey.casefold() not in clashing
    }


def in_given_order(app: App, ids: list[int]) -> list[Item]:
    items = {item.id: item for item in load_items(app.ledger, ids)}
    return [items[number] for number in dict.fromkeys(ids) if number in items]
