"""Installs zotopics outside the checkout, and runs its main job and its pages there.

python tests/release/installed.py WHEEL-OR-GIT-URL
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from urllib.parse import urljoin

CONSTRAINTS = Path(__file__).resolve().parents[2] / ".ci" / "constraints.txt"


def install(source, folder):
    """The `zotopics` program of a new environment that has nothing but what the package asks for."""
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    subprocess.run([*uv, "pip", "install", "--python", folder, "-c", CONSTRAINTS, source], check=True)
    return folder / ("Scripts" if os.name == "nt" else "bin") / "zotopics"


def check_pages(link):
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
    page = browser.open(link)
    files = re.findall(r'(?:src|href)="([^"]+)"', page.read().decode())
    assert any(file.endswith(".js") for file in files), files
    for file in files:
        assert browser.open(urljoin(page.url, file)).read(), file


def main(source):
    with tempfile.TemporaryDirectory() as name:
        program = install(source, Path(name, "environment"))
        environment = {**os.environ, "ZOTOPICS_HOME": str(Path(name, "home")), "PYTHONPATH": ""}

        def zotopics(*arguments):
            command = [program, "--demo", *arguments, "--json"]
            return json.loads(subprocess.check_output(command, cwd=name, env=environment))

        subprocess.run([program, "demo"], cwd=name, env=environment, check=True, stdout=subprocess.DEVNULL)
        found = zotopics("topics")
        assert len(found["topics"]) >= 5
        assert sum(bool(item["tags"]) for item in found["items"]) > len(found["items"]) / 2
        try:
            check_pages(zotopics("open", "--link")["url"])
        finally:
            zotopics("serve", "--stop")
    print(f"{source} installs, finds {len(found['topics'])} topics in the example, and serves its pages.")


if __name__ == "__main__":
    main(*sys.argv[1:])
