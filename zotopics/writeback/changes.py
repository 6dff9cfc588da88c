"""What became of one entry's tags between two readings, and whose each new tag is. Pure."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from zotopics.records import Entry
from zotopics.writeback.records import Known, Mark
from zotopics.writeback.tag_names import has_prefix


@dataclass(frozen=True)
class Background:
    prefix: str
    names: Collection[str]  # of the topics' tags, and of all tags ever written
    relatives: Callable[[Entry], Iterable[Known]]  # the entries that it may have been copied or merged from
    moment: float
    rival: bool = False  # then a tag that is back after its removal is more likely the other install's


@dataclass
class Change:
    entry: Entry
    before: Known
    after: Known
    copied: bool  # it is new, or has had duplicates merged into it
    lost: list[str] = field(default_factory=list)  # topic tags that are gone, whoever owned them
    by_hand: list[str] = field(default_factory=list)  # manual tags, of any name, that are new or were automatic
    restored: list[str] = field(default_factory=list)  # zotopics' tags that the user took off and then put back
    returned: list[str] = field(default_factory=list)  # tags that zotopics removed, and that are there again
    foreign: list[str] = field(default_factory=list)  # automatic topic tags that nothing explains

    def mark(self, name: str, mark: Mark) -> None:
        self.after = replace(self.after, marks=self.after.marks | {name: mark})


def give_up(known: Known, names: Collection[str]) -> Known:
    """The user has taken these tags off the entry, or made them their own."""
    if known.marks.keys().isdisjoint(names) and known.holds.keys().isdisjoint(names):
        return known
    marks = {name: replace(mark, state="lost") if name in names else mark for name, mark in known.marks.items()}
    return replace(known, marks=marks, holds={name: hold for name, hold in known.holds.items() if name not in names})


def compare(entry: Entry, before: Known | None, background: Background) -> Change:
    """`before` is None for an entry that was not there at the last reading."""
    was = before or Known()
    tags = {tag.name: tag.automatic for tag in entry.tags}
    copied = before is None or bool(set(entry.replaces) - set(was.replaces))
    change = Change(entry, was, Known(tags, was.marks, was.holds, entry.replaces), copied)
    unmerged = bool(set(was.replaces) - set(entry.replaces))  # undoing a merge takes the other entry's tags back
    for name in sorted(was.tags.keys() - tags.keys()):
        if was.owns(name):
            change.mark(name, replace(was.marks[name], state="removed"))  # until the whole library says why it went
        if (was.owns(name) or name in background.names) and not unmerged:
            change.lost.append(name)
    for name in (name for name, automatic in tags.items() if was.tags.get(name) != automatic):
        watched = name in background.names or has_prefix(background.prefix, name)
        if not (change.copied and watched and _inherit(change, name, background)):
            _gain(change, name, background, existing=before is not None)
    return change


def _inherit(change: Change, name: str, background: Background) -> bool:
    """Whether the tag came with a duplicate, a copy or a merge. If so, it is zotopics' here if it was there."""
    automatic = change.after.tags[name]
    for relative in background.relatives(change.entry):
        mark, same_type = relative.marks.get(name), relative.tags.get(name) == automatic
        if mark and (automatic or (same_type and mark.state == "ours")):
            if name not in change.before.tags:
                change.mark(name, replace(mark, state="ours", since=background.moment))
            return True
        if same_type:
            change.after = give_up(change.after, [name])  # in a merge the user's manual tag wins
            return True
    return False


def inherit_renamed(change: Change, renamed: Mapping[str, str], background: Background) -> None:
    """For an entry that was duplicated or merged between the same two readings as a rename."""
    for old, new in renamed.items():
        if change.copied and change.after.tags.get(new) is False and new not in change.before.tags:
            owners = (
                it for it in background.relatives(change.entry) if it.owns(old) and (it.owns(new) or new not in it.tags)
            )
            if owner := next(owners, None):
                change.mark(new, owner.marks[old])


def _gain(change: Change, name: str, background: Background, existing: bool) -> None:
    mark = change.before.marks.get(name)
    if not change.after.tags[name]:
        if existing:  # on a new entry it was imported, and says nothing
            change.by_hand.append(name)
        change.after = give_up(change.after, [name])
    elif mark and not (background.rival and mark.state == "removed"):
        change.mark(name, replace(mark, state="ours"))
        if mark.state != "ours":
            (change.restored if mark.state == "lost" else change.returned).append(name)
    elif has_prefix(background.prefix, name) and name not in change.before.tags:
        change.foreign.append(name)


def likenesses(entry: Entry) -> set[tuple[str, object]]:
    """What a duplicate is likely to have in common with its original, even after the user has edited it."""
    fields = {"title": entry.title, "abstract": entry.abstract, "doi": entry.doi, "citekey": entry.citekey}
    shared = fields | {"authors": entry.authors, "volume": entry.venue and (entry.venue, entry.date)}
    return {(name, value) for name, value in shared.items() if value}


def adopt(known: Known, prefix: str, topics: Mapping[str, int], moment: float) -> Known:
    """Makes every automatic topic tag on the entry this install's own."""
    names = [name for name, automatic in known.tags.items() if automatic and has_prefix(prefix, name)]
    marks = {name: Mark("ours", topics.get(name), since=moment) for name in names if not known.owns(name)}
    return replace(known, marks=known.marks | marks)
