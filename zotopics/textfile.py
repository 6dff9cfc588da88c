"""Files that people save."""

from pathlib import Path

from zotopics.errors import UserError

_USUAL = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")  # the last covers Latin-1
_REGIONAL = ("cp1250", "cp1251", "gb18030", "cp932")
_ENOUGH_TO_TELL = 300  # bytes; in fewer, one accented letter passes for any alphabet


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

    candidates = _USUAL + _REGIONAL if len(content) >= _ENOUGH_TO_TELL else _USUAL
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=candidates)["encoding"]
    if encoding is None:
        raise UserError(f"{path} is not a text file.", "Check that it is the right file, and save it as UTF-8.")
    return content.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")
