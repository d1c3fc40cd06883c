"""The schema of `actions.yaml`: the common fields, and those of each type of action."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from pydantic import Field

from rulebook.authoring import Action, format_list, format_number, format_signed, to_sentence_case

Bonus = Annotated[int, Field(ge=-10, le=10)]
Count = Annotated[int, Field(ge=1, le=4)]
Difficulty = Annotated[int, Field(ge=0, le=30)]
Divisor = Annotated[int, Field(ge=1, le=10)]
Meters = Annotated[float, Field(ge=0.25, le=10_000)]
Degrees = Annotated[int, Field(ge=1, le=180)]

Kind = Literal["standard", "move", "lesser", "immediate", "combination"]
Grade = Literal["poorly", "decently", "well"]
Patient = Literal["creature", "machine", "object", "terrain"]

_COSTS: Mapping[Kind, tuple[str, float]] = {
    "lesser": ("Lesser action", 0),
    "move": ("Move action", 1),
    "immediate": ("Immediate: owe a move", 1),
    "standard": ("Standard action", 2),
    "combination": ("Standard and move", 3),
}


class BasicAction(Action):
    """A `mental` action can be taken while tied up. One that `uses_hands` unplugs the ears."""

    kind: Kind
    mental: bool = False
    uses_hands: bool = False

    @property
    def cost(self) -> str:
        return _COSTS[self.kind][0]

    @property
    def price(self) -> float:
        return _COSTS[self.kind][1]


class Delay(BasicAction):
    @property
    def cost(self) -> str:
        return "Standard, move or both"

    @property
    def price(self) -> float:
        return _COSTS["move"][1]


class AttackAction(BasicAction):
    """A `heavy` action makes its attack heavy. Other actions forbid heavy weapons."""

    heavy: bool = False

    @property
    def details(self) -> Mapping[str, str]:
        return {"Attack": "Heavy" if self.heavy else "Non-heavy"}


class MultiAttack(AttackAction):
    attacks: Count

    def compute_attack_count(self, weapon_count: int) -> int:
        return self.attacks + max(weapon_count - 1, 0)

    @property
    def details(self) -> Mapping[str, str]:
        return {"Attacks": f"{self.attacks} non-heavy, +1 per extra weapon"}


class CutOut(AttackAction):
    melee: Bonus
    ranged: Bonus

    @property
    def details(self) -> Mapping[str, str]:
        penalty = f"{format_signed(self.melee)} in melee, {format_signed(self.ranged)} at range"
        return {**super().details, "Penalty": penalty}


class TieUp(AttackAction):
    escape_margin: Bonus

    @property
    def details(self) -> Mapping[str, str]:
        return {
            "Needs": "A grapple, and rope or chain in hand",
            "Escape": f"Legerdemain against your Items check {format_signed(self.escape_margin)}",
        }


class Guard(MultiAttack):
    """Triggers after `first_meters` of movement, then every 1/`shares` of the mover's speed."""

    inside: Bonus
    outside: Bonus
    first_meters: Meters
    shares: Divisor

    @property
    def details(self) -> Mapping[str, str]:
        return {
            **super().details,
            "Perception": f"{format_signed(self.inside)} inside, "
            f"{format_signed(self.outside)} outside",
            "Set off by": f"A standard action; {format_number(self.first_meters)} m, "
            f"then each 1/{self.shares} of their speed",
        }


class RangedGuard(Guard):
    cone: Degrees

    @property
    def details(self) -> Mapping[str, str]:
        return {"Area": f"A {self.cone}° cone", **super().details}


class MeleeGuard(Guard):
    @property
    def details(self) -> Mapping[str, str]:
        return {"Area": "Your reach + your speed", **super().details}


class Cower(BasicAction):
    stealth: Bonus
    safe_from: Meters

    @property
    def details(self) -> Mapping[str, str]:
        return {
            "Stealth": format_signed(self.stealth),
            "Safe from": f"{format_number(self.safe_from)} m or more",
        }


class SearchAction(BasicAction):
    finds: tuple[Grade, ...]

    @property
    def details(self) -> Mapping[str, str]:
        return {"Finds": f"{to_sentence_case(format_list(self.finds))} hidden things"}


class Search(SearchAction):
    length: Meters
    cone: Degrees

    @property
    def details(self) -> Mapping[str, str]:
        area = f"A {self.cone}° cone, {format_number(self.length)} m long"
        return {"Area": area, **super().details}


class TactileSearch(SearchAction):
    square_meters: Meters

    @property
    def details(self) -> Mapping[str, str]:
        return {"Area": f"{format_number(self.square_meters)} m² within reach", **super().details}


class Mending(BasicAction):
    """`section` is the side of the square of terrain that one success restores."""

    skill: Literal["nature", "items"]
    treats: Annotated[tuple[Patient, ...], Field(min_length=1)]
    every: Annotated[int, Field(ge=10, le=600)]
    dc: Difficulty
    heals: Count
    section: Meters = 1

    @property
    def details(self) -> Mapping[str, str]:
        return {"Check": f"{self.skill.title()}, DC {self.dc}, once in {self.every} actions"}


class Aim(BasicAction):
    light: Bonus
    heavy: Bonus

    @property
    def details(self) -> Mapping[str, str]:
        light, heavy = format_signed(self.light), format_signed(self.heavy)
        return {"Accuracy": f"{light}, or {heavy} for a heavy attack"}


class PayAttention(BasicAction):
    perception: Bonus

    @property
    def details(self) -> Mapping[str, str]:
        return {"Perception": format_signed(self.perception)}


class Sneak(BasicAction):
    stealth: Bonus
    divisor: Divisor

    @property
    def details(self) -> Mapping[str, str]:
        return {
            "Stealth": format_signed(self.stealth),
            "Distance": f"1/{self.divisor} of your speed",
        }


class Door(BasicAction):
    """`pull` and `push` multiply carrying capacity. With `under`, the limit is exclusive."""

    pull: Divisor
    push: Divisor
    under: bool = False


class PlugEars(BasicAction):
    hands: Count
    divisor: Divisor

    @property
    def details(self) -> Mapping[str, str]:
        return {"Free hands": str(self.hands), "Hearing": f"1/{self.divisor} of the distance"}


class Grab(BasicAction):
    dc: Difficulty

    @property
    def details(self) -> Mapping[str, str]:
        return {"Check": f"Agility, DC {self.dc}"}


class Catch(Grab):
    throw_defense: Difficulty

    @property
    def details(self) -> Mapping[str, str]:
        return {"Needs": f"A throw that hits AD {self.throw_defense}", **super().details}


class FoilSearch(BasicAction):
    divisor: Divisor
    later: Bonus

    def get_sheet_inputs(self, sheet: Iterable[str]) -> Mapping[str, tuple[str, ...]]:
        """Exclude `perception`, which here is the searcher's rather than the reader's."""
        return super().get_sheet_inputs(name for name in sheet if name != "perception")

    @property
    def details(self) -> Mapping[str, str]:
        return {
            "Check": f"Legerdemain ÷ {self.divisor}, against Perception",
            "Later searches": f"The same result {format_signed(self.later)}, for a round",
        }
