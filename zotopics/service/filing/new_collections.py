"""Collections that the user might add: for topics that none covers, and inside a large one."""

from collections.abc import Sequence
from dataclasses import dataclass

from zotopics.errors import UserError
from zotopics.ledger.items import load_items
from zotopics.ledger.verdicts import load_settled
from zotopics.seeds.proposals import SMALLEST, propose_subcollections, unsettled
from zotopics.seeds.records import Proposal
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.filing.shelves import Shelves, known_collection, shelves_of
from zotopics.service.filing.suggesting import as_groups, findings_of
from zotopics.service.topics.browsing import ItemBrief, brief_of

AT_A_TIME = 5
FEWEST_TO_SPLIT = 3 * SMALLEST


@dataclass(frozen=True)
class ProposedCollection:
    source: str
    name: str
    parent_key: str | None
    parent: str | None  # its path
    items: list[ItemBrief]  # those that the name is true of
    others: list[ItemBrief]  # the rest of the topic
    unfiled: int  # of `items`


@use_case(Lane.SLOW)
def suggest_subcollections(app: App, source: str, collection: str, subtree: bool = False) -> list[ProposedCollection]:
    """From topics found among the collection's own items or, with `subtree`, among all that lie under it."""
    shelves = shelves_of(app, source)
    tree, key = shelves.tree, known_collection(shelves, collection)
    under = set().union(*(tree.own[other] for other, line in tree.lines.items() if key in line))
    items = under if subtree else tree.own[key]
    if len(items) < FEWEST_TO_SPLIT:
        raise UserError(
            f"{shelves.paths[key]} has too few items to divide: {len(items)}, where {FEWEST_TO_SPLIT} are needed.",
            "Include the items of its subcollections." if len(under) >= FEWEST_TO_SPLIT else "Choose a larger one.",
        )
    from zotopics.service.work.subsets import topics_within

    topics = as_groups(topics_within(app, load_items(app.ledger, items)))
    proposals = unsettled(propose_subcollections(tree, key, items, topics), load_settled(app.ledger, source))
    return _shown(app, shelves, proposals)


def best_proposals(app: App, shelves: Shelves) -> list[ProposedCollection]:
    findings = findings_of(app, shelves.source.id)
    proposals = unsettled(findings.proposals if findings else [], load_settled(app.ledger, shelves.source.id))
    return _shown(app, shelves, proposals[:AT_A_TIME])


def _shown(app: App, shelves: Shelves, proposals: Sequence[Proposal]) -> list[ProposedCollection]:
    def briefs(ids: Sequence[int]) -> list[ItemBrief]:
        return sorted(map(brief_of, load_items(app.ledger, ids)), key=lambda brief: brief.title.casefold())

    return [
        ProposedCollection(
            shelves.source.id,
            proposal.name,
            proposal.parent if proposal.parent in shelves.paths else None,
            shelves.paths.get(proposal.parent or ""),
            briefs(proposal.items),
            briefs(proposal.others),
            sum(not shelves.tree.homes(item) for item in proposal.items),
        )
        for proposal in proposals
    ]
