"""The schema of `actions.yaml`: the common fields, and a subclass for each ability."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import Field

from rulebook.authoring import (
    Action,
    Data,
    Modifier,
    SheetCases,
    format_count,
    format_list,
    format_number,
    format_signed,
    to_sentence_case,
)

Amount = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]
EdgeAmount = Annotated[int, Field(ge=-10, le=10)]

Skill = Literal["finesse", "might", "reflex", "discipline", "presence", "guile", "trade", "culture"]
Skills = Annotated[tuple[Skill, ...], Field(min_length=1)]
Trait = Literal[
    "attack", "flourish", "influence", "mount", "move", "ranged", "reaction", "taxing", "veiled"
]
Need = Literal[
    "breath",
    "free-hand",
    "grappled",
    "held-item",
    "loose-grip",
    "melee-weapon",
    "missile",
    "mounted",
    "own-turn",
    "prone",
    "upright",
    "wings",
]

ResponseId = Literal[
    "exhaust",
    "be-obvious",
    "unveil",
    "fumble",
    "expose",
    "blunder",
    "flee",
    "relax",
    "disarm",
    "rile",
    "thrash",
]


class RequirementText(NamedTuple):
    """A requirement's text: `brief` for a panel's header, and `must` to follow "must"."""

    brief: str
    must: str


NEEDS: Mapping[Need, RequirementText] = {
    "breath": RequirementText("air in your lungs", "not be suffocating"),
    "free-hand": RequirementText("a free hand", "have a free hand"),
    "grappled": RequirementText("a grapple on you", "be grappled"),
    "held-item": RequirementText("a held item", "hold an item"),
    "loose-grip": RequirementText(
        "a two-handed weapon, and a free hand",
        "hold a two-handed weapon in one hand, and nothing in the other",
    ),
    "melee-weapon": RequirementText("a melee weapon", "wield a melee weapon"),
    "missile": RequirementText(
        "a loaded or thrown weapon", "wield a thrown weapon or a loaded ranged one"
    ),
    "mounted": RequirementText("a willing mount", "ride a willing mount"),
    "own-turn": RequirementText("your own turn", "be taking their turn"),
    "prone": RequirementText("to be prone", "be prone"),
    "upright": RequirementText("to be on your feet", "not be prone"),
    "wings": RequirementText("the Gliding or Winged trait", "have the Gliding or Winged trait"),
}
_COSTS = {
    "action": ("◆ Action", 2),
    "maneuver": ("⬖ Maneuver", 1),
    "movement": ("Part of a move", 0),
    "instant": ("◇ Instant", 0),
}


class Ability(Action):
    """An ability. `skills` are those that it may roll; Jab and Wrestle are `option_of` Brawl."""

    kind: Literal["action", "maneuver", "movement", "instant"]
    traits: tuple[Trait, ...] = ()
    needs: tuple[Need, ...] = ()
    trigger: str = ""
    skills: tuple[Skill, ...] = ()
    option_of: str = ""

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def base_name(self) -> str:
        """The name of this ability on the rules page: Brawl for Jab and Wrestle."""
        return self.option_of or self.name

    @property
    def cost(self) -> str:
        return _COSTS[self.kind][0]

    @property
    def price(self) -> float:
        return _COSTS[self.kind][1]

    @property
    def details(self) -> Mapping[str, str]:
        needs = format_list(NEEDS[need].brief for need in self.needs)
        lines = {
            "Traits": ", ".join(map(to_sentence_case, self.traits)),
            "Trigger": self.trigger,
            "Needs": needs[:1].upper() + needs[1:] if self.needs else "",
            "Roll": format_skills(self.skills) if self.skills else "",
            **self.stat_lines,
        }
        return {heading: line for heading, line in lines.items() if line}

    @property
    def stat_lines(self) -> Mapping[str, str]:
        """The header lines specific to this ability type, by heading."""
        return {}

    def get_sheet_inputs(self, sheet: Iterable[str]) -> Mapping[str, tuple[str, ...]]:
        die = {f"{self.sheet_prefix}skill": self.skills} if self.skills else {}
        return {**super().get_sheet_inputs(sheet), **die}


class Rolled(Ability):
    skills: Skills


class Pace(Data):
    """How far an ability moves its user: a multiple of Speed, plus some spaces."""

    speeds: Annotated[float, Field(ge=0, le=10)] = 0
    spaces: Annotated[int, Field(ge=-10, le=100)] = 0

    def compute_spaces(self, speed: int) -> int:
        return max(int(self.speeds * speed) + self.spaces, 0)

    def __str__(self) -> str:
        if not self.speeds:
            return format_count(self.spaces, "space")
        words = {0.5: "half Speed", 1: "Speed", 2: "twice Speed"}
        speed_text = words.get(self.speeds, f"{format_number(self.speeds)} × Speed")
        return f"{speed_text} {format_signed(self.spaces)}" if self.spaces else speed_text


class Movement(Ability):
    pace: Pace

    @property
    def details(self) -> Mapping[str, str]:
        return {**super().details, "Moves": f"Up to {self.pace}"}


class Attack(Rolled):
    """`exhausted_damage`, if set, replaces the Stress when the target is exhausted."""

    edge: EdgeAmount = 0
    stress: Amount = 0
    damage: Amount = 0
    exhausted_damage: Amount = 0

    @property
    def stat_lines(self) -> Mapping[str, str]:
        harm = format_harm(self.stress, self.damage)
        if self.exhausted_damage:
            harm += f", or {self.exhausted_damage} Damage if exhausted"
        return {"Success": harm}

    def get_sheet_cases(self, data: Any) -> Mapping[str, SheetCases]:
        armed = "melee-weapon" in self.needs
        return {"skill": SheetCases("weapon", data.tables.weapon_skills)} if armed else {}


class Wrestle(Attack):
    push: Positive
    squeeze: Amount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        edge = format_signed(self.edge)
        return {"Roll": f"{format_skills(self.skills)}, at {edge} edge unless clever"}


class Shoot(Attack):
    increments: Annotated[int, Field(ge=1, le=10)]
    edge_per_increment: EdgeAmount
    crowded_edge: EdgeAmount


class Escape(Attack):
    margin: Positive
    spaces: Positive

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {f"Success by {self.margin}": f"Also move {format_count(self.spaces, 'space')}"}


class Defend(Ability):
    dodge_skills: Skills
    guard_skills: Skills
    guard_stress: Amount
    block: Amount
    recoil: Amount

    def get_sheet_cases(self, data: Any) -> Mapping[str, SheetCases]:
        skills = {"dodge": self.dodge_skills, "guard": self.guard_skills}
        return {"defender_skill": SheetCases("defense", skills)}

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {
            "Dodge": f"Roll {format_skills(self.dodge_skills)}",
            "Guard": f"Roll {format_skills(self.guard_skills)}, pay {self.guard_stress} Stress, "
            f"Block {self.block}",
        }


class Influence(Rolled):
    """Without `spaces`, its range is the user's melee reach."""

    spaces: Positive | None = None
    responses: Annotated[tuple[ResponseId, ...], Field(min_length=1)]
    margin: Positive
    stress: Amount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {
            "Range": format_count(self.spaces, "space") if self.spaces else "Melee reach",
            f"Success by {self.margin}": f"{self.stress} Stress as well",
        }


