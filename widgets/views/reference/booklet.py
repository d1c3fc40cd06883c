"""Static replacements for panels in a booklet, and the form that generates its QR codes."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from markupsafe import Markup
from pydantic import Field

from rulebook.book.book import Book
from rulebook.book.links import Link, RollLink
from rulebook.catalogue.schema import GameData
from rulebook.checkpoints import checkpoint
from rulebook.engine.dice_source import DiceSource
from rulebook.fight.fight import Fight
from rulebook.teaching.exercises import Exercise
from rulebook.teaching.exercises.situations import IMPLICIT_VALUES, list_givens
from widgets.views import boards
from widgets.views.charts import get_charts
from widgets.views.messages import Reply, Request
from widgets.views.qr_codes import QrCode, create_qr_code
from widgets.views.render_cache import get_diceless_result
from widgets.views.rendering import render
from widgets.views.teaching.exercises import Paper

_MAX_CHOICE_COUNT = 20
_MAX_PATH_COUNT = 1200


class BookletLink(Link):
    """`paths` are the site-relative URLs that need a QR code."""

    kind: Literal["booklet"] = "booklet"
    paths: tuple[Annotated[str, Field(pattern=r"^[\w/-]{1,120}$")], ...] = Field(
        max_length=_MAX_PATH_COUNT
    )


def respond(book: Book, link: BookletLink, request: Request) -> Reply:
    """Render the QR codes. The script fills in `home`, which only the browser knows."""
    base_url = request.get_text("home") if "home" in request.fields else None
    codes: dict[str, QrCode] = {}
    for path in link.paths if base_url is not None else ():
        checkpoint()
        codes[path] = create_qr_code(base_url or "", path)
    first = next(iter(codes.values()), QrCode())
    html = render(
        "reference/booklet-codes.html", home=base_url, codes=codes, first=first, state=link.pack()
    )
    return Reply(html, first.error, link)


def render_example(book: Book, link: RollLink, path: str, anchor: str) -> Markup:
    """Render `link` with its own dice or seeded ones, taking the first option of each choice."""
    setup = book.set_up(link.action, link.inputs, link.rulings)
    result = None
    if not setup.refusal:
        rng, choices = Random(link.action), link.choices
        result = setup.resolve(DiceSource(link.faces, rng), choices)
        while result.pending and len(choices) < _MAX_CHOICE_COUNT:
            choices = (*choices, result.pending.open[0].id)
            result = setup.resolve(DiceSource(result.dice, rng), choices)
    return render(
        "reference/booklet-example.html",
        setup=setup,
        data=setup.game.data,
        givens=list_givens(setup),
        sketch=boards.sketch(setup) if result else "",
        result=result,
        charts=get_charts(setup) if result and not get_diceless_result(setup) else (),
        path=path,
        anchor=anchor,
    )


def render_scene(fight: Fight, path: str) -> Markup:
    """Render the starting position and the characters of `fight`, to play it at a table."""
    controls = fight.game.character_controls
    sheets = {
        fighter.name: [
            (control.label, control.format_value(value))
            for name, control in controls.items()
            if name != "name" and (value := getattr(fighter, name)) not in IMPLICIT_VALUES
        ]
        for fighter in fight.cast
    }
    board = boards.draw(boards.Board(fight, revealed=True))
    return render(
        "reference/booklet-scene.html", fight=fight, board=board, sheets=sheets, path=path
    )


def render_exercises(exercises: Sequence[Exercise], first_number: int) -> Markup:
    if not exercises:
        return Markup()
    return render(
        "reference/booklet-exercises.html",
        paper=Paper,
        exercises=exercises,
        first_number=first_number,
    )


def render_answers(data: GameData, exercises: Sequence[Exercise]) -> Markup:
    return render("reference/booklet-answers.html", paper=Paper, data=data, exercises=exercises)


def render_rulings(data: GameData) -> Markup:
    return render("reference/booklet-rulings.html", data=data)
