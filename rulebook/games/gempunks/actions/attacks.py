"""The actions that deal wounds, and Aim, which helps them."""

from collections.abc import Collection
from typing import Annotated

from rulebook.authoring import (
    PAGE,
    Flag,
    Inputs,
    Number,
    Pick,
    Values,
    Verdict,
    format_number,
    get_names,
    rule,
)
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.actions.movement import Running
from rulebook.games.gempunks.data import UNARMED, Gempunks, Table
from rulebook.games.gempunks.entries import Aim, AttackAction, CutOut, MultiAttack
from rulebook.games.gempunks.mechanics.attacks import (
    Attack,
    AttackSeries,
    SummedAttack,
    build_attack_series,
    build_wound_verdict,
    can_keep_item,
    compute_rush_meters,
    count_attacks,
    get_aim_bonus,
    note_aim,
    note_extraction,
    roll_wounds,
    sum_attack,
)
from rulebook.games.gempunks.mechanics.dice import compute_min_hit_face, roll_attack
from rulebook.games.gempunks.mechanics.movement import note_speed


class WeaponInputs(Inputs):
    """The inputs of every attack, including a guard's."""

    accuracy: inputs.Accuracy = 1
    weapon: Annotated[
        str,
        Pick("Weapon", "It sets the damage and the range.", source=lambda d: get_names(d.weapons)),
    ] = "sword"
    muscle: inputs.Muscle = 0
    avoid_defense: inputs.TargetDefense = 3
    toughness: inputs.TargetToughness = 4
    hp: Annotated[int, Number("Target’s HP", "The wounds that bring it down.", 1, 30)] = 2
    distance: Annotated[int, Number("Distance", "Meters to the target.", 0, 1000)] = 10
    modifier: inputs.GmModifier = 0
    two_handed: Annotated[bool, Flag("In two hands", "This weapon then hits harder.")] = False
    target_prone: Annotated[bool, Flag("Target is prone", "That is cover against shots.")] = False

    def build_attack(self, action: AttackAction, data: Gempunks) -> Attack:
        return Attack(
            action,
            data.weapons[self.weapon],
            self.accuracy,
            self.muscle,
            self.avoid_defense,
            self.toughness,
            distance=self.distance,
            two_handed=self.two_handed,
            target_prone=self.target_prone,
            modifier=self.modifier,
        )


class AttackInputs(WeaponInputs):
    aimed: inputs.Aimed = False
    sunder: Annotated[bool, Flag("Sunder", "Attack an object rather than a creature.")] = False
    prone: inputs.Prone = False
    total_cover: Annotated[bool, Flag("Total cover", "Something solid hides the target.")] = False
    cowering: Annotated[bool, Flag("Target cowers", "It has not acted since it cowered.")] = False
    through_cover: Annotated[
        bool, Flag("Through the cover", "The GM rules that your weapon can pierce it.", ours=True)
    ] = False

    @classmethod
    def get_dependent_defaults(cls, inputs: Values, action: object, data: Gempunks) -> Values:
        return data.tables.objects.model_dump() if inputs["sunder"] else {}

    def get_unused_inputs(self, action: object, data: Gempunks) -> Collection[str]:
        weapon = data.weapons[self.weapon]
        relevance = {
            "distance": weapon.ranges,
            "target_prone": weapon.ranges,
            "prone": not weapon.ranges,
            "muscle": weapon.adds_muscle,
            "two_handed": weapon.two_handed,
            "through_cover": self.total_cover and self.cowering,
        }
        return {name for name, is_relevant in relevance.items() if not is_relevant}

    def build_attack(self, action: AttackAction, data: Gempunks) -> Attack:
        attack = super().build_attack(action, data)
        return attack._replace(
            manner="sunder" if self.sunder else "normal",
            aimed=self.aimed,
            prone=self.prone,
            total_cover=self.total_cover,
            through_cover=self.through_cover,
            cowering=self.cowering,
        )

    def build_verdict(self, table: Table, wounds: int | None) -> Verdict:
        target = "The object" if self.sunder else "The target"
        return build_wound_verdict(table, wounds, self.hp, target, is_object=self.sunder)


def _roll_one_attack(table: Table, given: AttackInputs, action: AttackAction) -> int | None:
    return table.solve(roll_wounds, table.solve(_sum_attack, given, action))


def _sum_attack(table: Table, given: AttackInputs, action: AttackAction) -> SummedAttack | None:
    return sum_attack(table, given.build_attack(action, table.data))


@rule
def heavy_attack(given: AttackInputs, action: AttackAction, table: Table) -> Verdict:
    return given.build_verdict(table, _roll_one_attack(table, given, action))


class AssaultInputs(AttackInputs):
    weapons: inputs.Weapons = 1

    def get_unused_inputs(self, action: object, data: Gempunks) -> Collection[str]:
        unused = super().get_unused_inputs(action, data)
        return {*unused, "weapons"} if self.weapon == UNARMED else unused


