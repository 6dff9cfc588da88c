"""From an attachment to its text: a PDF on this machine, or else what Zotero has indexed."""

import hashlib
import os
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from zotopics.errors import UserError
from zotopics.fulltext import Body, FileStatus, Seen
from zotopics.records import Attachment, digest_of, is_zotero
from zotopics.settings import ZoteroSettings
from zotopics.sources.pdf import PDF
from zotopics.sources.pdf.locating import locate
from zotopics.sources.pdf.process import PdfReader

if TYPE_CHECKING:
    from zotopics.sources.zotero.client import Client

LIMIT_MB = 1024
LONGEST_INDEX = 2_000_000  # characters of indexed text that are read
WAITS = (120, 1800, 6 * 3600, 2 * 86400, 14 * 86400)  # seconds until a file that gave nothing is tried again
_INDEXED = ("text/html", "application/xhtml+xml", "application/epub+zip")


@dataclass(frozen=True, slots=True)
class File:
    source: str
    attachment: Attachment

    @property
    def place(self) -> str:
        return f"{self.source}\n{self.attachment.key}\n{self.attachment.path}"

    @property
    def is_pdf(self) -> bool:
        return self.attachment.media_type == PDF


def readable(attachments: Iterable[tuple[str, Attachment]]) -> list[File]:
    """An item's files in the order to try them: PDFs first."""
    files = (File(source, attachment) for source, attachment in attachments)
    wanted = (
        file for file in files if file.is_pdf or (is_zotero(file.source) and file.attachment.media_type in _INDEXED)
    )
    return sorted(wanted, key=lambda file: not file.is_pdf)


def stamp_of(path: str) -> str:
    try:
        status = os.stat(path)  # noqa: PTH116 (for every attachment at every sync)
    except (OSError, ValueError):
        return ""
    return f"{status.st_size} {status.st_mtime_ns}"


def is_current(seen: Seen | None) -> bool:
    return seen is not None and stamp_of(seen.path) == seen.stamp and (not seen.tries or time.time() < seen.due)


class Opener(ExitStack):
    """Holds the PDF process and the connections to Zotero. It touches no ledger, so it can work in a thread."""

    def __init__(self, settings: ZoteroSettings, known: Mapping[str, FileStatus]) -> None:
        super().__init__()
        self._settings, self._known = settings, dict(known)
        self._pdfs = PdfReader()
        self._clients: dict[str, Client] = {}
        self._unavailable: set[str] = set()
        self.callback(self._pdfs.close)

    def look(self, file: File, before: Seen | None) -> tuple[Seen | None, Body | None]:
        """How the file is now, and its body if that is new. While Zotero is closed, what was known stands."""
        if not is_zotero(file.source):
            found = locate(file.attachment.path, Path(file.source).parent)
            return self._pdf(found, before) if found else (_nothing("", "missing", before), None)
        if before and file.is_pdf and os.path.isfile(before.path):  # noqa: PTH113 (never raises)
            return self._pdf(Path(before.path), before)
        if file.source in self._unavailable:
            return before, None
        try:
            path, text = self._ask_zotero(file)
        except UserError:
            self._unavailable.add(file.source)
            return before, None
        if path and text is None:
            return self._pdf(path, before)
        return self._indexed(str(path or ""), text or "", file, before)

    def _ask_zotero(self, file: File) -> tuple[Path | None, str | None]:
        """The file's path, and Zotero's text for it unless it is a PDF that can be read here."""
        from zotopics.sources.zotero.client import connect
        from zotopics.sources.zotero.files import attachment_path, indexed_text

        if file.source not in self._clients:
            self._clients[file.source] = self.enter_context(connect(file.source, self._settings))
        client, key = self._clients[file.source], file.attachment.key
        path = attachment_path(client, key)
        is_here = path and file.is_pdf and os.path.isfile(path)  # noqa: PTH113
        return path, None if is_here else indexed_text(client, key) or ""

    def _pdf(self, path: Path, before: Seen | None) -> tuple[Seen, Body | None]:
        stamp = stamp_of(str(path))  # taken first: a file that is still being written is read again
        try:
            if path.stat().st_size > LIMIT_MB * 2**20:
                return _nothing(str(path), "failed", before), None
            with path.open("rb") as opened:
                digest = hashlib.file_digest(opened, "sha256").hexdigest()[:32]
        except OSError:
            return _nothing(str(path), "failed", before), None
        body = None if digest in self._known else self._pdfs.read(path)
        if body and body.status == "failed":  # the machine may only have been busy
            return _nothing(str(path), "failed", before, stamp), None
        if body:
            self._known[digest] = body.status
        return Seen(str(path), stamp, self._known[digest], digest), body

    def _indexed(self, path: str, text: str, file: File, before: Seen | None) -> tuple[Seen, Body | None]:
        from zotopics.text.chunks import body_of
        from zotopics.text.cleaning import clean_text

        body = body_of(clean_text(text[:LONGEST_INDEX]))
        if not body.chunks:
            return _nothing(path, "missing" if file.is_pdf else None, before), None
        return Seen(path, stamp_of(path), body.status, f"text {digest_of(text)}"), body


def _nothing(path: str, status: FileStatus | None, before: Seen | None, stamp: str | None = None) -> Seen:
    stamp = stamp_of(path) if stamp is None else stamp
    tries = before.tries if before and before.stamp == stamp else 0
    return Seen(path, stamp, status, tries=tries + 1, due=time.time() + WAITS[min(tries, len(WAITS) - 1)])
