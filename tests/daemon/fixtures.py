"""A real daemon, in its own process."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import httpx2
import pytest

from zotopics.progress import silent
from zotopics.service.app import open_app
from zotopics.service.sync import sync
from zotopics.service.writing.tagging import apply_tags
from zotopics.sources.bib import read_bib

ROOT = Path(__file__).parents[2]


def environment(home):
    return {**os.environ, "ZOTOPICS_HOME": str(home.folder), "PYTHONPATH": str(ROOT)}


def eventually(check, seconds=60):
    """The first true value that `check` gives."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


class Daemon:
    """`module` is the program to run: zotopics itself, or a module that prepares something and then runs it."""

    def __init__(self, home, module="zotopics"):
        self.home = home
        command = [sys.executable, "-m", module, "serve", "--attached"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment(home))
        self.door = json.loads(self.process.stdout.readline())
        self.address = f"http://127.0.0.1:{self.door['port']}"
        self.http = self.client(headers={"Authorization": f"Bearer {self.door['secret']}"})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.stop()

    def client(self, **options):
        # There is no TLS here, and loading certificates for each client is slow.
        return httpx2.Client(base_url=self.address, trust_env=False, verify=False, timeout=120, **options)

    def stop(self):
        self.process.stdin.close()
        self.process.stdout.close()
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def call(self, use_case, /, **arguments):
        response = self.http.post(f"/api/{use_case}", json=arguments)
        assert response.status_code == 200, f"{response.text}\n{self.log}"
        return response.json()["result"]

    def link(self, page=""):
        return self.http.post("/link", json={"page": page}).json()["url"]

    def jobs(self):
        return self.http.get("/jobs").json()["jobs"]

    @property
    def log(self):
        return (self.home.folder / "logs" / "daemon.log").read_text(encoding="utf-8")

    @contextmanager
    def events(self, path="/events", method="GET", **options):
        """An iterator of (name, data)."""

        def parsed(lines):
            for line in lines:
                if line.startswith("event: "):
                    yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))

        with self.http.stream(method, path, headers={"Accept": "text/event-stream"}, **options) as response:
            yield parsed(response.iter_lines())


@pytest.fixture
def daemon(home):
    """The daemon of `home`. Ask for it after the fixtures that fill the home folder."""
    with Daemon(home) as running:
        yield running


@cache
def made_up_entries():
    return read_bib(ROOT / "zotopics" / "demo" / "made-up-library.bib", (), silent).entries


@pytest.fixture
def synced_zotero(zotero, home):
    """A stand-in that holds 60 papers of the made-up library. It has been synced, and has no tags yet."""
    from tests.zotero.fixtures import point_at  # pytest must be the first to import its plugins

    for entry in made_up_entries()[:60]:
        zotero.library.add(entry.title, abstractNote=entry.abstract)
    point_at(home, zotero)
    with open_app(home) as app:
        sync(app, ("zotero",))
    return zotero


@pytest.fixture
def tagged_zotero(synced_zotero, home):
    with open_app(home) as app:
        apply_tags(app)
    return synced_zotero
