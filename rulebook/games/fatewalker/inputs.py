"""The character sheet, and the input types of its values."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple, get_args

from rulebook.authoring import Control, Controls, Flag, Inputs, Number, Pick, Values
from rulebook.games.fatewalker.data import Encumbrance
from rulebook.games.fatewalker.entries import Attribute, Maneuver, Skill

SKILLS: tuple[str, ...] = get_args(Skill)
STATS: tuple[str, ...] = (*get_args(Attribute), *SKILLS)
SAMPLE_ATTRIBUTE, SAMPLE_SKILL, SAMPLE_SPEED = 4, 3, 5
"""The attribute, skill and Speed values of a panel's sample character."""


class Sheet(NamedTuple):
    """On a panel, `name` is a role such as "The attacker"."""

    name: str
    prowess: int = SAMPLE_ATTRIBUTE
    focus: int = SAMPLE_ATTRIBUTE
    awareness: int = SAMPLE_ATTRIBUTE
    agility: int = SAMPLE_SKILL
    strength: int = SAMPLE_SKILL
    stamina: int = SAMPLE_SKILL
    ranged: int = SAMPLE_SKILL
    unarmed: int = SAMPLE_SKILL
    melee: int = SAMPLE_SKILL
    observe: int = SAMPLE_SKILL
    search: int = SAMPLE_SKILL
    physick: int = SAMPLE_SKILL
    speed: int = SAMPLE_SPEED

    @classmethod
    def from_inputs(cls, name: str, inputs: Inputs, prefix: str = "") -> Sheet:
        values, defaults = vars(inputs), cls._field_defaults
        return cls._make([name, *(values.get(prefix + stat, defaults[stat]) for stat in defaults)])


def create_attribute_control(label: str, talent: str) -> Number:
    return Number(label, f"{talent}. Gives the dice.", 1, 12)


def create_skill_control(label: str, help_text: str) -> Number:
    return Number(label, f"Skill at {help_text}.", 0, 8)


Prowess = Annotated[int, create_attribute_control("Prowess", "Physical talent")]
Focus = Annotated[int, create_attribute_control("Focus", "Concentration")]
Awareness = Annotated[int, create_attribute_control("Awareness", "Alertness")]
Agility = Annotated[int, create_skill_control("Agility", "moving nimbly")]
Strength = Annotated[int, create_skill_control("Strength", "lifting and jumping")]
Stamina = Annotated[int, create_skill_control("Stamina", "keeping going")]
Ranged = Annotated[int, create_skill_control("Ranged", "guns and bows")]
Unarmed = Annotated[int, create_skill_control("Unarmed", "fighting bare-handed")]
Melee = Annotated[int, create_skill_control("Melee", "clubs and blades")]
Observe = Annotated[int, create_skill_control("Observe", "noticing what goes on")]
Search = Annotated[int, create_skill_control("Search", "finding things out")]
Physick = Annotated[int, create_skill_control("Physick", "medicine and anatomy")]
Speed = Annotated[int, Number("Speed", "The meters you walk in 6 ticks.", 1, 20, ours=True)]
ExtraDice = Annotated[
    int, Number("Extra dice", "Dice that the GM adds or takes away, as for bad footing.", -12, 6)
]
Tick = Annotated[int, Number("Tick now", "Where the clock stands as you act.", 1, 999)]
EncumbranceInput = Annotated[Encumbrance, Pick("Encumbrance", "How loaded down you are.")]
Prone = Annotated[bool, Flag("Prone", "You are lying on the ground.")]


class StatInputs(Inputs):
    prowess: Prowess = SAMPLE_ATTRIBUTE
    focus: Focus = SAMPLE_ATTRIBUTE
    awareness: Awareness = SAMPLE_ATTRIBUTE
    agility: Agility = SAMPLE_SKILL
    strength: Strength = SAMPLE_SKILL
    stamina: Stamina = SAMPLE_SKILL
    ranged: Ranged = SAMPLE_SKILL
    unarmed: Unarmed = SAMPLE_SKILL
    melee: Melee = SAMPLE_SKILL
    observe: Observe = SAMPLE_SKILL
    search: Search = SAMPLE_SKILL
    physick: Physick = SAMPLE_SKILL


class ManeuverInputs(StatInputs):
    """Inputs of one character's maneuver. A panel offers only the stats that affect it."""

    modifier: ExtraDice = 0

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        unused = set(STATS) - action.stats
        return replace_defaults(omit_controls(controls, unused), get_required_skills([action]))

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet.from_inputs("The character", self)


def get_required_skills(maneuvers: Iterable[Maneuver], prefix: str = "") -> dict[str, int]:
    """Return skill levels that meet the requisites of all `maneuvers`."""
    levels = dict.fromkeys(SKILLS, SAMPLE_SKILL)
    for maneuver in maneuvers:
        for name, needed in maneuver.requisites.items():
            levels[name] = max(levels[name], needed)
    return {prefix + name: level for name, level in levels.items()}


def omit_controls(controls: Mapping[str, Control], names: Iterable[str]) -> Controls:
    dropped = set(names)
    return {name: control for name, control in controls.items() if name not in dropped}


def replace_defaults(controls: Mapping[str, Control], defaults: Values) -> Controls:
    return {
        name: replace(control, default=defaults[name]) if name in defaults else control
        for name, control in controls.items()
    }


def replace_options(control: Control, options: Mapping[Any, str]) -> Control:
    """Return the `Pick` `control` with `options`, the first of which is the default."""
    assert isinstance(control, Pick)
    return replace(control, options=options, default=next(iter(options), control.default))
