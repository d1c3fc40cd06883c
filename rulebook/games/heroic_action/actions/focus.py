"""Panel rules for focus and finishing actions, which follow the actor's attack roll."""

from collections.abc import Collection
from typing import Annotated

from rulebook.authoring import PAGE, Flag, Inputs, Pick, Verdict, refuse, require, rule
from rulebook.games.heroic_action import inputs
from rulebook.games.heroic_action.actions.attack_inputs import AttackInputs, record_cost
from rulebook.games.heroic_action.actions.reflexes import find_reflex_refusal
from rulebook.games.heroic_action.data import HeroicAction, Table
from rulebook.games.heroic_action.entries import Attack, Focus, ShotAction
from rulebook.games.heroic_action.mechanics.attack import apply_wound
from rulebook.games.heroic_action.mechanics.fighter import Fighter, FighterState
from rulebook.games.heroic_action.mechanics.focus import (
    FOCUS_LASTS,
    apply_finisher,
    find_finisher_refusal,
    find_focus_condition_refusal,
    find_focus_refusal,
    get_focus_cost,
    take_focus,
)
from rulebook.games.heroic_action.mechanics.limit_breaks import spend_focus
from rulebook.games.heroic_action.mechanics.shots import find_turn_refusal, pay_shots
from rulebook.games.heroic_action.schticks import Finisher, Focusing, Strike

_EVENTS = {
    "nothing": "Nothing yet",
    "new-round": "The round ends",
    "wound": "You lose a Hit",
    "eyes": "Eyes of the Tiger hurts you",
    "knock-out": "You are knocked out",
    "limit-break": "You use a Limit Break",
}


class FocusInputs(AttackInputs):
    schtick: Annotated[str, inputs.create_schtick_pick("focus")] = "flux-focus"
    afterwards: Annotated[
        str, Pick("What happens next", "See whether your focus lasts.", _EVENTS)
    ] = "nothing"
    focused: Annotated[bool, Flag("Already focused", "Focus does not pile up.")] = False

    def get_unused_inputs(self, action: ShotAction, data: HeroicAction) -> Collection[str]:
        return self.get_unused_by_strike(data.get_entry("attack", Attack).strike, data)


class FinisherInputs(Inputs):
    schtick: Annotated[str, inputs.create_schtick_pick("finishing")] = "shadowfist"
    knocked_out: Annotated[bool, Flag("Foe knocked out", "Your attack took their last Hit.")] = True
    trigger: Annotated[
        inputs.Trigger,
        Pick("Your attack was", "Not every attack can be finished.", inputs.TRIGGERS),
    ] = "basic"
    counter: inputs.Counter = 10
    unarmed: Annotated[bool, Flag("With bare hands", "You struck without a weapon.")] = True
    living: Annotated[bool, Flag("Living foe", "Not a machine, nor the walking dead.")] = True

    def get_unused_inputs(self, action: ShotAction, data: HeroicAction) -> Collection[str]:
        return () if data.get_schtick(self.schtick, Finisher).unarmed else ("unarmed",)


@rule
def focus_action(inputs: FocusInputs, action: Focus, table: Table) -> Verdict:
    data = table.data
    schtick, plain = data.get_schtick(inputs.schtick, Focusing), data.get_entry("attack", Attack)
    hero = inputs.build_hero(data, focused=inputs.focused)
    refuse(find_turn_refusal(hero) or find_focus_refusal(hero))
    blow = inputs.resolve_attack(table, hero, inputs.build_foe(data), plain.strike)
    if missed := find_focus_condition_refusal(blow, schtick):
        table.note(schtick.companion, missed)
        record_cost(table, 0, pay_shots(table, hero, plain.shots, "The attack"))
        table.record(focused=False)
        return Verdict("unfocused", "This attack gives the hero no chance to focus.")
    hero = pay_shots(table, take_focus(table, hero, schtick), plain.shots, "The attack")
    record_cost(table, get_focus_cost(data, table.rulings), hero)
    hero, how = _apply_event(table, hero, inputs.afterwards, plain.strike)
    table.record(focused=hero.focused)
    if hero.focused:
        return Verdict("focused", f"The hero gains focus, and keeps it {how}.")
    return Verdict("focus-gone", f"The hero gains focus, but loses it {how}.")


def _apply_event(
    table: Table, hero: FighterState, event: str, plain: Strike
) -> tuple[FighterState, str]:
    """Return the focused `hero` after `event`, and a phrase that describes it."""
    match event:
        case "new-round":
            table.note("keeping-focus", FOCUS_LASTS)
            return hero, "into the next round"
        case "wound":
            return apply_wound(table, hero, plain), "when hurt"
        case "eyes":
            eyes = table.data.get_schtick("eyes-of-the-tiger", Strike)
            return apply_wound(table, hero, eyes), f"when hurt by {eyes.name}"
        case "knock-out":
            return apply_wound(table, hero._replace(hits=1), plain), "when knocked out"
        case "limit-break":
            return spend_focus(table, hero), "by using a Limit Break"
    table.note(PAGE, "Focus lasts until it is spent or broken.")
    return hero, "for now"


@rule
def finishing_action(inputs: FinisherInputs, action: ShotAction, table: Table) -> Verdict:
    data = table.data
    finisher = data.get_schtick(inputs.schtick, Finisher)
    hero = FighterState.from_sheet(data, Fighter(name="The hero"), counter=inputs.counter)
    foe = FighterState.from_sheet(data, Fighter(name="The foe"))
    if inputs.knocked_out:
        foe = foe._replace(hits=0)
    refuse(find_finisher_refusal(foe, inputs.unarmed, finisher))
    refuse(find_reflex_refusal(hero, inputs.trigger))
    require(inputs.living, f"{finisher.name} works only on a living foe.")
    hero, _, verdict = apply_finisher(table, hero, foe, finisher, action.shots)
    hero = pay_shots(table, hero, data.get_shot_cost("basic"), "The attack")
    record_cost(table, action.shots, hero)
    return verdict
