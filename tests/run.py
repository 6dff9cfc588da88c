"""Sets up all that the tests need, inside the checkout, and runs them. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")


def run(*command, folder=ROOT):
    if status := subprocess.run(command, cwd=folder, check=False).returncode:
        sys.exit(status)


def main():
    npm = shutil.which("npm") or sys.exit("The tests need Node 20 or later. Install it and try again.")
    if not PROGRAMS.exists():
        venv.create(PROGRAMS.parent, with_pip=True)
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    for folder in ("zotopics/web", "zotero-addon"):
        run(npm, "ci", "--no-audit", "--no-fund", folder=ROOT / folder)
    run(PYTHON, "-m", "pip", "install", "--quiet", "-c", ".ci/constraints.txt", "-e", ".[models,test,lint]")
    if not any(map(shutil.which, BROWSERS)):
        # If this fails, the tests of the pages say that they were skipped.
        subprocess.run([PYTHON, "-m", "playwright", "install", "chromium"], check=False)
    run(npm, "test", folder=ROOT / "zotero-addon")
    run(
        PYTHON,
        "-m",
        "pytest",
        "--quiet",
        "-rsfE",
        "--numprocesses=auto",
        "--maxprocesses=4",
        "--dist=loadgroup",
        *sys.argv[1:],
    )


if __name__ == "__main__":
    main()
