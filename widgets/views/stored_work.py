"""Selects the rules for a link whose house differs from the site's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulebook.book.book import Book
from rulebook.book.links import Link
from rulebook.errors import LinkError, RulebookError
from rulebook.text import format_list
from widgets.views.house_rulings import apply_house_rulings
from widgets.views.messages import ORIGINAL_REPLACED, Reply, Request

View = Callable[[Book, Any, Request], Reply]


def get_original_book(book: Book, link: Link) -> Book:
    """Return `book` with stock data for each game that had stock data when `link` was made."""
    changed_houses = link.find_changed_houses(book)
    return book.remove_house(game_id for game_id, house in changed_houses.items() if not house)


def respond(book: Book, link: Link, request: Request, view: View) -> Reply:
    """Call `view` with the book that the link's work needs, or with `book` if it has no work."""
    if not link.find_changed_houses(book):
        return view(book, link, request)
    if not link.has_work(request.fields):
        return _respond_under_house(book, link, request, view)
    work_book = select_book(book, link)
    reply = _resume_work(work_book, link, request, view)
    if work_book is book or request.extra_keys:
        return reply
    if link.is_replaced_by(reply.link, request.verb):
        # The press begins new work, so it is repeated under the house.
        link, request, _ = apply_house_rulings(book, link, request)
        erased = reply.erased or "Your work under the book’s own rules was put aside."
        return replace(view(book, link, request), notices=(), erased=erased)
    assert book.house
    notice = (
        "This was begun under the book’s own rules, and goes on under them. "
        f"New work follows the house rules of “{book.house.name}”."
    )
    return replace(reply, notices=(notice, *reply.notices))


def select_book(book: Book, link: Link) -> Book:
    """Return the book for `link`.

    Work from another house uses stock data if only that replays it.
    """
    original = get_original_book(book, link)
    if link.find_changed_houses(original) and link.is_reproduced_by(original) is False:
        stock = book.remove_house(link.find_game_ids(book))
        if stock is not original and link.is_reproduced_by(stock):
            return stock
    return original


def _resume_work(book: Book, link: Link, request: Request, view: View) -> Reply:
    if not link.find_changed_houses(book):
        return view(book, link, request)
    is_reproduced = link.is_reproduced_by(book)
    if is_reproduced is not False and link.is_assumed_same_house(book):
        return view(book, link, request)
    reply = _call_with_notice(_describe_change(book, link), view, book, link, request)
    if is_reproduced is False and reply.link != link:
        return replace(reply, erased=reply.erased or ORIGINAL_REPLACED)
    return reply


def _respond_under_house(book: Book, link: Link, request: Request, view: View) -> Reply:
    if link.is_assumed_same_house(book):
        return view(book, link, request)
    notice = _describe_change(book, link)
    if _is_same_house_possible(book, link):
        notice += " It keeps its own switches."
    else:
        link, request, retained_rulings = apply_house_rulings(book, link, request)
        if retained_rulings:
            notice += (
                f" It keeps its own ruling on {format_list(f'“{n}”' for n in retained_rulings)}."
            )
    return _call_with_notice(notice, view, book, link, request)


def _is_same_house_possible(book: Book, link: Link) -> bool:
    """A whole book's digest identifies a house only within one version of the stock data."""
    stock_digest, _, house_digest = link.book.partition("+")
    is_other_version = ":" not in link.book and not book.digest.startswith(stock_digest)
    return bool(book.house and house_digest and is_other_version)


def _describe_change(book: Book, link: Link) -> str:
    if not book.house:
        return "This was made under house rules, and this book has none."
    if _is_same_house_possible(book, link):
        return (
            "This was made with another edition of the book, under house rules that may "
            f"differ from those of “{book.house.name}”."
        )
    had_house = any(link.find_changed_houses(book).values())
    origin = "under other house rules" if had_house else "without house rules"
    return f"This was made {origin}. Here it follows those of “{book.house.name}”."


def _call_with_notice(notice: str, view: View, book: Book, link: Link, request: Request) -> Reply:
    try:
        reply = view(book, link, request)
    except RulebookError as error:
        raise LinkError(f"{notice} {error}") from None
    return replace(reply, notices=(notice, *reply.notices))
