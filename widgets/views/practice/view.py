"""Endless practice: a new challenge at each press, or a missed idea with new numbers."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from random import getrandbits
from typing import Literal, Self

from pydantic import Field, JsonValue, ValidationError

from rulebook.book.book import Book
from rulebook.book.links import Link
from rulebook.checkpoints import mark_long_running
from rulebook.errors import RulebookError
from rulebook.game.loaded_game import LoadedGame
from rulebook.teaching.challenges.generator import ChallengeGenerator
from rulebook.teaching.challenges.position import ChallengeSpec, Idea
from rulebook.text import format_count
from widgets.views.messages import Reply, Request
from widgets.views.practice.attempt import Attempt
from widgets.views.practice.schedule import (
    PracticeRecord,
    RecentAnswer,
    get_examples_key,
    get_record_key,
)
from widgets.views.rendering import render

NEXT = "next"

_MAX_VARIED_IDEA_COUNT = 2
"""The due ideas that one press tries to vary."""
_UNREADABLE_RECORD = (
    "Your saved practice cannot be read. It may be from a later version of the book, "
    "so it is left as it is, and answers are not counted."
)


class PracticeLink(Link):
    """`attempt` is the challenge on screen. The next one is generated under `rulings`.

    `review` is the missed idea that `attempt` repeats, if any.
    """

    kind: Literal["practice"] = "practice"
    game: str
    rulings: dict[str, str] = Field(default_factory=dict)
    attempt: Attempt | None = None
    review: Idea | None = None

    def get_subjects(self) -> tuple[str, ...]:
        return (self.game,)

    def has_work(self, fields: Mapping[str, object]) -> bool:
        return self.attempt is not None

    def is_replaced_by(self, successor: Self, verb: str) -> bool:
        return verb == NEXT

    def is_reproduced_by(self, book: Book) -> bool | None:
        return self.attempt.is_playable(book.get_game(self.game)) if self.attempt else None


def respond(book: Book, link: PracticeLink, request: Request) -> Reply:
    mark_long_running()
    game = book.get_game(link.game)
    game.require_fight_rules()
    rulings = game.read_rulings({**link.rulings, **request.get_fields("ruling")})
    link = link.model_copy(update={"rulings": rulings})
    saved_record = PracticeRecord.from_stored(game.id, request.stored)
    record, store = saved_record or PracticeRecord(), dict[str, JsonValue]()
    notices = [] if saved_record else [_UNREADABLE_RECORD]
    try:
        if request.verb == NEXT:
            link, record = _start_challenge(game, link.replace_digest(book), record, request)
        elif request.verb == "try" and link.attempt:
            link, record = _try_offer(game, link, link.attempt, record, request)
    except RulebookError as error:
        notices.append(str(error))
    if saved_record and record != saved_record:
        store = _build_store(link, record, request)
    outcome = _describe_outcome(link, record, request.today)
    due_ids = record.list_due_ids(request.today)
    buttons = {NEXT: "Review a missed idea" if due_ids else "Next challenge"}
    view = link.attempt and link.attempt.render_view(game, request.verb, buttons, outcome)
    html = render(
        "practice/practice.html",
        link=link,
        view=view,
        record=record,
        due_ids=due_ids,
        read_keys=[get_record_key(game.id), get_examples_key(game.id)],
        data=game.data,
        state=link.pack(),
        press=request.verb,
    )
    announce = f"{view.announce} {outcome}".strip() if view else ""
    return Reply(html, announce, link, notices=tuple(notices), store=store)


def _start_challenge(
    game: LoadedGame, link: PracticeLink, record: PracticeRecord, request: Request
) -> tuple[PracticeLink, PracticeRecord]:
    """Vary the oldest due idea, or else generate a challenge.

    An idea that cannot be varied, as under other rules, is postponed by a day.
    """
    recent_ids = [answer.idea_id for answer in record.recent]
    generator = ChallengeGenerator(game, link.rulings, getrandbits(32), recent_ids)
    examples, challenge, review = _get_examples(game.id, request), None, None
    for idea_id in record.list_due_ids(request.today)[:_MAX_VARIED_IDEA_COUNT]:
        with suppress(ValidationError):
            example = ChallengeSpec.model_validate(examples.get(idea_id))
            challenge = generator.vary_challenge(example, idea_id)
        if challenge:
            review = Idea(idea_id, record.ideas[idea_id].name)
            break
        assert request.today
        record = record.postpone_idea(idea_id, request.today)
    spec = (challenge or generator.generate_challenge()).spec
    attempt = Attempt(spec=spec, rulings=link.rulings)
    return link.model_copy(update={"attempt": attempt, "review": review}), record


def _try_offer(
    game: LoadedGame, link: PracticeLink, attempt: Attempt, record: PracticeRecord, request: Request
) -> tuple[PracticeLink, PracticeRecord]:
    """Play the pressed offer. Only a challenge's first answer, in any tab, enters `record`."""
    if earlier := record.find_answer(attempt.spec.key):
        attempt = attempt.model_copy(update={"first_offer": earlier.offer, "mark": earlier.mark})
    is_first_answer = attempt.mark is None
    attempt = attempt.try_offer(game, request.detail)
    if is_first_answer and request.today:
        idea = link.review or attempt.load_challenge(game).idea
        answer = RecentAnswer(
            key=attempt.spec.key, idea_id=idea.id, offer=attempt.tried, mark=bool(attempt.mark)
        )
        record = record.add_answer(answer, idea.name, request.today)
    return link.model_copy(update={"attempt": attempt}), record


def _get_examples(game_id: str, request: Request) -> Mapping[str, JsonValue]:
    examples = request.stored.get(get_examples_key(game_id))
    return examples if isinstance(examples, dict) else {}


def _build_store(
    link: PracticeLink, record: PracticeRecord, request: Request
) -> dict[str, JsonValue]:
    """Return the saved values. A challenge that was answered becomes its idea's example."""
    examples = dict(_get_examples(link.game, request))
    if link.attempt and (answer := record.find_answer(link.attempt.spec.key)):
        prose = {"title": "", "situation": ""}
        examples[answer.idea_id] = link.attempt.spec.model_dump(mode="json") | prose
    return {
        get_record_key(link.game): record.model_dump(mode="json"),
        get_examples_key(link.game): {k: v for k, v in examples.items() if k in record.ideas},
    }


def _describe_outcome(link: PracticeLink, record: PracticeRecord, today: date | None) -> str:
    """Return what the first answer means for the challenge's idea, or "" before one."""
    answer = link.attempt and link.attempt.tried and record.find_answer(link.attempt.spec.key)
    if not answer or not today:
        return ""
    if idea := record.ideas.get(answer.idea_id):
        day_count = (idea.due - today).days
        when = {1: "tomorrow"}.get(day_count, f"in {format_count(day_count, 'day')}")
        return f"“{idea.name}” comes back {when if day_count > 0 else 'soon'}, with new numbers."
    return f"You have learned “{link.review.name}”." if link.review and answer.mark else ""
