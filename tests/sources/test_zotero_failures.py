"""Whatever goes wrong with Zotero ends in one message with a remedy."""

import logging
import time
import traceback

import pytest
from msgspec.structs import replace

from zotopics.errors import UnavailableError, UserError
from zotopics.sources.zotero.client import connect
from zotopics.sources.zotero.failures import PermissionNeededError, RefusedError, explained
from zotopics.sources.zotero.health import check_zotero
from zotopics.sources.zotero.reader import read_zotero


def failure(settings, source="zotero"):
    with pytest.raises(UserError) as caught:
        read_zotero(source, settings)
    return caught.value


def write(zotero, source="zotero", key=None):
    with connect(source, zotero.settings, key) as client:
        return client.call("POST", f"{client.prefix}/collections", json=[{"name": "Bees"}])


@pytest.fixture
def pauses(monkeypatch):
    def sleep(seconds):
        taken.append(round(seconds))
        not_before.clear()

    taken, not_before = [], {}
    monkeypatch.setattr("zotopics.sources.zotero.session._not_before", not_before)
    monkeypatch.setattr(time, "sleep", sleep)
    return taken


def test_zotero_closed(zotero):
    zotero.close()
    error = failure(zotero.settings)
    assert (type(error), error.remedy) == (UnavailableError, "Start Zotero and try again.")


@pytest.mark.parametrize("source", ["zotero", "zotero:42"])
def test_local_api_off(any_zotero, source):
    any_zotero.local_api_on = False
    error = failure(any_zotero.settings, source)
    assert isinstance(error, UnavailableError)
    assert "Settings > Advanced" in error.remedy


def test_unknown_group(any_zotero, zotero_web):
    for zotero in (any_zotero, zotero_web):
        assert "no group 42" in failure(zotero.settings, "zotero:42").problem


@pytest.mark.parametrize("source", ["zotero:", "zotero:lab", "zotero:0", "zotero:-1", "zotero:1/items"])
def test_a_source_that_is_no_library(zotero, source):
    assert "names no Zotero library" in failure(zotero.settings, source).problem
    assert not zotero.requests


@pytest.mark.parametrize(
    "fault",
    [
        lambda zotero: zotero.drop(path="/items"),
        lambda zotero: zotero.fail(500, path="/items"),
        lambda zotero: zotero.fail(200, '[{"key": "AB', {"Content-Type": "application/json"}, path="/items"),
        lambda zotero: zotero.fail(200, "<html>", {"Content-Type": "text/html"}, path="/items"),
        lambda zotero: zotero.fail(200, "Another program"),
        lambda zotero: zotero.fail(404, "Another program"),
        lambda zotero: zotero.before(lambda: setattr(zotero, "server_id", "OtherProfile"), path="/collections"),
    ],
)
def test_a_broken_read_is_never_taken_for_an_empty_library(zotero, fault):
    fault(zotero)
    assert isinstance(failure(zotero.settings), UnavailableError)


@pytest.mark.parametrize("ending", ["/", "/api", "/api/"])
def test_the_address_as_people_copy_it(zotero, ending):
    zotero.library.add("Paper")
    assert read_zotero("zotero", replace(zotero.settings, address=zotero.address + ending)).entries


def test_an_address_that_is_none(zotero):
    assert "not a valid address" in failure(replace(zotero.settings, address="http://127.0.0.1:port")).problem


def test_loopback_calls_ignore_proxies(zotero, zotero9, zotero_web, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, zotero9.address)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for server in (zotero, zotero_web):
        assert read_zotero("zotero", server.settings).complete
    assert not zotero9.requests


def test_a_proxy_that_cannot_be_used(zotero_web, monkeypatch):
    monkeypatch.setenv("https_proxy", f"ftp://127.0.0.1:{zotero_web.port}")
    with pytest.raises(UserError, match="proxy"):
        connect(
            "zotero", replace(zotero_web.settings, web_address="https://zotero.invalid", user_id=1)
        )  # sends nothing


def test_the_web_key_is_not_sent_to_the_local_api(zotero):
    read_zotero("zotero", replace(zotero.settings, api_key="SecretOfTheWeb"))
    assert not any("SecretOfTheWeb" in str(request.headers) for request in zotero.requests)


