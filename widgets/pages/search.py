"""Renders search results, for the search page and the masthead's search box."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from rulebook.book.links import RollLink
from rulebook.book.search.entries import Hit
from rulebook.book.search.ranking import search_book
from rulebook.catalogue.schema import About
from rulebook.errors import RulebookError
from widgets.pages.contents import DICE_CHAPTER, find_chapter, get_anchor
from widgets.views.notation_migration import SEARCH_LINK_ACTION
from widgets.views.rendering import render
from widgets.views.switches import get_changed_switches
from widgets.views.terms import get_term_anchor

GLOSSARY_CHAPTER = "reference/glossary"

_MAX_RESULT_COUNT = 20
# Only large enough to break ties in favour of the current game.
_CURRENT_GAME_BOOST = 0.03


class SearchResult(NamedTuple):
    hit: Hit
    address: str
    about: About | None


class RenderedResults(NamedTuple):
    html: Markup
    refused: bool


def render_results(
    book: Book,
    chapters: tuple[Chapter, ...],
    query: str,
    current_game_id: str,
    base_url: str,
    fields: Mapping[str, str],
) -> RenderedResults:
    """Render the results of `query`, with links that begin with `base_url`.

    The reader's switches are those of `fields` that are named `ruling.<game>.<switch>`.
    """
    try:
        results, refusal = find_results(book, chapters, query, current_game_id), ""
    except RulebookError as error:
        results, refusal = [], str(error)
    results = [result._replace(hit=_apply_switches(book, result.hit, fields)) for result in results]
    html = render("hits.html", query=query, found=results, refusal=refusal, home=base_url)
    return RenderedResults(html, bool(refusal))


def find_results(
    book: Book, chapters: tuple[Chapter, ...], query: str, current_game_id: str
) -> list[SearchResult]:
    """Return the best hits of any kind, favouring those of `current_game_id`."""
    hits = search_book(book.games.values(), chapters, query)
    ranked_hits = sorted(
        hits,
        key=lambda hit: (
            hit.kind != "dice",
            -hit.score - _CURRENT_GAME_BOOST * (hit.game == current_game_id),
        ),
    )
    return [
        SearchResult(
            hit,
            _build_url(book, hit, chapters),
            book.get_game(hit.game).data.about if hit.game else None,
        )
        for hit in ranked_hits[:_MAX_RESULT_COUNT]
    ]


def _apply_switches(book: Book, hit: Hit, fields: Mapping[str, str]) -> Hit:
    """Return `hit`, with the effect and cost that an action has under the switches in `fields`."""
    if hit.kind != "action" or hit.game is None:
        return hit
    game, prefix = book.get_game(hit.game), f"ruling.{hit.game}."
    raw_values = {k.removeprefix(prefix): v for k, v in fields.items() if k.startswith(prefix)}
    if not (switched := get_changed_switches(game, raw_values)):
        return hit
    action = game.data.actions[hit.id.partition("/")[2]]
    action = game.apply_rulings(action, game.read_rulings(switched))
    return replace(hit, text=action.effect, cost=action.cost)


def _build_url(book: Book, hit: Hit, chapters: tuple[Chapter, ...]) -> str:
    if hit.kind == "dice":
        # Invalid notation is passed too, so that the reader can correct it in the field.
        link = RollLink(
            book=book.digest, action=SEARCH_LINK_ACTION, inputs={"notation": hit.id}, rulings={}
        )
        return f"{DICE_CHAPTER}#{link.pack()}"
    if hit.kind == "term":
        return f"{GLOSSARY_CHAPTER}#{get_term_anchor(hit.id)}"
    if hit.kind in ("heading", "mention"):
        return hit.id
    chapter = find_chapter(hit.id, chapters)
    return f"{chapter.address}#{get_anchor(hit.id)}" if chapter else f"rule/{hit.id}"
