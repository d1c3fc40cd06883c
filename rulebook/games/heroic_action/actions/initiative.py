"""The panel rule for rolling initiative and counting the resulting actions."""

from typing import Annotated

from rulebook.authoring import PAGE, Flag, Inputs, Number, Verdict, format_count, format_list, rule
from rulebook.games.heroic_action import inputs
from rulebook.games.heroic_action.data import Table
from rulebook.games.heroic_action.entries import Initiative
from rulebook.games.heroic_action.mechanics.fighter import Fighter, FighterState
from rulebook.games.heroic_action.mechanics.shots import (
    explain_tie,
    list_action_shots,
    roll_initiative,
    sort_by_turn_order,
)


class InitiativeInputs(Inputs):
    reflexes: inputs.Reflexes = 7
    dodges: Annotated[int, Number("Dodges", "How often you dodge this round.", 0, 10)] = 0
    player: Annotated[bool, Flag("You are a player character", "They win ties with NPCs.")] = True
    rival_shot: Annotated[
        int, Number("Rival's initiative", "The shot that your rival starts on.", 1, 40)
    ] = 10
    rival_reflexes: Annotated[
        int, inputs.create_attribute_control("Rival's Reflexes", "It may break a tie.")
    ] = 8
    rival_player: Annotated[
        bool, Flag("The rival is a player character", "Otherwise the GM runs them.")
    ] = False


@rule
def initiative(inputs: InitiativeInputs, action: Initiative, table: Table) -> Verdict:
    own = Fighter(name="The hero", reflexes=inputs.reflexes, player=inputs.player)
    other = Fighter(name="The rival", reflexes=inputs.rival_reflexes, player=inputs.rival_player)
    hero = roll_initiative(table, action, FighterState.from_sheet(table.data, own))
    rival = FighterState.from_sheet(table.data, other, counter=inputs.rival_shot)
    first, second = sort_by_turn_order((hero, rival))
    if first.counter == second.counter:
        table.note(*explain_tie(first, second))
    else:
        table.note(PAGE, f"The count runs downward, so it reaches {first.mid_sentence_name} first.")
    shots = _plan_round(table, hero.counter, inputs.dodges)
    return Verdict(
        "first" if first is hero else "second",
        f"The hero starts {'ahead of' if first is hero else 'behind'} the rival and gets "
        f"{format_count(len(shots), 'action')}, "
        f"on {'shots' if shots[1:] else 'shot'} {format_list(shots)}.",
    )


def _plan_round(table: Table, start: int, dodges: int) -> list[int]:
    """Return the shots on which the hero acts, and note the cost of each dodge."""
    cost, dodge_cost = table.data.get_shot_cost("basic"), int(table.data.actions["dodge"].price)
    undisturbed = shots = list(list_action_shots(start, cost))
    table.note(PAGE, f"Each basic action takes {format_count(cost, 'shot')} off the counter.")
    table.note("last-shots", f"With no dodges, the hero acts on {format_list(shots)}.")
    if dodges:
        table.note("dodge-timing", "The dodges come after the first action.")
    counter = start - cost
    for number in range(1, dodges + 1):
        if counter <= 0:
            table.note("no-shots", f"No shot is left to pay for dodge {number}.")
            break
        counter -= dodge_cost
        before, shots = shots, [start, *list_action_shots(counter, cost)]
        price = "an action" if len(shots) < len(before) else "only time"
        table.note(
            PAGE, f"Dodge {number} costs {price}: the hero now acts on {format_list(shots)}."
        )
    table.record(
        initiative=start,
        actions=len(shots),
        actions_lost=len(undisturbed) - len(shots),
        acts_on=", ".join(map(str, shots)),
    )
    return shots
