"""The files that an entry points to, in each program's way of writing them."""

import base64
import plistlib
import re
from collections.abc import Iterator, Mapping
from pathlib import PureWindowsPath
from urllib.parse import unquote

from zotopics.records import Attachment
from zotopics.sources.bib.latex import plain_text
from zotopics.sources.pdf import PDF

# A bare semicolon also occurs inside names, so it separates only after an extension or a type.
_BETWEEN_FILES = re.compile(r"([.:][\w+/-]{0,40}+);|(:[A-Z]{3,4}), (?=:)")
_DESCRIBED = re.compile(r"(?:\\.|[^:\\])*+:((?:[A-Za-z]:(?=[\\/]))?(?:\\.|[^:\\])*+):([^:\\]*+)(?::.*)?")
_UNESCAPED_WINDOWS = re.compile(r"[A-Za-z]:\\(?!\\)|\\\\\w")
_MENDELEY_LATEX = re.compile(r"\{\\[^{}]{1,20}(?:\{[^{}]{0,5}\})?\}")
_WEB = re.compile(r"(?:https?|ftp)\\?://", re.IGNORECASE)


def attachments_of(fields: Mapping[str, str], folder: str) -> tuple[Attachment, ...]:
    """`folder` is where the file says that its relative paths start."""
    found: list[tuple[str, str]] = []
    for name, value in fields.items():
        if name in ("file", "pdf", "local-url"):
            found += parse_file_field(value)
        elif name.startswith("bdsk-file-"):
            found += [(path, "") for path in _bibdesk_paths(value)]
    return tuple(dict.fromkeys(_attachment(path, kind, folder) for path, kind in found))


def parse_file_field(value: str) -> Iterator[tuple[str, str]]:
    """Paths and their types. Better BibTeX writes `path`; JabRef, Zotero and Mendeley `description:path:type`."""
    value = " ".join(map(str.strip, value.split("\n"))).replace(r"$\backslash$", "\\")
    value = _MENDELEY_LATEX.sub(lambda found: plain_text(found[0]), value)
    for part in _BETWEEN_FILES.sub("\\1\\2\n", value).split("\n"):
        path, kind = part.strip(), ""
        if path.lower().startswith("file://"):
            path = re.sub(r"^(?:localhost)?(?:/(?=[A-Za-z]:))?", "", unquote(path[7:]))
        elif not _WEB.match(path) and (described := _DESCRIBED.fullmatch(path)):
            path, kind = described[1], described[2]
        if not _UNESCAPED_WINDOWS.match(path):
            path = re.sub(r"\\([\\:;_&%#${}])", r"\1", path)
        if path and not _WEB.search(path) and not _WEB.match(part.lstrip(":")):
            yield path, kind


def _attachment(path: str, kind: str, folder: str) -> Attachment:
    if folder and not PureWindowsPath(path).anchor and not path.startswith("~"):
        path = f"{folder.rstrip('/')}/{path}"
    is_pdf = path.lower().endswith(".pdf") or kind.lower() in ("pdf", PDF)
    return Attachment(path=path, media_type=PDF if is_pdf else kind if "/" in kind else "")


def _bibdesk_paths(value: str) -> list[str]:
    """BibDesk stores a property list: a plain one lately, an archived one before."""
    try:
        stored = plistlib.loads(base64.b64decode(value), fmt=plistlib.FMT_BINARY)
    except ValueError:
        return []
    if not isinstance(stored, dict):
        return []
    candidates = [stored.get("relativePath"), *stored.get("$objects", ())]
    return [text for text in candidates if isinstance(text, str) and "." in text][:1]
