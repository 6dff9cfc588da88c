"""The folder where zotopics keeps its own files."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from zotopics.errors import UserError

DEMO = "made-up-example"


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def default(cls) -> "Home":
        chosen = os.environ.get("ZOTOPICS_HOME")
        return cls(Path(chosen).expanduser().resolve() if chosen else user_data_path("zotopics", appauthor=False))

    def make_default(self) -> None:
        """For this process and those it starts."""
        os.environ["ZOTOPICS_HOME"] = str(self.folder)

    def create(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(
                f"The home folder {self.folder} cannot be made: {error.strerror}.",
                "Set ZOTOPICS_HOME to a folder that you can write to.",
            ) from error

    @property
    def demo(self) -> "Home":
        """A home of its own, so that made-up entries never mix with real ones."""
        return self if self.folder.name == DEMO else Home(self.folder / DEMO)

    @property
    def settings(self) -> Path:
        return self.folder / "settings.toml"

    @property
    def ledger(self) -> Path:
        return self.folder / "ledger.sqlite"
