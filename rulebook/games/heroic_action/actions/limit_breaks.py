"""The panel rule for Limit Breaks, which spend focus."""

from collections.abc import Collection
from typing import Annotated

from rulebook.authoring import Flag, Number, Verdict, refuse, rule
from rulebook.games.heroic_action import inputs
from rulebook.games.heroic_action.actions.attack_inputs import record_cost
from rulebook.games.heroic_action.actions.basic import DodgeableAttackInputs
from rulebook.games.heroic_action.data import HeroicAction, Table
from rulebook.games.heroic_action.entries import BetweenRoundsAction
from rulebook.games.heroic_action.mechanics.fighter import NO_BONUS, Fighter, FighterState
from rulebook.games.heroic_action.mechanics.limit_breaks import (
    apply_escalation,
    apply_recovery,
    find_escalation_refusal,
    find_limit_break_refusal,
    find_recovery_refusal,
    note_missed_finisher,
    pay_limit_break,
    spend_focus,
)
from rulebook.games.heroic_action.mechanics.movement import move_into_reach
from rulebook.games.heroic_action.schticks import Escalation, Recovery, Schtick, Strike


class LimitBreakInputs(DodgeableAttackInputs):
    schtick: Annotated[str, inputs.create_schtick_pick("limit-break")] = "storm-of-the-tiger"
    focused: Annotated[bool, Flag("Focused", "You have focus to spend.")] = True
    timing: inputs.Timing = "between-rounds"
    mind: inputs.Mind = 8
    hits_lost: Annotated[int, Number("Hits lost", "By whoever is to be healed.", 0, 20)] = 4
    friend_body: Annotated[
        int, inputs.create_attribute_control("Friend's Body", "It sets their Hits.")
    ] = 6
    setback: Annotated[bool, Flag("Damage Setback", "You took one in this fight.")] = False
    escalation: Annotated[
        int, Number("Bonus so far", "What earlier Escalations have given you.", 0, 10)
    ] = 0

    def get_unused_inputs(self, action: BetweenRoundsAction, data: HeroicAction) -> Collection[str]:
        schtick = data.schticks[self.schtick]
        if isinstance(schtick, Strike):
            unused = set(self.get_unused_by_strike(schtick, data))
            used = {"mind", *DodgeableAttackInputs.model_fields} - unused
        elif isinstance(schtick, Recovery) and schtick.heals == "self":
            used = {"hits_lost", "body", "setback"}
        elif isinstance(schtick, Recovery):
            used = {"hits_lost", "friend_body", "distance", "move"}
        else:
            used = {"escalation"}
        used |= {"schtick", "focused", "timing", "counter"}
        if self.timing == "between-rounds":
            used -= {"counter", "dodging"}
        return LimitBreakInputs.model_fields.keys() - used


@rule
def limit_break(inputs: LimitBreakInputs, action: BetweenRoundsAction, table: Table) -> Verdict:
    schtick, mid_round = table.data.schticks[inputs.schtick], inputs.timing == "mid-round"
    hero = inputs.build_hero(table.data, mind=inputs.mind, focused=inputs.focused)
    hero = hero._replace(counter=inputs.counter if mid_round else 0)
    if isinstance(schtick, Recovery) and schtick.heals == "self":
        hero = hero._replace(hits=max(hero.hits - inputs.hits_lost, 0), setback=inputs.setback)
    refuse(find_limit_break_refusal(table.rulings, hero, schtick, mid_round))
    verdict = _use_limit_break(table, inputs, spend_focus(table, hero), schtick)
    record_cost(table, hero.counter, pay_limit_break(table, hero, mid_round))
    return verdict


def _use_limit_break(
    table: Table, inputs: LimitBreakInputs, hero: FighterState, schtick: Schtick
) -> Verdict:
    data = table.data
    if isinstance(schtick, Escalation):
        hero = hero._replace(escalation=inputs.escalation)
        refuse(find_escalation_refusal(hero, schtick))
        return apply_escalation(table, hero, schtick)[1]
    if isinstance(schtick, Recovery):
        patient = hero
        if schtick.heals != "self":
            friend = Fighter(name="The friend", body=inputs.friend_body, spot=inputs.distance)
            patient = FighterState.from_sheet(data, friend, inputs.hits_lost)
        refuse(find_recovery_refusal(data, hero, patient))
        move_into_reach(table, hero, patient)
        return apply_recovery(table, patient, schtick)[1]
    assert isinstance(schtick, Strike)
    foe = inputs.build_foe(data)
    if inputs.timing == "mid-round":
        return inputs.resolve_attack(table, hero, foe, schtick).verdict
    blow = inputs.resolve_attack(table, hero, foe._replace(guard=NO_BONUS), schtick)
    note_missed_finisher(table, blow)
    return blow.verdict
