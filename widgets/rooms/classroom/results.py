"""A class's results as CSV."""

from widgets.rooms.classroom.state import read_answer, read_state
from widgets.rooms.room import Room
from widgets.views.csv_export import Row, build_csv_url

_HEADER = ("Participant", "Name", "Part", "Question", "Answer", "Correct answer", "Right")


def build_results_url(room: Room) -> str:
    """Return a row for each question and guest, and for any rolls of the owner."""
    rows: list[Row] = [_HEADER]
    for question_id, record in read_state(room).questions.items():
        for participant in room.participants.values():
            answer = read_answer(participant, question_id)
            if answer or not participant.is_owner:
                mark = None if answer is None or answer.is_right is None else int(answer.is_right)
                rows.append(
                    (
                        participant.id,
                        participant.label if participant.is_owner else participant.name,
                        record.title,
                        record.text,
                        answer.text if answer else "",
                        record.correct_answer,
                        mark,
                    )
                )
    return build_csv_url(rows)
