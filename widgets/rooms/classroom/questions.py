"""The questions that a class answers: a prediction, a challenge, or an exercise of a paper."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from hashlib import sha256
from itertools import permutations

from markupsafe import Markup

from rulebook.engine.input_parsing import format_comma_hint, parse_number
from rulebook.errors import InputError, look_up
from rulebook.game.estimated_odds import get_panel_odds
from rulebook.teaching.challenges.challenge import Challenge
from rulebook.teaching.exercises import Exercise, marking
from rulebook.teaching.measures import Measure
from widgets.rooms.classroom.state import Answer, QuestionRecord
from widgets.views import boards
from widgets.views.course.challenge_view import get_visible_rolls, render_lesson
from widgets.views.rendering import environment
from widgets.views.setup_form import SetupForm
from widgets.views.teaching.exercises import Paper
from widgets.views.teaching.measure_options import format_amount, format_interval
from widgets.views.teaching.predict import RevealedOdds, parse_guesses
from widgets.views.wording import format_percent


@dataclass(frozen=True)
class Choice:
    label: str
    is_right: bool
    note: str = ""


@dataclass(frozen=True, eq=False)
class Question:
    """A question takes the index of one of its `choices`, or else a number for `parse_number`.

    `id` hashes the correct answer too, so other rules make another question. Only `situation` and
    the labels of `choices` may be sent before the reveal. `odds` is set for a prediction, and
    `sample_count` if that is estimated.
    """

    id: str
    record: QuestionRecord
    situation: Markup
    explanation: str = ""
    choices: tuple[Choice, ...] = ()
    parse_number: Callable[[str], Answer] | None = None
    may_be_negative: bool = False
    odds: RevealedOdds | None = None
    sample_count: int = 0

    def parse_answer(self, raw_value: str) -> Answer:
        if self.parse_number:
            return self.parse_number(raw_value)
        choice = look_up("option", raw_value, {str(n): c for n, c in enumerate(self.choices)})
        return Answer(value=raw_value, text=choice.label, is_right=choice.is_right)

    def count_answers(self, answers: list[Answer]) -> list[tuple[Choice, int]]:
        """Return each choice with its count, or else the correct number and each number given."""
        if self.choices:
            counts = Counter(answer.value for answer in answers)
            return [(choice, counts[str(index)]) for index, choice in enumerate(self.choices)]
        counts, correct = Counter(answer.text for answer in answers), self.record.correct_answer
        labels = sorted({correct, *counts}, key=lambda label: parse_number(label) or 0)
        return [(Choice(label, label == correct), counts[label]) for label in labels]

    def add_guesses(self, answers: list[Answer]) -> RevealedOdds:
        """Return a prediction's `odds` with the guesses in `answers`."""
        assert self.odds
        return RevealedOdds(
            self.odds.measure, self.odds.truth, [Fraction(a.value) for a in answers], []
        )


def build_prediction(form: SetupForm, measure: Measure) -> Question:
    truth = measure.evaluate(get_panel_odds(form.setup))
    assert truth is not None
    answer_text = format_amount(truth, measure)
    if estimate := form.estimate:
        interval_text = format_interval(measure.compute_interval(estimate), measure)
        answer_text = f"about {answer_text} (95% interval: {interval_text or 'unbounded'})"
    text = f"What is {measure.phrase[0].lower()}{measure.phrase[1:]}?"
    return Question(
        compute_question_id(form.setup_state.model_dump(), measure.id, float(truth)),
        QuestionRecord(title=format_setup_title(form), text=text, correct_answer=answer_text),
        render_macro("prediction", form.setup.action, list_inputs(form), text),
        parse_number=partial(_parse_guess, measure),
        may_be_negative=not measure.is_chance,
        odds=RevealedOdds(measure, truth, [], []),
        sample_count=estimate.sample_count if estimate else 0,
    )


def build_challenge(challenge: Challenge) -> Question:
    chances, best = challenge.chances(), challenge.best
    notes = {key: f"works {format_percent(chance)} of the time" for key, chance in chances.items()}
    choices = tuple(
        Choice(label, key in best, notes[key] if challenge.is_gamble else "")
        for key, label in challenge.offers.items()
    )
    board = boards.draw(boards.Board(challenge.start))
    lesson = render_lesson(challenge.lesson, is_open=False) if challenge.lesson else ""
    return Question(
        compute_question_id(challenge.id, dict(challenge.rulings), list(challenge.offers), best),
        QuestionRecord(
            title=challenge.entry.name,
            text=challenge.goal,
            correct_answer=" or ".join(challenge.offers[key] for key in best),
        ),
        render_macro("challenge", challenge, lesson, board, get_visible_rolls(challenge, False)),
        " ".join(map(challenge.explain_offer, best)).strip(),
        choices=choices,
    )


def build_exercise(exercise: Exercise, paper_seed: int, number: int) -> Question:
    """An ordering question has one choice for each permutation of its options."""
    is_numeric = exercise.kind == "number"
    indices = [str(index) for index in range(0 if is_numeric else len(exercise.options))]
    responses = map("".join, permutations(indices)) if exercise.order else indices
    return Question(
        compute_question_id(exercise.fingerprint, paper_seed, number),
        QuestionRecord(
            title=f"Paper {paper_seed}, question {number}: {exercise.subject}",
            text=exercise.question,
            correct_answer=exercise.key,
        ),
        render_macro("exercise", exercise, Paper.render_board(exercise)),
        render_macro("working", Paper, exercise),
        choices=tuple(
            Choice(marking.format_answer(exercise, each), marking.is_correct(exercise, each))
            for each in responses
        ),
        parse_number=partial(_parse_exercise_number, exercise) if is_numeric else None,
        may_be_negative=is_numeric and exercise.may_be_negative,
    )


def compute_question_id(*identity: object) -> str:
    """Answers are stored under this id, so its input is part of the room format."""
    return sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:12]


def list_inputs(form: SetupForm) -> list[tuple[str, str]]:
    """Return the label and value of each main or changed input."""
    return [(f.control.label, f.control.format_value(f.value)) for f in form.main + form.changed]


def format_setup_title(form: SetupForm) -> str:
    inputs = "; ".join(f"{label}: {value}" for label, value in list_inputs(form))
    return f"{form.setup.action.name} ({inputs})" if inputs else form.setup.action.name


def render_macro(name: str, *arguments: object) -> Markup:
    macros = environment.get_template("widgets.rooms.classroom:situations.html").module
    return Markup(getattr(macros, name)(*arguments))


def _parse_guess(measure: Measure, raw_value: str) -> Answer:
    guess, *others = parse_guesses(raw_value, measure)
    if others:
        raise InputError("answer", f"Type one guess, such as 12.5; got {len(others) + 1} numbers.")
    return Answer(value=str(guess), text=format_amount(guess, measure))


def _parse_exercise_number(exercise: Exercise, raw_value: str) -> Answer:
    if not marking.is_complete_answer(exercise, raw_value):
        hint = format_comma_hint(raw_value)
        raise InputError("answer", f"Type a number, such as 4 or 2.5.{hint}")
    text = marking.format_answer(exercise, raw_value)
    return Answer(value=text, text=text, is_right=marking.is_correct(exercise, raw_value))