@rule
def assault(given: AssaultInputs, action: MultiAttack, table: Table) -> Verdict:
    attacks = table.solve(_build_assault_series, given, action)
    return given.build_verdict(table, table.sum_parts(*attacks) if attacks else None)


def _build_assault_series(table: Table, given: AssaultInputs, action: MultiAttack) -> AttackSeries:
    weapons = 0 if given.weapon == UNARMED else given.weapons
    attacks = count_attacks(table, action, weapons)
    table.record(attacks=attacks)
    attack = given.build_attack(action, table.data)._replace(weapons=weapons, aimed=False)
    summed = sum_attack(table, attack)
    if summed is None:
        return ()
    return build_aimed_series(table, action, summed, attacks, given.aimed)


def build_aimed_series(
    table: Table, action: AttackAction, summed: SummedAttack, attack_count: int, aimed: bool
) -> AttackSeries:
    """Repeat `summed` `attack_count` times. If `aimed`, the first attack gets the Aim bonus."""
    bonus = get_aim_bonus(table.data.get_entry("aim", Aim), action.heavy)
    bonuses = [bonus._replace(label="Aim, on attack 1 only")] * aimed
    first = summed._replace(accuracy=summed.accuracy + table.sum_modifiers(bonuses, "Accuracy"))
    return build_attack_series([first, *[summed] * (attack_count - 1)])


class RushInputs(AttackInputs):
    speed: inputs.Speed = 15
    running: Running = False
    reach: inputs.Reach = 1

    def get_unused_inputs(self, action: object, data: Gempunks) -> Collection[str]:
        unused = set(super().get_unused_inputs(action, data)) - {"distance", "prone"}
        return unused | {"reach"} if data.weapons[self.weapon].ranges else unused


@rule
def rush(given: RushInputs, action: AttackAction, table: Table) -> Verdict:
    summed = table.solve(_sum_rush_attack, given, action)
    return given.build_verdict(table, table.solve(roll_wounds, summed))


def _sum_rush_attack(table: Table, given: RushInputs, action: AttackAction) -> SummedAttack | None:
    max_meters = note_speed(table, given.speed, running=given.running, prone=given.prone)
    weapon = table.data.weapons[given.weapon]
    meters = compute_rush_meters(weapon, given.distance, given.reach, max_meters)
    table.record(meters=meters)
    table.note(PAGE, f"You close in by {format_number(meters)} m, and then attack once.")
    attack = given.build_attack(action, table.data)._replace(distance=given.distance - meters)
    return sum_attack(table, attack)


class CutOutInputs(AttackInputs):
    implanted: Annotated[
        bool, Flag("It holds that item", "The target has an implant of the type that you name.")
    ] = True
    keep: Annotated[bool, Flag("Keep the item", "An unarmed attacker with a free hand may.")] = True
    free_hands: inputs.FreeHands = 1

    def get_unused_inputs(self, action: object, data: Gempunks) -> Collection[str]:
        unused = super().get_unused_inputs(action, data)
        return unused if self.weapon == UNARMED else {*unused, "keep", "free_hands"}


@rule
def cut_out(given: CutOutInputs, action: CutOut, table: Table) -> Verdict:
    wounds = _roll_one_attack(table, given, action)
    verdict = given.build_verdict(table, wounds)
    if not wounds:
        return verdict
    is_retained = can_keep_item(given.keep, given.weapon, given.free_hands)
    outcome = note_extraction(table, given.implanted, is_retained)
    ending = {
        "nothing-inside": "nothing comes out",
        "item-falls": "the item falls out",
        "item-held": "the item is in your hand",
    }
    return Verdict(outcome, f"{verdict.text.removesuffix('.')}; {ending[outcome]}.")


class AimInputs(Inputs):
    accuracy: inputs.Accuracy = 1
    avoid_defense: inputs.TargetDefense = 5
    heavy: Annotated[bool, Flag("The attack is heavy", "Aim helps a heavy attack less.")] = False
    aims: Annotated[int, Number("Times you Aim", "Both of your actions can be Aims.", 1, 2)] = 1
    this_turn: Annotated[bool, Flag("You attack this turn", "Aim ends with your turn.")] = True


@rule
def aim(given: AimInputs, action: Aim, table: Table) -> Verdict:
    note_aim(table, action, again=given.aims > 1)
    if not given.this_turn:
        table.note(PAGE, "The turn ended before the attack, so the Aim is lost.")
    bonus = table.sum_modifiers([get_aim_bonus(action, given.heavy)] * given.this_turn, "Accuracy")
    face = roll_attack(table, given.accuracy + bonus, given.avoid_defense)
    table.record(bonus=bonus, hit=face is not None)
    if face is None:
        return Verdict("miss", "The attack misses.")
    if face < compute_min_hit_face(table, given.accuracy, given.avoid_defense):
        return Verdict("aim-tells", "The attack hits, and without the Aim it would have missed.")
    return Verdict("hits-anyway", "The attack hits, as it would have without the Aim.")
