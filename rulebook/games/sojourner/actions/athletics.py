"""Movement that takes a roll: Sprint, Tumble, swimming, climbing and jumping."""

from collections.abc import Collection
from typing import Annotated, Any

from rulebook.authoring import PAGE, Flag, Number, Verdict, format_count, rule
from rulebook.games.sojourner.data import Table
from rulebook.games.sojourner.entries import Jump, Rolled, Sprint, Tumble
from rulebook.games.sojourner.inputs import Difficulty, RollInputs, Speed, create_die_pick
from rulebook.games.sojourner.mechanics.athletics import (
    compute_crossing_cost,
    pay_for_jump,
    roll_jump,
    roll_sprint,
    roll_tumble,
)
from rulebook.games.sojourner.mechanics.contests import roll_attempt
from rulebook.games.sojourner.mechanics.creature import Creature, create_uniform_dice
from rulebook.games.sojourner.mechanics.dice import Check
from rulebook.games.sojourner.mechanics.limits import (
    explain_movement,
    refuse_ability_if,
    use_ability,
)

ATHLETE = "The athlete"
_ROLL_INPUTS = tuple(RollInputs.model_fields)


class SprintInputs(RollInputs):
    speed: Speed = 4


@rule
def sprint(inputs: SprintInputs, action: Sprint, table: Table) -> Verdict:
    context = inputs.build_context(table, "The runner", speed=inputs.speed)
    use_ability(context, context.reader, action)
    spaces = explain_movement(context, context.reader, action)
    table.record(spaces=spaces)
    return roll_sprint(context, context.reader, action, f"covers {format_count(spaces, 'space')}")


class TumbleInputs(SprintInputs):
    defender_skill: Annotated[
        int,
        create_die_pick(
            "Target's die", "Their Might or Reflex, as they prefer, or a hazard's die."
        ),
    ] = 6
    depth: Annotated[int, Number("Spaces to cross", "How many the target fills.", 1, 5)] = 1


@rule
def tumble(inputs: TumbleInputs, action: Tumble, table: Table) -> Verdict:
    target = Creature("The target", create_uniform_dice(inputs.defender_skill), "foes")
    context = inputs.build_context(table, "The tumbler", target, speed=inputs.speed)
    use_ability(context, context.reader, action)
    spaces = explain_movement(context, context.reader, action)
    needed = compute_crossing_cost(table.data, inputs.depth)
    reason = f"Coming out on the far side takes {needed} movement, and there is only {spaces}."
    refuse_ability_if(action, needed > spaces, reason)
    table.record(spaces=spaces, needed=needed)
    return roll_tumble(context, context.reader, action, target.name, action.against)[1]


class SwimOrClimbInputs(SprintInputs):
    distance: Annotated[int, Number("Distance", "The spaces of water or of wall.", 1, 40)] = 4
    danger: Annotated[bool, Flag("Dangerous", "A current, or a crumbling face.")] = True
    difficulty: Difficulty = 4

    def get_unused_inputs(self, action: Any, data: Any) -> Collection[str]:
        return () if self.danger else (*_ROLL_INPUTS, "difficulty")


@rule
def swim_or_climb(inputs: SwimOrClimbInputs, action: Rolled, table: Table) -> Verdict:
    cost = 1 + table.data.tables.difficult_terrain
    spaces = inputs.speed // cost
    refuse_ability_if(action, not spaces, f"Each space costs {cost}, and the Speed is too low.")
    maneuvers = -(-inputs.distance // spaces)
    table.note(
        PAGE,
        f"It counts as difficult terrain, at {cost} a space: "
        f"a Reposition at Speed {inputs.speed} covers {spaces}.",
    )
    table.record(needed=inputs.distance * cost, maneuvers=maneuvers)
    crossing = (
        f"{ATHLETE} covers {format_count(inputs.distance, 'space')} in "
        f"{format_count(maneuvers, 'maneuver')}"
    )
    if not inputs.danger:
        return Verdict("done", f"{crossing}, with no roll.")
    return roll_attempt(
        inputs.build_context(table, ATHLETE),
        Check(ATHLETE, action.skills),
        inputs.difficulty,
        (PAGE, f"{crossing}, and resists the danger."),
        (PAGE, f"{ATHLETE} is caught by the danger, and the GM says what follows."),
    )[1]


class JumpInputs(RollInputs):
    length: Annotated[int, Number("Length", "The spaces that you want to jump.", 1, 12)] = 3
    run_up: Annotated[int, Number("Run-up", "The spaces that you run first.", 0, 12)] = 0
    movement: Annotated[
        int, Number("Movement", "What your move allows: Speed, or twice that in a Sprint.", 1, 24)
    ] = 8

    def get_unused_inputs(self, action: Jump, data: Any) -> Collection[str]:
        return _ROLL_INPUTS if self.length <= action.free else ()


@rule
def jump(inputs: JumpInputs, action: Jump, table: Table) -> Verdict:
    context = inputs.build_context(table, ATHLETE)
    pay_for_jump(context, action, inputs.run_up, inputs.length, inputs.movement)
    return roll_jump(context, ATHLETE, action, inputs.length, inputs.run_up)[1]
