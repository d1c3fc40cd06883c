"""Ranged Guard and Melee Guard, which attack whoever moves or acts in an area."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated

from rulebook.authoring import (
    PAGE,
    Controls,
    Flag,
    Number,
    Pick,
    RefusedError,
    Verdict,
    format_list,
    format_number,
    rule,
)
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.actions.attacks import WeaponInputs, build_aimed_series
from rulebook.games.gempunks.data import UNARMED, Gempunks, Table
from rulebook.games.gempunks.entries import Guard, MeleeGuard, RangedGuard
from rulebook.games.gempunks.mechanics.attacks import (
    AttackSeries,
    build_wound_verdict,
    count_attacks,
    sum_attack,
)
from rulebook.games.gempunks.mechanics.costs import check_full_turn
from rulebook.games.gempunks.mechanics.dice import format_addition
from rulebook.games.gempunks.mechanics.guards import (
    can_notice,
    compute_guard_radius,
    compute_trigger_meters,
    get_perception_modifier,
    is_guard_weapon,
    list_trigger_distances,
)
from rulebook.games.gempunks.mechanics.senses import is_in_cone


class GuardInputs(WeaponInputs):
    perception: inputs.Perception = 1
    their_stealth: inputs.TheirStealth = 1
    moved: Annotated[
        float, Number("Meters they move", "How far they travel inside the area.", 0, 120, 0.5)
    ] = 5
    their_speed: Annotated[
        int, Number("Their speed", "The faster they are, the fewer attacks you get.", 1, 120)
    ] = 15
    their_actions: Annotated[
        int, Number("Their standard actions", "Each one taken in the area sets you off.", 0, 4)
    ] = 0
    acts_first: Annotated[
        bool, Flag("They act before they move", "As in a Rush. Otherwise they move, and then act.")
    ] = False
    weapons: inputs.Weapons = 1

    @classmethod
    def select_controls(cls, controls: Controls, action: Guard, data: Gempunks) -> Controls:
        weapon = controls["weapon"]
        assert isinstance(weapon, Pick)
        names = {key: w.name for key, w in data.weapons.items() if is_guard_weapon(action, w)}
        return controls | {"weapon": replace(weapon, options=names)}

    def get_unused_inputs(self, action: object, data: Gempunks) -> Collection[str]:
        relevance = {
            "muscle": data.weapons[self.weapon].adds_muscle,
            "weapons": self.weapon != UNARMED,
            "their_speed": self.moved,
            "acts_first": self.moved and self.their_actions,
            "two_handed": data.weapons[self.weapon].two_handed,
            "target_prone": data.weapons[self.weapon].ranges,
        }
        return {name for name, is_relevant in relevance.items() if not is_relevant}


class RangedGuardInputs(GuardInputs):
    bearing: inputs.Bearing = 20
    aimed: Annotated[
        bool, Flag("You took Aim this turn", "It helps only if they cut in before your turn ends.")
    ] = False


class MeleeGuardInputs(GuardInputs):
    speed: inputs.Speed = 15
    reach: inputs.Reach = 1
    passes: Annotated[bool, Flag("They pass within reach", "That sets off the guard as well.")] = (
        False
    )
    spent: Annotated[
        int, Number("Meters already spent", "How far this guard has moved you so far.", 0, 60)
    ] = 0
    owed: inputs.Owed = 0


@rule
def ranged_guard(given: RangedGuardInputs, action: RangedGuard, table: Table) -> Verdict:
    return _build_verdict(table, given, table.solve(_build_ranged_attacks, given, action))


@rule
def melee_guard(given: MeleeGuardInputs, action: MeleeGuard, table: Table) -> Verdict:
    return _build_verdict(table, given, table.solve(_build_melee_attacks, given, action))


def _build_verdict(table: Table, given: GuardInputs, result: Verdict | AttackSeries) -> Verdict:
    """Roll the attacks in `result`, or return it if it is already a verdict."""
    if isinstance(result, Verdict):
        return result
    return build_wound_verdict(table, table.sum_parts(*result), given.hp)


def _build_ranged_attacks(
    table: Table, given: RangedGuardInputs, action: RangedGuard
) -> Verdict | AttackSeries:
    length = max(table.data.weapons[given.weapon].ranges)
    inside = is_in_cone(action.cone, given.bearing) and given.distance <= length
    table.note(
        "cones",
        f"The cone spreads {format_number(action.cone / 2)}° to each side and is "
        f"{format_number(length)} m long. "
        f"At {given.bearing}° and {given.distance} m, they are {_format_side(inside)} it.",
    )
    verdict = _find_no_attack_verdict(table, given, action, inside, 0)
    return verdict or _build_attacks(table, given, action, 0, given.aimed)


def _build_melee_attacks(
    table: Table, given: MeleeGuardInputs, action: MeleeGuard
) -> Verdict | AttackSeries:
    check_full_turn(action, given.owed)
    if given.spent > given.speed:
        raise RefusedError(f"A guard moves you at most your speed, which is {given.speed} m.")
    radius = compute_guard_radius(given.reach, given.speed)
    inside = given.distance <= radius or given.passes
    table.record(radius=radius)
    formula = f"Reach {format_number(given.reach)} + speed {given.speed}"
    side = _format_side(inside)
    table.note(PAGE, f"{formula} is a radius of {format_number(radius)} m. They are {side} it.")
    if verdict := _find_no_attack_verdict(table, given, action, inside, given.passes):
        return verdict
    gap = 0 if given.passes else max(given.distance - given.reach, 0)
    remaining_meters = given.speed - given.spent
    table.note(
        PAGE,
        f"Closing in takes {format_number(gap)} m of the {remaining_meters} m that the "
        "guard has left.",
    )
    if gap > remaining_meters:
        return Verdict(
            "too-far", "You notice them, but have too little movement left to get there."
        )
    return _build_attacks(table, given, action, given.passes)


def _format_side(inside: bool) -> str:
    return "inside" if inside else "outside"


def _find_no_attack_verdict(
    table: Table, given: GuardInputs, action: Guard, inside: bool, passes: int
) -> Verdict | None:
    """Return the verdict if the guard makes no attack, and otherwise `None`."""
    change = get_perception_modifier(action, inside)
    perception = given.perception + change
    table.record(perception=perception, attacks=0, wounds=0)
    side, addition = _format_side(inside), format_addition(given.perception, change)
    table.note(PAGE, f"{side.capitalize()} the area, your Perception is {addition}.")
    if not inside:
        return Verdict("outside", "They are outside the area, so the guard does nothing.")
    noticed = can_notice(action, given.perception, given.their_stealth)
    table.note(
        PAGE if isinstance(action, RangedGuard) else "melee-guard",
        f"That is {'enough' if noticed else 'too little'} to notice Stealth "
        f"{format_number(given.their_stealth)} in time.",
    )
    if not noticed:
        return Verdict("unnoticed", "You do not notice them in time to attack.")
    if not (passes or given.their_actions or given.moved >= action.first_meters):
        return Verdict("still", "They do nothing that sets off the guard.")
    return None


def _build_attacks(
    table: Table, given: GuardInputs, action: Guard, passes: int, aimed: bool = False
) -> AttackSeries:
    weapons = 0 if given.weapon == UNARMED else given.weapons
    attacks = _count_guard_attacks(table, given, action, passes, weapons)
    summed = sum_attack(table, given.build_attack(action, table.data)._replace(weapons=weapons))
    assert summed is not None
    return build_aimed_series(table, action, summed, attacks, aimed)


def _count_guard_attacks(
    table: Table, given: GuardInputs, action: Guard, passes: int, weapons: int
) -> int:
    gap = compute_trigger_meters(action, given.their_speed, was_triggered=True)
    acted = given.acts_first and given.their_actions > 0
    by_moving = len(list_trigger_distances(action, given.moved, given.their_speed, acted))
    if given.moved and given.their_actions:
        order = (
            f"act and then move, as in a Rush, so only each full {format_number(gap)} m counts"
            if acted
            else "move and then act. A Rush is the other way round"
        )
        table.note("triggers", f"We take it that they {order}.")
    causes = [f"{by_moving} for moving {format_number(given.moved)} m"] * bool(by_moving)
    causes += [f"{given.their_actions} for standard actions"] * bool(given.their_actions)
    causes += ["1 for passing within reach"] * passes
    triggers = by_moving + given.their_actions + passes
    table.note(
        "triggers",
        f"A mover sets off the guard after {format_number(action.first_meters)} m, then every "
        f"{format_number(gap)} m. Your chances to attack: {format_list(causes)}.",
    )
    attacks = min(triggers, count_attacks(table, action, weapons))
    table.record(attacks=attacks)
    return attacks
