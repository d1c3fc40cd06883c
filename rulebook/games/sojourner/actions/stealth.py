"""Hide and Search: the Veiled rolls, whose outcome only the GM sees."""

from collections.abc import Sequence
from typing import Annotated

from rulebook.authoring import (
    PAGE,
    Flag,
    Number,
    Verdict,
    format_count,
    format_list,
    format_number,
    rule,
)
from rulebook.games.sojourner.data import Table
from rulebook.games.sojourner.entries import Hide, Search
from rulebook.games.sojourner.inputs import RollInputs, Speed, create_die_pick
from rulebook.games.sojourner.mechanics.boon_die import BoonClaim
from rulebook.games.sojourner.mechanics.boons import take_boons
from rulebook.games.sojourner.mechanics.contests import get_outcome, roll_number
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import Creature, create_uniform_dice
from rulebook.games.sojourner.mechanics.dice import Check, PreparedRoll, prepare_roll
from rulebook.games.sojourner.mechanics.limits import explain_movement, refuse_ability_if


def roll_hide(context: RuleContext, name: str, action: Hide, observers: Sequence[str]) -> Verdict:
    """Hide `name` from each of `observers` that the roll beats."""
    beaten, boon_claim = _roll_veiled(context, name, action, observers)
    context.update_creature(
        name, hidden_from=frozenset(beaten), located_by=frozenset(), hiding=True
    )
    beaten_names = format_list(context[observer].mid_sentence_name for observer in beaten)
    text = f"{name} is hidden from {beaten_names}." if beaten else f"{name} is still seen."
    return _finish_roll(context, boon_claim, beaten, text)


def roll_search(context: RuleContext, name: str, action: Search) -> Verdict:
    """Locate the hidden creatures in range, and reveal those that were already located."""
    hidden = [
        creature.name
        for creature in context.undefeated
        if name in creature.hidden_from
        and context.get_distance(name, creature.name) <= action.spaces
    ]
    context.note(PAGE, f"The search covers {format_count(action.spaces, 'space')} all around.")
    beaten, boon_claim = _roll_veiled(context, name, action, hidden)
    finds = []
    for creature in map(context.__getitem__, beaten):
        if name in creature.located_by:
            context.update_creature(creature.name, hidden_from=creature.hidden_from - {name})
            context.note(PAGE, f"{creature.name} was already located, and so is hidden no longer.")
            finds.append(f"sees {creature.mid_sentence_name} plainly")
        else:
            context.update_creature(creature.name, located_by=creature.located_by | {name})
            context.note(PAGE, f"{creature.name} is located, but stays hidden until found again.")
            finds.append(f"learns where {creature.mid_sentence_name} is")
    text = f"{name} {format_list(finds) if finds else 'finds nothing'}."
    return _finish_roll(context, boon_claim, beaten, text)


def _roll_veiled(
    context: RuleContext, name: str, action: Hide, opponents: Sequence[str]
) -> tuple[Sequence[str], BoonClaim]:
    table, check = context.table, Check(name, action.skills, (action.rule,))
    result, boon_claim = roll_number(context, check)
    table.note(PAGE, f"{action.name} is Veiled: the GM rolls the difficulty out of sight.")
    table.hide_result()
    beaten = []
    for opponent in opponents:
        opposition = prepare_roll(context, Check(opponent, action.against))
        if table.solve(_meets_difficulty, result, opposition):
            beaten.append(opponent)
    boon_claim = boon_claim._replace(success=bool(beaten) or not opponents)
    if len(beaten) < len(opponents) and boon_claim.is_critical:
        beaten, boon_claim = list(opponents), boon_claim.apply_rescue(context.table)
    return beaten, boon_claim


def _meets_difficulty(table: Table, result: int, opposition: PreparedRoll) -> bool:
    difficulty = opposition.roll_total(table)
    comparison = f"{format_number(result)} against {format_number(difficulty)}"
    table.note(PAGE, f"{comparison} is {'enough' if result >= difficulty else 'too low'}.")
    return result >= difficulty


def _finish_roll(
    context: RuleContext, boon_claim: BoonClaim, beaten: Sequence[str], text: str
) -> Verdict:
    verdict = Verdict(get_outcome(boon_claim) if beaten else "failure", text)
    boon_claim.record_offers(context.table)
    take_boons(context, boon_claim, verdict)
    return verdict


class HideInputs(RollInputs):
    defender_skill: Annotated[
        int, create_die_pick("Watcher's Discipline", "The GM rolls it in secret.")
    ] = 6
    unobserved: Annotated[
        bool, Flag("Out of plain sight", "Nobody is watching, or cover or shadow screens you.")
    ] = True
    speed: Speed = 4


@rule
def hide(inputs: HideInputs, action: Hide, table: Table) -> Verdict:
    refuse_ability_if(action, not inputs.unobserved, "Nobody can hide while watched in the open.")
    observer = Creature("The watcher", create_uniform_dice(inputs.defender_skill), "foes")
    context = inputs.build_context(table, "The sneak", observer, speed=inputs.speed)
    table.record(spaces=explain_movement(context, context.reader, action))
    table.note(PAGE, "Whoever did not know that the sneak was there stays unaware.")
    return roll_hide(context, context.reader, action, [observer.name])


class SearchInputs(RollInputs):
    defender_skill: Annotated[
        int, create_die_pick("Hider's Guile", "The GM rolls it in secret, or a die for an object.")
    ] = 6
    distance: Annotated[
        int, Number("Distance", "The spaces to it, once you have moved.", 1, 20)
    ] = 3
    located: Annotated[bool, Flag("Already located", "You know where it must be.")] = False
    speed: Speed = 4


@rule
def search(inputs: SearchInputs, action: Search, table: Table) -> Verdict:
    name = "The seeker"
    hider = Creature(
        "The hider",
        create_uniform_dice(inputs.defender_skill),
        "foes",
        hidden_from=frozenset([name]),
        located_by=frozenset([name] * inputs.located),
    )
    context = inputs.build_context(table, name, hider, speed=inputs.speed)
    context.distance = inputs.distance
    table.record(spaces=explain_movement(context, name, action))
    return roll_search(context, name, action)
