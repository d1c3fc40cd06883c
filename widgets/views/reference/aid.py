"""A game's two-sided printable aid, under the reader's switches."""

from typing import Literal

from rulebook.book.book import Book
from rulebook.book.links import Link
from rulebook.errors import look_up
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render
from widgets.views.switches import get_changed_switches


class AidLink(Link):
    """`switched` holds only the rulings that differ from the book's."""

    kind: Literal["aid"] = "aid"
    game: str
    switched: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it.

    def get_subjects(self) -> tuple[str, ...]:
        return (self.game,)


def respond(book: Book, link: AidLink, request: Request) -> Reply:
    game = book.get_game(link.game)
    changed = get_changed_switches(game, link.switched | request.get_fields(f"ruling.{game.id}"))
    new_link = AidLink(book=book.get_digest(game.id), game=game.id, switched=changed)
    html = render(
        "reference/aid.html",
        data=game.data,
        aid=game.data.aid,
        actions=game.list_actions(changed),
        rulings=game.read_rulings(changed),
        switched=changed,
        tables=[look_up("table", name, game.reference_tables) for name in game.data.aid.tables],
        game=game.id,
        key=f"aid/{game.id}",
        state=new_link.pack(),
    )
    return Reply(html, "", new_link)
