"""Dispatches a request to the view for its link's kind."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

from rulebook.book.book import Book
from rulebook.book.links import FightLink, Link, unpack_link
from rulebook.errors import look_up
from widgets.views import stored_work
from widgets.views.messages import MAKE_CHALLENGE, OPEN, TEACH, Reply, Request
from widgets.views.notation_migration import migrate_link
from widgets.views.teaching import projector

VIEWS = {
    "roll": ("roll.view", "RollLink"),
    "fight": ("fight.view", "FightLink"),
    "index": ("reference.index", "IndexLink"),
    "my-turn": ("fight.my_turn", "MyTurnLink"),
    "aid": ("reference.aid", "AidLink"),
    "sheet": ("reference.sheets", "SheetLink"),
    "balance": ("balance.view", "BalanceLink"),
    "matchups": ("matchups.view", "MatchupsLink"),
    "class": ("teaching.class_results", "ClassLink"),
    "booklet": ("reference.booklet", "BookletLink"),
    "clocks": ("teaching.clocks", "ClocksLink"),
    "course": ("course.view", "CourseLink"),
    "practice": ("practice.view", "PracticeLink"),
    "progress": ("practice.overview", "OverviewLink"),
    "challenge": ("practice.shared", "ChallengeLink"),
    "challenge-maker": ("practice.maker", "MakerLink"),
    "compare": ("teaching.compare", "CompareLink"),
    "sweep": ("teaching.sweep", "SweepLink"),
    "sample": ("teaching.sample", "SampleLink"),
    "predict": ("teaching.predict", "PredictLink"),
    "exercises": ("teaching.exercises", "ExercisesLink"),
    "worksheet": ("teaching.exercises", "WorksheetLink"),
}
"""Maps a link kind to the module that has its `respond`, and to its model's name.

Modules are imported lazily, because an export's first Roll waits for every import.
"""


def respond(book: Book, request: Request) -> Reply:
    """Raise `RulebookError` only if there is no panel in which to show the message."""
    if projector.is_projector_request(request):
        return projector.respond(book, request, _dispatch_or_open_tool)
    return _dispatch_or_open_tool(book, request)


def _dispatch_or_open_tool(book: Book, request: Request) -> Reply:
    reply = _dispatch_request(book, request)
    if request.verb == MAKE_CHALLENGE and isinstance(reply.link, FightLink):
        model, _ = find_view("challenge-maker")
        content = {"book": reply.link.book, "fight": reply.link, "fight_fields": request.fields}
        return open_link(book, model.from_content(content))
    if request.verb != TEACH:
        return reply
    from widgets.views.teaching import teach_menu  # Lazy, because it imports every tool.

    if request.earlier:
        resumed = _dispatch_request(book, Request(**dict(request.earlier), press=OPEN))
        if teach_menu.has_same_setup(resumed.link, reply.link):
            return resumed
    link_book = stored_work.get_original_book(book, reply.link)
    return open_link(book, teach_menu.convert_to_tool_link(link_book, reply.link, request.detail))


def _dispatch_request(book: Book, request: Request) -> Reply:
    content, request, notices = migrate_link(unpack_link(request.state), request)
    model, view = find_view(content.get("kind"))
    reply = stored_work.respond(book, model.from_content(content), request, view)
    return replace(reply, notices=(*notices, *reply.notices))


def find_view(kind: object) -> tuple[type[Link], Callable[[Book, Any, Request], Reply]]:
    name, model = look_up("kind of link", kind, VIEWS)
    module = import_module(f"widgets.views.{name}")
    return getattr(module, model), module.respond


def open_link(book: Book, link: Link) -> Reply:
    return respond(book, Request(state=link.pack(), press=OPEN))