@pytest.mark.parametrize(
    ("change", "problem"),
    [({"api_key": ""}, "needs a key"), ({"api_key": "Wrong"}, "does not know"), ({"user_id": 5}, "may not read")],
)
def test_web_credentials(zotero_web, change, problem):
    error = failure(replace(zotero_web.settings, **change))
    assert problem in error.problem
    assert "zotero.org/settings/keys" in error.remedy


def test_the_key_reaches_no_log_address_or_message(zotero_web, caplog):
    caplog.set_level(logging.DEBUG)
    read_zotero("zotero", zotero_web.settings)
    zotero_web.fail(400, f"Bad request by {zotero_web.api_key}", path="/items")
    shown = "".join(traceback.format_exception(failure(zotero_web.settings)))
    assert "Bad request" in shown
    assert "/keys/current" in caplog.text
    assert zotero_web.api_key not in shown + caplog.text


def test_rate_limits_are_waited_out_for_reads_and_writes(zotero_web, pauses):
    zotero_web.library.add("Paper")
    zotero_web.rate_limit(7, path="/items")
    assert read_zotero("zotero", zotero_web.settings).entries
    zotero_web.backoff(3, path="/keys")
    zotero_web.rate_limit(9, method="POST")
    assert write(zotero_web).json()["success"]
    assert (pauses, len(zotero_web.library.collections)) == ([7, 3, 9], 1)


@pytest.mark.parametrize(("seconds", "remedy"), [(1, "Try again in a minute."), (3600, "Try again in 60 minutes.")])
def test_a_rate_limit_that_lasts(zotero_web, pauses, seconds, remedy):
    zotero_web.rate_limit(seconds, times=100)
    error = failure(zotero_web.settings)
    assert (type(error), error.remedy) == (UnavailableError, remedy)
    assert sum(pauses) < 10


def test_a_long_pause_is_kept_by_the_reads_that_follow(zotero_web, pauses):
    zotero_web.rate_limit(3600)
    assert [failure(zotero_web.settings).remedy for _ in range(2)] == ["Try again in 60 minutes."] * 2
    assert len(zotero_web.requests) == 1


def test_refused_writes(writable_zotero):
    writable_zotero.add_group(42, "Read only", editable=False)
    with pytest.raises(PermissionNeededError):
        write(writable_zotero)
    with pytest.raises(RefusedError, match="read-only"):
        write(writable_zotero, "zotero:42", writable_zotero.grant_key())
    writable_zotero.answer = "deny"
    client = connect("zotero", writable_zotero.settings)
    with client, pytest.raises(RefusedError, match="Always Allow"), explained(client.config):
        client.authorize_local("zotopics")


def test_writes_that_zotero_9_and_a_read_only_key_refuse(zotero9, zotero_web):
    zotero_web.key_can_write = False
    with pytest.raises(RefusedError, match="Update to Zotero 10"):
        write(zotero9)
    with pytest.raises(RefusedError, match="write access"):
        write(zotero_web)


def test_doctor_s_checks(any_zotero):
    any_zotero.add_group(42, "Lab")
    checks = check_zotero(replace(any_zotero.settings, groups=(42, 43)))
    expected = {"Zotero": True, "Writing": any_zotero.version >= 10, "Group 42": True, "Group 43": False}
    assert {check.name: check.ok for check in checks} == expected
    assert all(check.ok or check.remedy for check in checks)
    any_zotero.local_api_on = False
    assert [(check.ok, "local API is off" in check.detail) for check in check_zotero(any_zotero.settings)] == [
        (False, True)
    ]


def test_doctor_s_checks_of_a_web_key(zotero_web):
    assert [check.ok for check in check_zotero(zotero_web.settings)] == [True, True]
    zotero_web.key_can_write = False
    assert [(check.ok, check.essential) for check in check_zotero(zotero_web.settings)] == [
        (True, True),
        (False, False),
    ]
    assert [check.ok for check in check_zotero(replace(zotero_web.settings, api_key="Wrong"))] == [False]
