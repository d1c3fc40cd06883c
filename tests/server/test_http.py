"""Addresses, headers and refusals, under a base URL."""

import gzip
import re

import pytest
from voila import __version__ as voila_version

import rulebook
from rulebook.book.links import RollLink
from tests.server.helpers import fetch, post_panel_request
from widgets.server.json_handler import MAX_REQUEST_BYTES

BOOK = rulebook.load()
SPRINT_LINK = RollLink.create(BOOK, BOOK.set_up("fatewalker/sprint", {})).pack()
PAGE_PATH = "/book/own/welcome"
VOILA_PATH = f"/book/voila/{voila_version}"


@pytest.mark.parametrize(
    ("path", "target"),
    [
        ("/book", "/book/"),
        ("/book/index.ipynb", "/book/"),
        ("/book/own/welcome/", PAGE_PATH),
        ("/book/own/welcome).", PAGE_PATH),
        ("/book/open/fatewalker/sprint%23rb1.eJw-_", "/book/open/fatewalker/sprint#rb1.eJw-_"),
        ("/book/own/01-welcome.ipynb", PAGE_PATH),
        ("/book/fatewalker", r"/book/fatewalker/[a-z-]+"),
        ("/book/rule/fatewalker/sprint", r"/book/fatewalker/[a-z-]+#fatewalker-sprint"),
        ("/book/open/gempunks/own-table", "/book/reference/your-own-table"),
        ("/book/open/fatewalker/sprint", r"/book/fatewalker/[a-z-]+"),
    ],
)
def test_other_spellings_lead_to_the_clean_address(school, path, target):
    assert re.fullmatch(target, fetch(school, path).headers["Location"])


def test_every_address_on_a_page_is_under_the_base_url(school):
    page = fetch(school, PAGE_PATH).page
    addresses = [tag[key] for key in ("href", "src", "action") for tag in page.select(f"[{key}]")]
    assert len(addresses) > 10
    assert all(address.startswith(("/book/", "#")) for address in addresses)


def test_the_404_page_is_ours_and_offers_a_near_match(school):
    response = fetch(school, "/book/rule/fatewalker/sprnt")
    assert (response.status, response.page.h1.text) == (404, "No such page")
    assert response.page.article.select('[href="/book/rule/fatewalker/sprint"]')
    assert not fetch(school, "/book/<b>x</b>").page.article.select("b")


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/own/welcome",
        "/book/own/marks.csv",
        "/book/own/../../pyproject.toml",
        "/book/files/index.ipynb",
        "/book/assets/notebooks/own/01-welcome.ipynb",
        "/book/assets/notebooks/own/marks.csv",
        "/book/login",
        "/book/api/contents",
        "/book/api/kernels",
        "/book/api/kernelspecs",
        "/book/voila/tree",
        "/book/voila/files/index.ipynb",
        "/book/voila/render/index.ipynb",
        "/book/voila/api/contents/index.ipynb",
        "/book/assets/0/../app.py",
        f"{VOILA_PATH}/static/",
        f"{VOILA_PATH}/static/../../lab/index.html.j2",
        f"{VOILA_PATH}/static/%2e%2e/static/voila.js",
        f"{VOILA_PATH}/static/%2Felsewhere.js",
        f"{VOILA_PATH}/static/%00.js",
        f"{VOILA_PATH}/labextensions/anywidget/package.json",
    ],
)
def test_nothing_but_the_book_is_served(school, path):
    response = fetch(school, path)
    assert (response.status, response.page.h1.text) == (404, "No such page")


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("POST", PAGE_PATH, 405), ("GET", "/book/api/panel", 405), ("GET", "/book/%ff", 400)],
)
def test_an_odd_request_is_refused_without_a_traceback(school, method, path, status):
    response = fetch(school, path, method=method)
    assert response.status == status
    assert "Traceback" not in response.text


def test_a_page_is_compressed_and_revalidated(school):
    plain, compressed = (
        fetch(school, PAGE_PATH),
        fetch(school, PAGE_PATH, Accept_Encoding="gzip, br"),
    )
    assert gzip.decompress(compressed.body) == plain.body
    assert (compressed.headers["Content-Encoding"], compressed.headers["Vary"]) == (
        "gzip",
        "Accept-Encoding",
    )
    assert plain.headers["Cache-Control"] == "no-cache"
    revalidated = fetch(school, PAGE_PATH, If_None_Match=plain.headers["Etag"])
    assert (revalidated.status, revalidated.body) == (304, b"")


def test_assets_are_cached_for_a_year_under_their_own_version_only(school):
    sheet = fetch(school, PAGE_PATH).page.select_one("[rel=stylesheet]")["href"]
    for path in (sheet, f"{VOILA_PATH}/static/voila.js"):
        response = fetch(school, path, Accept_Encoding="gzip")
        assert response.headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert response.headers["Content-Encoding"] == "gzip"
    assert fetch(school, "/book/assets/older/book.css").headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("path", [PAGE_PATH, "/book/nowhere", "/book/health", "/book/api/panel"])
def test_every_response_has_the_security_headers(school, path):
    headers = fetch(school, path).headers
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "script-src" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "same-origin"
    assert not {"Server", "Set-Cookie"} & set(headers)


def test_health_reports_the_digest_and_runs_no_chapter(school):
    health = fetch(school, "/book/health").json
    assert (health["status"], health["book"]) == ("ok", BOOK.digest)
    assert health["chapters"]["waiting"] > 0
    assert fetch(school, "/book/health", method="HEAD").status == 200
    assert fetch(school, "/book/health").json["chapters"] == health["chapters"]


def test_a_panel_is_answered(school):
    response = post_panel_request(school, SPRINT_LINK, "roll", "/book/")
    assert response.status == 200
    assert "rb-result" in response.json["html"]


@pytest.mark.parametrize("body", ["", "[]", "{", '{"state": 1}', "[" * 100_000, b"\xff"], ids=len)
def test_a_malformed_request_gets_a_400(school, body):
    response = fetch(school, "/book/api/panel", body)
    assert response.status == 400
    assert "must be JSON" in response.json["error"]


def test_a_request_past_the_size_limit_gets_a_413(school):
    path, oversized_body = "/book/api/panel", b" " * (MAX_REQUEST_BYTES + 1)
    responses = [
        fetch(school, path, oversized_body),
        fetch(school, path, iter([oversized_body] * 10)),
        # The body is declared but never sent, so the 413 must not wait for it.
        fetch(school, path, b"", Content_Length=str(10**10)),
    ]
    for response in responses:
        assert response.status == 413
        assert str(MAX_REQUEST_BYTES) in response.json["error"]
    assert fetch(school, path, oversized_body[1:]).status == 400


def test_a_stock_chapter_downloads_as_a_notebook(school):
    response = fetch(school, "/book/assets/notebooks/reference/11-dice.ipynb")
    assert response.headers["Content-Disposition"] == "attachment"
    assert response.json["cells"][0]["source"][0] == "# Any dice\n"
