import sys
from urllib.parse import urlsplit

import pytest

from zotopics.daemon.openapi import describe

ROUTES = [
    *((method.upper(), path.replace("{id}", "1")) for path, entry in describe()["paths"].items() for method in entry),
    ("GET", "/openapi.json"),
    ("GET", "/"),
]


@pytest.fixture
def browser_like(shared):
    """A client that came in by a link, and the path of its pages."""
    with shared.client() as client:
        yield client, urlsplit(client.get(shared.link()).headers["location"]).path


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer"}, {"Authorization": b"Bearer \xe9"}])
def test_without_the_secret_no_route_gives_anything(shared, headers):
    with shared.client(headers=headers) as client:
        for method, path in ROUTES:
            response = client.request(method, path)
            assert (response.status_code, response.content) == (401, b""), path


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "127.0.0.1"},
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_a_foreign_host_or_origin_gets_nothing_even_with_the_secret(shared, browser_like, headers):
    client, pages = browser_like
    responses = [shared.http.request(method, path, headers=headers) for method, path in ROUTES]
    responses += [client.get(f"{pages}health", headers=headers), client.get(shared.link(), headers=headers)]
    assert {(response.status_code, response.content) for response in responses} == {(403, b"")}


def test_a_link_works_once(shared):
    link = shared.link("review?collection=AB CD")
    with shared.client() as first, shared.client() as second:
        entered = first.get(link)
        assert entered.headers["location"].endswith("/#/review?collection=AB%20CD")
        assert "httponly" in entered.headers["set-cookie"].lower()
        assert second.get(link).status_code == 401
        assert not second.cookies


def test_the_cookie_opens_only_the_pages_and_the_path_alone_opens_nothing(shared, browser_like):
    client, pages = browser_like
    assert client.post(f"{pages}api/show_settings", headers={"Origin": shared.address}).status_code == 200
    cookie = {"Cookie": f"zotopics={client.cookies['zotopics']}"}
    assert client.post("/link", headers=cookie).status_code == 401
    assert next(iter(client.cookies.jar)).path == pages
    client.cookies.clear()
    assert client.post(f"{pages}api/show_settings").status_code == 401
    assert "zotopics open" in client.get(pages).text


def test_a_request_past_the_limit_is_refused(shared):
    assert shared.http.post("/api/sample_echo", content=b" " * (8 * 2**20 + 1)).status_code == 413
    assert shared.http.post("/api/sample_echo", content=iter([b" " * 2**20] * 9)).status_code == 413


def test_the_secret_is_the_users_alone(shared):
    assert shared.door["secret"] not in shared.log
    assert sys.platform == "win32" or (shared.home.folder / "daemon.json").stat().st_mode & 0o077 == 0
