"""Rules for environmental hazards: toxins and falls."""

from typing import Annotated

from rulebook.authoring import PAGE, Flag, Number, Verdict, format_count, format_number, rule
from rulebook.games.sojourner.data import Table
from rulebook.games.sojourner.entries import BreakFall, Glide, Rolled, format_harm
from rulebook.games.sojourner.inputs import Difficulty, RollInputs, StressInputs, create_boon_grant
from rulebook.games.sojourner.mechanics.boons import take_boons
from rulebook.games.sojourner.mechanics.contests import roll_attempt, roll_number
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.dice import Check, halve_result
from rulebook.games.sojourner.mechanics.limits import (
    find_refusal,
    refuse_ability,
    refuse_ability_if,
    use_ability,
)


def roll_resist(
    context: RuleContext, name: str, action: Rolled, toxin: str, difficulty: int
) -> tuple[bool, Verdict]:
    use_ability(context, name, action)
    return roll_attempt(
        context,
        Check(name, action.skills, ("resist",), against=toxin),
        difficulty,
        (PAGE, f"{name} shakes off {toxin}."),
        (PAGE, f"{name} suffers the effect of {toxin}."),
    )


def roll_break_fall(context: RuleContext, name: str, action: BreakFall, height: int) -> Verdict:
    if height <= action.harmless:
        harmless = format_count(action.harmless, "space")
        context.note(PAGE, f"Only a fall of more than {harmless} is rolled.")
        return _record_landing(context, name, 0, 0, prone=False)
    use_ability(context, name, action)
    result, boon_claim = roll_number(context, Check(name, action.skills, ("fall",)))
    reduction = halve_result(result)
    damage, stress, prone = max(height - reduction, 0), 0, True
    context.note(
        "halves" if result % 2 else PAGE,
        f"A height of {height}, less half of {format_number(result)}, leaves {damage} Damage.",
    )
    boon_claim.record_offers(context.table)
    taken = take_boons(context, boon_claim, _record_landing(context, name, damage, stress, prone))
    if soft := taken.get("soft-landing"):
        damage, stress = max(damage - reduction, 0), reduction
        prone = damage > 0
        context.note(
            "soft-landing", f"{soft.name} takes off another {reduction}, leaving {damage}."
        )
        context.add_stress(name, stress, soft.name)
    context.add_damage(name, damage, "The fall")
    context.update_creature(name, prone=prone or context[name].prone)
    return _record_landing(context, name, damage, stress, prone)


def _record_landing(
    context: RuleContext, name: str, damage: int, stress: int, prone: bool
) -> Verdict:
    context.table.record(damage=damage, stress=stress, prone=prone)
    harm = format_harm(stress, damage)
    posture = "prone" if prone else "on their feet"
    return Verdict("hurt" if damage else "unhurt", f"{name} lands {posture}, with {harm}.")


def glide_once(context: RuleContext, name: str, action: Glide, height: int) -> tuple[int, Verdict]:
    """Apply one Glide, and return the remaining height and the verdict."""
    refusal_reason = f"The fall must be of {format_count(action.least_height, 'space')} or more."
    refuse_ability_if(action, height < action.least_height, refusal_reason)
    refuse_ability(action, find_refusal(context[name], action))
    context.add_stress(name, action.stress, action.name)
    remaining_height = max(height - action.descent, 0)
    context.note(
        PAGE if height >= action.descent else "glide",
        f"{name} sinks {format_count(height - remaining_height, 'space')} unharmed, "
        f"and may drift {action.drift}.",
    )
    context.table.record(height_left=remaining_height, stress=action.stress)
    if not remaining_height:
        return remaining_height, Verdict("done", f"{name} glides safely to the ground.")
    context.note(
        PAGE, "They may hang there until their next turn ends, or drop sooner in that turn."
    )
    distance = format_count(remaining_height, "space")
    return remaining_height, Verdict("midair", f"{name} is still {distance} above the ground.")


Height = Annotated[int, Number("Height", "The length of the fall, in spaces.", 1, 30)]


class ResistInputs(RollInputs):
    difficulty: Difficulty = 4
    immunized: Annotated[
        bool, Flag("Immunized", "You took that boon against this toxin within a day.")
    ] = False


@rule
def resist(inputs: ResistInputs, action: Rolled, table: Table) -> Verdict:
    grants = (create_boon_grant(table.data, "immunize"),) * inputs.immunized
    context = inputs.build_context(table, "The victim", grants=grants)
    return roll_resist(context, context.reader, action, "the toxin", inputs.difficulty)[1]


class BreakFallInputs(RollInputs):
    height: Height = 5


@rule
def break_fall(inputs: BreakFallInputs, action: BreakFall, table: Table) -> Verdict:
    context = inputs.build_context(table, "The climber")
    return roll_break_fall(context, context.reader, action, inputs.height)


class GlideInputs(StressInputs):
    height: Height = 7
    winged: Annotated[bool, Flag("Gliding or Winged", "You need one of these traits.")] = True


@rule
def glide(inputs: GlideInputs, action: Glide, table: Table) -> Verdict:
    context = inputs.build_context(table, "The glider", winged=inputs.winged)
    remaining_height, verdict = glide_once(context, context.reader, action, inputs.height)
    glides, stress = 1, context[context.reader].stress + inputs.fatigue
    while remaining_height >= action.least_height and stress < inputs.stamina:
        glides += 1
        stress += action.stress
        remaining_height = max(remaining_height - action.descent, 0)
    if verdict.outcome == "midair":
        fall, total = format_count(remaining_height, "space"), format_count(glides, "glide")
        ending = f"leave a fall of {fall}" if remaining_height else "reach the ground"
        table.note("glide", f"Each new fall allows another: {total} in all would {ending}.")
    table.record(glides=glides, last_fall=remaining_height)
    return verdict
