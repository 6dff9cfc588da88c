"""Input past a limit is refused in words, by a process that may use little memory and time. See docs/limits.md."""

import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest

from tests.daemon.fixtures import environment
from tests.zotero.fixtures import point_at
from tests.zotero.standin.messages import Reply
from zotopics.errors import UserError
from zotopics.ledger.items import count_items
from zotopics.records import MOST_ENTRIES
from zotopics.service.library.reading import read_library

MEMORY, CPU_SECONDS = 600 * 2**20, 20
CAPPED = f"""
import resource
resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}))
resource.setrlimit(resource.RLIMIT_CPU, ({CPU_SECONDS}, {CPU_SECONDS}))
from zotopics.cli.main import main
main()
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")


def refusal(home, *arguments):
    ended = subprocess.run([sys.executable, "-c", CAPPED, *arguments], env=environment(home), capture_output=True)
    assert ended.returncode == 1 and b"Traceback" not in ended.stderr, ended.stderr
    return ended.stderr.decode()


def test_a_bib_file_with_too_many_entries(home, tmp_path):
    (file := tmp_path / "vast.bib").write_text("@misc{a, title = {A}}\n" * (MOST_ENTRIES + 1))
    assert "limit of 200,000 entries" in refusal(home, "sync", file)


def test_a_zotero_library_with_too_many_is_not_even_listed(home, zotero, monkeypatch):
    def vast(request):
        reply = respond(request)
        return Reply(reply.status, reply.body, reply.headers | {"Total-Results": 3_000_000})

    respond = zotero.respond
    monkeypatch.setattr(zotero, "respond", vast)
    point_at(home, zotero)
    assert "limit of 200,000 entries" in refusal(home, "sync", "zotero")
    assert {request.query.get("limit") for request in zotero.requests if "/items" in request.path} == {"1"}


def test_one_that_outgrows_the_limit_keeps_what_was_read(app, home, zotero, monkeypatch):
    monkeypatch.setattr("zotopics.records.MOST_ENTRIES", 1)
    point_at(home, zotero)
    zotero.library.add("The first")
    read_library(app, "zotero")
    zotero.library.add("One too many")
    with pytest.raises(UserError, match="limit of 1 entries"):
        read_library(app, "zotero")
    assert count_items(app.ledger) == 1


@pytest.mark.parametrize(
    ("name", "command", "limit"),
    [
        ("settings.toml", ["sync", "paper.bib"], "1 MB"),
        ("library.bib", ["sync"], "256 MB"),
        ("paper.tex", ["ledger", "--check"], "20 MB"),
        ("decisions.json", ["decisions", "import"], "100 MB"),
    ],
)
def test_a_file_of_four_gigabytes(home, name, command, limit):
    with (file := home.folder / name).open("wb") as sparse:
        sparse.truncate(4 * 2**30)
    assert f"limit of {limit}" in refusal(home, *command, *([] if file == home.settings else [file]))


def test_a_request_of_ten_gigabytes_is_refused_before_it_is_read(daemon):
    process = psutil.Process(daemon.door["pid"])
    process.rlimit(psutil.RLIMIT_DATA, (MEMORY, MEMORY))
    process.rlimit(psutil.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    headers = {"Authorization": f"Bearer {daemon.door['secret']}", "Content-Length": str(10 * 2**30)}
    with closing(HTTPConnection("127.0.0.1", daemon.door["port"], timeout=60)) as connection:
        connection.request("POST", "/api/status", b"{", headers)
        assert connection.getresponse().status == 413
    assert daemon.call("status")["items"] == 0
