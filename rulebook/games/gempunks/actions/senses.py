"""Perception against Stealth, which takes no dice, and the two searches."""

from collections.abc import Collection
from typing import Annotated

from rulebook.authoring import PAGE, Flag, Inputs, Number, Pick, Verdict, format_number, rule
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.entries import (
    Cower,
    Grade,
    PayAttention,
    Search,
    SearchAction,
    Sneak,
    TactileSearch,
)
from rulebook.games.gempunks.mechanics.attacks import get_cower_protection
from rulebook.games.gempunks.mechanics.lesser import check_reach
from rulebook.games.gempunks.mechanics.movement import compute_sneak_meters, note_speed
from rulebook.games.gempunks.mechanics.senses import (
    is_in_search_cone,
    note_grades,
    resolve_detection,
    sum_temporary_bonus,
)

Times = Annotated[int, Number("Times taken", "Your standard action can be a second one.", 1, 2)]


class CowerInputs(Inputs):
    stealth: inputs.Stealth = 0
    distance: Annotated[int, Number("Attacker’s distance", "In meters.", 0, 1000, 1)] = 100
    total_cover: Annotated[bool, Flag("Total cover", "Something solid stands between you.")] = False
    acted: Annotated[
        bool, Flag("You have acted since", "Any action ends the protection, even a lesser one.")
    ] = False
    ranged: Annotated[bool, Flag("The attack is ranged", "Distance protects only from shots.")] = (
        True
    )

    def get_unused_inputs(self, action: object, data: object) -> Collection[str]:
        return () if self.ranged else ("distance",)


@rule
def cower(given: CowerInputs, action: Cower, table: Table) -> Verdict:
    bonus = sum_temporary_bonus(table, action.name, action.stealth, "Stealth")
    table.record(stealth=given.stealth + bonus)
    if given.acted:
        table.note("cowering", "Your next action of any kind ends the protection.")
        return Verdict("exposed", "You have acted since, so the attack is rolled as usual.")
    shot_distance = given.distance if given.ranged else None
    if reason := get_cower_protection(action, shot_distance, given.total_cover):
        table.note(PAGE, reason)
        if get_cower_protection(action, shot_distance, behind_cover=False):
            return Verdict("safe", "From so far off, no shot can hit you until you next act.")
        return Verdict("safe", "Until you next act, only a shot through the cover can hit you.")
    safe_range = format_number(action.safe_from)
    table.note(PAGE, f"Only total cover, or {safe_range} m of range, protects you.")
    return Verdict("exposed", "Cowering does not stop this attack, which is rolled as usual.")


class PayAttentionInputs(Inputs):
    perception: inputs.Perception = 0
    their_stealth: inputs.TheirStealth = 1
    times: Times = 1


@rule
def pay_attention(given: PayAttentionInputs, action: PayAttention, table: Table) -> Verdict:
    bonus = sum_temporary_bonus(table, action.name, action.perception, "Perception", given.times)
    table.record(perception=given.perception + bonus)
    in_plain_view, when = resolve_detection(table, given.their_stealth, given.perception + bonus)
    return Verdict("noticed" if in_plain_view else "glimpsed", f"You notice them {when}.")


class SneakInputs(Inputs):
    stealth: inputs.Stealth = 1
    their_perception: inputs.TheirPerception = 1
    speed: inputs.Speed = 15
    times: Times = 1
    prone: inputs.Prone = False


@rule
def sneak(given: SneakInputs, action: Sneak, table: Table) -> Verdict:
    meters_per_action = compute_sneak_meters(
        action, note_speed(table, given.speed, prone=given.prone)
    )
    share = f"1/{action.divisor} of that: {format_number(meters_per_action)} m"
    table.note(PAGE, f"Each {action.name} covers {share}.")
    bonus = sum_temporary_bonus(table, action.name, action.stealth, "Stealth", given.times)
    stealth, meters = given.stealth + bonus, meters_per_action * given.times
    table.record(stealth=stealth, meters=meters)
    in_plain_view, when = resolve_detection(table, stealth, given.their_perception)
    outcome = "noticed" if in_plain_view else "glimpsed"
    return Verdict(outcome, f"You cover {format_number(meters)} m, and are noticed {when}.")


class HiddenThingInputs(Inputs):
    hidden: Annotated[
        Grade,
        Pick(
            "How well it is hidden",
            "The GM decides.",
            {"poorly": "Poorly", "decently": "Decently", "well": "Better than that"},
            ours=True,
        ),
    ] = "poorly"
    foiled: Annotated[bool, Flag("Foiled", "Somebody beside it wins a Foil Search.")] = False


class SearchInputs(HiddenThingInputs):
    distance: inputs.Nearby = 3
    bearing: inputs.Bearing = 20


class TactileSearchInputs(HiddenThingInputs):
    distance: inputs.Nearby = 1
    reach: inputs.Reach = 1
    in_patch: Annotated[bool, Flag("It is in that patch", "You feel in the right place.")] = True


def _build_search_verdict(
    table: Table, given: HiddenThingInputs, action: SearchAction, covered: bool
) -> Verdict:
    note_grades(table, action)
    table.record(found=False)
    if not covered:
        return Verdict("outside", "The thing lies outside the area that you search.")
    if given.hidden not in action.finds:
        return Verdict(
            "too-well-hidden", "The thing is there, but too well hidden for this search."
        )
    if given.foiled:
        return Verdict("foiled", "You would have found it, but somebody foils your search.")
    table.record(found=True)
    return Verdict("found", "You find the thing.")


@rule
def search(given: SearchInputs, action: Search, table: Table) -> Verdict:
    table.note(
        "cones",
        f"The cone is {format_number(action.length)} m long and spreads "
        f"{format_number(action.cone / 2)}° to "
        f"each side. The thing is {format_number(given.distance)} m away, at {given.bearing}°.",
    )
    covered = is_in_search_cone(action, given.distance, given.bearing)
    return _build_search_verdict(table, given, action, covered)


@rule
def tactile_search(given: TactileSearchInputs, action: TactileSearch, table: Table) -> Verdict:
    check_reach(given.distance, given.reach, "The patch that you feel")
    area = format_number(action.square_meters)
    table.note(PAGE, f"You feel through {area} m² within your reach.")
    return _build_search_verdict(table, given, action, given.in_patch)
