"""A class's presses, and its two views: the owner's wall and a guest's phone."""

from dataclasses import dataclass, replace
from datetime import timedelta

from rulebook.book.book import Book
from rulebook.errors import InputError, RefusedError, look_up, require
from rulebook.text import format_count
from widgets.rooms.administration import require_owner
from widgets.rooms.classroom import state
from widgets.rooms.classroom.parts import Part, load_part
from widgets.rooms.classroom.pool import GUEST_ROLL_COUNTS, OWNER_ROLL_COUNTS
from widgets.rooms.classroom.questions import Question
from widgets.rooms.classroom.results import build_results_url
from widgets.rooms.classroom.spread import render_spread
from widgets.rooms.classroom.state import Answer
from widgets.rooms.invitation import create_invitation
from widgets.rooms.messages import START, RoomKind, RoomReply, RoomRequest
from widgets.rooms.room import Participant, Room
from widgets.views import router
from widgets.views.messages import Request, Snapshot
from widgets.views.rendering import render

LIFETIME = timedelta(days=7)

_LATE_PRESS_MESSAGE = "The class has moved on to another part, so that press did not count."


@dataclass(frozen=True)
class QuestionView:
    """`answers` has everyone's answers on the wall only. `spread` is empty until the reveal."""

    question: Question
    index: int
    is_revealed: bool
    own_answer: Answer | None
    answers: list[Answer]
    spread: str
    field_name: str


def respond(book: Book, room: Room, participant: Participant, request: RoomRequest) -> RoomReply:
    if request.extra_keys:
        return RoomReply(room, "", extras=_render_extras(book, room, request))
    error = ""
    try:
        room = _apply_press(book, room, participant, request)
    except InputError as input_error:
        error = str(input_error)
    if request.verb == "answer" and not error:
        return RoomReply(room, "")
    reply = _render_view(book, room, room.participants[participant.id], request, error)
    if request.verb == "download":
        require_owner(participant)
        return replace(reply, download_url=build_results_url(room))
    return reply


def get_view_tag(room: Room, participant: Participant, tab_id: str) -> str:
    """A guest's answer redraws the wall and that guest's other tabs, but no other phone."""
    if participant.is_owner:
        return str(room.version)
    other_ids = [r for r in participant.request_ids if not (tab_id and r.startswith(tab_id))]
    return repr((room.link_revision, _count_reveals(room), other_ids[-1:]))


CLASS_KIND = RoomKind(respond, LIFETIME, get_view_tag)


def _count_reveals(room: Room) -> int:
    """Skips validation, because each write calls this for every guest."""
    revealed_ids = room.data.get("revealed_ids")
    return len(revealed_ids) if isinstance(revealed_ids, list) else 0


def _get_snapshot(room: Room) -> Snapshot:
    return Snapshot(state=room.link, fields=state.read_state(room).fields)


def _apply_press(book: Book, room: Room, participant: Participant, request: RoomRequest) -> Room:
    if request.verb in (START, "show"):
        require_owner(participant)
        return _show_view(book, room, Snapshot(state=request.state, fields=request.fields))
    if request.verb not in ("reveal", "answer", "roll"):
        return room
    request.require_current_link(room, _LATE_PRESS_MESSAGE)
    part = load_part(book, _get_snapshot(room))
    if request.verb == "roll":
        return _add_rolls(room, participant, part, request.detail)
    index, _, value = request.detail.partition("=")
    question = look_up("question", index, {str(n): q for n, q in enumerate(part.questions)})
    revealed_ids = state.read_state(room).revealed_ids
    if request.verb == "reveal":
        require_owner(participant)
        return state.replace_state(room, revealed_ids=tuple(sorted({*revealed_ids, question.id})))
    require(not participant.is_owner, "The room’s owner does not answer.")
    require(
        question.id not in revealed_ids, "The answer was already revealed, so yours did not count."
    )
    answer = question.parse_answer(value or request.get_text(_get_field_name(room, int(index))))
    return state.store_answer(room, participant, question.id, question.record, answer)


def _show_view(book: Book, room: Room, snapshot: Snapshot) -> Room:
    """A view with the same questions is the same part, so answers in transit still count."""
    current = _get_snapshot(room)
    question_ids = load_part(book, snapshot).question_ids
    if snapshot == current or question_ids == load_part(book, current).question_ids != []:
        return room
    fields = {} if question_ids else snapshot.fields
    return state.replace_state(room.replace_link(snapshot.state), fields=fields)


def _add_rolls(room: Room, participant: Participant, part: Part, raw_count: str) -> Room:
    if part.pool is None:
        raise RefusedError("There is nothing to roll in this part.")
    count = look_up("roll count", raw_count, {str(n): n for n in _get_roll_counts(participant)})
    answer = part.pool.add_rolls(state.read_answer(participant, part.pool.id), count)
    return state.store_answer(room, participant, part.pool.id, part.pool.record, answer)


def _get_roll_counts(participant: Participant) -> tuple[int, ...]:
    return OWNER_ROLL_COUNTS if participant.is_owner else GUEST_ROLL_COUNTS


def _get_field_name(room: Room, index: int) -> str:
    """The name has the revision, so that unsent text is not carried into the next part."""
    return f"answer.{room.link_revision}.{index}"


def _render_extras(book: Book, room: Room, request: RoomRequest) -> dict[str, str]:
    snapshot = _get_snapshot(room)
    if not load_part(book, snapshot).html:
        return {}
    return dict(router.respond(book, Request(**dict(snapshot), press=request.press)).extras)


def _render_view(
    book: Book, room: Room, participant: Participant, request: RoomRequest, error: str
) -> RoomReply:
    part = load_part(book, _get_snapshot(room))
    views = [
        _build_question_view(room, participant, question, index)
        for index, question in enumerate(part.questions)
    ]
    pooled_answers = []
    if part.pool and participant.is_owner:
        pooled_answers = state.list_answers(room, part.pool.id)
    elif part.pool and (own_answer := state.read_answer(participant, part.pool.id)):
        pooled_answers = [own_answer]
    html = render(
        f"widgets.rooms.classroom:{'wall' if participant.is_owner else 'phone'}.html",
        room=room,
        participant=participant,
        part=part,
        views=views,
        pooled_answers=pooled_answers,
        roll_counts=_get_roll_counts(participant),
        request=request,
        error=error,
        invitation=create_invitation(request.home, room.code) if participant.is_owner else None,
        lifetime=LIFETIME,
    )
    announcement = error or _format_announcement(part, views, pooled_answers)
    return RoomReply(room, html, announcement, keeps_watch=not participant.is_owner)


def _build_question_view(
    room: Room, participant: Participant, question: Question, index: int
) -> QuestionView:
    is_revealed = question.id in state.read_state(room).revealed_ids
    return QuestionView(
        question,
        index,
        is_revealed,
        state.read_answer(participant, question.id),
        state.list_answers(room, question.id) if participant.is_owner else [],
        render_spread(room, question) if is_revealed else "",
        _get_field_name(room, index),
    )


def _format_announcement(part: Part, views: list[QuestionView], answers: list[Answer]) -> str:
    if part.pool:
        roll_count = sum(answer.sample.rolls for answer in answers if answer.sample)
        return f"{part.pool.record.title}: {format_count(roll_count, 'roll')}."
    sentences = []
    for view in views:
        record = view.question.record
        if view.is_revealed:
            sentences.append(f"The answer: {record.correct_answer}.")
        else:
            sentences.append(f"Sent: {view.own_answer.text}." if view.own_answer else record.text)
    return " ".join(sentences)
