"""Ready, Aid and Aim in a fight."""

from dataclasses import replace

from rulebook.authoring import PAGE, Move, Pick, Text, Verdict, create_pick, require
from rulebook.games.sojourner.actions.ready_aid_aim import (
    AidParameters,
    apply_aim,
    roll_aid,
    roll_ready,
)
from rulebook.games.sojourner.entries import Ability, Aim, Rolled
from rulebook.games.sojourner.fight.context import EffectAndParams, MoveContext
from rulebook.games.sojourner.fight.positions import Layout, create_name_pick
from rulebook.games.sojourner.fight.state import (
    CUSTOM_TRIGGER,
    TRIGGERS,
    AbilityOffer,
    AbilityUse,
    Interrupt,
)
from rulebook.games.sojourner.inputs import AID_BONUS, AID_SETBACK, DIFFICULTY
from rulebook.games.sojourner.mechanics.creature import Readied
from rulebook.games.sojourner.mechanics.limits import get_ability_keys

_TASKS = {
    "attack": "An Attack",
    "influence": "An Influence",
    "defend": "Defend",
    "focus": "Focus",
    "hide": "Hide",
    "search": "Search",
    "any": "Their next roll",
}
_CUSTOM_TRIGGER_CONTROL = Text(
    "If something else, what?",
    "You will be asked if it has come.",
    60,
    name="words",
    default="I see my chance",
)


def prepare_ready(layout: Layout, use: AbilityUse[Ability]) -> EffectAndParams:
    keys = get_ability_keys(layout.data, "action", "maneuver")
    names = {key: layout.data.actions[key].name for key in keys if key != use.action.key}

    def apply_ready(context: MoveContext, move: Move) -> Verdict:
        readied = Readied(move.text("ability"), move.text("trigger"))
        trigger_text = TRIGGERS[readied.trigger]
        trigger_text = trigger_text[0].lower() + trigger_text[1:]
        if readied.trigger == CUSTOM_TRIGGER:
            readied = readied._replace(words=move.text("words"))
            trigger_text = f"“{readied.words}”"
            context.note("triggers", "They are asked about it whenever another uses an ability.")
        context.update_creature(use.who, readied=readied)
        context.note(PAGE, "It can be used as an instant, until their next turn starts.")
        return Verdict(
            "done", f"{use.who} readies {names[readied.ability]} for when {trigger_text}."
        )

    return apply_ready, (
        create_pick("ability", "Ability", "What you will do.", names),
        create_pick("trigger", "Trigger", "What you wait for.", TRIGGERS),
        _CUSTOM_TRIGGER_CONTROL,
    )


def use_readied(task: Interrupt, context: MoveContext, move: Move) -> Verdict:
    readied, ready = context[task.who].readied, context.data.get_entry("ready", Rolled)
    assert readied
    context.update_creature(task.who, readied=None)
    context.note(PAGE, "The readied ability is used as an instant.")
    is_immediate, verdict = (
        task.late,
        Verdict("done", f"{task.who} will act just after {task.rival}."),
    )
    if move.id == "act-first":
        opponent = move.number("difficulty") if "difficulty" in move.params else task.rival
        is_immediate, verdict = roll_ready(context, task.who, ready, opponent)
    opening = AbilityOffer(task.who, "This is the ability that they readied.", (readied.ability,))
    insert_indexes = (
        n + 1 for n, other in enumerate(context.agenda) if not isinstance(other, Interrupt)
    )
    context.agenda.insert(0 if is_immediate else next(insert_indexes, 0), opening)
    return verdict


def prepare_aid(layout: Layout, use: AbilityUse[Ability]) -> EffectAndParams:
    allies, dice = [ally.name for ally in layout.list_allies(use.who)], layout[use.who].dice
    require(allies, "There is no ally to aid.")

    def apply_aid(context: MoveContext, move: Move) -> Verdict:
        skills = tuple(skill for skill in dice if skill == move.text("skill"))
        task = "" if move.text("task") == "any" else move.text("task")
        numbers = map(move.number, ("difficulty", "bonus", "setback"))
        parameters = AidParameters(move.text("ally"), task, skills, *numbers)
        return roll_aid(context, use.who, use.action, parameters)

    labels = {skill: f"{skill.title()} (d{sides})" for skill, sides in dice.items()}
    best = max(dice, key=dice.__getitem__)
    return apply_aid, (
        create_name_pick("ally", "Ally", allies),
        create_pick("task", "Task", "The roll that you expect them to make.", _TASKS),
        Pick("Skill", "The GM picks it, from how you help.", labels, name="skill", default=best),
        replace(DIFFICULTY, name="difficulty", default=4),
        replace(AID_BONUS, name="bonus", default=1),
        replace(AID_SETBACK, name="setback"),
    )


def prepare_aim(layout: Layout, use: AbilityUse[Aim]) -> EffectAndParams:
    return lambda context, _: apply_aim(context, use.who, use.action), ()
