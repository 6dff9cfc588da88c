"""Reads PDFs in a process of their own, so that one that hangs or crashes the parser costs only itself."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

import zotopics
from zotopics.errors import UserError
from zotopics.fulltext import Body

PATIENCE = 60.0  # seconds for one PDF; a book of 1,000 pages takes about five
COMMAND = [sys.executable, "-m", "zotopics.sources.pdf.worker"]


class PdfReader:
    """The process starts at the first PDF, and again after each that ends it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, path: Path) -> Body:
        if self._process is None or self._process.poll() is not None:
            self._start()
        try:
            return msgspec.json.decode(self._ask((str(path.absolute()), PATIENCE)), type=Body)
        except msgspec.DecodeError:  # no answer
            self.close()
            return Body("failed")

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> None:
        self.close()
        self._process = subprocess.Popen(
            COMMAND,
            cwd=Path(zotopics.__file__).parents[1],  # `-m` imports from there, so not from the user's folder
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        if not self._ask(None):
            raise UserError("The PDF reader does not start.", "Install zotopics again, or set full_text = false.")

    def _ask(self, request: tuple[str, float] | None) -> bytes:
        process = self._process
        if not (process and process.stdin and process.stdout):
            return b""
        with suppress(OSError, ValueError):  # it has ended
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            return process.stdout.readline()
        return b""
