"""The cover's summary of the reader's progress in each game, and the one step to take next."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from pydantic import JsonValue

from rulebook.book.book import Book
from rulebook.book.links import Link, unpack_link
from rulebook.errors import LinkError
from rulebook.game.loaded_game import LoadedGame
from rulebook.teaching.challenges.courses import list_course_keys
from rulebook.text import format_count
from widgets.views.fight.ladder import LADDER_KEY, Ladder
from widgets.views.messages import Reply, Request
from widgets.views.practice.schedule import PracticeRecord, get_record_key
from widgets.views.rendering import render


class OverviewLink(Link):
    kind: Literal["progress"] = "progress"

    def get_subjects(self) -> tuple[str, ...]:
        return ()


class NextStep(NamedTuple):
    """The step with the lowest `rank` is offered."""

    rank: int
    label: str
    path: str


class GameProgress(NamedTuple):
    game: LoadedGame
    answered_count: int
    course_length: int
    record: PracticeRecord
    due_count: int
    ladder: Ladder

    def get_next_step(self, book: Book) -> NextStep:
        game_id, name = self.game.id, self.game.data.about.name
        if self.due_count:
            label = f"Review {format_count(self.due_count, 'idea')} in {name}"
            return NextStep(0, label, f"{game_id}/practice")
        if 0 < self.answered_count < self.course_length:
            return NextStep(1, f"Go on with the {name} course", f"{game_id}/course")
        if rung := self.ladder.find_next_rung():
            path = f"open/{rung.scene_id}#{rung.create_link(book).pack()}"
            return NextStep(2, f"Next opponent: {rung.label}", path)
        return NextStep(3, f"Practise {name}", f"{game_id}/practice")


def respond(book: Book, link: OverviewLink, request: Request) -> Reply:
    rows = list(_generate_rows(book, request.stored, request.today))
    next_step = min((row.get_next_step(book) for row in rows), key=lambda s: s.rank, default=None)
    html = render(
        "practice/overview.html",
        rows=rows,
        next_step=next_step,
        read_keys=[LADDER_KEY, *map(get_record_key, book.games)],
        work_keys=[f"{game_id}/course#{game_id}/course" for game_id in book.games],
        state=link.pack(),
    )
    return Reply(html, "", link)


def _generate_rows(
    book: Book, stored: Mapping[str, JsonValue], today: date | None
) -> Iterator[GameProgress]:
    """Yield the games that the reader has begun. No other game is loaded."""
    wins = stored.get(LADDER_KEY)
    won_game_ids = {key.partition("/")[0] for key in wins} if isinstance(wins, dict) else set()
    for game_id in book.games:
        answered_ids = _get_answered_ids(game_id, stored)
        record = PracticeRecord.from_stored(game_id, stored) or PracticeRecord()
        if answered_ids or record.answer_count or game_id in won_game_ids:
            game = book.get_game(game_id)
            course_ids = {f"{game_id}/{key}" for key in list_course_keys(game.data, 1)}
            yield GameProgress(
                game,
                len(course_ids & answered_ids),
                len(course_ids),
                record,
                len(record.list_due_ids(today)),
                Ladder.from_stored(game, stored),
            )


def _get_answered_ids(game_id: str, stored: Mapping[str, JsonValue]) -> set[str]:
    """Read the course panel's own stored work, whose key starts with the path of its page."""
    for key, value in stored.items():
        match value:
            case {"work": {"state": str(state)}} if key.endswith(f"#{game_id}/course/1"):
                with suppress(LinkError):
                    answers = unpack_link(state).get("answers")
                    return set(answers) if isinstance(answers, dict) else set()
    return set()