class Sprint(Movement):
    skills: Skills
    difficulty: Amount
    stress: Amount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {
            "Difficulty": f"{self.difficulty} + Stress + Fatigue",
            "Failure": f"Take {self.stress} Stress",
        }


class Tumble(Movement):
    skills: Skills
    against: Skills

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {"Against": f"{format_skills(self.against)}, as the target prefers"}


class Jump(Rolled):
    """The Jump ability. `free` is the maximum length that needs no roll."""

    free: Positive
    run_up: Positive
    edge: EdgeAmount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {
            "Length": f"Half the result, and at least {format_count(self.free, 'space')}",
            "Edge": f"{format_signed(self.edge)} after a run of "
            f"{format_count(self.run_up, 'space')}",
        }


class Rally(Movement):
    stress: Amount
    action_stress: Amount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {"Removes": f"{self.stress} Stress, or {self.action_stress} if it takes the action"}


class TakeCover(Movement):
    edge: EdgeAmount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        edge = format_signed(self.edge)
        return {"Edge": f"{edge} to Hide, and to Dodge Attacks from beyond the cover"}


class Hide(Movement):
    skills: Skills
    against: Skills


class Search(Hide):
    spaces: Positive

    @property
    def stat_lines(self) -> dict[str, str]:
        return {"Range": format_count(self.spaces, "space")}


class Aid(Ability):
    def get_sheet_cases(self, data: Any) -> Mapping[str, SheetCases]:
        return {"skill": SheetCases("using", {skill: (skill,) for skill in get_args(Skill)})}


class Aim(Ability):
    edge: EdgeAmount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        edge = format_signed(self.edge)
        return {"Edge": f"{edge} for each use, on the next Shoot or Ranged Attack"}


class SwapItems(Ability):
    most: Positive

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {"Items": f"Stow up to {self.most}, and draw up to {self.most}"}


class DropItem(Ability):
    spaces: Amount


class CommandMount(Ability):
    stress: Amount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {"Option": f"Take {self.stress} Stress to have the mount Exert as well"}


class OffHandAttack(Ability):
    stress: Amount
    edge: EdgeAmount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {"Price": f"{self.stress} Stress", "Edge": format_signed(self.edge)}

    def get_sheet_cases(self, data: Any) -> Mapping[str, SheetCases]:
        attacks = data.get_entries(Attack).items()
        return {"skill": SheetCases("attack", {key: attack.skills for key, attack in attacks})}

    @property
    def penalty(self) -> Modifier:
        return Modifier(self.name, self.edge)


class Exert(Ability):
    stress: Amount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {"Price": f"{self.stress} Stress"}


class Speak(Ability):
    seconds: Positive

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {"Length": f"About {format_count(self.seconds, 'second')}"}


class BreakFall(Rolled):
    """A fall of `harmless` spaces or fewer needs no roll."""

    harmless: Amount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {
            "Trigger": f"You fall more than {format_count(self.harmless, 'space')}",
            "Damage": "The height, less half the result",
        }


class Glide(Ability):
    least_height: Positive
    stress: Amount
    descent: Positive
    drift: Amount

    @property
    def stat_lines(self) -> Mapping[str, str]:
        return {
            "Trigger": f"You are about to fall {format_count(self.least_height, 'space')} or more",
            "Price": f"{self.stress} Stress",
            "Moves": f"{self.descent} down, and up to {self.drift} sideways",
        }


@cache
def format_skills(skills: tuple[Skill, ...]) -> str:
    return format_list(map(to_sentence_case, skills), "or")


def format_harm(stress: int, damage: int) -> str:
    parts = [f"{n} {kind}" for n, kind in ((stress, "Stress"), (damage, "Damage")) if n]
    return format_list(parts) if parts else "no harm"
