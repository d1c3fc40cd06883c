"""Crawls every internal link of the site, starting at the cover."""

from functools import cache
from urllib.error import HTTPError
from urllib.parse import quote, unquote, urldefrag, urljoin
from urllib.request import urlopen

import pytest
from bs4 import BeautifulSoup

import rulebook
from rulebook.book.contents import list_chapters


@cache
def fetch_page_links(address):
    """Return the page's anchors and its outgoing links. A term links to the glossary."""
    with urlopen(address) as response:
        if response.headers.get_content_type() != "text/html":
            return set(), set()
        page = BeautifulSoup(response.read(), "html.parser")
    links = [tag.get("href") or tag["src"] for tag in page.select("[href], [src]")]
    links += [f"/reference/glossary#{term['data-term']}" for term in page.select("[data-term]")]
    links += [f"/{button['data-copy']}" for button in page.select("[data-copy]")]
    return {tag["id"] for tag in page.select("[id]")}, {urljoin(address, link) for link in links}


def resolve_link(link):
    """Return the address and anchor after redirects. A redirect's own anchor takes precedence."""
    address, anchor = urldefrag(link)
    final, redirected_anchor = urldefrag(follow_redirects(address))
    return final, unquote(redirected_anchor or anchor)


@cache
def follow_redirects(address):
    with urlopen(address) as response:
        return response.url


def test_every_internal_link_and_anchor_resolves(site):
    searches = [f"{site.url}/search?q={word}" for word in ("focus", "edge", "guard", "dice")]
    pending = dict.fromkeys([f"{site.url}/", *searches], "the start")
    seen, reached, broken = set(pending), set(), []
    while pending:
        link, source = pending.popitem()
        try:
            address, anchor = resolve_link(link)
        except HTTPError as error:
            broken.append(f"{link}, from {source}: {error.code}")
            continue
        anchors, outgoing_links = fetch_page_links(address)
        reached.add(address)
        if anchor and anchor not in anchors and not anchor.startswith("rb1."):
            broken.append(f"{link}, from {source}: no such anchor")
        new = {other for other in outgoing_links - seen if other.startswith(site.url)}
        pending |= dict.fromkeys(new, address)
        seen |= new
    assert not broken, "\n".join(broken)
    assert {
        f"{site.url}/{chapter.address}"
        for chapter in list_chapters(rulebook.load_stock().games.values())
    } <= reached
    assert {f"{site.url}/rule/{action.id}" for action in rulebook.actions()} <= seen


def test_the_search_page_works_without_scripts_and_keeps_text_as_text(site):
    with urlopen(f"{site.url}/search?q=" + quote('"><b>grab')) as response:
        page = BeautifulSoup(response.read(), "html.parser")
    assert page.select_one("[name=q]")["value"] == '"><b>grab'
    assert '"><b>grab' in page.select_one(".hits-tally").text
    assert "Grapple" in page.select_one(".hits ol").text


def test_a_search_that_is_too_long_is_refused_and_kept(site):
    with pytest.raises(HTTPError) as refusal:
        urlopen(f"{site.url}/search?q={'a' * 200}")
    page = BeautifulSoup(refusal.value.read(), "html.parser")
    assert refusal.value.code == 400
    assert "at most 100 characters" in page.select_one(".hits").text
    assert page.select_one("[name=q]")["value"] == "a" * 200
