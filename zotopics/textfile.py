"""Files that people save."""

import codecs
import re
from pathlib import Path

from zotopics.errors import UserError

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OLDER = ("cp1252", "mac-roman", "cp1250", "cp1251", "gb18030", "cp932")  # the first covers Latin-1
_HEAD_START = 1.3  # for the encoding that is expected: a few accented letters fit several about as well
# BibDesk and JabRef name it. And in Windows-1252 the Mac's accents, dashes and quotes are signs or capitals mid-word.
_SIGN_OF_MAC = re.compile(rb"(?i:encoding.{0,20}Mac ?(?:OS )?Roman)|[a-z][\x87-\x8e\x98\x9b\x9f]|[a-z0-9][\xd0-\xd5]")


def read_text(path: Path, limit: int) -> str:
    """The file's text with plain line ends, whatever its encoding. `limit` is in megabytes."""
    return text_of(read_bytes(path, limit), path)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.is_dir():
            raise UserError(f"{path} is a folder.", "Give the path of a file.")
        with path.open("rb") as file:
            content = file.read(limit * 2**20 + 1) if path.stat().st_size <= limit * 2**20 else None
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.", "Check the path and its permissions.") from error
    if content is None or len(content) > limit * 2**20:
        raise UserError(f"{path} is larger than the limit of {limit} MB.", "Check that it is the right file.")
    return content


def text_of(content: bytes, path: Path) -> str:
    import chardet

    candidates = ("utf-8", "utf-8-sig", *_WIDE, "cp1252")
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=candidates)["encoding"]
    if encoding is None:
        raise UserError(f"{path} is not a text file.", "Check that it is the right file, and save it as UTF-8.")
    wide = codecs.lookup(encoding).name in _WIDE
    text = content.decode(encoding, "replace") if wide else _decoded(content.removeprefix(codecs.BOM_UTF8))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decoded(content: bytes) -> str:
    """UTF-8, an older encoding, or lines of one pasted into the other."""
    if (text := _as_utf8(content)) is not None:
        return text
    lines = content.splitlines(keepends=True)
    telling = [line for line in lines if not line.isascii()]
    older = [line for line in telling if _as_utf8(line) is None]
    encoding = _older_encoding(b"".join(older), content[:1000])
    if encoding in ("gb18030", "cp932") and len(older) > len(telling) * 0.8:  # their short lines can pass for UTF-8
        return content.decode(encoding, "replace")
    return "".join(_as_utf8(line) or line.decode(encoding, "replace") for line in lines)


def _as_utf8(content: bytes) -> str | None:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return None


def _older_encoding(sample: bytes, header: bytes) -> str:
    import chardet

    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_OLDER)
    fits = {codecs.lookup(guess["encoding"]).name: guess["confidence"] for guess in guesses if guess["encoding"]}
    expected = "mac-roman" if _SIGN_OF_MAC.search(header + sample) else "cp1252"
    fits[expected] = fits.get(expected, 0) * _HEAD_START
    return max(fits, key=fits.__getitem__)
