"""Plays a rule once with concrete faces, and records its rolls, steps and facts."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any, Concatenate, Protocol

from rulebook.checkpoints import checkpoint
from rulebook.engine.controls import Values
from rulebook.engine.dice import RollSpec
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.notation.notation import Notation
from rulebook.engine.results import (
    NOTATION,
    OWN_RULE,
    PAGE,
    Choice,
    Decision,
    ExactFact,
    Fact,
    Option,
    Resolution,
    Roll,
    RollScore,
    Step,
    Verdict,
    to_fact,
)
from rulebook.engine.table import Table
from rulebook.engine.trace import read_fact
from rulebook.errors import ChoiceError
from rulebook.text import format_list, format_number, format_suggestion, quote_value


class Citable(Protocol):
    """The part of a game's data that a step can cite by id."""

    @property
    def rulings(self) -> Mapping[str, object]: ...

    @property
    def companions(self) -> Mapping[str, object]: ...


class _PendingChoice(BaseException):
    """Stops a rule at a choice that has no answer yet."""

    def __init__(self, choice: Choice, partial_verdict: Verdict) -> None:
        self.choice = choice
        self.partial_verdict = partial_verdict


class RollingTable(Table[Any]):
    def __init__(
        self,
        data: Citable,
        rulings: Mapping[str, str],
        dice_source: DiceSource,
        choices: Sequence[str] = (),
        *,
        assumes_first_option: bool = False,
    ) -> None:
        super().__init__(data, rulings)
        self._dice_source = dice_source
        self._choices = choices
        self._assumes_first_option = assumes_first_option
        self.rolls: list[Roll] = []
        self.steps: list[Step] = []
        self._facts: dict[str, Fact] = {}
        self._decisions: list[Decision] = []
        self._veiled = False

    def resolve(
        self, action: str, inputs: Values, rule: Callable[[Table[Any]], Verdict]
    ) -> Resolution:
        checkpoint()
        try:
            verdict, pending = rule(self), None
        except _PendingChoice as stop:
            verdict, pending = stop.partial_verdict, stop.choice
        self._dice_source.check_exhausted()
        unused_choices = self._choices[len(self._decisions) :]
        if unused_choices and not self._assumes_first_option:
            raise create_unused_choice_error(unused_choices[0])
        return Resolution(
            action=action,
            inputs=MappingProxyType(dict(inputs)),
            outcome=verdict.outcome,
            text=verdict.text,
            facts=MappingProxyType(self._facts),
            rolls=tuple(self.rolls),
            steps=tuple(self.steps),
            decisions=tuple(self._decisions),
            pending=pending,
            veiled=self._veiled,
            data=self.data,
        )

    def roll[A: Hashable = int](self, notation: str | RollSpec[A]) -> A:
        if not isinstance(notation, RollSpec):
            return self._roll_text(notation)  # type: ignore[no-any-return]
        faces = self._dice_source.roll_faces(notation)
        if faces:
            marks, remark = notation.mark_faces(faces), self._dice_source.remark
            self.rolls.append(
                Roll(notation.label, notation.die, faces, marks, self._veiled, remark, self.roller)
            )
        return notation.read(faces)

    def roll_notation(self, notation: Notation) -> int:
        start_index = len(self.rolls)
        total = super().roll_notation(notation)
        for text in notation.describe_steps(roll.faces for roll in self.rolls[start_index:]):
            self.note(NOTATION, text)
        if self.rolls[start_index:]:
            score = RollScore(total)
            if target := notation.target:
                score = RollScore(total, "", target.description, target.is_met_by(total))
            self.rolls[-1] = replace(self.rolls[-1], score=score)
        return total

    def score_roll(
        self, total: int, min_total: int | None = None, *, unit: str = "", label: str = ""
    ) -> None:
        score = RollScore(total, unit)
        if min_total is not None:
            score = RollScore(total, unit, format_number(min_total), total >= min_total)
        if indices := [n for n, roll in enumerate(self.rolls) if label in ("", roll.label)]:
            self.rolls[indices[-1]] = replace(self.rolls[indices[-1]], score=score)

    def note(self, basis_id: str = OWN_RULE, text: str | None = None) -> None:
        if text is None:
            basis_id, text = OWN_RULE, basis_id
        if basis_id == PAGE:
            step = Step(text, PAGE, None, self._veiled)
        elif basis_id in self.data.rulings:
            step = Step(text, "ruling", basis_id, self._veiled, option=self.rulings.get(basis_id))
        elif basis_id in self.data.companions:
            step = Step(text, "companion", None, self._veiled, basis_id)
        elif basis_id in (NOTATION, OWN_RULE):
            step = Step(
                str(text), NOTATION if basis_id == NOTATION else OWN_RULE, None, self._veiled
            )
        else:
            raise LookupError(f"basis_id {basis_id!r} is no ruling or companion page.")
        self.steps.append(step)

    def explain[**P](
        self, add_notes: Callable[Concatenate[Any, P], object], *args: P.args, **keywords: P.kwargs
    ) -> None:
        add_notes(self, *args, **keywords)

    def record(self, /, **facts: Fact | ExactFact) -> None:
        if self.trace:
            facts = {name: read_fact(name, value) for name, value in facts.items()}
        self._facts.update({name: to_fact(value) for name, value in facts.items()})

    def choose(self, choice: Choice, partial_verdict: Verdict) -> str | None:
        if not choice.open:
            return None
        if len(self._decisions) >= len(self._choices):
            raise _PendingChoice(choice, partial_verdict)
        option = get_open_option(self._choices[len(self._decisions)], choice.options)
        self._decisions.append(Decision(choice, option))
        return option.id

    def hide_result(self) -> None:
        self._veiled = True

    def _select_option(self, choice: Choice) -> str:
        if self._assumes_first_option and len(self._decisions) >= len(self._choices):
            self._decisions.append(Decision(choice, choice.options[0]))
        else:
            super()._select_option(choice)
        option = self._decisions[-1].option
        self.note(f"{choice.prompt} {choice.who}: {option.label}.")
        return option.id


def get_open_option(option_id: object, options: Sequence[Option]) -> Option:
    """Return the option with `option_id`. Raise `ChoiceError` if it is unknown or closed."""
    option = next((option for option in options if option.id == option_id), None)
    if option is None:
        raise create_unknown_option_error(option_id, options)
    if option.closed is not None:
        raise create_closed_error(option.label, option.closed)
    return option


def create_unused_choice_error(option_id: object) -> ChoiceError:
    return ChoiceError(f"Nothing is left to choose, so {quote_value(option_id)} is one too many.")


def create_closed_error(label: str, reason: str) -> ChoiceError:
    return ChoiceError(f"{label} is closed. {reason}")


def create_unknown_option_error(option_id: object, options: Iterable[Option]) -> ChoiceError:
    open_ids = [option.id for option in options if option.closed is None]
    return ChoiceError(
        f"{quote_value(option_id)} is not on offer.{format_suggestion(option_id, open_ids)} "
        f"On offer: {format_list(open_ids)}."
    )
