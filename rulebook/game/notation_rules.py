"""Dice notation as an action. The notation is both its id and its only input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, ClassVar

from rulebook.catalogue.schema import Action, GameData, Results
from rulebook.engine.controls import Control, Text, Values, read_values
from rulebook.engine.distributions import SolvedNode
from rulebook.engine.inputs import Inputs
from rulebook.engine.notation.limits import MAX_NOTATION_LENGTH
from rulebook.engine.notation.nodes import OutcomeNode
from rulebook.engine.notation.notation import Notation, solve_notation
from rulebook.engine.notation.parser import parse_notation
from rulebook.engine.results import Verdict
from rulebook.engine.rolling import create_unused_choice_error
from rulebook.engine.table import Table
from rulebook.game.loaded_game import Setup
from rulebook.game.rule import Rule
from rulebook.game.standalone import StandaloneAction, StandaloneGame
from rulebook.text import format_number

DICE_GAME_ID = "dice"
"""The pseudo-game's id, which is also the subject of every dice panel."""


class DiceAction(StandaloneAction):
    main: tuple[str, ...] = ("notation",)
    # Not a field, because describing most notations takes as long as solving them.
    summary: ClassVar[Any] = property(lambda self: parse_notation(self.id).description)  # type: ignore[misc]

    @property
    def game(self) -> str:
        return DICE_GAME_ID

    @property
    def subject(self) -> str:
        return DICE_GAME_ID


@dataclass(frozen=True)
class NotationControl(Text):
    @property
    def allowed(self) -> str:
        return "dice notation"

    def read(self, raw_value: object) -> str:
        """Validate `raw_value` and return it unchanged: normalizing `4d6k` would disrupt typing."""
        if not isinstance(raw_value, str) or not raw_value.strip():
            raise self.create_error(raw_value)
        parse_notation(raw_value)
        return raw_value


_NOTATION_CONTROL = NotationControl(
    "Dice",
    "Such as 2d6+3, 4d6ro1kh3, 3d6!, 5d10>=8, max(d8,d6) or d20+5>=15.",
    MAX_NOTATION_LENGTH,
    name="notation",
)


class _DiceInputs(Inputs):
    notation: str


class _DiceGame(StandaloneGame):
    def get_controls(self, action: Action) -> Mapping[str, Control]:
        return {"notation": replace(_NOTATION_CONTROL, default=action.id)}

    def set_up(self, action: Action, raw_values: Mapping[str, object], rulings: object) -> Setup:
        """Return a setup whose action is the notation in `raw_values`, if there is one."""
        if not raw_values:
            return Setup(self, action, {"notation": action.id}, self.read_rulings(rulings))
        text = str(read_values([_NOTATION_CONTROL], raw_values).get("notation", action.id))
        return Setup(self, get_dice_action(text), {"notation": text}, self.read_rulings(rulings))


@cache
def get_dice_game() -> StandaloneGame:
    results = Results(
        outcomes={"rolled": "Rolled", "failure": "Failure", "success": "Success"},
        facts={"total": "Total"},
    )
    return _DiceGame(DICE_GAME_ID, results, name="Any dice")


@lru_cache(maxsize=256)
def get_dice_action(source: str) -> DiceAction:
    notation = parse_notation(source)
    chart = ("outcome", "total") if notation.target else ("total",)
    text = notation.text
    # Copying skips validation, which would take longer than the odds of most notations.
    return _get_template_action().model_copy(update={"id": text, "name": text, "chart": chart})


@cache
def _get_template_action() -> DiceAction:
    return DiceAction(id="d6", name="d6", source=_roll_dice)  # type: ignore[call-arg]


class _DiceRule(Rule):
    def solve(
        self,
        inputs: Values,
        action: Action,
        data: GameData,
        rulings: Mapping[str, str],
        choices: Sequence[str] = (),
    ) -> SolvedNode:
        """Read the odds from the solved notation, without playing the rule for each total."""
        if choices:
            raise create_unused_choice_error(choices[0])
        notation = parse_notation(str(inputs["notation"]))
        node = solve_notation(notation)
        if notation.target is None:
            return OutcomeNode(node, "total", {"rolled": node.weights}).to_solved_node()
        groups: dict[str, dict[int, int]] = {}
        for total, weight in node.weights.items():
            groups.setdefault(_get_outcome(notation, total), {})[total] = weight
        return OutcomeNode(node, "total", groups).to_solved_node()


@_DiceRule
def _roll_dice(inputs: _DiceInputs, action: DiceAction, table: Table[Any]) -> Verdict:
    notation = parse_notation(inputs.notation)
    total = table.roll_notation(notation)
    table.record(total=total)
    outcome = _get_outcome(notation, total)
    verdict = f": a {outcome}" if notation.target else ""
    return Verdict(outcome, f"The total is {format_number(total)}{verdict}.")


def _get_outcome(notation: Notation, total: int) -> str:
    if notation.target is None:
        return "rolled"
    return "success" if notation.target.is_met_by(total) else "failure"
