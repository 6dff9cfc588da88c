"""Placing new and edited items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from zotopics.ledger import placements, topics
from zotopics.ledger.items import load_items
from zotopics.ledger.topics import FitState
from zotopics.service.app import App
from zotopics.service.work.item_vectors import item_vectors
from zotopics.topics.describing import name_of
from zotopics.topics.membership import without_text
from zotopics.topics.naming import Name
from zotopics.topics.packing import unpack
from zotopics.topics.placing import Fitted, place
from zotopics.topics.records import Placement
from zotopics.topics.survey import has_text

BATCH = 1000


@dataclass(frozen=True)
class Loaded:
    fitted: Fitted | None  # None if no item had any text
    names: dict[int, Name]


_loaded: dict[str, Loaded] = {}


def load_fitted(app: App) -> Loaded:
    """The last fit, which stays in memory until there is another."""
    with app.ledger.snapshot():
        if (state := topics.load_fit(app.ledger)) is None:
            return Loaded(None, {})
        if state.token not in _loaded:
            _loaded.clear()
            arrays, found = topics.load_space(app.ledger), topics.load_topics(app.ledger)
            fitted = unpack(arrays) if arrays else None
            # A topic that lasts without items earns no tags: its rule may be that of an earlier model.
            names = {topic: name_of(found[topic]) for topic in fitted.centres.ids.tolist()} if fitted else {}
            _loaded[state.token] = Loaded(fitted, names)
    return _loaded[state.token]


def place_items(app: App, state: FitState, waiting: Sequence[int], again: Sequence[int]) -> tuple[int, ...]:
    """Call it in a turn. Items in `again` are placed with no regard to where they were."""
    loaded, items = load_fitted(app), load_items(app.ledger, [*waiting, *again])
    before = placements.load_placements(app.ledger, set(waiting) - set(again), detail=False)
    held = {item: placed.topic for item, placed in before.items() if placed.topic is not None}
    blank = without_text(loaded.fitted.centres.ids.tolist() if loaded.fitted else [])
    placed = {item.id: Placement(item.id, item.digest, None, (), blank, b"") for item in items}
    readable, newcomers = [item for item in items if has_text(item)], placements.newcomer_vectors(app.ledger)
    group_seen = state.group_seen or (bool(readable) and not loaded.fitted)
    for start in range(0, len(readable), BATCH):
        if loaded.fitted:
            batch = readable[start : start + BATCH]
            found, grouped = place(loaded.fitted, loaded.names, batch, item_vectors(app, batch), newcomers, held)
            placed |= {placement.item: placement for placement in found}
            group_seen |= grouped
    with app.ledger.transaction():
        placements.save_placements(app.ledger, placed.values())
        topics.save_fit(app.ledger, replace(state, group_seen=group_seen))
        topics.raise_revision(app.ledger, placed)
    return tuple(placed)
