"""The link models of a paper, which record the questions that were generated."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple, Self

import pydantic

from rulebook.book.book import Book
from rulebook.book.links import Link, SetupState
from rulebook.engine.controls import MultiPick, Number, read_values
from rulebook.errors import RulebookError
from rulebook.teaching.exercises import (
    KINDS,
    MAX_EXERCISE_COUNT,
    Exercise,
    Syllabus,
    generate_paper,
)
from rulebook.teaching.result_codes import compute_fingerprint, compute_version_1_fingerprint

MAX_SEED = 9999
_MAX_SUBJECT_COUNT = 200
_COURSE_LENGTH = 8

SEED_CONTROL = Number("Paper number", "The same number gives the same questions.", 1, MAX_SEED)
LENGTH_CONTROL = Number("Questions", "", 1, MAX_EXERCISE_COUNT)
KINDS_CONTROL = MultiPick("Kinds of question", "", KINDS)
SETTING_CONTROLS = (
    replace(SEED_CONTROL, name="seed", default=1),
    replace(LENGTH_CONTROL, name="length", default=4),
    replace(KINDS_CONTROL, name="kinds", default=tuple(KINDS)),
)


class QuestionRecord(NamedTuple):
    """The part of an `Exercise` that a link stores."""

    about: str
    kind: str
    fingerprint: str

    @classmethod
    def from_exercise(cls, exercise: Exercise) -> Self:
        return cls(exercise.about, exercise.kind, exercise.fingerprint)


class PaperLink(Link):
    """Stores neither given nor correct answers. `around` is the setup it was created from.

    A `strict` paper mentions no action outside `subjects`. `questions` is empty until the paper is
    generated. The defaults match links that predate these fields.
    """

    subjects: Annotated[tuple[str, ...], pydantic.Field(max_length=_MAX_SUBJECT_COUNT)]
    around: SetupState | None = None
    seed: int = 1
    length: int = 4
    kinds: tuple[str, ...] = ("dice", "likelier", "legal", "next")
    strict: bool = False
    questions: Annotated[
        tuple[QuestionRecord, ...], pydantic.Field(max_length=MAX_EXERCISE_COUNT)
    ] = ()

    @property
    def fingerprint(self) -> str:
        return compute_fingerprint([question.fingerprint for question in self.questions])

    @property
    def version_1_fingerprint(self) -> str:
        """A version 1 code identifies a paper by its settings alone."""
        state = self.around
        around = state and {
            "action": state.action,
            "inputs": state.inputs,
            "rulings": state.rulings,
        }
        return compute_version_1_fingerprint(
            [self.subjects, around, self.seed, self.length, self.kinds, self.strict]
        )

    def get_subjects(self) -> tuple[str, ...]:
        return self.subjects

    def has_work(self, fields: Mapping[str, object]) -> bool:
        """Count generated `questions` as work, so that a class gets the teacher's questions."""
        return bool(self.questions or str(fields.get("answers", "")).strip())

    def is_replaced_by(self, successor: Self, verb: str) -> bool:
        return verb == "restart" or not self.has_same_settings(successor)

    def is_reproduced_by(self, book: Book) -> bool | None:
        if not self.questions:
            return False if self.find_changed_houses(book) and not book.house else None
        try:
            return self.record_questions(generate_exercises(book, self)) == self
        except RulebookError:
            return False

    def has_same_settings(self, other: PaperLink) -> bool:
        names = {"around", "seed", "length", "kinds"}
        return self.model_dump(include=names) == other.model_dump(include=names)

    def record_questions(self, exercises: Iterable[Exercise]) -> Self:
        records = tuple(map(QuestionRecord.from_exercise, exercises))
        return self.model_copy(update={"questions": records})


class ExercisesLink(PaperLink):
    kind: Literal["exercises"] = "exercises"


class WorksheetLink(PaperLink):
    kind: Literal["worksheet"] = "worksheet"
    key: bool = False


class ClassLink(Link):
    """The class results page. It stores no result codes, only the packed link of a `paper`."""

    kind: Literal["class"] = "class"
    paper: str = ""

    def get_subjects(self) -> tuple[str, ...]:
        """Return no subjects, because no house changes the marks in a result code."""
        return ()


def create_course_paper(book: Book, game_id: str) -> ExercisesLink:
    """Return the paper that serves as the course of a game without challenges."""
    return ExercisesLink(
        book=book.get_digest(game_id),
        subjects=(game_id,),
        length=_COURSE_LENGTH,
        kinds=tuple(KINDS),
    )


def generate_exercises(book: Book, link: PaperLink) -> tuple[Exercise, ...]:
    settings = read_values(
        SETTING_CONTROLS, {"seed": link.seed, "length": link.length, "kinds": link.kinds}
    )
    link = link.model_copy(update=settings)
    return generate_paper(build_syllabus(book, link), link.kinds, link.length, link.seed)


def build_syllabus(book: Book, link: PaperLink) -> Syllabus:
    syllabus = Syllabus.from_subjects(book, link.subjects)
    if link.around:
        setup = book.set_up(link.around.action, link.around.inputs, link.around.rulings)
        syllabus = replace(syllabus, setups=(setup,))
    return syllabus.to_strict() if link.strict else syllabus
