"""From a clean profile with no zotopics installed, in a real Zotero."""

import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest

from tests.addon.library import demo_library, fill, save_coral_paper
from tests.addon.user import ADDON, User, build, clean_prefs, until
from tests.zotero.real import RealZotero


def test_from_the_file_to_tags_and_back(xpi, tmp_path, home):
    with RealZotero(tmp_path / "Application Support", prefs=clean_prefs()) as zotero:
        user = User(zotero)
        fill(zotero.run, *demo_library())
        dates = user.dates_modified()
        user.install(xpi)
        user.sees("It turns on Zotero’s local API")
        assert not (zotero.profile / "zotopics").exists()
        assert not zotero.run("return Zotero.Prefs.get('httpServer.localAPI.enabled')")

        user.press("Set up")
        user.sees_in_page("Add these tags")
        assert user.tags() == {}
        user.press_in_page("Add these tags")
        user.sees_in_page("tags added")
        first = user.tags()
        assert len(first) > 100

        key = save_coral_paper(user.library)
        dates[key] = user.dates_modified()[key]
        assert until(lambda: user.library.tags(key)) == {"topic/Coral bleaching": True}

        assert user.choose("Tools", "Refresh Topics")
        user.sees("Topics refreshed")
        assert user.tags() == first | {key: ["topic/Coral bleaching"]}

        for left in (first, {}):
            assert user.choose("Tools", "Undo Last Run…")
            user.press("Undo", within=".zt-question")
            user.sees("The run is undone")
            assert user.tags() == left
        assert user.dates_modified() == dates

        daemon = user.daemon()
        family = [daemon, *daemon.children(recursive=True)]
        user.open_settings()
        user.press("Remove Engine and Data…", settings=True)
        user.press("Remove", settings=True)
        user.sees("The engine and its data are removed", settings=True)
        assert json.loads((zotero.data / "zotopics-decisions.json").read_text(encoding="utf-8"))
        assert not (zotero.profile / "zotopics").exists()
        assert not home.folder.exists(), list(home.folder.iterdir())
        assert not psutil.wait_procs(family, timeout=10)[1]


def as_version(version, folder):
    """The built wheel under another version."""
    wheel = next(ADDON.glob("build/wheel/*.whl"))
    old = wheel.name.split("-")[1]
    newer = folder / wheel.name.replace(old, version)
    with ZipFile(wheel) as source, ZipFile(newer, "w") as copy:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(("/METADATA", "/RECORD")):
                content = re.sub(
                    rf"(Version: |zotopics-){re.escape(old)}".encode(), rf"\g<1>{version}".encode(), content
                )
            copy.writestr(name.replace(f"zotopics-{old}", f"zotopics-{version}"), content)
    return newer


def test_a_newer_file_upgrades_the_engine_and_decisions_outlast_its_removal(xpi, tmp_path, home):
    newer = build(tmp_path / "newer", "--wheel", as_version("99.0.0", tmp_path))
    with RealZotero(tmp_path, prefs=clean_prefs()) as zotero:
        user = User(zotero)
        fill(zotero.run, *demo_library())
        user.install(xpi)
        user.press("Set up")
        user.press_in_page("Add these tags")
        user.sees_in_page("tags added")
        user.library.rename_tag("topic/Coral bleaching", "topic/Reefs")
        user.select(next(key for key, tags in user.tags().items() if "topic/Reefs" in tags))
        user.sees("Reefs")

        old = user.daemon()
        user.install(newer)
        key = save_coral_paper(user.library)
        assert until(lambda: user.library.tags(key)) == {"topic/Reefs": True}
        assert not old.is_running()
        [installed] = (zotero.profile / "zotopics" / "venv").rglob("zotopics-*.dist-info")
        assert installed.name == "zotopics-99.0.0.dist-info"

        tags = user.tags()
        user.open_settings()
        user.press("Remove Engine and Data…", settings=True)
        user.press("Remove", settings=True)
        user.sees("The engine and its data are removed", settings=True)
        assert user.choose("Tools", "Set Up Topics…")
        user.press("Set up")
        user.will_pick(zotero.data / "zotopics-decisions.json")
        user.press("Import Decisions…", settings=True)
        user.sees("Your decisions are imported", settings=True)
        user.select(key)
        user.sees("Reefs")
        assert user.tags() == tags


def test_a_daemon_that_runs_elsewhere_is_waited_for_used_and_left_running(xpi, tmp_path, home):
    with RealZotero(tmp_path, prefs=clean_prefs()) as zotero:
        user = User(zotero)
        fill(zotero.run, *demo_library())
        user.install(xpi)
        user.press("Connect")
        user.sees(f"No zotopics is running with the home folder {home.folder}")
        with subprocess.Popen([sys.executable, "-m", "zotopics", "serve"]) as daemon:
            try:
                until(lambda: "Retry" not in user.text())
                user.press_in_page("Add these tags")
                user.sees_in_page("tags added")
                key = save_coral_paper(user.library)
                assert until(lambda: user.library.tags(key)) == {"topic/Coral bleaching": True}
                assert not user.daemon()
                zotero.close()
                assert daemon.poll() is None
            finally:
                daemon.terminate()


@pytest.mark.skipif(sys.platform != "linux", reason="the mock release is laid out as the one for Linux")
def test_uv_is_downloaded_and_checked_when_path_has_none(xpi, tmp_path, monkeypatch):
    served, archive = tmp_path / "served", tmp_path / "uv-mock.tar.gz"
    served.mkdir()
    with tarfile.open(archive, "w:gz", compresslevel=1, dereference=True) as packed:
        packed.add(shutil.which("uv"), "uv-mock/uv")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    pinned = {"name": archive.name, "sha256": hashlib.sha256(archive.read_bytes()).hexdigest()}
    release = {"address": f"http://127.0.0.1:{server.server_port}", "archives": {f"linux {platform.machine()}": pinned}}
    (tmp_path / "uv.json").write_text(json.dumps(release))
    mocked = build(tmp_path / "built", "--uv", tmp_path / "uv.json", "--wheel", next(ADDON.glob("build/wheel/*.whl")))
    folders = [folder for folder in os.get_exec_path() if not Path(folder, "uv").exists()]
    monkeypatch.setenv("PATH", os.pathsep.join([str(Path(sys.executable).resolve().parent), *folders]))

    with server, RealZotero(tmp_path, prefs={"extensions.zotopics.packages": str(served)}) as zotero:
        user, unpacked = User(zotero), zotero.profile / "zotopics" / "uv"
        user.install(mocked)
        user.press("Set up")
        user.sees("The installer could not be downloaded")
        (served / archive.name).write_text("<h1>Sign in to this network</h1>")
        user.press("Retry")
        user.sees("not the official one")
        assert not unpacked.exists()
        shutil.copy(archive, served)
        user.press("Retry")
        user.sees(f"The engine could not be installed from {served}")  # which is uv's own finding: it has no packages
        assert (unpacked / "uv-mock" / "uv").is_file()
        assert (zotero.profile / "zotopics" / "venv" / "pyvenv.cfg").is_file()
        server.shutdown()
