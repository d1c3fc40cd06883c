"""Adapts a rendered chapter to the site: rewrites links, anchors panels, and marks terms."""

import json
import posixpath
import unicodedata
from collections import Counter
from textwrap import shorten
from urllib.parse import unquote, urlsplit

from markupsafe import Markup, escape
from selectolax.lexbor import LexborHTMLParser

from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from rulebook.book.links import unpack_link
from rulebook.errors import RulebookError
from rulebook.game.loaded_game import LoadedGame
from widgets.pages.contents import get_anchor
from widgets.pages.dom import find_text_nodes, replace_with_html
from widgets.views.reference.sheets import list_fills
from widgets.views.terms import TermMarker

_MAX_DESCRIPTION_LENGTH = 200
_MAX_TERMS_PER_PARAGRAPH = 2
_UNMARKED_TAGS = {"a", "code", "math", "strong"}
"""Bold type marks a word that is being defined, or a button's name."""


def adapt_article(
    book: Book, html: str, chapter: Chapter, chapters: tuple[Chapter, ...], base_url: str
) -> Markup:
    article = LexborHTMLParser(f"<body>{html}")
    if not chapter.address and (heading := article.css_first("h1")):
        heading.inner_html = str(escape(chapter.title))
    _rewrite_links(article, chapter, chapters, base_url)
    _anchor_panels(article)
    _add_fill_attributes(article, book)
    if game := book.games.get(chapter.section):
        _mark_terms(article, game)
    _defer_panels(article)
    assert article.body is not None
    return Markup(article.body.inner_html or "")


def extract_description(html: str) -> str:
    """Return the first paragraph of prose in `html`, shortened, or "" if there is none."""
    paragraphs = (node.text() for node in LexborHTMLParser(f"<body>{html}").css("body > p"))
    return shorten(
        next(filter(str.strip, paragraphs), ""), _MAX_DESCRIPTION_LENGTH, placeholder="…"
    )


def _rewrite_links(
    article: LexborHTMLParser, chapter: Chapter, chapters: tuple[Chapter, ...], base_url: str
) -> None:
    """Convert notebook-relative links, which are written for JupyterLab, to site URLs."""
    # A game's reference page has a `path` in `reference`, and a `file` in the game's directory.
    addresses = {
        unicodedata.normalize("NFC", path): other.address
        for other in chapters
        for path in (other.path, other.file.as_posix())
    }
    for link in article.css('a[href*=".ipynb"]:not([href*="//"])'):
        target = urlsplit(link.attributes["href"] or "")
        for directory in (chapter.file.parent.as_posix(), chapter.directory):
            path = posixpath.normpath(posixpath.join(directory, unquote(target.path)))
            if (address := addresses.get(unicodedata.normalize("NFC", path))) is not None:
                fragment = target.fragment and f"#{target.fragment}"
                link.attrs["href"] = base_url + address + fragment
    for link in article.css("a[data-path]"):
        link.attrs["href"] = f"{base_url}{link.attributes['data-path']}"
    for name in article.css("[data-rule]"):
        address = f"{base_url}rule/{name.attributes['data-rule']}"
        name.inner_html = str(
            Markup('<a href="{}">{}</a>').format(address, Markup(name.inner_html))
        )


def _anchor_panels(article: LexborHTMLParser) -> None:
    """Set the id on the enclosing output, because the panel's element is replaced on redraw."""
    used_ids = {element.id for element in article.css("[id]")}
    for panel in article.css(".output > :is([data-action], [data-scene], :has(.rb-keeping))"):
        anchor = get_anchor(panel.attributes["data-key"] or "")
        if panel.parent and anchor not in used_ids:
            panel.parent.attrs["id"] = anchor
            used_ids.add(anchor)


def _add_fill_attributes(article: LexborHTMLParser, book: Book) -> None:
    """Set `data-fill` to the fields of each panel that the reader's saved sheets may fill."""
    for output in article.css(".output"):
        state = output.css_first('.rb-panel [name="rb.state"]')
        try:
            field_fills = state and list_fills(book, unpack_link(state.attributes["value"] or ""))
        except RulebookError:
            continue  # A notebook may show a panel of some other book.
        if field_fills:
            output.attrs["data-fill"] = json.dumps(field_fills, separators=(",", ":"))


def _defer_panels(article: LexborHTMLParser) -> None:
    """Wrap later panels in `noscript`, which stays unparsed until `arrivals.js` mounts it.

    Laying out every panel first would delay the first Roll on a phone by about a second. A hidden
    panel needs no layout, and the space reserved for a deferred one would shift the page.
    """
    key_counts: Counter[str | None] = Counter()
    for index, panel in enumerate(article.css(".output > .rb-panel:not([hidden])")):
        # Panels may be mounted in any order, so saved work is keyed by this ordinal.
        storage_key = panel.attributes.get("data-storage-key", panel.attributes.get("data-key"))
        key_counts[storage_key] += 1
        assert panel.parent
        panel.parent.attrs["data-nth"] = str(key_counts[storage_key])
        if index == 0:
            continue
        wrapper = article.create_node("noscript")
        wrapper.attrs["class"] = "held"
        panel.insert_before(wrapper, move=True)
        wrapper.insert_child(panel, move=True)


def _mark_terms(article: LexborHTMLParser, game: LoadedGame) -> None:
    """Mark each term once in a chapter, deferring those over a paragraph's limit."""
    paragraphs = article.css(":is(p, li):not(.output *, .foreign *, :has(p, li))")
    marker = TermMarker(game.id, game.data, "\n".join(p.text() for p in paragraphs))
    for paragraph in paragraphs:
        for node in find_text_nodes(paragraph, excluded_tags=_UNMARKED_TAGS):
            remaining_count = _MAX_TERMS_PER_PARAGRAPH - len(paragraph.css(".rb-term"))
            replace_with_html(node, marker(node.text(), remaining_count))
