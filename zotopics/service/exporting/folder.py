"""The folder of an export. A file in it is replaced or removed only if it is just as an earlier export left it."""

import os
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from zotopics.errors import UserError

MANIFEST = ".zotopics-export.json"
_ELSEWHERE = "Choose an empty or a new folder."


class Destination:
    def __init__(self, typed: str, sources: list[Path]) -> None:
        self.folder, self._sources = Path(os.path.expanduser(typed)), sources  # noqa: PTH111 (Path's own can raise)
        if not self.folder.is_absolute() or "\0" in typed:
            raise UserError("The folder needs its full path.", "Give one such as ~/topics or C:\\Thesis\\topics.")

    def check(self, names: Iterable[str]) -> None:
        written = self._written()
        for name in names:
            path = self.folder / name
            if self._is_source(path):
                raise UserError(f"{path} is one of your sources, so nothing was written.", _ELSEWHERE)
            if os.path.lexists(path) and not self._is_ours(path, written.get(name, [])):
                problem = f"{path} is not from an export, or has been changed since, so nothing was written."
                raise UserError(problem, "Move it away, or choose another folder.")

    def write(self, files: Mapping[str, str]) -> None:
        contents = {name: text.encode(errors="replace") for name, text in files.items()}
        digests = {name: [sha256(content).hexdigest()] for name, content in contents.items()}
        try:
            self.check(files)
            before = self._written()
            self.folder.mkdir(parents=True, exist_ok=True)
            # Old and new are both listed meanwhile, so that an export that is cut short can be run again.
            both = {name: [*before.get(name, []), *digests.get(name, [])] for name in before | digests}
            self._put({MANIFEST: msgspec.json.encode(both)} | contents)
            for path in list((self.folder / "bib").glob("*.bib")):  # of topics that have ended or have a new name
                name = f"bib/{path.name}"
                stale = name.casefold() not in map(str.casefold, files)
                if stale and self._is_ours(path, before.get(name, [])) and not self._is_source(path):
                    path.unlink()
            self._put({MANIFEST: msgspec.json.encode(digests)})
        except OSError as error:
            raise UserError(
                f"{error.filename or self.folder} cannot be written: {error.strerror}.", _ELSEWHERE
            ) from error

    def _put(self, contents: Mapping[str, bytes]) -> None:
        """No file is ever half written."""
        with TemporaryDirectory(dir=self.folder, prefix=".") as scratch:
            for name, content in contents.items():
                (self.folder / name).parent.mkdir(exist_ok=True)
                Path(scratch, "next").write_bytes(content)
                Path(scratch, "next").replace(self.folder / name)

    def _written(self) -> dict[str, list[str]]:
        try:
            return msgspec.json.decode((self.folder / MANIFEST).read_bytes(), type=dict[str, list[str]])
        except (OSError, msgspec.DecodeError):
            return {}

    def _is_source(self, path: Path) -> bool:
        return any(os.path.realpath(path) == os.path.realpath(source) for source in self._sources)

    @staticmethod
    def _is_ours(path: Path, digests: list[str]) -> bool:
        return (
            bool(digests)
            and path.is_file()
            and not path.is_symlink()
            and sha256(path.read_bytes()).hexdigest() in digests
        )
