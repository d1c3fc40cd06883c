"""A character's statistics and position at the start of a fight."""

from dataclasses import replace
from typing import Annotated, Literal

from rulebook.authoring import Character, Flag, MultiPick, Number, Pick
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.data import Gempunks
from rulebook.games.gempunks.scenes import MAX_MAP_METERS

EMPTY = "empty"

COMPASS = {
    "north": 0,
    "north-east": 45,
    "east": 90,
    "south-east": 135,
    "south": 180,
    "south-west": 225,
    "west": 270,
    "north-west": 315,
}
DIRECTION_LABELS = {way: way.capitalize() for way in COMPASS}


def _get_hand_options(data: Gempunks) -> dict[str, str]:
    return {EMPTY: "Nothing"} | data.get_item_names()


_HP = Number("HP", "The wounds that bring you down.", 1, 30)
_TOUGHNESS = Number("Toughness", "The damage that deals one wound.", 1, 20)
_AVOID_DEFENSE = Number("AD", "What an attack on you must reach.", 0, 25)
_GRAB_DEFENSE = Number("GD", "What a hold on you must reach.", 0, 25)


class Fighter(Character):
    position_fields = ("x", "y")
    practice_fields = ("accuracy", "avoid_defense", "toughness")
    # The page gives no values for a Hero. On a panel, these names are the target's.
    sheet_controls = (
        replace(_HP, name="hp", default=3, ours=True),
        replace(_TOUGHNESS, name="toughness", default=4, ours=True),
        replace(_AVOID_DEFENSE, name="avoid_defense", default=3, ours=True),
        replace(_GRAB_DEFENSE, name="grab_defense", default=3, ours=True),
    )

    hero: Annotated[bool, Flag("Hero", "Otherwise, a member of a regiment.")] = True
    hp: Annotated[int, _HP] = 1
    toughness: Annotated[int, _TOUGHNESS] = 4
    avoid_defense: Annotated[int, _AVOID_DEFENSE] = 3
    grab_defense: Annotated[int, _GRAB_DEFENSE] = 3
    accuracy: inputs.Accuracy = 0
    muscle: inputs.Muscle = 0
    agility: inputs.Agility = 0
    perception: inputs.Perception = 0
    stealth: inputs.Stealth = 0
    nature: inputs.Nature = 0
    items: inputs.Items = 0
    legerdemain: inputs.Legerdemain = 0
    speed: inputs.Speed = 15
    reach: inputs.Reach = 1
    hands: Annotated[int, Number("Hands", "A dog has one: its mouth.", 1, 4)] = 2
    main_hand: Annotated[
        str, Pick("Holding", "A bow fills two hands.", source=_get_hand_options)
    ] = EMPTY
    off_hand: Annotated[str, Pick("Also holding", "In another hand.", source=_get_hand_options)] = (
        EMPTY
    )
    worn: Annotated[
        tuple[str, ...], MultiPick("Wearing", "Ready to be drawn.", source=Gempunks.get_item_names)
    ] = ()
    implants: Annotated[
        tuple[str, ...],
        MultiPick("Implants", "Cut Out removes them.", source=Gempunks.get_item_names),
    ] = ()
    machine: Annotated[bool, Flag("Machine", "It needs Repair rather than Cure.")] = False
    wounds: Annotated[int, Number("Wounds", "Taken before the fight.", 0, 30)] = 0
    treated: Annotated[
        int, Number("Care so far", "Cure or Repair actions already received.", 0, 599)
    ] = 0
    burning: Annotated[bool, Flag("On fire", "You burn as each of your turns ends.")] = False
    post: Annotated[
        Literal["none", "ranged-guard", "melee-guard"],
        Pick("On guard", "You begin on this guard, and a sparring partner keeps it up."),
    ] = "none"
    facing: Annotated[
        str, Pick("Facing", "Where a Ranged Guard first points.", DIRECTION_LABELS)
    ] = "south"
    x: Annotated[
        float,
        Number("Meters east", "Column A is at 1.5, B at 4.5, and so on.", 0, MAX_MAP_METERS, 0.5),
    ] = 1.5
    y: Annotated[
        float,
        Number("Meters south", "Row 1 is at 1.5, row 2 at 4.5, and so on.", 0, MAX_MAP_METERS, 0.5),
    ] = 19.5
