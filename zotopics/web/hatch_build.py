"""Builds the pages whenever a wheel is built."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildPages(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        web = Path(self.root, "zotopics", "web")
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Building zotopics from source needs Node 20 or later. Install it and try again.")
        if not (web / "node_modules" / ".package-lock.json").exists() or _is_stale(web):
            subprocess.run([npm, "ci", "--omit=dev", "--no-audit", "--no-fund"], cwd=web, check=True)
        subprocess.run([npm, "run", "--silent", "build"], cwd=web, check=True)


def _is_stale(web: Path) -> bool:
    return (web / "package-lock.json").stat().st_mtime > (web / "node_modules" / ".package-lock.json").stat().st_mtime
