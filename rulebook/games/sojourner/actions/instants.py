"""Rules for the instants Exert, Speak, Drop Prone and Hold Breath."""

from typing import Annotated

from rulebook.authoring import PAGE, Flag, Inputs, Number, Pick, Verdict, format_count, rule
from rulebook.games.sojourner.data import Table
from rulebook.games.sojourner.entries import Ability, Exert, Rally, Speak
from rulebook.games.sojourner.inputs import (
    OwnTurn,
    StressInputs,
    Used,
    build_spent_keys,
    create_ability_source,
    create_diceless_creature,
)
from rulebook.games.sojourner.mechanics.context import RuleContext, find_taxing_refusal
from rulebook.games.sojourner.mechanics.creature import Creature
from rulebook.games.sojourner.mechanics.limits import pay_for_ability, refuse_ability, use_ability


def find_exert_refusal(creature: Creature, maneuver: Ability) -> str | None:
    """Return why `creature` cannot use `maneuver` after paying for Exert, or `None`."""
    if isinstance(maneuver, Rally):
        return "Exert cannot buy a maneuver that removes Stress."
    return find_taxing_refusal(creature) if "taxing" in maneuver.traits else None


def apply_drop_prone(context: RuleContext, name: str, action: Ability) -> Verdict:
    use_ability(context, name, action)
    context.update_creature(name, prone=True)
    context.note(PAGE, "Getting up again will take a maneuver.")
    context.table.record(prone=True)
    return Verdict("done", f"{name} drops prone.")


def apply_hold_breath(context: RuleContext, name: str, action: Ability) -> Verdict:
    use_ability(context, name, action)
    already = context[name].breathless
    context.update_creature(name, breathless=True)
    context.note("statuses", "The GM decides what being breathless keeps out, and for how long.")
    context.table.record(breathless=True)
    outcome, adverb = ("nothing", "still") if already else ("done", "now")
    return Verdict(outcome, f"{name} is {adverb} breathless.")


CHARACTER = "The character"


class ExertInputs(StressInputs):
    maneuver: Annotated[
        str,
        Pick("Maneuver", "The extra one that you want.", source=create_ability_source("maneuver")),
    ] = "reposition"
    used: Used = False
    own_turn: OwnTurn = True


@rule
def exert(inputs: ExertInputs, action: Exert, table: Table) -> Verdict:
    state = {"beat": int(inputs.own_turn), "spent": build_spent_keys(action, inputs.used)}
    context = inputs.build_context(table, CHARACTER, **state)
    maneuver = table.data.get_entry(inputs.maneuver, Ability)
    pay_for_ability(context, CHARACTER, action, action.stress)
    refuse_ability(maneuver, find_exert_refusal(context[CHARACTER], maneuver))
    table.record(stress=action.stress, exhausted=context[CHARACTER].exhausted)
    return Verdict("done", f"{CHARACTER} pays {action.stress} Stress for an extra {maneuver.name}.")


class SpeakInputs(Inputs):
    seconds: Annotated[int, Number("Seconds", "How long your words take to say.", 1, 120)] = 4
    used: Used = False


@rule
def speak(inputs: SpeakInputs, action: Speak, table: Table) -> Verdict:
    speaker = create_diceless_creature(CHARACTER, spent=build_spent_keys(action, inputs.used))
    use_ability(RuleContext(table, [speaker]), CHARACTER, action)
    rounds = -(-inputs.seconds // action.seconds)
    duration = format_count(action.seconds, "second")
    table.note(PAGE, f"One use carries about {duration} to all in earshot.")
    table.record(rounds=rounds)
    if rounds > 1:
        return Verdict(
            "short", f"That is too much for one breath: it takes {rounds} rounds to say."
        )
    return Verdict("done", "It is all said at once, on anybody's turn.")


class DropProneInputs(Inputs):
    own_turn: OwnTurn = True
    used: Used = False


@rule
def drop_prone(inputs: DropProneInputs, action: Ability, table: Table) -> Verdict:
    spent = build_spent_keys(action, inputs.used)
    creature = create_diceless_creature(CHARACTER, beat=int(inputs.own_turn), spent=spent)
    return apply_drop_prone(RuleContext(table, [creature]), CHARACTER, action)


class HoldBreathInputs(Inputs):
    suffocating: Annotated[bool, Flag("Suffocating", "You have run out of air.")] = False
    breathless: Annotated[bool, Flag("Already breathless", "You are holding it now.")] = False


@rule
def hold_breath(inputs: HoldBreathInputs, action: Ability, table: Table) -> Verdict:
    creature = create_diceless_creature(CHARACTER, **dict(inputs))
    return apply_hold_breath(RuleContext(table, [creature]), CHARACTER, action)
