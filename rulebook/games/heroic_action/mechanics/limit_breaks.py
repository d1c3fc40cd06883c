"""Limit Breaks: their legality and cost, and the effects other than attacks."""

from collections.abc import Mapping

from rulebook.authoring import PAGE, Verdict, format_count, format_signed
from rulebook.games.heroic_action.data import HeroicAction, Table
from rulebook.games.heroic_action.mechanics.attack import Blow, note_schtick
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.movement import find_reach_refusal
from rulebook.games.heroic_action.mechanics.shots import pay_shots
from rulebook.games.heroic_action.schticks import Escalation, Recovery, Schtick


def find_limit_break_refusal(
    rulings: Mapping[str, str], fighter: FighterState, schtick: Schtick, mid_round: bool
) -> str | None:
    if not fighter.focused:
        return f"A Limit Break needs focus, and {fighter.mid_sentence_name} is not focused."
    if mid_round and rulings["limit-break"] == "between-rounds":
        return "A Limit Break comes between rounds, so it must wait for this one to end."
    if fighter.standing:
        return None
    if mid_round or not (isinstance(schtick, Recovery) and schtick.heals == "self"):
        return f"{fighter.name} is knocked out."
    return f"A Damage Setback keeps {fighter.mid_sentence_name} down." if fighter.setback else None


def spend_focus(table: Table, fighter: FighterState) -> FighterState:
    table.note(PAGE, f"{fighter.name} spends their focus on a Limit Break.")
    table.record(focused=False)
    return fighter._replace(focused=False)


def pay_limit_break(table: Table, fighter: FighterState, mid_round: bool) -> FighterState:
    if not mid_round:
        table.note("limit-break", "Between rounds it costs no shots, and no reflex can answer it.")
        return fighter
    if not fighter.counter:
        table.note("limit-break", "It takes all remaining shots, and is allowed with none left.")
        return fighter
    return pay_shots(table, fighter, fighter.counter, "A Limit Break in mid-round", "limit-break")


def note_missed_finisher(table: Table, blow: Blow) -> None:
    """Note why a knock-out between rounds allows no finishing action."""
    if not blow.target.standing:
        table.note(
            "no-shots", "A finishing action costs a shot, and between rounds nobody has one."
        )


def find_recovery_refusal(
    data: HeroicAction, healer: FighterState, patient: FighterState
) -> str | None:
    if patient.paralyzed:
        return f"{patient.name} is paralyzed."
    if patient.hits == patient.max_hits:
        return f"{patient.name} has lost no Hits."
    return find_reach_refusal(data, healer, patient)


def apply_recovery(
    table: Table, patient: FighterState, recovery: Recovery
) -> tuple[FighterState, Verdict]:
    hits = min(patient.hits + recovery.hits, patient.max_hits)
    table.explain(note_schtick, recovery)
    table.record(hits=hits)
    text = (
        f"{patient.name} {'regains' if patient.standing else 'gets back up with'} "
        f"{format_count(hits - patient.hits, 'Hit')}, and has {hits} of {patient.max_hits}."
    )
    return patient._replace(hits=hits), Verdict("recovered", text)


def find_escalation_refusal(fighter: FighterState, escalation: Escalation) -> str | None:
    if fighter.escalation < escalation.most:
        return None
    return f"{escalation.name} goes no higher than {format_signed(escalation.most)}."


def apply_escalation(
    table: Table, fighter: FighterState, escalation: Escalation
) -> tuple[FighterState, Verdict]:
    bonus = min(fighter.escalation + escalation.bonus, escalation.most)
    table.explain(note_schtick, escalation)
    table.record(skill_bonus=bonus)
    text = f"{fighter.name} has {format_signed(bonus)} to all skills for the rest of the scene."
    return fighter._replace(escalation=bonus), Verdict("escalated", text)
