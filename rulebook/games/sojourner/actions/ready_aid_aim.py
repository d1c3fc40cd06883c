"""Rules for Ready, Aid and Aim, which prepare a later roll."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, NamedTuple

from rulebook.authoring import PAGE, Flag, Inputs, Number, Pick, Verdict, format_signed, rule
from rulebook.games.sojourner.data import Table
from rulebook.games.sojourner.entries import Ability, Aid, Aim, Rolled, Skill
from rulebook.games.sojourner.inputs import (
    AID_BONUS,
    AID_SETBACK,
    ALLY,
    Difficulty,
    RollInputs,
    create_diceless_creature,
    create_die_pick,
)
from rulebook.games.sojourner.mechanics.boons import take_boons
from rulebook.games.sojourner.mechanics.contests import roll_attempt, roll_contest
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import Creature, Grant, create_uniform_dice
from rulebook.games.sojourner.mechanics.dice import Check
from rulebook.games.sojourner.mechanics.limits import refuse_ability_if


def roll_ready(
    context: RuleContext, name: str, action: Rolled, opponent: str | int
) -> tuple[bool, Verdict]:
    """Roll to act before a trigger. `opponent` is a creature's name or a difficulty."""
    return roll_attempt(
        context,
        Check(name, action.skills),
        Check(opponent, action.skills) if isinstance(opponent, str) else opponent,
        (PAGE, f"{name} is in time, and acts just before the trigger."),
        ("ready", f"{name} is too slow, and acts just after the trigger."),
    )


class AidParameters(NamedTuple):
    """The values that the GM sets for an Aid. `task` is the trait of the aided roll."""

    ally: str
    task: str
    skills: tuple[Skill, ...]
    difficulty: int
    bonus: int
    setback: int


def roll_aid(
    context: RuleContext, name: str, action: Ability, parameters: AidParameters
) -> Verdict:
    rolled = roll_contest(context, Check(name, parameters.skills), parameters.difficulty)
    edge = parameters.bonus if rolled.success else -parameters.setback
    gain = f"{format_signed(edge)} edge" if edge else "no help"
    context.note("aid", f"On the GM's terms, that gives {gain}.")
    if edge:
        until = context[name].get_turn_end()
        grant = Grant(action.name, edge, parameters.task, until, rests_on="aid")
        context.add_grant(parameters.ally, grant)
        context.note(PAGE, "It changes the next such roll, until the helper's next turn ends.")
    context.table.record(granted=edge)
    verdict = Verdict(rolled.outcome, f"{parameters.ally} gets {gain} on the task.")
    take_boons(context, rolled.actor_claim, verdict)
    return verdict


def create_aim_grant(creature: Creature, action: Aim) -> Grant:
    return Grant(action.name, action.edge, "ranged", creature.get_next_turn_start())


def apply_aim(context: RuleContext, name: str, action: Aim) -> Verdict:
    context.add_grant(name, create_aim_grant(context[name], action))
    edge = sum(grant.edge for grant in context[name].grants if grant.label == action.name)
    gain, total = format_signed(action.edge), format_signed(edge)
    context.note(PAGE, f"{action.name} adds {gain} edge, for {total} in all.")
    context.table.record(granted=edge)
    return Verdict("done", f"{name} has {total} edge on the next shot.")


class ReadyInputs(RollInputs):
    timing: Annotated[
        Literal["before", "after"],
        Pick(
            "When you act",
            "Getting in first takes a roll.",
            {"before": "Before the trigger", "after": "After the trigger"},
        ),
    ] = "before"
    trigger: Annotated[
        Literal["creature", "event", "never"],
        Pick(
            "The trigger",
            "What sets you off before your next turn.",
            {
                "creature": "An opponent acts",
                "event": "Something happens",
                "never": "It never comes",
            },
        ),
    ] = "creature"
    defender_skill: Annotated[int, create_die_pick("Their Reflex", "It sets the difficulty.")] = 6
    difficulty: Difficulty = 4

    def get_unused_inputs(self, action: Any, data: Any) -> Collection[str]:
        if self.timing == "after" or self.trigger == "never":
            return (*RollInputs.model_fields, "defender_skill", "difficulty")
        return ("difficulty",) if self.trigger == "creature" else ("defender_skill",)


@rule
def ready(inputs: ReadyInputs, action: Rolled, table: Table) -> Verdict:
    table.note(PAGE, "The readied action or maneuver waits, as an instant, until the next turn.")
    if inputs.trigger == "never":
        return Verdict("nothing", "The next turn starts, and the readied ability is lost.")
    if inputs.timing == "after":
        return Verdict("done", "The readied ability follows the trigger at once, with no roll.")
    opponent = Creature("The opponent", create_uniform_dice(inputs.defender_skill), "foes")
    context = inputs.build_context(table, "The watcher", opponent)
    against = opponent.name if inputs.trigger == "creature" else inputs.difficulty
    return roll_ready(context, context.reader, action, against)[1]


class AidInputs(RollInputs):
    using: Annotated[Skill, Pick("Skill", "The GM picks it, from how you help.")] = "presence"
    difficulty: Difficulty = 4
    bonus: Annotated[int, AID_BONUS] = 1
    setback: Annotated[int, AID_SETBACK] = 0
    willing: Annotated[bool, Flag("They are willing", "Aid cannot be forced on anybody.")] = True


@rule
def aid(inputs: AidInputs, action: Aid, table: Table) -> Verdict:
    refuse_ability_if(action, not inputs.willing, "The creature must be willing.")
    parameters = AidParameters(
        ALLY.name, "", (inputs.using,), inputs.difficulty, inputs.bonus, inputs.setback
    )
    return roll_aid(inputs.build_context(table, "The helper"), "The helper", action, parameters)


class AimInputs(Inputs):
    times: Annotated[
        int, Number("Times aimed", "The maneuver, an Exert, and the action can each aim.", 1, 3)
    ] = 1
    late: Annotated[bool, Flag("Shoot next turn", "You wait until your next turn to fire.")] = False


@rule
def aim(inputs: AimInputs, action: Aim, table: Table) -> Verdict:
    context = RuleContext(table, [create_diceless_creature("The archer")])
    verdict = [apply_aim(context, context.reader, action) for _ in range(inputs.times)][-1]
    if inputs.late:
        table.note(PAGE, "The edge lasts only until the archer's next turn starts.")
        table.record(granted=0)
        return Verdict("nothing", "The aim has lapsed, and the shot gains nothing.")
    return verdict
