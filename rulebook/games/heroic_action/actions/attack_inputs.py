"""The inputs of the attack panels, and the fighters built from them."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated

from rulebook.authoring import Flag, Inputs, Number, refuse
from rulebook.games.heroic_action import inputs
from rulebook.games.heroic_action.data import HeroicAction, Table
from rulebook.games.heroic_action.mechanics.attack import (
    Blow,
    approach_target,
    find_strike_refusal,
    get_weapon,
    roll_attack,
)
from rulebook.games.heroic_action.mechanics.fighter import Fighter, FighterState
from rulebook.games.heroic_action.schticks import Strike


class AttackInputs(Inputs):
    skill: Annotated[
        int, inputs.create_skill_control("Attack skill", "Your Melee, or Shoot with a gun.")
    ] = 12
    dodge: Annotated[
        int, inputs.create_skill_control("Target's Dodge", "The total that you must reach.")
    ] = 12
    weapon: inputs.Arms = "short-sword"
    counter: inputs.Counter = 10
    body: inputs.Body = 5
    reflexes: inputs.Reflexes = 7
    move: inputs.Move = 6
    distance: Annotated[int, Number("Distance", "Meters between you and the target.", 0, 200)] = 1
    target_role: Annotated[str, inputs.create_role_pick("Target's role", "It sets their Hits.")] = (
        "villain"
    )
    target_body: Annotated[
        int, inputs.create_attribute_control("Target's Body", "It gives their Toughness.")
    ] = 8
    target_armor: Annotated[str, inputs.create_armor_pick("Target's armor")] = "breastplate"
    target_hits_lost: Annotated[
        int, Number("Target's Hits lost", "The harmful blows that they have taken.", 0, 20)
    ] = 0
    modifier: Annotated[
        int, Number("Modifier", "What the GM adds to your skill or takes away.", -20, 20, ours=True)
    ] = 0
    unreliable: Annotated[
        bool, Flag("Unreliable gear", "Borrowed or shoddy gear fails on snake eyes.")
    ] = False

    @cached_property
    def hero_sheet(self) -> Fighter:
        own = {name: getattr(self, name) for name in ("weapon", "body", "reflexes", "move")}
        return Fighter(name="The hero", melee=self.skill, shoot=self.skill, **own)

    @cached_property
    def foe_sheet(self) -> Fighter:
        return Fighter(
            name="The foe",
            role=self.target_role,
            body=self.target_body,
            armor=self.target_armor,
            dodge=self.dodge,
            spot=self.distance,
        )

    def build_hero(self, data: HeroicAction, **changes: object) -> FighterState:
        sheet = self.hero_sheet.model_copy(update=changes) if changes else self.hero_sheet
        return FighterState.from_sheet(data, sheet, counter=self.counter)

    def build_foe(self, data: HeroicAction) -> FighterState:
        return FighterState.from_sheet(data, self.foe_sheet, self.target_hits_lost)

    def resolve_attack(
        self, table: Table, hero: FighterState, foe: FighterState, strike: Strike
    ) -> Blow:
        refuse(find_strike_refusal(table.data, hero, foe, strike))
        hero = approach_target(table, hero, foe, strike)
        return roll_attack(table, hero, foe, strike, self.modifier, self.unreliable)

    def get_unused_by_strike(self, strike: Strike, data: HeroicAction) -> Collection[str]:
        shooting = get_weapon(data, self.build_hero(data), strike).range
        unused = ("body", "move") if shooting else ("reflexes",)
        return (*unused, "weapon") if strike.arms == "unarmed" else unused


def record_cost(table: Table, shots: int, payer: FighterState) -> None:
    table.record(shots=shots, counter=payer.counter)
