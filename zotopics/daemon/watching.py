"""Keeping one watch on each source, and one on the settings."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from zotopics.daemon import watches
from zotopics.daemon.watches import FileWatch, Mark, Watch, file_mark
from zotopics.home import Home
from zotopics.records import is_zotero
from zotopics.service.app import open_app
from zotopics.service.library.sources import chosen_sources
from zotopics.service.watching import zotero_mark
from zotopics.settings import ZoteroSettings

WEB_POLL_SECONDS = 60.0


class Watching:
    def __init__(
        self,
        home: Home,
        has_addon: Callable[[], bool],
        on_source: Callable[[str, Mark], None],
        on_settings: Callable[[], None],
    ) -> None:
        self._home, self._has_addon, self._on_source = home, has_addon, on_source
        self._loop = asyncio.get_running_loop()
        self._watches: dict[str, Watch] = {}
        self._zotero = ZoteroSettings()
        self._renewing = asyncio.Lock()
        look = partial(file_mark, home.settings)
        self._settings = Watch(look, lambda mark: self._tell(on_settings), watches.POLL_SECONDS, known=look())
        self._settings.start()

    @property
    def sources(self) -> list[str]:
        return list(self._watches)

    async def renew(self) -> None:
        """Follows the ledger and the settings, which say what the sources are."""
        async with self._renewing:
            self._settings.wake()
            sources, zotero = await asyncio.to_thread(self._chosen)
            for source in self.sources:
                if source not in sources or (is_zotero(source) and zotero != self._zotero):
                    self._watches.pop(source).end()
            self._zotero = zotero
            for source in sources:
                if source not in self._watches:
                    self._watches[source] = self._watch(source, zotero)
                    self._watches[source].start()

    def end(self) -> None:
        for watch in (self._settings, *self._watches.values()):
            watch.end()

    def _chosen(self) -> tuple[list[str], ZoteroSettings]:
        with open_app(self._home) as app:
            return chosen_sources(app), app.settings.zotero

    def _watch(self, source: str, zotero: ZoteroSettings) -> Watch:
        def report(mark: Mark) -> None:
            self._tell(partial(self._on_source, source, mark))

        if not is_zotero(source):
            return FileWatch(Path(source), report)
        if zotero.api == "web":  # it lags behind the add-on's events, until Zotero has synced
            return Watch(partial(zotero_mark, source, zotero), report, WEB_POLL_SECONDS)
        return Watch(lambda: None if self._has_addon() else zotero_mark(source, zotero), report, watches.POLL_SECONDS)

    def _tell(self, callback: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the daemon has stopped meanwhile
            self._loop.call_soon_threadsafe(callback)
