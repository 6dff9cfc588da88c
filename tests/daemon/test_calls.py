import pytest

from zotopics.service.api import use_cases


def running(events):
    return next(data for name, data in events if name == "job" and data["step"] == "Counting")


def test_a_worker_answers_with_result_and_notes(shared):
    body = '{\r\n"words": ["Ærø\\n<b>"],\n"note": "mind"}'.encode()
    answer = shared.http.post("/api/sample_echo", content=body).json()
    assert (answer["result"]["words"], answer["notes"]) == (["Ærø\n<b>"], ["mind"])
    assert answer["result"]["pid"] != shared.door["pid"]


@pytest.mark.parametrize(("kind", "status"), [("user", 400), ("unavailable", 503)])
def test_errors_keep_their_problem_and_remedy(shared, kind, status):
    response = shared.http.post("/api/sample_failure", json={"kind": kind})
    assert (response.status_code, response.json()) == (status, {"problem": "It broke.", "remedy": "Mend it."})


def test_a_fault_points_to_the_log(shared):
    response = shared.http.post("/api/sample_failure", json={"kind": "fault"})
    assert response.status_code == 500
    assert "logs" in response.json()["remedy"]
    assert "Traceback" not in response.text


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b'{"words": 3}', b'{"wrods": []}', b'{"note": "\xff"}', b'{"note": ' + b"[" * 10**5]
)
def test_bad_arguments_are_named(shared, body):
    response = shared.http.post("/api/sample_echo", content=body)
    assert response.status_code == 400
    assert "cannot be used" in response.json()["problem"]


def test_a_dead_worker_costs_one_retry(shared):
    assert shared.call("sample_crash", times=1, name="once") == 2
    assert shared.http.post("/api/sample_crash", json={"times": 9, "name": "always"}).status_code == 500
    assert (shared.home.folder / "always").read_text() == "xx"
    assert shared.jobs() == []


@pytest.mark.parametrize("heeds", [True, False])
def test_cancelling_ends_the_worker_only_if_the_work_will_not_stop(shared, heeds):
    before = shared.call("sample_echo")["pid"]
    with shared.events("/api/sample_endless", "POST", json={"heeds": heeds}) as events:
        job = running(events)
        assert (job["done"], job["total"]) == (1, 2)
        assert shared.http.delete(f"/jobs/{job['id']}").status_code == 202
        name, data = list(events)[-1]
    assert (name, data["problem"]) == ("error", "Cancelled.")
    assert (shared.call("sample_echo")["pid"] == before) == heeds


def test_changes_queue_while_looks_pass_and_listeners_hear(shared):
    with shared.events() as heard, shared.events("/api/sample_endless", "POST") as first:
        one = running(first)
        with shared.events("/api/sample_endless", "POST") as second:
            two = next(second)[1]
            assert shared.call("sample_echo", words=["past"])["words"] == ["past"]
            assert [job["state"] for job in shared.jobs()] == ["running", "waiting"]
            shared.http.delete(f"/jobs/{two['id']}")
            assert list(second)[-1][0] == "error"
        shared.http.delete(f"/jobs/{one['id']}")
        assert list(first)[-1][0] == "error"
        assert ("changed", {"name": "sample_endless"}) in heard


def test_a_refit_does_not_share_a_process_with_searches(shared):
    searching = shared.call("sample_echo")["pid"]
    assert shared.call("sample_fit", long=False) == searching != shared.call("sample_fit", long=True)
    assert shared.http.post("/api/sample_fit", content=b"[").status_code == 400
    assert use_cases()["sync"].apart_with == ("refit", "fresh")


def test_every_use_case_is_described(shared):
    description = shared.http.get("/openapi.json").json()
    assert {f"/api/{name}" for name in use_cases()} <= set(description["paths"])
    assert description["components"]["schemas"]["sample_crash_arguments"]["required"] == ["times", "name"]
