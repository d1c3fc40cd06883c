"""Shows a challenge that a teacher has made, from the data in its link."""

from collections.abc import Mapping
from typing import Literal, Self

from rulebook.book.book import Book
from rulebook.book.links import Link
from rulebook.checkpoints import mark_long_running
from widgets.views.messages import Reply, Request
from widgets.views.practice.attempt import Attempt
from widgets.views.rendering import render


class ChallengeLink(Link):
    kind: Literal["challenge"] = "challenge"
    game: str
    attempt: Attempt

    def get_subjects(self) -> tuple[str, ...]:
        return (self.game,)

    def has_work(self, fields: Mapping[str, object]) -> bool:
        return True

    def is_reproduced_by(self, book: Book) -> bool:
        return self.attempt.is_playable(book.get_game(self.game))

    def clear_answer(self) -> Self:
        attempt = Attempt(spec=self.attempt.spec, rulings=self.attempt.rulings)
        return self.model_copy(update={"attempt": attempt})


def respond(book: Book, link: ChallengeLink, request: Request) -> Reply:
    mark_long_running()
    game = book.get_game(link.game)
    if request.verb == "try":
        link = link.model_copy(update={"attempt": link.attempt.try_offer(game, request.detail)})
    elif request.verb == "restart":
        link = link.clear_answer()
    view = link.attempt.render_view(game, request.verb, {})
    html = render(
        "practice/shared.html",
        view=view,
        attempt=link.attempt,
        shared_link=link.clear_answer().pack(),
        data=game.data,
        state=link.pack(),
    )
    return Reply(html, view.announce, link, link.attempt.mark)
