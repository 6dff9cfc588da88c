import json
import subprocess
import sys

import httpx2
import psutil
import pytest

from tests.daemon.fixtures import Daemon, environment, eventually
from tests.daemon.samples import Echo, sample_echo, sample_endless, sample_failure
from zotopics.cli import calling
from zotopics.cli.remote import call_daemon
from zotopics.door import door_file, find_door
from zotopics.errors import UserError


def zotopics(home, *words):
    command = [sys.executable, "-m", "zotopics", *words, "--json"]
    return json.loads(subprocess.run(command, env=environment(home), capture_output=True, check=True).stdout)


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_second_daemon_points_to_the_first_and_keeps_the_secret_to_itself(shared):
    second = zotopics(shared.home, "serve")
    assert (second["started"], second["pid"]) == (False, shared.door["pid"])
    assert "secret" not in second


@pytest.mark.parametrize("killed", [False, True])
def test_workers_and_door_go_with_the_daemon(home, killed):
    with Daemon(home, "tests.daemon.brisk") as daemon:
        worker = daemon.call("sample_echo")["pid"]
        with daemon.events("/api/sample_endless", "POST", json={"heeds": False}) as events:
            next(data for _, data in events if data["step"])
        if killed:
            psutil.Process(daemon.door["pid"]).kill()
        assert (daemon.stop() == 0) != killed
    eventually(lambda: gone(worker))
    assert find_door(home) is None


def test_an_idle_worker_leaves_and_so_does_a_daemon_that_nobody_can_find(home, monkeypatch):
    monkeypatch.setenv("IDLE_SECONDS", "0.2")
    with Daemon(home, "tests.daemon.brisk") as daemon:
        first = daemon.call("sample_echo")["pid"]
        eventually(lambda: gone(first))
        assert daemon.call("sample_echo")["pid"] != first
        door_file(home).unlink()  # as when the home folder is deleted
        assert daemon.process.wait(60) == 0


def test_open_starts_a_daemon_and_stop_ends_it(home):
    try:
        url = zotopics(home, "open", "Runs")["url"]
        assert httpx2.get(url, trust_env=False).headers["location"].endswith("#/runs")
    finally:
        assert zotopics(home, "serve", "--stop") == {"stopped": True}
    assert find_door(home) is None


def test_the_command_line_gets_typed_results_notes_and_errors_past_any_proxy(shared, monkeypatch, capsys):
    monkeypatch.setenv("ZOTOPICS_HOME", str(shared.home.folder))
    monkeypatch.setenv("http_proxy", "not an address")
    worker = shared.call("sample_echo")["pid"]
    assert calling.call(sample_echo, ("a", "b"), note="mind") == Echo(("a", "b"), {1: 0.5}, worker)
    assert capsys.readouterr().err == "mind\n"
    with pytest.raises(UserError, match=r"It broke\. Mend it\."):
        calling.call(sample_failure, "user")


def test_ctrl_c_cancels_the_job(shared):
    def progress(step, done, total):
        if step == "Counting":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        call_daemon(find_door(shared.home), sample_endless, (), {}, progress)
    eventually(lambda: not shared.jobs())
