"""Cure, Repair, and Stop Drop and Roll."""

from collections.abc import Iterator

from rulebook.authoring import Move, RefusedError, create_pick, format_count, format_list, require
from rulebook.games.gempunks.entries import BasicAction, Mending, Patient
from rulebook.games.gempunks.fight.context import MoveContext, Plan
from rulebook.games.gempunks.fight.errata import NEEDLESS_ACTIONS_ARE_OPEN, OUTCOMES_MATCH_PANELS
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState
from rulebook.games.gempunks.fight.targeting import get_target_name
from rulebook.games.gempunks.mechanics.mending import (
    check_patient,
    get_healing_outcome,
    note_smothering,
    roll_treatment,
)


def plan_mending(situation: Situation, actor: FighterState, action: Mending) -> Plan:
    wounds_by_key, reason = {}, "Nothing that is wounded is within reach."
    for key, patient, wounds, hp in _iter_wounded(situation, actor):
        try:
            check_patient(situation.data, action, patient, wounds, hp)
            wounds_by_key[key] = wounds
        except RefusedError as error:
            reason = str(error)
    require(wounds_by_key, reason)

    def perform(context: MoveContext, move: Move) -> None:
        key, skill = move.text("target"), getattr(actor.sheet, action.skill)
        before, wounds = situation.fighters.get(key) or situation.get_door(key), wounds_by_key[key]
        healed = roll_treatment(context.table, action, skill, before.treated, 1, wounds)
        change = context.update_fighter if key in situation.fighters else context.update_door
        change(key, hp=before.hp + healed, treated=before.treated + 1)
        outcome = get_healing_outcome(healed, wounds)
        if healed and not situation.has_erratum(OUTCOMES_MATCH_PANELS):
            outcome = "healed"
        if remaining_count := -(before.treated + 1) % action.every:
            context.add_sentence(
                f"{actor.name} is {format_count(remaining_count, 'action')} from a check.",
                "no-check",
            )
            return
        context.table.record_attempt(actor.name, bool(healed))
        if healed:
            context.add_sentence(
                f"{get_target_name(situation, key)} recovers {format_count(healed, 'wound')}.",
                outcome,
            )
        else:
            context.add_sentence("The check fails, and the count begins again.", outcome)

    names = {key: get_target_name(situation, key) for key in wounds_by_key}
    target = create_pick("target", "Target", "Wounded, and within reach.", names, on_board=True)
    return Plan(perform, (target,))


def _iter_wounded(
    situation: Situation, actor: FighterState
) -> Iterator[tuple[str, Patient, int, int]]:
    """Yield the key, kind, wound count and HP of each wounded target within reach."""
    for other in situation.list_present():
        if other.hp < other.sheet.hp and situation.can_touch(actor, other):
            patient: Patient = "machine" if other.sheet.machine else "creature"
            yield other.name, patient, other.sheet.hp - other.hp, other.hp
    for door in situation.state.doors:
        doorway = situation.ground.doors[door.key]
        if door.hp < doorway.hp and situation.can_reach(actor, doorway.box.clamp_point(actor.at)):
            yield door.key, "object", doorway.hp - door.hp, door.hp


def list_burning_in_reach(situation: Situation, actor: FighterState) -> list[str]:
    return [
        o.name
        for o in situation.list_present()
        if o.heat is not None and situation.can_touch(actor, o)
    ]


def plan_stop_drop_and_roll(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    names, no_fire = list_burning_in_reach(situation, actor), "Nothing within reach is on fire."
    require(names or situation.has_erratum(NEEDLESS_ACTIONS_ARE_OPEN), no_fire)

    def perform(context: MoveContext, move: Move) -> None:
        note_smothering(context.table, actor.sheet.reach)
        for name in names:
            context.update_fighter(name, heat=None)
        if names:
            context.add_sentence(
                f"{actor.name} puts out the fire on {format_list(names)}.", "all-out"
            )
        else:
            context.add_sentence(no_fire, "none-out")

    return Plan(perform)
