"""What the user meant by the changes to a library's tags. Pure.

Zotero tells nobody that a tag was renamed or deleted, so both are read from the state of all its items.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from msgspec.structs import replace

from zotopics.writeback.changes import Change
from zotopics.writeback.records import Known
from zotopics.writeback.tag_names import has_prefix

MOST_VANISHED = 2  # tags gone from all their items at once
MOST_REMOVED = 20  # removals that no rename or deletion explains
Holders = Mapping[str, dict[str, Known]]


@dataclass(frozen=True)
class Library:
    """The rest of the picture, needed only when a tag has gone missing."""

    prefix: str
    topics: Collection[str]  # the names of the topics' tags
    entries: Mapping[str, Known]  # as they are now, outside the trash
    elsewhere: Mapping[str, int]  # how many entries of other libraries have each of zotopics' tags


@dataclass
class Edits:
    renamed: dict[str, str] = field(default_factory=dict)  # the new name may be another topic's
    deleted: list[str] = field(default_factory=list)
    removed: list[tuple[str, str]] = field(default_factory=list)  # an entry's key and a tag
    added: list[tuple[str, str]] = field(default_factory=list)
    missing: Counter[str] = field(default_factory=Counter)  # zotopics' tags that went, other than by a rename
    alarming: bool = False  # looks more like an accident than like edits


def read_edits(changes: Sequence[Change], library: Library) -> Edits:
    losers = defaultdict(list)
    for change in changes:
        for name in change.lost:
            losers[name].append(change)
    holders = _holders(changes, library) if losers else {}
    edits = Edits(_renames(losers, holders, library))
    gone = {name: losing for name, losing in sorted(losers.items()) if name not in edits.renamed}
    _read_losses(edits, gone, holders, library)
    for change in changes:
        renamed = {edits.renamed.get(name) for name in change.lost}
        edits.added += [(change.entry.key, name) for name in change.by_hand + change.restored if name not in renamed]
    return edits


def _holders(changes: Iterable[Change], library: Library) -> Holders:
    """For each tag, the entries that had it before and have it still."""
    before = {change.entry.key: change.before for change in changes}
    holders: dict[str, dict[str, Known]] = defaultdict(dict)
    for key, known in library.entries.items():
        was = before.get(key, known)
        for name in known.tags.keys() & was.tags.keys():
            holders[name][key] = was
    return holders


def _renames(losers: Mapping[str, list[Change]], holders: Holders, library: Library) -> dict[str, str]:
    """Each new name explains one lost tag on an item. Where several could be meant, the larger and likelier wins."""

    def rank(pair: tuple[str, str]) -> tuple[object, ...]:
        return (
            -len(losers[pair[0]]),
            not has_prefix(library.prefix, pair[1]),
            -SequenceMatcher(None, *pair).ratio(),
            pair,
        )

    keys = {old: {change.entry.key for change in losing} for old, losing in losers.items()}
    pairs = [(old, new) for old, losing in losers.items() for new in _new_names(old, losing, holders, library)]
    renamed: dict[str, str] = {}
    explained: dict[str, set[str]] = defaultdict(set)
    for old, new in sorted(pairs, key=rank):
        if old not in renamed and not keys[old] <= explained[new]:
            renamed[old] = new
            explained[new] |= keys[old]
    return renamed


def _new_names(old: str, losing: list[Change], holders: Holders, library: Library) -> Iterator[str]:
    """The manual tags that have appeared in this one's place on all its items."""
    shown = [change for change in losing if not change.entry.trashed] or losing
    left = list(holders[old].values())
    if not any(change.before.owns(old) for change in losing) or (left and not _written_after(old, shown, left)):
        return
    common = set.intersection(*({name for name, auto in change.after.tags.items() if not auto} for change in shown))
    for name in common & {name for change in shown for name in change.by_hand}:
        if name in library.topics:
            fits = len(shown) > 1 and not left  # on a lone item it is a move to another topic
        else:
            # Any other name must be new, or zotopics would come to own one of the user's tags.
            fits = has_prefix(library.prefix, name) or (len(shown) > 1 and not holders[name])
        if fits:
            yield name


def _written_after(name: str, losing: list[Change], left: list[Known]) -> bool:
    """Whether the tag is left only where a run, under way during the rename, went on to write it."""
    latest = max(change.before.marks[name].since if change.before.owns(name) else 0 for change in losing)
    return len(losing) > 1 and all(was.unread and was.owns(name) and was.marks[name].since > latest for was in left)


def _read_losses(edits: Edits, losers: Mapping[str, list[Change]], holders: Holders, library: Library) -> None:
    vanished = unexplained = 0
    for name, losing in losers.items():
        shown = [change for change in losing if not change.entry.trashed]
        ours = [change for change in shown if change.before.owns(name)]
        everywhere = bool(ours) and not holders[name]
        edits.missing += Counter({name: len(ours)})
        vanished += bool(ours) and not any(was.owns(name) for was in holders[name].values())
        unexplained += 0 if everywhere else len(ours)
        # One tag gone while an older one is back: a backup, or another install, has put the entry back in time.
        edits.alarming |= any(change.returned for change in ours)
        # Off a lone item, or off a few copies in a group, it says nothing about the topic as a whole.
        weighty = len(shown) > 1 and len(shown) >= library.elsewhere.get(name, 0)
        if everywhere and weighty and name not in edits.renamed.values():
            edits.deleted.append(name)
        else:
            edits.removed += [(change.entry.key, name) for change in losing]
    edits.alarming |= vanished > MOST_VANISHED or unexplained > MOST_REMOVED


def follow_renames(before: Known, after: Known, renamed: Mapping[str, str]) -> Known:
    """A renamed tag is manual, and still zotopics' own, except where the user had the new name already."""
    marks, holds = dict(after.marks), dict(after.holds)
    for old, new in renamed.items():
        replaced = before.owns(old) and new in after.tags and not after.tags[new]
        if replaced and (new not in before.tags or before.owns(new)):
            marks[new] = before.marks[new if before.owns(new) and new not in renamed else old]
        elif old in before.marks and not before.owns(old) and new not in after.tags:
            marks.setdefault(new, before.marks[old])
        if old in before.holds:
            holds.pop(old, None)
            holds[new] = before.holds[old]
    return replace(after, marks=marks, holds=holds)
