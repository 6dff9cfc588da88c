"""Plans a library's tag steps from the ledger alone."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from zotopics.ledger.agreements import Planned, load_agreement
from zotopics.ledger.items import changed_items
from zotopics.ledger.known_tags import Tracked, find_tracked, load_tracked
from zotopics.service.app import App
from zotopics.service.topics.current import retagged_items, topics_revision, wanted_tags
from zotopics.service.writing.libraries import spellings
from zotopics.writeback.planner import plan_tags
from zotopics.writeback.records import Step


@dataclass(frozen=True)
class Plan:
    rows: Mapping[str, Tracked]  # the entries that were considered
    steps: dict[str, list[Step]]  # for those that need any
    made_from: Planned | None = None


def plan_changes(app: App, source: str, pending: list[str]) -> Plan:
    """Considers only the entries that are pending, or that have changed since the last plan."""
    with app.ledger.snapshot():
        agreement = load_agreement(app.ledger, source)
        last, now = agreement.planned, Planned(agreement.noticed, topics_revision(app), app.settings.tag_prefix)
        retagged = retagged_items(app, last.topics) if last and last.prefix == now.prefix else None
        if last is None or retagged is None:
            rows = load_tracked(app.ledger, source)
        else:
            rows = find_tracked(app.ledger, source, {*retagged, *changed_items(app.ledger, last.library)}, pending)
        return Plan(rows, steps_for(app, rows), now)


def plan_afresh(app: App, source: str) -> Plan:
    """What `apply` would do: every entry, and nothing held because it was undone."""
    with app.ledger.snapshot():
        rows = load_tracked(app.ledger, source)
        return Plan(rows, steps_for(app, rows, holds=False))


def plan_undoing(app: App, source: str, pending: list[str]) -> Plan:
    """Only what is left of undoing, for a library that gets no other tag changes just now."""
    rows = find_tracked(app.ledger, source, keys=pending)
    live = ((key, row.known) for key, row in rows.items() if row.known and row.status != "vanished")
    return Plan(rows, {key: steps for key, known in live if (steps := plan_tags(key, known, None))})


def steps_for(app: App, rows: Mapping[str, Tracked], holds: bool = True) -> dict[str, list[Step]]:
    if not rows:
        return {}
    wanted, spelt = wanted_tags(app, {row.item for row in rows.values()}), spellings(app)
    planned = {}
    for key, row in sorted(rows.items()):
        if row.known and row.status != "vanished":
            known = row.known if holds or not row.known.holds else replace(row.known, holds={})
            if steps := plan_tags(key, known, _wanted(row, wanted.get(row.item), spelt)):
                planned[key] = steps
    return planned


def _wanted(row: Tracked, tags: Mapping[int, str] | None, spelt: Mapping[str, str]) -> dict[str, int] | None:
    """An entry in the trash, or not placed yet, keeps what it has. One that is left out should have no topic tag."""
    if row.status == "left out":
        return {}
    if row.status == "trashed" or tags is None:
        return None
    return {spelt.get(name, name): topic for topic, name in tags.items()}
