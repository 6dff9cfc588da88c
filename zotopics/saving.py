"""Replacing one of zotopics' own files, whole or not at all."""

import os
import tempfile
import time
from pathlib import Path

from zotopics.errors import UserError

_WAITS = (0.01, 0.05, 0.2, 1.0)


def save_privately(path: Path, content: bytes) -> None:
    """Readable by the user alone, since it may hold a key."""
    try:
        handle, draft = tempfile.mkstemp(dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(handle)
            put_in_place(Path(draft), path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}.", "Check its permissions and disk.") from error


def put_in_place(draft: Path, path: Path) -> None:
    """Windows refuses while a reader or a virus scanner has either file open, which is seldom for long."""
    for wait in _WAITS:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(wait)
    draft.replace(path)
