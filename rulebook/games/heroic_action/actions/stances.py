"""Stances, which are taken between rounds and last one round."""

from collections.abc import Collection, Mapping
from typing import Annotated

from rulebook.authoring import PAGE, Inputs, MultiPick, Verdict, format_list, refuse, require, rule
from rulebook.games.heroic_action import inputs
from rulebook.games.heroic_action.data import UNARMED, HeroicAction, Table
from rulebook.games.heroic_action.entries import Attack, BetweenRoundsAction
from rulebook.games.heroic_action.mechanics.attack import (
    compute_damage_value,
    compute_defense,
    note_schtick,
)
from rulebook.games.heroic_action.mechanics.fighter import Fighter, FighterState
from rulebook.games.heroic_action.schticks import Stance

TOO_LATE_FOR_A_STANCE = "A stance is taken between rounds, and initiative has already been rolled."


def find_stance_refusal(
    rulings: Mapping[str, str], fighter: FighterState, new_stance: Stance
) -> str | None:
    if not fighter.standing:
        return f"{fighter.name} is knocked out."
    for held in fighter.stances:
        if held == new_stance:
            return f"{fighter.name} holds this stance already."
        if rulings["stances"] == "one":
            return f"Only one stance may be held, so {held.name} rules out {new_stance.name}."
        if held.boosts_damage and new_stance.boosts_damage:
            return f"{held.name} and {new_stance.name} both boost damage, so they do not combine."
    return None


def take_stance(table: Table, fighter: FighterState, new_stance: Stance) -> FighterState:
    if fighter.stances:
        table.note("stances", f"{new_stance.name} combines with {fighter.stances[-1].name}.")
    else:
        table.note(PAGE, "A stance costs no shots, and holds for the coming round.")
    table.explain(note_schtick, new_stance)
    return fighter._replace(stances=(*fighter.stances, new_stance))


class StanceInputs(Inputs):
    stances: Annotated[
        tuple[str, ...],
        MultiPick(
            "Stances",
            "Each comes from a later companion page.",
            source=lambda data: inputs.get_schtick_options(data, "stance"),
        ),
    ] = ("razor-fangs",)
    timing: inputs.Timing = "between-rounds"
    body: inputs.Body = 5
    mind: inputs.Mind = 8
    hits_lost: inputs.HitsLost = 2
    own_dodge: inputs.OwnDodge = 12
    weapon: inputs.Arms = UNARMED
    reflexes: inputs.Reflexes = 7

    def get_unused_inputs(self, action: BetweenRoundsAction, data: HeroicAction) -> Collection[str]:
        if data.tables.weapons[self.weapon].range:
            return ("mind",)
        uses_mind = any(data.get_schtick(key, Stance).mind_for_body for key in self.stances)
        return ("reflexes",) if uses_mind else ("reflexes", "mind")


@rule
def stance(inputs: StanceInputs, action: BetweenRoundsAction, table: Table) -> Verdict:
    data = table.data
    require(inputs.timing == "between-rounds", TOO_LATE_FOR_A_STANCE)
    sheet = Fighter(
        name="The hero",
        body=inputs.body,
        mind=inputs.mind,
        reflexes=inputs.reflexes,
        dodge=inputs.own_dodge,
        weapon=inputs.weapon,
    )
    hero = FighterState.from_sheet(data, sheet, inputs.hits_lost)
    for key in inputs.stances:
        new_stance = data.get_schtick(key, Stance)
        refuse(find_stance_refusal(table.rulings, hero, new_stance))
        hero = take_stance(table, hero, new_stance)
    value = compute_damage_value(table, hero, data.get_entry("attack", Attack).strike)
    dodge = compute_defense(table, hero)
    table.record(damage_value=value, defense=dodge, shots=0)
    held = format_list(held.name for held in hero.stances) if hero.stances else "no stance"
    return Verdict(
        "stance" if hero.stances else "passed",
        f"With {held}, the hero has damage value {value} and Dodge {dodge} this round.",
    )
