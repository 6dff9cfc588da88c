"""Files that people save."""

from pathlib import Path

from charset_normalizer import from_bytes

from zotopics.errors import UserError


def read_text(path: Path, limit: int) -> str:
    """The file's text with plain line ends, whatever its encoding. `limit` is in megabytes."""
    try:
        if path.stat().st_size > limit * 2**20:
            raise UserError(f"{path} is larger than the limit of {limit} MB.", "Check that it is the right file.")
        match = from_bytes(path.read_bytes()).best()
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.", "Check the path and its permissions.") from error
    if match is None:
        raise UserError(f"{path} is not a text file.", "Check that it is the right file, and save it as UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
