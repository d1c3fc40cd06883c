"""A gamble's goal as data. Its text is derived, so it always states what is solved."""

from typing import Literal

from pydantic import BaseModel, Field

from rulebook.book.links import Link
from rulebook.catalogue.challenges import Goal
from rulebook.errors import look_up
from rulebook.fight.fight import Fight
from rulebook.teaching.challenges.gamble import get_turn_owner
from rulebook.text import format_list

ASSUMPTION = (
    "After your choice, the sparring partner plays for everybody. "
    "A fighter’s moves in a row count as one turn."
)


class Objective(BaseModel):
    """What must happen to `fighter`. For the kind `meter`, `meter` must worsen to `value`."""

    model_config = Link.model_config

    kind: Literal["hurt", "unhurt", "meter", "win"]
    fighter: str
    meter: str = ""
    value: int = 0

    def format_text(self, fight: Fight) -> str:
        meters = fight.rules.meter_kinds
        if self.kind == "win":
            return "Win the fight"
        if self.kind == "meter":
            meter = look_up("meter", self.meter, meters)
            if meter.condition:
                return f"Leave {self.fighter} {meter.singular}"
            if meter.weight < 0:
                return f"Bring {self.fighter} down to {meter.format_amount(self.value)} or fewer"
            current = look_up("fighter", self.fighter, fight.meters)[self.meter]
            amount = meter.format_amount(self.value - current)
            return f"Deal {self.fighter} at least {amount}{' more' * bool(current)}"
        units = [m.plural or m.singular for m in meters.values() if m.weight and not m.condition]
        scope = f" ({format_list(units, 'or')})" if len(units) > 1 else ""
        if self.kind == "hurt":
            return f"Harm {self.fighter}{scope}"
        return f"Keep {self.fighter} from new harm{scope}"


class Deadline(BaseModel):
    """The start of turn number `turn` of `fighter`, counted from the challenge's position.

    Turn 0 is the end of the first action, with its reactions.
    """

    model_config = Link.model_config

    fighter: str
    turn: int = Field(default=1, ge=0, le=2)

    def format_text(self, fight: Fight) -> str:
        if self.turn == 0:
            return "this action ends"
        if self.turn == 2:
            return f"{self.fighter}’s turn after next"
        # After a reaction, the attacker's turn may continue.
        is_interrupted = self.fighter == get_turn_owner(fight) != fight.actor
        return f"{self.fighter}’s next {'move' if is_interrupted else 'turn'}"


def list_deadlines(fight: Fight) -> list[Deadline]:
    """Return the deadlines that have an unambiguous text at the position of `fight`."""
    attacker = get_turn_owner(fight)
    deadlines = [
        Deadline(fighter=name, turn=turn)
        for turn in (1, 2)
        for name in fight.meters
        if turn == 1 or not name == attacker != fight.actor
    ]
    return [*deadlines, Deadline(fighter=str(fight.actor), turn=0)]


def build_goal(fight: Fight, objective: Objective, deadline: Deadline) -> Goal:
    preposition = "until" if objective.kind == "unhurt" else "before"
    text = f"{objective.format_text(fight)} {preposition} {deadline.format_text(fight)}."
    has_bound = objective.kind == "meter"
    is_falling = has_bound and fight.rules.meter_kinds[objective.meter].weight < 0
    return Goal(
        kind=objective.kind,
        text=text,
        fighter=objective.fighter,
        meter=objective.meter,
        at_least=objective.value if has_bound and not is_falling else None,
        at_most=objective.value if is_falling else None,
        before=deadline.fighter,
        turn=deadline.turn,
    )
