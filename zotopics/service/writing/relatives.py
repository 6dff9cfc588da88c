"""Finds the entries that a new entry's topic tags may have come from."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from zotopics.ledger.agreements import written_names
from zotopics.ledger.entries import find_listings
from zotopics.ledger.known_tags import Tracked, find_tracked, load_tracked
from zotopics.records import Entry
from zotopics.service.app import App
from zotopics.service.writing.libraries import zotero_libraries
from zotopics.writeback.changes import likenesses
from zotopics.writeback.records import Known


class Relatives:
    """Zotero links a duplicate to its original in no way, and the user may have edited it before it is first read."""

    def __init__(self, app: App, source: str, changed: Mapping[str, Tracked]) -> None:
        self._ledger, self._source, self._changed = app.ledger, source, changed
        self._sources = [library.id for library in zotero_libraries(app)]

    def __call__(self, entry: Entry) -> Iterator[Known]:
        """The surest first. The last kind needs the whole library, so it is looked for only if these are not enough."""
        if not self._ever_wrote:
            return
        replaced = find_tracked(self._ledger, self._source, keys=entry.replaces)
        yield from (row.known for row in replaced.values() if row.known)
        own = self._changed[entry.key]
        for source in self._sources:
            same = find_tracked(self._ledger, source, items=[own.item]).values()
            yield from (row.known for row in same if row.known and (source, row.key) != (self._source, own.key))
        unseen = find_listings(self._ledger, self._source, [key for key, row in replaced.items() if not row.known])
        for new in ([] if own.known else [entry]) + [listing.entry for listing in unseen.values()]:
            yield from (known for likeness in sorted(likenesses(new)) for known in self._marked.get(likeness, ()))

    @cached_property
    def _ever_wrote(self) -> bool:
        return bool(written_names(self._ledger))

    @cached_property
    def _marked(self) -> dict[tuple[str, object], list[Known]]:
        index = defaultdict(list)
        for source in self._sources:
            rows = load_tracked(self._ledger, source).values()
            marked = {row.key: row.known for row in rows if row.known and row.known.marks}
            for key, listing in find_listings(self._ledger, source, marked).items():
                for likeness in likenesses(listing.entry):
                    index[likeness].append(marked[key])
        return index
