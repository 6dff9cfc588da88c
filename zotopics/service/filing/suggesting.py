"""Keeps the stored suggestions up to date. They are worked out on demand, so that a plain sync stays quick."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

import msgspec

from zotopics.ledger.filings import save_filings
from zotopics.ledger.fulltext import fulltext_revision
from zotopics.ledger.items import library_revision, load_items
from zotopics.ledger.seeds import seeds_revision
from zotopics.ledger.sources import load_sources
from zotopics.ledger.state import get_state, set_state
from zotopics.ledger.verdicts import load_verdicts
from zotopics.records import Item, digest_of
from zotopics.seeds.proposals import Group, propose_collections
from zotopics.seeds.records import Proposal, Trial
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.filing.shelves import Shelves, all_shelves, forget_undone
from zotopics.service.library.model import known_model
from zotopics.service.topics.current import Members, topic_members, topics_revision

BASIS = "suggestions basis"
NEW_FOR, MOST_NEW = timedelta(days=14), 50
UNDER_REVIEW_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Findings:
    """What is stored for a source, beside its filings."""

    learned_from: str = ""  # a digest of all that the filings depend on
    trials: list[Trial] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)


@use_case(Lane.SLOW, changes=True)
def refresh_suggestions(app: App) -> bool:
    """Works the suggestions out again if anything has changed, and tells whether it had."""
    forget_undone(app)
    with app.ledger.snapshot():
        if is_fresh(app):
            return False
        basis, topics = _basis(app), as_groups(topic_members(app))
        sources = [(shelves, load_items(app.ledger, shelves.tree.filed)) for shelves in all_shelves(app)]
    for shelves, items in sources:
        findings = replace(_refiled(app, shelves, items), proposals=propose_collections(shelves.tree, topics))
        set_state(app.ledger, _name(shelves.source.id), findings)
    set_state(app.ledger, BASIS, basis)
    return True


def is_fresh(app: App) -> bool:
    return get_state(app.ledger, BASIS, str) == _basis(app)


def findings_of(app: App, source: str) -> Findings | None:
    """None until the first suggestions for it have been worked out."""
    return get_state(app.ledger, _name(source), Findings)


def as_groups(topics: list[Members]) -> list[Group]:
    return [Group(topic.label, set(topic.items), set(topic.tagged)) for topic in topics]


def _refiled(app: App, shelves: Shelves, items: list[Item]) -> Findings:
    """Most changes, such as tags written, have no bearing on the filings. Then the stored ones stand."""
    source, tree = shelves.source.id, shelves.tree
    waiting = _newly_saved(items) | _under_review(app, source)
    filing = (sorted(tree.filed.items()), tree.collections, tree.inboxes, tree.finished, sorted(tree.in_bulk))
    inputs = (known_model(app), fulltext_revision(app.ledger), items, shelves.rejected, waiting, filing)
    digest = digest_of(msgspec.json.encode(inputs, order="deterministic").decode())
    stored = findings_of(app, source)
    if stored and stored.learned_from == digest:
        return stored
    if tree.collections and items:
        from zotopics.service.work.filings import find_filings

        filings, trials = find_filings(app, shelves, items, waiting)
    else:
        filings, trials = [], []
    findings = Findings(digest, trials, stored.proposals if stored else [])
    with app.ledger.transaction():
        save_filings(app.ledger, source, filings)
        set_state(app.ledger, _name(source), findings)
    return findings


def _newly_saved(items: list[Item]) -> set[int]:
    """Saved in the last days, a few at a time. What was imported within one hour came with its filing."""
    since, few = _ago(NEW_FOR)[:10], min(MOST_NEW, len(items) / 4)
    by_hour = Counter(item.added[:13] for item in items)
    return {item.id for item in items if item.added >= since and by_hour[item.added[:13]] <= few}


def _under_review(app: App, source: str) -> set[int]:
    """Accepting one of an item's suggestions must not whisk its others away."""
    return {v.item for v in load_verdicts(app.ledger, source, since=_ago(UNDER_REVIEW_FOR)) if v.state != "rejected"}


def _ago(time: timedelta) -> str:
    return (datetime.now(UTC) - time).isoformat(timespec="seconds")


def _basis(app: App) -> str:
    ledger, today = app.ledger, _ago(timedelta())[:10]
    revisions = library_revision(ledger), seeds_revision(ledger), topics_revision(app), fulltext_revision(ledger)
    return repr((revisions, known_model(app), today, list(load_sources(ledger))))


def _name(source: str) -> str:
    return f"suggestions for {source}"
