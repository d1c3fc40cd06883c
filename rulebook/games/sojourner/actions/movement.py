"""The maneuvers that move without a roll."""

from typing import Annotated, Literal

from rulebook.authoring import PAGE, Flag, Inputs, Number, Pick, Verdict, format_count, rule
from rulebook.games.sojourner.data import Table
from rulebook.games.sojourner.entries import Ability, Movement, Rally, TakeCover
from rulebook.games.sojourner.inputs import (
    Speed,
    StressInputs,
    build_spent_keys,
    create_diceless_creature,
)
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.limits import (
    explain_movement,
    refuse_ability_if,
    use_ability,
)
from rulebook.games.sojourner.mechanics.movement import (
    apply_rally,
    apply_stand_up,
    apply_take_cover,
    has_free_attack,
    start_holding_ground,
    triggers_instants,
)

MOVER = "The mover"
Grappled = Annotated[bool, Flag("Grappled", "A grapple holds you in place.")]
Prone = Annotated[bool, Flag("Prone", "You are lying on the ground.")]


def _begin_movement(
    table: Table, action: Movement, grappled: bool = False, **state: object
) -> RuleContext:
    mover = create_diceless_creature(MOVER, grappled_by="a foe" if grappled else None, **state)
    context = RuleContext(table, [mover])
    use_ability(context, MOVER, action)
    return context


class RepositionInputs(Inputs):
    speed: Speed = 4
    distance: Annotated[int, Number("Distance", "The spaces that you want to cover.", 0, 40)] = 3
    difficult: Annotated[
        int, Number("Difficult spaces", "How many of them are rubble, mud or the like.", 0, 40)
    ] = 0
    grappled: Grappled = False


@rule
def reposition(inputs: RepositionInputs, action: Movement, table: Table) -> Verdict:
    reason = f"A route of {format_count(inputs.distance, 'space')} cannot have more difficult ones."
    refuse_ability_if(action, inputs.difficult > inputs.distance, reason)
    context = _begin_movement(table, action, inputs.grappled, speed=inputs.speed)
    spaces = explain_movement(context, MOVER, action)
    extra_cost = table.data.tables.difficult_terrain
    needed = inputs.distance + inputs.difficult * extra_cost
    table.note(PAGE, f"Each difficult space costs {extra_cost} more, so the route costs {needed}.")
    table.record(spaces=spaces, needed=needed)
    if needed > spaces:
        return Verdict("short", f"The route needs {needed - spaces} more movement than there is.")
    return Verdict("done", f"{MOVER} arrives with {spaces - needed} movement to spare.")


class RallyInputs(StressInputs):
    as_action: Annotated[bool, Flag("Spend the action", "It then removes more Stress.")] = False


@rule
def rally(inputs: RallyInputs, action: Rally, table: Table) -> Verdict:
    context = inputs.build_context(table, MOVER)
    use_ability(context, MOVER, action)
    table.record(spaces=explain_movement(context, MOVER, action))
    table.note(PAGE, "The step triggers no instant, unless the mover allows it.")
    verdict = apply_rally(context, MOVER, action, inputs.as_action)
    table.record(exhausted=context[MOVER].exhausted)
    return verdict


class StandUpInputs(Inputs):
    prone: Prone = True
    difficult: Annotated[bool, Flag("Difficult ground", "The next space costs more.")] = False
    grappled: Grappled = False


@rule
def stand_up(inputs: StandUpInputs, action: Movement, table: Table) -> Verdict:
    context = _begin_movement(table, action, inputs.grappled, prone=inputs.prone)
    risen = apply_stand_up(context, MOVER).text.removesuffix(".")
    cost = 1 + inputs.difficult * table.data.tables.difficult_terrain
    spaces = explain_movement(context, MOVER, action) // cost
    if inputs.difficult:
        table.note(PAGE, f"A difficult space costs {cost} movement.")
    table.record(spaces=spaces, prone=False)
    distance = format_count(spaces, "space")
    step = f"may step {distance} before or after" if spaces else "cannot step away"
    return Verdict("done", f"{risen}, and {step}.")


class TakeCoverInputs(Inputs):
    speed: Speed = 4
    distance: Annotated[int, Number("Distance", "The movement needed to reach cover.", 0, 20)] = 2
    twice: Annotated[bool, Flag("Action and maneuver", "You spend both on cover.")] = False
    flanked: Annotated[
        bool, Flag("Attacker on your side", "The cover does not lie between you.")
    ] = False


@rule
def take_cover(inputs: TakeCoverInputs, action: TakeCover, table: Table) -> Verdict:
    context = _begin_movement(table, action, speed=inputs.speed)
    spaces = explain_movement(context, MOVER, action) * (1 + inputs.twice)
    if inputs.twice:
        table.note("cover", f"Each of the two uses has its own move: {spaces} in all.")
    table.record(spaces=spaces)
    if inputs.distance > spaces:
        shortfall = format_count(inputs.distance - spaces, "space")
        return Verdict("short", f"The cover is {shortfall} too far.")
    verdict = apply_take_cover(context, MOVER, action, inputs.twice)
    table.record(
        dodge_edge=0 if inputs.flanked else action.edge,
        targetable=inputs.flanked or not context[MOVER].sheltered,
    )
    if inputs.flanked:
        return Verdict("done", f"{MOVER} is behind cover, but it is no help against this attacker.")
    return verdict


class HoldGroundInputs(Inputs):
    speed: Speed = 4
    leaving: Annotated[
        Literal["move", "rally", "pushed"],
        Pick(
            "The foe leaves by",
            "How they get out of a space within your reach.",
            {"move": "A Move ability", "rally": "Rally", "pushed": "Being pushed"},
        ),
    ] = "move"
    struck: Annotated[bool, Flag("Already struck", "You used this instant this round.")] = False
    prone: Prone = False


@rule
def hold_ground(inputs: HoldGroundInputs, action: Movement, table: Table) -> Verdict:
    spent = build_spent_keys(action, inputs.struck)
    context = _begin_movement(table, action, speed=inputs.speed, prone=inputs.prone, spent=spent)
    table.record(spaces=explain_movement(context, MOVER, action), free_attack=False)
    start_holding_ground(context, MOVER)
    leaving = table.data.get_entry("rally" if inputs.leaving == "rally" else "reposition", Ability)
    if inputs.leaving == "pushed":
        table.note(PAGE, "Being pushed is not the use of a Move ability.")
    elif not triggers_instants(leaving):
        table.note(PAGE, f"The step of a {leaving.name} triggers no instants.")
    elif not has_free_attack(context[MOVER]):
        table.note("hold-ground", "The Attack is not a Reaction, so it comes once in a round.")
    else:
        table.record(free_attack=True)
        return Verdict("done", "The foe must face a Strike or a Brawl before leaving the space.")
    return Verdict("nothing", "The foe gets away untouched.")
