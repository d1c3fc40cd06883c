"""The rolls of Sprint, Tumble and Jump."""

from rulebook.authoring import PAGE, SIDES, Modifier, Verdict, format_count, format_number
from rulebook.games.sojourner.data import Sojourner
from rulebook.games.sojourner.entries import Jump, Skill, Sprint, Tumble
from rulebook.games.sojourner.mechanics.boons import take_boons
from rulebook.games.sojourner.mechanics.contests import (
    get_outcome,
    roll_attempt,
    roll_contest,
    roll_number,
)
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import Creature, create_uniform_dice
from rulebook.games.sojourner.mechanics.dice import Check, halve_result
from rulebook.games.sojourner.mechanics.limits import refuse_ability_if


def roll_sprint(context: RuleContext, name: str, action: Sprint, action_text: str) -> Verdict:
    runner = context[name]
    difficulty = action.difficulty + runner.stress + runner.fatigue
    context.note(
        PAGE,
        f"The difficulty is {action.difficulty} + Stress {runner.stress} + "
        f"Fatigue {runner.fatigue} = {difficulty}.",
    )
    context.table.record(difficulty=difficulty)
    rolled = roll_contest(context, Check(name, action.skills), difficulty)
    stress = 0 if rolled.success else action.stress
    context.add_stress(name, stress, f"A failed {action.name}")
    if stress:
        context.note("sprint", "The failure does not shorten the run.")
    context.table.record(stress=stress)
    cost_text = f"at a cost of {stress} Stress" if stress else "without tiring"
    verdict = Verdict(rolled.outcome, f"{name} {action_text} {cost_text}.")
    take_boons(context, rolled.actor_claim, verdict)
    return verdict


def roll_tumble(
    context: RuleContext, name: str, action: Tumble, target: str, skills: tuple[Skill, ...]
) -> tuple[bool, Verdict]:
    display_name = context[target].mid_sentence_name
    return roll_attempt(
        context,
        Check(name, action.skills, against=target),
        Check(target, skills, against=name),
        (PAGE, f"{name} may pass through {display_name}, as through difficult terrain."),
        ("tumble", f"{name} cannot get past {display_name}, but may move elsewhere."),
    )


def roll_tumble_past_hazard(
    context: RuleContext, name: str, action: Tumble, hazard: str, sides: int
) -> tuple[bool, Verdict]:
    """Roll a Tumble against `hazard`, which is temporarily added as an enemy with one die."""
    side = next(side for side in SIDES if side != context[name].side)
    context.creatures[hazard] = Creature(hazard, create_uniform_dice(sides), side)
    rolled = roll_tumble(context, name, action, hazard, action.against)
    del context.creatures[hazard]
    return rolled


def roll_jump(
    context: RuleContext, name: str, action: Jump, length: int, run_up: int
) -> tuple[int, Verdict]:
    """Return the number of spaces cleared, at most `length`, and the verdict."""
    cleared = f"{name} clears {format_count(length, 'space')}"
    if length <= action.free:
        context.note(PAGE, f"A jump of up to {format_count(action.free, 'space')} needs no roll.")
        context.table.record(jump=action.free)
        return length, Verdict("done", f"{cleared}.")
    running = Modifier("A running start", action.edge * (run_up >= action.run_up))
    result, boon_claim = roll_number(context, Check(name, action.skills, modifiers=(running,)))
    spaces = max(halve_result(result), action.free)
    context.note(
        "halves" if result % 2 else PAGE,
        f"Half of {format_number(result)}, and never under {action.free}, "
        f"is {format_count(spaces, 'space')}.",
    )
    boon_claim = boon_claim._replace(success=spaces >= length)
    if not boon_claim.success and boon_claim.is_critical:
        spaces, boon_claim = length, boon_claim.apply_rescue(context.table)
    context.table.record(jump=spaces)
    context.table.record_attempt(name, boon_claim.success)
    shortfall = f"{name} comes down after {spaces} of {length} spaces."
    text = f"{cleared}." if boon_claim.success else shortfall
    verdict = Verdict(get_outcome(boon_claim), text)
    boon_claim.record_offers(context.table)
    take_boons(context, boon_claim, verdict)
    return min(spaces, length), verdict


def compute_crossing_cost(data: Sojourner, depth: int) -> int:
    """Return the movement needed to Tumble through `depth` spaces and exit the far side."""
    return depth * (1 + data.tables.difficult_terrain) + 1


def pay_for_jump(
    context: RuleContext, action: Jump, run_cost: int, length: int, movement: int
) -> int:
    """Return the `movement` left after a run-up that costs `run_cost` and a jump of `length`."""
    needed = run_cost + length
    refuse_ability_if(action, needed > movement, f"With its run-up it takes {needed} movement.")
    context.note("jump", f"The run-up and the jump use {needed} of {movement} movement.")
    return movement - needed
