"""The editable character sheet, and its conversion to and from `Creature`."""

from typing import Annotated, Any, Self, get_args

from rulebook.authoring import Character, Flag, MultiPick, Number, Pick, RefusedError, get_names
from rulebook.games.sojourner.data import MAX_MAP_SIZE, Sojourner
from rulebook.games.sojourner.entries import Skill
from rulebook.games.sojourner.inputs import (
    ArmorBlock,
    ArmorEdge,
    Fatigue,
    Player,
    Speed,
    Stamina,
    Stress,
    create_die_pick,
)
from rulebook.games.sojourner.mechanics.creature import Creature, SkillDice, Square

_EMPTY = "none"


def _get_item_options(data: Any) -> dict[str, str]:
    return get_names(data.items)


def _create_hand_control(label: str, text: str) -> Pick:
    return Pick(label, text, source=lambda data: {_EMPTY: "Nothing", **_get_item_options(data)})


class Fighter(Character):
    position_fields = ("column", "row")
    practice_fields = ("finesse", "might", "reflex", "discipline", "presence")

    player: Player = True
    finesse: Annotated[int, create_die_pick("Finesse", "Light weapons, shooting and tumbling.")] = 4
    might: Annotated[int, create_die_pick("Might", "Heavy weapons, Guard and running.")] = 4
    reflex: Annotated[int, create_die_pick("Reflex", "Dodging, and acting first.")] = 4
    discipline: Annotated[int, create_die_pick("Discipline", "Focus, Search and Analyze.")] = 4
    presence: Annotated[int, create_die_pick("Presence", "Most kinds of Influence.")] = 4
    guile: Annotated[int, create_die_pick("Guile", "Hiding.")] = 4
    trade: Annotated[int, create_die_pick("Trade", "A trade that helps to Analyze these foes.")] = 4
    culture: Annotated[int, create_die_pick("Culture", "A culture shared with these foes.")] = 4
    speed: Speed = 4
    stamina: Stamina = 4
    vitality: Annotated[
        int, Number("Vitality", "The Damage that defeats you.", 1, 12, ours=True)
    ] = 3
    stress: Stress = 0
    fatigue: Fatigue = 0
    armor_block: ArmorBlock = 0
    armor_edge: ArmorEdge = 0
    secrets: Annotated[int, Number("Secrets", "Weaknesses that Unveil can reveal.", 0, 5)] = 0
    main_hand: Annotated[
        str, _create_hand_control("Main hand", "Alone, a big weapon takes both hands.")
    ] = _EMPTY
    off_hand: Annotated[str, _create_hand_control("Off hand", "A Brawl needs an empty hand.")] = (
        _EMPTY
    )
    carried: Annotated[
        tuple[str, ...], MultiPick("Carried", "What Swap Items can draw.", source=_get_item_options)
    ] = ()
    hidden: Annotated[bool, Flag("Starts hidden", "From everybody on the other side.")] = False
    winged: Annotated[bool, Flag("Winged", "Can Glide instead of falling.")] = False
    steed: Annotated[bool, Flag("A mount", "Can be ridden, and acts only when guided.")] = False
    column: Annotated[int, Number("Column", "Where they start: 1 is a.", 1, MAX_MAP_SIZE)] = 1
    row: Annotated[int, Number("Row", "Counted from the top.", 1, MAX_MAP_SIZE)] = 1

    @property
    def square(self) -> Square:
        return self.column - 1, self.row - 1

    @classmethod
    def from_creature(cls, creature: Creature, data: Sojourner) -> Self:
        """Return a sheet with the current values of `creature`."""
        keys = {item.name: key for key, item in data.items.items()}
        main_hand, off_hand, *_ = (*(keys[item.name] for item in creature.held), _EMPTY, _EMPTY)
        shared_fields = {
            name: getattr(creature, name) for name in cls.model_fields if name in Creature._fields
        }
        shared_fields["carried"] = tuple(keys[item.name] for item in creature.carried)
        column, row = (n + 1 for n in creature.square)
        dice: dict[str, Any] = dict(creature.dice.items())
        return cls(
            main_hand=main_hand,
            off_hand=off_hand,
            hidden=creature.hiding,
            column=column,
            row=row,
            **shared_fields,
            **dice,
        )

    def to_creature(self, data: Sojourner, enemies: frozenset[str]) -> Creature:
        if self.stress and self.stress + self.fatigue > self.stamina:
            raise RefusedError(f"{self.name} has more Stress and Fatigue than Stamina can hold.")
        held = tuple(data.items[key] for key in (self.main_hand, self.off_hand) if key != _EMPTY)
        shared_fields = {name: value for name, value in self if name in Creature._fields}
        shared_fields["carried"] = tuple(data.items[key] for key in self.carried)
        return Creature(
            dice=SkillDice((skill, getattr(self, skill)) for skill in get_args(Skill)),
            held=held,
            gripping=len(held) == 1 and held[0].hands > 1,
            square=self.square,
            hiding=self.hidden,
            hidden_from=enemies if self.hidden else frozenset(),
            **shared_fields,
        )
