"""The collections of one source, and what is filed in them. No numeric library."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from zotopics.records import Collection

FEWEST = 3  # items that a collection needs to be learned from


@dataclass(frozen=True)
class Tree:
    collections: Mapping[str, Collection]  # by key
    filed: Mapping[int, frozenset[str]]  # each item of the source, and the collections it is in directly
    inboxes: frozenset[str] = frozenset()  # neither learned from nor suggested
    finished: frozenset[str] = frozenset()  # learned from, not suggested
    tags: frozenset[str] = frozenset()  # no collections but tags, so having one is not being filed
    in_bulk: frozenset[tuple[int, str]] = frozenset()  # (item, collection) accepted along with others, maybe unread

    @cached_property
    def lines(self) -> dict[str, tuple[str, ...]]:
        """Each collection's key, then its parent's, and so on to the top."""
        lines = {}
        for key in self.collections:
            line = [key]
            while (parent := self.collections[line[-1]].parent) in self.collections and parent not in line:
                line.append(str(parent))
            lines[key] = tuple(line)
        return lines

    def with_ancestors(self, keys: Iterable[str]) -> set[str]:
        return {level for key in keys for level in self.lines.get(key, ())}

    def homes(self, item: int) -> frozenset[str]:
        """Where the item counts as filed: its collections and those above them, but no inbox."""
        return self._homes[self.filed[item]] if item in self.filed else frozenset()

    def checked_homes(self, item: int) -> set[str]:
        """Those that can bear a suggestion out. One that was accepted in bulk would only agree with itself."""
        chosen = (key for key in self.filed.get(item, ()) if (item, key) not in self.in_bulk)
        return self.with_ancestors(set(chosen) - self.inboxes) & self.homes(item)

    @cached_property
    def unfiled(self) -> set[int]:
        return {item for keys, items in self._filed_alike.items() if not self._homes[keys] for item in items}

    @cached_property
    def members(self) -> dict[str, set[int]]:
        """The items of each collection, with those of its subcollections."""
        members: dict[str, set[int]] = {key: set() for key in self.collections}
        for keys, items in self._filed_alike.items():
            for key in self._homes[keys]:
                members[key].update(items)
        return members | {key: self.own[key] for key in self.tags}

    @cached_property
    def own(self) -> dict[str, set[int]]:
        """The items filed in each collection itself."""
        own: dict[str, set[int]] = {key: set() for key in self.collections}
        for keys, items in self._filed_alike.items():
            for key in keys:
                own.get(key, set()).update(items)
        return own

    def is_open(self, key: str) -> bool:
        """Whether it may be suggested. Finishing a collection finishes those under it."""
        return key not in self.inboxes and self.finished.isdisjoint(self.lines[key])

    def is_container(self, key: str) -> bool:
        """A heading over other collections, in which the user files nothing."""
        return bool(self.members[key]) and not self.own[key]

    @cached_property
    def _filed_alike(self) -> dict[frozenset[str], list[int]]:
        """Far fewer sets of collections occur than items, so the work is done once for each."""
        alike = defaultdict(list)
        for item, keys in self.filed.items():
            alike[keys].append(item)
        return alike

    @cached_property
    def _homes(self) -> dict[frozenset[str], frozenset[str]]:
        no_homes = self.inboxes | self.tags
        return {keys: frozenset(self.with_ancestors(keys - self.inboxes) - no_homes) for keys in self._filed_alike}
