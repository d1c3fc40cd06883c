"""Focus and finishing actions, which follow the actor's attack roll."""

from collections.abc import Mapping

from rulebook.authoring import PAGE, Verdict
from rulebook.games.heroic_action.data import HeroicAction, Table
from rulebook.games.heroic_action.entries import Focus
from rulebook.games.heroic_action.mechanics.attack import Blow, note_schtick
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.shots import pay_shots
from rulebook.games.heroic_action.schticks import Finisher, Focusing

FOCUS_LASTS = "Focus lasts from one round to the next."


def get_focus_cost(data: HeroicAction, rulings: Mapping[str, str]) -> int:
    return data.get_entry("focus-action", Focus).apply_rulings(rulings, data).shots


def find_focus_refusal(fighter: FighterState) -> str | None:
    return f"{fighter.name} is focused already." if fighter.focused else None


def find_focus_condition_refusal(blow: Blow, schtick: Focusing) -> str | None:
    is_met = blow.six if schtick.when == "six" else blow.verdict.outcome == "soaked"
    return None if is_met else f"{schtick.name} works only when {schtick.condition}."


def take_focus(table: Table, fighter: FighterState, schtick: Focusing) -> FighterState:
    table.note(schtick.companion, f"{schtick.name} gives focus when {schtick.condition}, as now.")
    shots = get_focus_cost(table.data, table.rulings)
    return pay_shots(table, fighter._replace(focused=True), shots, "Focusing", "focus-cost")


def find_finisher_refusal(foe: FighterState, unarmed: bool, finisher: Finisher) -> str | None:
    if foe.standing:
        name = foe.mid_sentence_name
        return f"A finishing action needs a knock-out, and {name} is still standing."
    if finisher.unarmed and not unarmed:
        return f"{finisher.name} follows only a blow with bare hands."
    return None


def apply_finisher(
    table: Table, victor: FighterState, foe: FighterState, finisher: Finisher, shots: int
) -> tuple[FighterState, FighterState, Verdict]:
    table.note(PAGE, "A knock-out opens the way for a finishing action.")
    table.explain(note_schtick, finisher)
    if finisher.leaves == "paralyzed":
        table.note("getting-up", f"Nothing gets {foe.mid_sentence_name} back into this fight.")
        foe = foe._replace(paralyzed=True, focused=False)
    victor = victor._replace(focused=victor.focused or finisher.gives_focus)
    victor = pay_shots(table, victor, shots, "A finishing action", "follow-up")
    table.record(foe=finisher.leaves, focused=victor.focused)
    gain = ", and is focused" if finisher.gives_focus else ""
    text = f"{victor.name} leaves {foe.mid_sentence_name} {finisher.leaves}{gain}."
    return victor, foe, Verdict("finished", text)
