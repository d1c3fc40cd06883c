"""Panel rules whose duration the GM estimates: acrobatics and non-combat skills."""

from typing import Annotated

from rulebook.authoring import PAGE, Flag, Inputs, Modifier, Number, Verdict, format_count, rule
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.entries import Amount, Dice, Maneuver
from rulebook.games.fatewalker.inputs import SAMPLE_ATTRIBUTE, SAMPLE_SKILL, ExtraDice, Tick
from rulebook.games.fatewalker.mechanics.costs import pay_ticks
from rulebook.games.fatewalker.mechanics.dice import (
    create_gm_modifier,
    get_band,
    grade_failure,
    roll_pool,
)


class Improvised(Maneuver):
    """Costs an estimate plus `overhead`, usually from `ticks` to `most_ticks` in total."""

    overhead: Amount
    most_ticks: Amount
    open_ended: bool = False


class UseSkill(Improvised):
    chaos: Dice


class EstimateInputs(Inputs):
    estimate: Annotated[
        int, Number("Real time", "The GM's estimate, in ticks of half a second.", 1, 120)
    ] = 5
    tick: Tick = 1


class UseSkillInputs(EstimateInputs):
    attribute: Annotated[int, Number("Attribute", "The number of dice you roll.", 1, 12)] = (
        SAMPLE_ATTRIBUTE
    )
    skill: Annotated[int, Number("Skill", "A die succeeds at or under this.", 0, 8)] = SAMPLE_SKILL
    in_combat: Annotated[bool, Flag("Amid a fight", "The GM may take a die for the chaos.")] = False
    modifier: ExtraDice = 0


def _pay_estimate(table: Table, action: Improvised, inputs: EstimateInputs) -> str:
    ticks = inputs.estimate + action.overhead
    table.note(PAGE, f"The estimate of {inputs.estimate} + {action.overhead} = {ticks} ticks.")
    if ticks < action.ticks or (ticks > action.most_ticks and not action.open_ended):
        table.note(
            "estimates", f"That is outside the usual {action.cost}, but the GM's word holds."
        )
    next_tick = pay_ticks(table, inputs.tick, ticks)
    return f"{format_count(ticks, 'tick')}, so the next action is on tick {next_tick}"


@rule
def other_acrobatics(inputs: EstimateInputs, action: Improvised, table: Table) -> Verdict:
    return Verdict("done", f"The stunt takes {_pay_estimate(table, action, inputs)}.")


@rule
def use_skill(inputs: UseSkillInputs, action: UseSkill, table: Table) -> Verdict:
    pool = format_count(inputs.attribute, "die", "dice")
    table.note("core-mechanic", f"The attribute gives {pool}.")
    chaos = Modifier("The chaos of a fight", action.chaos * inputs.in_combat)
    modifiers = chaos, create_gm_modifier(inputs.modifier)
    dice = inputs.attribute + table.sum_modifiers(modifiers, "die", "dice")
    roll = roll_pool(table, "Skill roll", dice, "the skill", inputs.skill)
    table.record(successes=roll.successes)
    outcome = get_band(table.data.tables.grades, roll.successes)
    if roll.successes:
        grade = table.data.results.outcomes[outcome].lower()
        successes = format_count(roll.successes, "success")
        table.note("core-mechanic", f"The grade for {successes}: {grade}.")
    else:
        grade = grade_failure(table, roll)
    cost = _pay_estimate(table, action, inputs)
    return Verdict(outcome, f"{grade.capitalize()}; it takes {cost}.")
