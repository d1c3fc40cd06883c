"""A course's link, which stores the reader's answers, marks and scores."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import BaseModel, Field

from rulebook.book.book import Book
from rulebook.book.links import Link
from rulebook.teaching.challenges.challenge import Challenge, get_challenges
from rulebook.teaching.challenges.courses import list_course_keys, list_editions
from rulebook.teaching.challenges.fingerprints import (
    compute_course_fingerprint,
    compute_course_fingerprints,
    compute_version_1_course_fingerprint,
)
from rulebook.teaching.code_scanner import find_codes
from rulebook.teaching.result_codes import ResultCode

_SCORE_FIELDS = {1: "score", 2: "second_score"}


class Score(BaseModel):
    """The result after the most recent first answer."""

    model_config = Link.model_config

    right_count: int
    challenge_count: int
    code: str


class CourseLink(Link):
    """`at` is the current challenge's id in the course `part`, or `END`.

    `answers` holds each first offer taken, in either course. `marks` and the scores are stored when
    a first answer is given, and never recomputed; a score of another edition then moves to
    `earlier_scores`. `tried` is the offer being played, with dice from `seed`. `first_part` is the
    course that the panel opened with, which identifies the panel in its page.
    """

    kind: Literal["course"] = "course"
    game: str
    alone: bool = False
    first_part: Literal[1, 2] = 1
    part: Literal[1, 2] = 1
    at: str = ""
    rulings: dict[str, str] = Field(default_factory=dict)
    answers: dict[str, str] = Field(default_factory=dict)
    marks: dict[str, bool] = Field(default_factory=dict)
    score: Score | None = None
    second_score: Score | None = None
    earlier_scores: tuple[Score, ...] = ()
    tried: str = ""
    seed: int = 0

    @property
    def current_score(self) -> Score | None:
        return self.score if self.part == 1 else self.second_score

    @property
    def needs_migration(self) -> bool:
        """Whether it is from release 0.1.0, which stored only `answers`."""
        return bool(self.answers) and not self.marks and self.score is None

    def get_subjects(self) -> tuple[str, ...]:
        return (self.game,)

    def has_work(self, fields: Mapping[str, object]) -> bool:
        return bool(self.answers)

    def is_reproduced_by(self, book: Book) -> bool | None:
        """Return `False` if no marks are stored and the house needed to derive them is missing."""
        is_house_gone = self.find_changed_houses(book) and not book.house
        return False if self.needs_migration and is_house_gone else None

    def list_keys(self, book: Book) -> list[str]:
        return list_course_keys(book.get_game(self.game).data, self.part)

    def is_score_outdated(self, book: Book) -> bool:
        """Whether the code of `current_score` is for other challenges than the course has now."""
        fingerprints = compute_course_fingerprints(book, self.game, self.list_keys(book))
        codes = find_codes(self.current_score.code) if self.current_score else ()
        return any(isinstance(c, ResultCode) and c.fingerprint not in fingerprints for c in codes)

    def add_answer(self, book: Book, challenge: Challenge) -> Self:
        """Mark `tried` as the first answer to `challenge`."""
        marks = self.marks | {challenge.id: is_best_offer(challenge, self.tried)}
        answers = self.answers | {challenge.id: self.tried}
        return self.model_copy(update={"answers": answers, "marks": marks}).issue_score(book)

    def issue_score(self, book: Book) -> Self:
        """Score the course `part` with a new code, so that a shared link gives distinct codes."""
        keys = self.list_keys(book)
        bits = [self.marks.get(f"{self.game}/{key}", False) for key in keys]
        code = ResultCode.issue(compute_course_fingerprint(book, self.game, keys), bits)
        score = Score(right_count=sum(bits), challenge_count=len(bits), code=str(code))
        outdated = (self.current_score,) if self.is_score_outdated(book) else ()
        earlier_scores = (*self.earlier_scores, *outdated)
        return self.model_copy(
            update={_SCORE_FIELDS[self.part]: score, "earlier_scores": earlier_scores}
        )

    def clear_part(self, book: Book) -> Self:
        """Discard the work on the course `part`. The first includes all that is not the second."""
        second_keys = list_course_keys(book.get_game(self.game).data, 2)
        second_ids = set() if self.alone else {f"{self.game}/{key}" for key in second_keys}
        kept_ids = (
            self.answers.keys() & second_ids if self.part == 1 else self.answers.keys() - second_ids
        )
        return self.model_copy(
            update={
                "answers": {key: offer for key, offer in self.answers.items() if key in kept_ids},
                "marks": {key: mark for key, mark in self.marks.items() if key in kept_ids},
                _SCORE_FIELDS[self.part]: None,
                "earlier_scores": () if self.part == 1 else self.earlier_scores,
            }
        )

    def migrate_marks(self, book: Book) -> Self:
        """Add the marks and the version 1 code that the game's first edition gave to `answers`."""
        data = book.get_game(self.game).data
        challenges = get_challenges(book, self.game, self.rulings, include_retired=True)
        marks = {
            key: is_best_offer(challenges[key], offer)
            for key, offer in self.answers.items()
            if key in challenges
        }
        keys = next(iter(list_editions(data)), data.challenges)
        bits = [marks.get(f"{self.game}/{key}", False) for key in keys]
        fingerprint = compute_version_1_course_fingerprint(self.game, keys)
        code = ResultCode.restore_version_1(fingerprint, self.seed, bits)
        score = Score(right_count=sum(bits), challenge_count=len(bits), code=str(code))
        return self.model_copy(update={"marks": marks, "score": score})


def is_best_offer(challenge: Challenge, offer: str) -> bool:
    return not challenge.error and offer in challenge.best
