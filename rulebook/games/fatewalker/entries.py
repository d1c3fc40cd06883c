"""The entry models of `actions.yaml`."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rulebook.authoring import (
    Action,
    Data,
    Penalty,
    Values,
    format_count,
    format_list,
    format_signed,
    normalize_signs,
    to_sentence_case,
)

Attribute = Literal["prowess", "focus", "awareness"]
Skill = Literal[
    "agility", "strength", "stamina", "ranged", "unarmed", "melee", "observe", "search", "physick"
]
Effect = Literal[
    "prone",
    "grappled",
    "grounded",
    "locked",
    "freed",
    "risen",
    "disarmed",
    "disabled",
    "unbalanced",
]

SAMPLE_WEAPON_TICKS, SAMPLE_RECOIL, SAMPLE_RELOAD_TICKS = 5, 3, 6
"""The sample weapon of a panel, used to price actions whose cost depends on a weapon."""
_SAMPLE_MANEUVER_TICKS = 5
"""The cost of a quick dodge or blow, to price an action that only adds ticks to one."""

ESCAPES: tuple[Effect, ...] = ("freed", "risen")

Dice = Annotated[int, Field(ge=-12, le=12)]
Level = Annotated[int, Field(ge=0, le=12)]
Amount = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]
Change = Annotated[int, Field(ge=-100, le=100)]
NON_EMPTY = Field(min_length=1)

_DAMAGE_PATTERN = re.compile(r"(\d+x\d+(?:/\d+x\d+)?)@(\d)")


class Check(Data):
    """A roll as the page writes it: `Prowess(Agility) +3`."""

    attribute: Attribute
    skill: Skill
    dice: Dice = 0

    @property
    def pair(self) -> str:
        return f"{self.attribute.title()}({self.skill.title()})"

    def __str__(self) -> str:
        return f"{self.pair} {format_signed(self.dice)}" if self.dice else self.pair


class Damage(Data):
    """Written `4x1/1x3 @5`: four dice worth 1 and one worth 3, which score at 5 or less."""

    pools: tuple[tuple[Level, Level], ...] = NON_EMPTY
    tn: Annotated[int, Field(ge=0, le=9)]

    @model_validator(mode="before")
    @classmethod
    def _parse_notation(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        match = _DAMAGE_PATTERN.fullmatch("".join(normalize_signs(value).lower().split()))
        if not match:
            raise ValueError("damage must be written like 5x1 @5 or 4x1/1x3 @5")
        return {"pools": [pool.split("x") for pool in match[1].split("/")], "tn": match[2]}

    @property
    def average(self) -> float:
        return sum(dice * points for dice, points in self.pools) * (self.tn + 1) / 10

    def __str__(self) -> str:
        return "/".join(f"{dice}x{points}" for dice, points in self.pools) + f" @{self.tn}"


class Maneuver(Action):
    """`cost_note` is a template for a non-numeric cost, and may name fields: `{ticks}+ ticks`.

    `caveats` are the rulings that every result quotes. `timing` is the maneuver's type, or `None`
    for a plain action.
    """

    ticks: Amount = 0
    cost_note: str | None = None
    requisites: Mapping[Skill, Annotated[int, Field(ge=0, le=8)]] = {}
    caveats: tuple[str, ...] = ()
    timing: str | None = None

    @property
    def cost(self) -> str:
        if self.cost_note:
            return re.sub(r"{(\w+)}", lambda m: str(getattr(self, m[1], m[0])), self.cost_note)
        return format_count(self.ticks, "tick")

    @property
    def price(self) -> float:
        return self.ticks

    @property
    def details(self) -> Mapping[str, str]:
        needs = ", ".join(f"{skill.title()} {level}" for skill, level in self.requisites.items())
        lines = {"Type": self.timing, "Requisites": needs}
        return {label: text for label, text in lines.items() if text}

    def get_penalty(self, sheet: Values) -> Penalty | None:
        if not self.requisites:
            return None
        levels: Mapping[str, Any] = sheet
        dice = max(0, *(needed - levels[skill] for skill, needed in self.requisites.items()))
        return Penalty(dice, f"−{format_count(dice, 'die', 'dice')}")

    @property
    def stats(self) -> set[str]:
        """The names of the sheet values that affect this maneuver."""
        return set(self.requisites)


class RolledManeuver(Maneuver):
    roll: Check

    @property
    def details(self) -> Mapping[str, str]:
        return {"Roll": str(self.roll), **super().details}

    @property
    def stats(self) -> set[str]:
        return {self.roll.attribute, self.roll.skill, *super().stats}


class Contested(RolledManeuver):
    """A maneuver whose panel resolves an exchange."""

    switches: tuple[str, ...] = ("hit",)


class UnarmedAttack(Contested):
    """`tags` classify the attack, and so determine which defences answer it.

    `damage` is `special` if the GM must supply it. The attacker may `run` to the target, or leap
    Speed ÷ `leap_divisor`. Only `close_quarters` attacks work in a grapple or while prone.
    `revised` damage comes from a later revision of the page. A hit applies `condition`, whose
    YAML key is `effect`.
    """

    tags: tuple[str, ...]
    damage: Damage | Literal["special"] | None = None
    revised: bool = False
    condition: Effect | None = Field(None, alias="effect")
    run: bool = False
    leap_divisor: Positive | None = None
    close_quarters: bool = False
    one_handed: Dice = 0
    main: tuple[str, ...] = ("prowess", "unarmed", "defense", "defender_prowess")
    chart: tuple[str, ...] = ("outcome", "damage")

    @property
    def kinds(self) -> tuple[str, ...]:
        return (self.key, *self.tags)

    @cached_property
    def fight_help(self) -> str:
        facts = (text for label, text in self.details.items() if label in ("Roll", "Damage"))
        return f"{self.summary} {', '.join(facts)}."

    @property
    def escape(self) -> bool:
        return self.condition in ESCAPES

    @property
    def details(self) -> Mapping[str, str]:
        if not self.damage:
            return super().details
        source = " (later revision)" if self.revised else ""
        return {**super().details, "Damage": to_sentence_case(str(self.damage)) + source}


class Reaction(Contested):
    """`answers` maps each attack key or tag to a dice modifier. The first match applies.

    If `special` is set, the GM chooses a penalty. A reaction that beats the attack applies
    `counter` and `counter_damage`, and moves the attacker `meters_per_success` per net success.
    """

    answers: Mapping[str, Dice] = NON_EMPTY
    special: bool = False
    counter: Effect | None = None
    counter_damage: Damage | None = None
    meters_per_success: Amount = 0
    leaps: bool = False
    balance: Check | None = None
    balance_successes: Positive = 1
    timing: str | None = "Reaction"
    main: tuple[str, ...] = ("defender_prowess", "defender_unarmed", "attack", "prowess", "unarmed")
    sheet_prefix: str = "defender_"

    def get_dice_against(self, kinds: tuple[str, ...]) -> int | None:
        """Return the dice modifier against an attack of `kinds`, or `None` if not applicable."""
        for kind in self.answers:
            if kind in kinds:
                return self.answers[kind]
        return None

    @property
    def answers_text(self) -> str:
        return format_list(
            to_sentence_case(kind).lower() + (f" ({format_signed(dice)})" if dice else "")
            for kind, dice in self.answers.items()
        )

    @property
    def details(self) -> Mapping[str, str]:
        lines = {**super().details, "Answers (our reading)": self.answers_text.capitalize()}
        if self.special:
            lines["Roll"] += " − Special"
        if self.counter_damage:
            lines["Damage"] = str(self.counter_damage)
        return lines


class TwoWay(UnarmedAttack, Reaction):
    """Both an action and a reaction."""

    timing: str | None = "Action or reaction"

    main: tuple[str, ...] = ("role", "prowess", "unarmed", "defense", "attack")
    chart: tuple[str, ...] = ("outcome",)
    sheet_prefix: str = ""


class FriendlyFire(Contested):
    """Adds its `ticks` and `dice` to a dodge that it `modifies`. `roll` aims the stray attack."""

    modifies: tuple[str, ...] = NON_EMPTY
    timing: str | None = "Reaction"
    dice: Dice
    sheet_prefix: str = "defender_"

    @property
    def price(self) -> float:
        return _SAMPLE_MANEUVER_TICKS + self.ticks

    @property
    def details(self) -> Mapping[str, str]:
        roll = f"A dodge at {format_signed(self.dice)}, then {self.roll}"
        return {**super().details, "Roll": roll}


class Location(Data):
    name: str
    dice: Dice
    damage: Amount = 0


class CalledBlow(Maneuver):
    """Adds its `ticks` to an attack with this `tag`, at one of the locations of `borrows`."""

    tag: str
    borrows: str
    switches: tuple[str, ...] = ("hit",)

    @property
    def price(self) -> float:
        return _SAMPLE_MANEUVER_TICKS + self.ticks


class Aim(Maneuver):
    """If `repeats` is set, the aim can be repeated up to the shooter's Observe."""

    bonus: Annotated[int, Field(ge=1, le=3)]
    repeats: bool


class Shot(Contested):
    """A shooting maneuver. Its `ticks` are added to the weapon's or the burst's."""

    locations: Mapping[str, Location] = {}
    combines_with: tuple[str, ...] = ()
    chart: tuple[str, ...] = ("outcome", "damage")

    @property
    def price(self) -> float:
        return self.compute_ticks(SAMPLE_WEAPON_TICKS)

    def compute_ticks(self, weapon_ticks: int) -> int:
        return weapon_ticks + self.ticks


class TwinPistols(Shot):
    ticks_saved: Amount
    two_targets: Dice

    def compute_ticks(self, weapon_ticks: int) -> int:
        return 2 * weapon_ticks - self.ticks_saved


class Mode(Data):
    """A burst mode that gives free shots for `covers` ticks, if that is nonzero."""

    name: str
    dice: Dice
    damage: Amount = 0
    covers: Amount = 0


class Burst(Contested):
    """Costs the weapon's recoil times `recoils`."""

    rounds: Positive
    recoils: Positive
    most_aim: Level | None = None
    modes: Mapping[str, Mode] = NON_EMPTY
    chart: tuple[str, ...] = ("outcome", "damage")

    @property
    def price(self) -> float:
        return self.recoils * SAMPLE_RECOIL
