"""What a class stores in `Room.data` and `Participant.data`. Both are part of the room format."""

from pydantic import Field

from rulebook.teaching.sampling import Sample
from widgets.rooms.room import Participant, Room, StoredModel
from widgets.views.messages import FieldValue


class QuestionRecord(StoredModel):
    """A question as it was asked, so that the results do not depend on later rules."""

    title: str
    text: str
    correct_answer: str = ""


class Answer(StoredModel):
    """`value` is an option's index or a number, and `text` its label.

    `is_right` is `None` for a guess. A participant's rolls are an answer with a `sample`.
    """

    text: str
    value: str = ""
    is_right: bool | None = None
    sample: Sample | None = None


class ClassState(StoredModel):
    """`fields` is the form of the projected view. `questions` has each answered question by id."""

    fields: dict[str, FieldValue] = Field(default_factory=dict)
    questions: dict[str, QuestionRecord] = Field(default_factory=dict)
    revealed_ids: tuple[str, ...] = ()


def read_state(room: Room) -> ClassState:
    return ClassState.model_validate(room.data)


def replace_state(room: Room, **changes: object) -> Room:
    state = read_state(room).replace_fields(**changes)
    return room.replace_fields(data=state.model_dump(mode="json"))


def read_answer(participant: Participant, question_id: str) -> Answer | None:
    content = participant.data.get(question_id)
    return None if content is None else Answer.model_validate(content)


def list_answers(room: Room, question_id: str) -> list[Answer]:
    return [a for each in room.participants.values() if (a := read_answer(each, question_id))]


def store_answer(
    room: Room, participant: Participant, question_id: str, record: QuestionRecord, answer: Answer
) -> Room:
    """Replace any earlier answer of `participant` to that question."""
    data = participant.data | {question_id: answer.model_dump(mode="json", exclude_defaults=True)}
    room = room.replace_participant(participant.replace_fields(data=data))
    questions = read_state(room).questions
    if question_id in questions:
        return room
    return replace_state(room, questions=questions | {question_id: record})
