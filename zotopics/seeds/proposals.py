"""Proposes collections for the topics that none covers. No numeric library."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from zotopics.seeds.names import plain_name
from zotopics.seeds.records import Proposal
from zotopics.seeds.tree import Tree

SMALLEST = 5
NAMED = 0.4  # a name that is true of less of a topic has missed what holds it together
ABOUT = 0.35  # a collection is about a topic if this share of its items are in the topic
COVERED = 0.5  # a topic needs no collection once this share of its items are in some that are about it
UNDER = 0.6  # a parent holds this share of the proposal's filed items
SAME = 0.6  # proposals that share so much are one and the same
_JOINED = re.compile(r" (?:and|og|och|und|et|y|и) ")


@dataclass(frozen=True)
class Group:
    """A topic, of the whole library or of one collection."""

    name: str
    items: Set[int]
    named: Set[int]  # those of them that the name is true of


def propose_collections(tree: Tree, topics: Iterable[Group]) -> list[Proposal]:
    """Best first: those that would give most items a better place, above all unfiled ones."""
    names = _names(tree, tree.collections)
    proposals = [
        _proposal(topic, _parent(tree, topic.named))
        for topic in _within(tree.filed.keys(), topics)
        if topic.name.casefold() not in names and not _is_covered(tree, topic, tree.collections.keys())
    ]
    return sorted(proposals, key=lambda proposal: (-_worth(tree, proposal), proposal.name))


def propose_subcollections(tree: Tree, parent: str, items: Set[int], topics: Iterable[Group]) -> list[Proposal]:
    """From the topics found among these items of a collection, largest first."""
    below = {key for key, line in tree.lines.items() if parent in line[1:]}
    names = _names(tree, [parent, *below])
    proposals = [
        _proposal(topic, parent)
        for topic in _within(items, topics)
        if topic.name.casefold() not in names and not _is_covered(tree, topic, below)
    ]
    return sorted(proposals, key=lambda proposal: (-len(proposal.items), proposal.name))


def unsettled(proposals: Iterable[Proposal], settled: Sequence[Proposal]) -> list[Proposal]:
    """Without those that the user has created or turned down, under this name or another."""
    names = {proposal.name.casefold() for proposal in settled}
    sets = [set(proposal.items) for proposal in settled]
    return [
        proposal
        for proposal in proposals
        if proposal.name.casefold() not in names
        and not any(len(old.intersection(proposal.items)) >= SAME * max(len(old), len(proposal.items)) for old in sets)
    ]


def _worth(tree: Tree, proposal: Proposal) -> float:
    """A name that joins two subjects, or fits few of its topic's items, makes a poorer collection."""
    served = sum(1 if tree.homes(item) else 3 for item in proposal.items)
    fit = len(proposal.items) / (len(proposal.items) + len(proposal.others))
    return served * fit / (3 if _JOINED.search(proposal.name) else 1)


def _within(items: Set[int], topics: Iterable[Group]) -> list[Group]:
    cut = (Group(topic.name, topic.items & items, topic.named & items) for topic in topics)
    return [topic for topic in cut if len(topic.named) >= max(SMALLEST, NAMED * len(topic.items))]


def _names(tree: Tree, keys: Iterable[str]) -> set[str]:
    return {plain_name(tree.collections[key].name).casefold() for key in keys}


def _proposal(topic: Group, parent: str | None) -> Proposal:
    first = topic.name.split()[0]
    name = topic.name[0].upper() + topic.name[1:] if first.islower() else topic.name  # but mRNA, iOS
    return Proposal(name, parent, tuple(sorted(topic.named)), tuple(sorted(topic.items - topic.named)))


def _is_covered(tree: Tree, topic: Group, keys: Set[str]) -> bool:
    """Unfiled items prove nothing either way, once enough of the topic is filed to tell."""
    held = Counter(key for item in topic.items for key in tree.homes(item) if key in keys)
    about = {key for key, count in held.items() if count >= ABOUT * len(tree.members[key])}
    covered = sum(not about.isdisjoint(tree.homes(item)) for item in topic.named)
    filed = sum(bool(tree.homes(item)) for item in topic.named)
    return covered >= COVERED * max(filed, min(SMALLEST + 1, len(topic.named)))


def _parent(tree: Tree, items: Set[int]) -> str | None:
    """The smallest open collection that holds most of the items that are filed."""
    held = Counter(key for item in items for key in tree.homes(item))
    least = UNDER * max(sum(bool(tree.homes(item)) for item in items), len(items) / 2)
    fitting = [key for key, count in held.items() if count >= least and tree.is_open(key)]
    return min(fitting, key=lambda key: (len(tree.members[key]), -len(tree.lines[key]), key), default=None)
