"""The input types of a character sheet, and others that several panels share."""

from collections.abc import Mapping
from typing import Annotated, Literal

from rulebook.authoring import Number, Pick, get_names
from rulebook.games.heroic_action.data import HeroicAction
from rulebook.games.heroic_action.schticks import Kind

MAX_SHOT_COUNT = 40


def create_attribute_control(label: str, help_text: str) -> Number:
    return Number(label, help_text, 1, 20)


def create_skill_control(label: str, help_text: str) -> Number:
    return Number(label, help_text, 0, 30)


def get_schtick_options(data: HeroicAction, kind: Kind) -> dict[str, str]:
    return {key: schtick.name for key, schtick in data.schticks.items() if schtick.kind == kind}


def create_schtick_pick(kind: Kind) -> Pick:
    help_text = "Each comes from a later companion page."
    return Pick("Schtick", help_text, source=lambda data: get_schtick_options(data, kind))


def create_role_pick(label: str, help_text: str) -> Pick:
    return Pick(label, help_text, source=lambda data: get_names(data.tables.roles))


def create_armor_pick(label: str) -> Pick:
    return Pick(label, "It adds to Toughness.", source=lambda data: get_names(data.tables.armor))


Body = Annotated[
    int, create_attribute_control("Body", "Strength and bulk. An average person has 5.")
]
Mind = Annotated[
    int, create_attribute_control("Mind", "Wits and will. Some schticks turn it into damage.")
]
Reflexes = Annotated[
    int, create_attribute_control("Reflexes", "Quickness, for initiative, ties and gun damage.")
]
Move = Annotated[
    int, create_attribute_control("Move", "The meters that you can cover while you act.")
]
OwnDodge = Annotated[
    int, create_skill_control("Your Dodge", "The total that an attack on you must reach.")
]
Arms = Annotated[
    str,
    Pick("Weapon", "It adds to your damage.", source=lambda data: get_names(data.tables.weapons)),
]
Counter = Annotated[
    int, Number("Shot counter", "The shots that you have left this round.", 0, MAX_SHOT_COUNT)
]
HitsLost = Annotated[int, Number("Hits lost", "The harmful blows taken so far.", 0, 20)]
Timing = Annotated[
    Literal["between-rounds", "mid-round"],
    Pick(
        "When",
        "A round begins with the roll for initiative.",
        {"between-rounds": "Between rounds", "mid-round": "After initiative is rolled"},
    ),
]
Trigger = Literal["basic", "reflex", "limit-break"]
TRIGGERS: Mapping[Trigger, str] = {
    "basic": "A basic action, or a Limit Break in mid-round",
    "reflex": "A reflex action",
    "limit-break": "A Limit Break between rounds",
}
