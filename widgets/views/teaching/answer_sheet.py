"""A student's answers to an on-screen paper. They are stored in form fields, not the link."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from markupsafe import Markup

from rulebook.engine.controls import Pick
from rulebook.engine.input_parsing import format_comma_hint, parse_number
from rulebook.teaching.exercises import Exercise, Syllabus, generate_retry, marking
from rulebook.teaching.result_codes import ResultCode
from widgets.views import boards
from widgets.views.forms import Field
from widgets.views.messages import Request
from widgets.views.teaching.correction import Correction, build_correction
from widgets.views.teaching.paper_link import PaperLink

_MAX_RETRY_COUNT = 2


@dataclass
class Question:
    """`id` is the question's index on the paper, followed by one `+` for each retry.

    `given` satisfies `marking.is_complete_answer`, or is a partial order. `raw_value` is the text
    of the number field. `stored_mark` is the mark from an earlier request.
    """

    id: str
    exercise: Exercise
    given: str = ""
    raw_value: str = ""
    error: str = ""
    stored_mark: bool | None = None

    @property
    def is_answered(self) -> bool:
        return marking.is_complete_answer(self.exercise, self.given)

    @property
    def is_right(self) -> bool:
        if self.is_answered and self.stored_mark is not None:
            return self.stored_mark
        return self.is_answered and marking.is_correct(self.exercise, self.given)

    @property
    def answer_text(self) -> str:
        return marking.format_answer(self.exercise, self.given)

    @cached_property
    def correction(self) -> Correction | None:
        if self.is_right or marking.is_correct(self.exercise, self.given):
            return None
        return build_correction(self.exercise, self.given)

    @property
    def board(self) -> Markup:
        """The fight's board. Its fighters are answer buttons while a `next` question is open."""
        fight, names = self.exercise.fight, self.exercise.options
        if fight is None or self.exercise.kind != "next" or self.is_answered:
            return boards.draw(boards.Board(fight)) if fight else Markup()
        fighters = Pick("Next", "", {name: name for name in names}, name="target", on_board=True)
        html = boards.draw(boards.Board(fight, Field("target", fighters, "")))
        return Markup(str(html).replace('data-press="spot:', f'data-press="fighter:{self.id}='))

    def apply_answer(self, verb: str, value: str) -> None:
        """Record `value`, unless the question already has a complete answer."""
        options = self.exercise.options
        if self.is_answered:
            return
        if verb == "fighter" and value in options:
            self.given = str(options.index(value))
        elif self.exercise.kind == "number":
            self._apply_number(value or self.raw_value)
        elif self.exercise.order:
            self._toggle_order_indices(value)
        elif marking.is_complete_answer(self.exercise, value):
            self.given = value

    def _apply_number(self, raw_value: str) -> None:
        if parse_number(raw_value) is None:
            self.error = f"Type a number, such as 4 or 2.5.{format_comma_hint(raw_value)}"
        else:
            self.given = raw_value.strip()

    def _toggle_order_indices(self, indexes: str) -> None:
        """Toggle each of `indexes` in the order. The last remaining option is appended."""
        all_indices = [str(n) for n in range(len(self.exercise.options))]
        for index in (index for index in indexes if index in all_indices):
            self.given = (
                self.given.replace(index, "") if index in self.given else self.given + index
            )
        if len(remaining := [index for index in all_indices if index not in self.given]) == 1:
            self.given += remaining[0]


@dataclass(frozen=True)
class AnswerSheet:
    """Once all questions are answered, each missed one is retried with new numbers.

    `fields` are the hidden fields that store the sheet. `answers` and `marks` hold `id=value`
    pairs. `code` is the result code, which is issued once, when the questions in `first` are all
    answered.
    """

    first: list[Question]
    retries: list[Question]
    fields: dict[str, str]

    @classmethod
    def from_request(
        cls, exercises: tuple[Exercise, ...], syllabus: Syllabus, link: PaperLink, request: Request
    ) -> Self:
        if not exercises:
            # Invalid settings give no exercises. Retain the answers until they are corrected.
            return cls.from_stored_fields(request)
        first = latest = [_read_question(str(n), each, request) for n, each in enumerate(exercises)]
        retries: list[Question] = []
        for _ in range(_MAX_RETRY_COUNT):
            if not all(question.is_answered for question in latest):
                break
            seen = tuple(question.exercise for question in first + retries)
            missed = ((f"{q.id}+", q.exercise) for q in latest if not q.is_right)
            fresh = (
                (n, generate_retry(syllabus, each, seen, f"{link.seed}/{n}")) for n, each in missed
            )
            latest = [_read_question(n, each, request) for n, each in fresh if each]
            retries += latest
        fields = {
            "answers": " ".join(f"{q.id}={q.given}" for q in first + retries if q.given),
            "marks": " ".join(f"{q.id}={q.is_right:d}" for q in first if q.is_answered),
            "code": _get_code(first, link, request),
        }
        return cls(first, retries, fields)

    @classmethod
    def from_stored_fields(cls, request: Request) -> Self:
        """Return a sheet with no questions, which preserves the stored fields."""
        names = ("answers", "marks", "code", "ticket")
        return cls([], [], {name: request.get_text(name) for name in names})

    @property
    def questions(self) -> list[Question]:
        return self.first + self.retries

    @property
    def marks(self) -> list[bool]:
        return list(_parse_marks(self.fields["marks"]).values())

    @property
    def code(self) -> str:
        return self.fields["code"]


def _get_code(questions: list[Question], link: PaperLink, request: Request) -> str:
    """Return the stored code or issue one, or return "" if any question is unanswered."""
    if not all(question.is_answered for question in questions):
        return ""
    if stored_code := request.get_text("code"):
        return stored_code
    marks = [question.is_right for question in questions]
    ticket = request.get_text("ticket")[:6]
    stored_answers = _parse_pairs(request.get_text("answers"))
    if ticket.isdecimal() and all(stored_answers.get(q.id) == q.given for q in questions):
        return str(ResultCode.restore_version_1(link.version_1_fingerprint, int(ticket), marks))
    return str(ResultCode.issue(link.fingerprint, marks))


def _read_question(question_id: str, exercise: Exercise, request: Request) -> Question:
    question = Question(question_id, exercise, raw_value=request.get_text(f"number.{question_id}"))
    if stored_answer := _parse_pairs(request.get_text("answers")).get(question_id):
        question.apply_answer("answer", stored_answer)
        question.stored_mark = _parse_marks(request.get_text("marks")).get(question_id)
    target_id, _, value = request.detail.partition("=")
    if target_id == question_id and request.verb in ("answer", "fighter"):
        question.apply_answer(request.verb, value)
    return question


def _parse_pairs(text: str) -> dict[str, str]:
    return {name: value for name, _, value in (pair.partition("=") for pair in text.split())}


def _parse_marks(text: str) -> dict[str, bool]:
    return {name: value == "1" for name, value in _parse_pairs(text).items()}
