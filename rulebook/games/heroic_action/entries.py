"""The entry models of `actions.yaml`."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field

from rulebook.authoring import Action, GameData, format_count, format_signed
from rulebook.games.heroic_action.schticks import Amount, Guard, Shift, Strike

Shots = Annotated[int, Field(ge=1, le=20)]


class BetweenRoundsAction(Action):
    """An action taken between rounds, when no fighter has shots."""

    cost_note: str

    @property
    def cost(self) -> str:
        return self.cost_note

    @property
    def price(self) -> float:
        return 0

    def apply_rulings(self, rulings: Mapping[str, str], data: GameData) -> Self:
        if "limit-break" not in self.switches or rulings["limit-break"] != "any-time":
            return self
        return self.model_copy(update={"cost_note": f"{self.cost}; in a round, all your shots too"})


class Initiative(BetweenRoundsAction):
    sides: Annotated[int, Field(ge=2, le=20)]

    @property
    def details(self) -> Mapping[str, str]:
        return {"Roll": f"Reflexes + 1d{self.sides} (our ruling)"}


class ShotAction(Action):
    """An action taken during the countdown, which costs `shots`."""

    shots: Shots

    @property
    def cost(self) -> str:
        return format_count(self.shots, "shot")

    @property
    def price(self) -> float:
        return self.shots


class Focus(ShotAction):
    @property
    def cost(self) -> str:
        return f"{super().cost} (our ruling)"

    def apply_rulings(self, rulings: Mapping[str, str], data: GameData) -> Self:
        if rulings["focus-cost"] != "basic":
            return self
        return self.model_copy(update={"shots": data.get_entry("basic-action", ShotAction).shots})


class Attack(ShotAction):
    skill: Shift = 0
    damage: Shift = 0

    @property
    def strike(self) -> Strike:
        return Strike(
            name=self.name, skill=self.skill, damage=self.damage, companion="standard-actions"
        )

    @property
    def details(self) -> Mapping[str, str]:
        return {"Roll": "Melee or Shoot against Dodge"}


class FullMove(ShotAction):
    multiplier: Annotated[int, Field(ge=1, le=10)]

    @property
    def details(self) -> Mapping[str, str]:
        return {"Distance": f"{self.multiplier} × Move"}


class Dodge(ShotAction):
    bonus: Amount

    @property
    def guard(self) -> Guard:
        return Guard(name=self.name, bonus=self.bonus, companion="active-dodge")

    @property
    def details(self) -> Mapping[str, str]:
        return {"Effect": f"{format_signed(self.bonus)} Dodge for the current shot"}
