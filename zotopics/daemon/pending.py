"""Changes that have been noticed and not yet synced, and how long to wait for more."""

from collections.abc import Sequence

QUIET_SECONDS = 0.25  # saving a paper fires its events within 0.05 s
BURST_KEYS = 3  # more than this looks like an import
BURST_QUIET_SECONDS = 2.0
LONGEST_WAIT = 120.0
MOST_KEYS = 200  # beyond this, reading the whole library is quicker

Changes = dict[str, list[str] | None]


class Pending:
    def __init__(self) -> None:
        self._keys: dict[str, set[str] | None] = {}
        self._since: float | None = None
        self._seen: set[str] = set()  # a few of the keys, enough to tell an import

    def add(self, source: str | None, keys: Sequence[str] | None, now: float) -> float:
        """Notes a change (with no source, one in the tags alone), and tells in how many seconds to sync."""
        if self._since is None:
            self._since = now
        if source is not None:
            known = self._keys.get(source, set())
            both = None if known is None or keys is None else known.union(keys)
            self._keys[source] = None if both is None or len(both) > MOST_KEYS else both
        if keys and len(self._seen) <= BURST_KEYS:
            self._seen.update(keys)
        quiet = BURST_QUIET_SECONDS if len(self._seen) > BURST_KEYS else QUIET_SECONDS
        return max(0.0, min(quiet, self._since + LONGEST_WAIT - now))

    def take(self) -> Changes | None:
        if self._since is None:
            return None
        changes = {source: None if keys is None else sorted(keys) for source, keys in self._keys.items()}
        self._keys, self._since, self._seen = {}, None, set()
        return changes
