"""Panel rules for basic actions, which a fighter takes on their own shot."""

from collections.abc import Collection
from math import ceil
from typing import Annotated

from rulebook.authoring import (
    Flag,
    Inputs,
    Modifier,
    Number,
    Values,
    Verdict,
    format_count,
    refuse,
    rule,
)
from rulebook.games.heroic_action import inputs
from rulebook.games.heroic_action.actions.attack_inputs import AttackInputs, record_cost
from rulebook.games.heroic_action.data import HeroicAction, Table
from rulebook.games.heroic_action.entries import Attack, Dodge, FullMove, ShotAction
from rulebook.games.heroic_action.mechanics.fighter import Fighter, FighterState
from rulebook.games.heroic_action.mechanics.movement import run_towards
from rulebook.games.heroic_action.mechanics.shots import find_turn_refusal, pay_shots
from rulebook.games.heroic_action.schticks import Strike


class DodgeableAttackInputs(AttackInputs):
    dodging: Annotated[bool, Flag("Target dodges", "They spend a reflex to raise Dodge.")] = False

    def build_foe(self, data: HeroicAction) -> FighterState:
        bonus = data.get_entry("dodge", Dodge).bonus if self.dodging else 0
        return super().build_foe(data)._replace(guard=Modifier("They dodge", bonus, "active-dodge"))


class PlainAttackInputs(DodgeableAttackInputs):
    def get_unused_inputs(self, action: Attack, data: HeroicAction) -> Collection[str]:
        return self.get_unused_by_strike(action.strike, data)


class SchtickAttackInputs(DodgeableAttackInputs):
    schtick: Annotated[str, inputs.create_schtick_pick("basic")] = "claw-of-the-tiger"
    gun_fired: Annotated[bool, Flag("Gun already fired", "You have used it in this fight.")] = False
    target_focused: Annotated[bool, Flag("Target is focused", "They have focus to lose.")] = True

    @classmethod
    def get_dependent_defaults(
        cls, inputs: Values, action: ShotAction, data: HeroicAction
    ) -> Values:
        strike = data.get_schtick(str(inputs["schtick"]), Strike)
        if strike.arms == "gun":
            return {"weapon": "dueling-pistol"}
        return {"distance": strike.leap} if strike.leap else {}

    def get_unused_inputs(self, action: ShotAction, data: HeroicAction) -> Collection[str]:
        strike = data.get_schtick(self.schtick, Strike)
        used = {"gun_fired": strike.fresh_gun, "target_focused": strike.breaks_focus}
        unused = [name for name in used if not used[name]]
        return (*self.get_unused_by_strike(strike, data), *unused)


class FullMoveInputs(Inputs):
    move: inputs.Move = 6
    distance: Annotated[int, Number("Distance", "The meters that you want to cover.", 1, 200)] = 20
    counter: inputs.Counter = 10


@rule
def attack(inputs: PlainAttackInputs, action: Attack, table: Table) -> Verdict:
    hero = inputs.build_hero(table.data)
    refuse(find_turn_refusal(hero))
    blow = inputs.resolve_attack(table, hero, inputs.build_foe(table.data), action.strike)
    hero = pay_shots(table, blow.attacker, action.shots, "A basic action")
    record_cost(table, action.shots, hero)
    return blow.verdict


@rule
def basic_action(inputs: SchtickAttackInputs, action: ShotAction, table: Table) -> Verdict:
    strike = table.data.get_schtick(inputs.schtick, Strike)
    hero = inputs.build_hero(table.data)._replace(gun_fired=inputs.gun_fired)
    focused = strike.breaks_focus and inputs.target_focused
    foe = inputs.build_foe(table.data)._replace(focused=focused)
    refuse(find_turn_refusal(hero))
    blow = inputs.resolve_attack(table, hero, foe, strike)
    if focused:
        table.record(target_focused=blow.target.focused)
    hero = pay_shots(table, blow.attacker, action.shots, "A basic action")
    record_cost(table, action.shots, hero)
    return blow.verdict


@rule
def full_move(inputs: FullMoveInputs, action: FullMove, table: Table) -> Verdict:
    sheet = Fighter(name="The hero", move=inputs.move)
    hero = FighterState.from_sheet(table.data, sheet, counter=inputs.counter)
    refuse(find_turn_refusal(hero))
    hero = run_towards(table, action, hero, inputs.distance)
    moves = ceil(inputs.distance / hero.spot)
    table.record(moves=moves)
    record_cost(table, action.shots, hero)
    if moves == 1:
        return Verdict("arrived", f"The hero covers all {hero.spot} m in one action.")
    return Verdict(
        "on-the-way",
        f"The hero covers {hero.spot} m, and needs {format_count(moves - 1, 'more action')} "
        f"for the other {inputs.distance - hero.spot} m.",
    )
