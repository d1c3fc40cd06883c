"""Resolves an attack from its modifiers to its wounds, for every attacking action."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import field
from functools import lru_cache
from typing import Literal, NamedTuple

from rulebook.authoring import (
    PAGE,
    Modifier,
    ModifierFields,
    Part,
    Record,
    RefusedError,
    Verdict,
    bind_part,
    format_count,
    format_number,
    format_signed,
)
from rulebook.games.gempunks.data import UNARMED, Gempunks, Table, Weapon, format_dice
from rulebook.games.gempunks.entries import Aim, AttackAction, Cower, CutOut, MultiAttack
from rulebook.games.gempunks.mechanics.dice import (
    D6,
    SIX,
    Confirmations,
    Damage,
    compute_min_hit_face,
    roll_attack,
)

Manner = Literal["normal", "sunder", "grapple", "shove", "tie"]
HOLDS: tuple[Manner, ...] = ("grapple", "shove", "tie")
"""The manners of attack that go against Grab Defense, and deal no wounds."""


class Attack(NamedTuple):
    """The attacker's and target's statistics, and the circumstances of one attack."""

    action: AttackAction
    weapon: Weapon
    accuracy: int
    muscle: int
    defense: int
    toughness: int
    manner: Manner = "normal"
    distance: float = 0
    weapons: int = 1
    aimed: bool = False
    two_handed: bool = False
    prone: bool = False
    outside_grapple: bool = False
    target_prone: bool = False
    total_cover: bool = False
    through_cover: bool = False
    cowering: bool = False
    modifier: int = 0


class SummedAttack(NamedTuple):
    """An attack with all its modifiers summed. `bonus` is added to the damage die."""

    accuracy: int
    defense: int
    against: str
    bonus: int
    toughness: int

    def compute_wounds(self, damage: int) -> int:
        return damage // self.toughness


AttackSeries = tuple[Part[int], ...]
"""Several attacks on one target. `table.sum_parts` gives their total wounds."""


def create_heavy_weapon_error(action: AttackAction, weapon: Weapon) -> RefusedError:
    return RefusedError(
        f"{action.name} allows only non-heavy attacks, and the {weapon.name.lower()} is heavy."
    )


def check_weapon(action: AttackAction, weapon: Weapon, distance: float = 0) -> None:
    if weapon.heavy and not action.heavy:
        raise create_heavy_weapon_error(action, weapon)
    if weapon.ranges and distance > max(weapon.ranges):
        raise RefusedError(
            f"The {weapon.name.lower()} carries {format_number(max(weapon.ranges))} m, "
            f"and the target is {format_number(distance)} m away."
        )


def get_cower_protection(
    cower: Cower, shot_distance: float | None, behind_cover: bool
) -> str | None:
    """Return why a cowering target cannot be hit, or `None`. `shot_distance` is `None` in melee."""
    if shot_distance is not None and shot_distance >= cower.safe_from:
        return f"No shot from {format_number(cower.safe_from)} m or more can hit a cowering target."
    if behind_cover:
        return "A target that cowers behind total cover can be hit only through that cover."
    return None


def get_protection_reason(data: Gempunks, attack: Attack) -> str | None:
    if not attack.cowering:
        return None
    shot_distance = attack.distance if attack.weapon.ranges else None
    behind_cover = attack.total_cover and not attack.through_cover
    return get_cower_protection(data.get_entry("cower", Cower), shot_distance, behind_cover)


def get_aim_bonus(aim: Aim, heavy: bool) -> Modifier:
    if heavy:
        return Modifier("Aim, for a heavy attack", aim.heavy)
    return Modifier("Aim", aim.light)


def sum_attack(table: Table, attack: Attack) -> SummedAttack | None:
    """Sum the modifiers, with a step for each. Return `None` if the target cannot be hit."""
    check_weapon(attack.action, attack.weapon, attack.distance)
    if reason := get_protection_reason(table.data, attack):
        table.note(PAGE, reason)
        return None
    if attack.manner == "sunder":
        table.note("sunder", "A sunder is an attack on an object, with its AD and Toughness.")
    modifiers = _iter_accuracy_modifiers(table.data, attack)
    accuracy = attack.accuracy + table.sum_modifiers(modifiers, "Accuracy")
    against, bonus = "GD" if attack.manner in HOLDS else "AD", _sum_damage_bonus(table, attack)
    return SummedAttack(accuracy, attack.defense, against, bonus, attack.toughness)


def _iter_accuracy_modifiers(data: Gempunks, attack: Attack) -> Iterator[ModifierFields]:
    penalties, action, ranges = data.tables.penalties, attack.action, attack.weapon.ranges
    if attack.aimed:
        yield get_aim_bonus(data.get_entry("aim", Aim), action.heavy)
    if isinstance(action, CutOut):
        yield action.name, action.ranged if ranges else action.melee, PAGE
    if isinstance(action, MultiAttack):
        extra = max(attack.weapons - 1, 0)
        label = format_count(extra, "extra weapon")
        yield (label, extra * penalties.extra_weapon, "penalties")
    if ranges:
        band = bisect_left(sorted(ranges), attack.distance)
        yield (f"Range band {band + 1}", band * penalties.range_band, "penalties")
    elif attack.prone:
        yield ("Attacking while prone", penalties.prone_melee, "status-effects")
    if attack.total_cover:
        label = f"Total cover, which the attack goes {'through' if attack.cowering else 'around'}"
        yield (label, penalties.total_cover, "penalties")
    elif ranges and attack.target_prone:
        yield ("A prone target has cover", penalties.cover, "penalties")
    if attack.outside_grapple:
        yield ("Attacking out of a grapple", penalties.outside_grapple, "status-effects")
    if attack.manner == "shove":
        yield ("Shove", penalties.shove, "older-edition")
    yield ("The GM", attack.modifier, "penalties")


def _sum_damage_bonus(table: Table, attack: Attack) -> int:
    weapon = attack.weapon
    table.note(weapon.basis_id, f"{weapon.name}: {format_dice(1, weapon.damage)} damage.")
    modifiers = [
        ("Muscle", attack.muscle * weapon.adds_muscle, "muscle"),
        ("Two hands", weapon.two_handed * attack.two_handed, weapon.basis_id),
    ]
    if attack.action.heavy and not weapon.heavy:
        if table.rulings["heavy"] == "damage":
            modifiers.append(("Made heavy", table.data.tables.heavy_damage, "heavy"))
        else:
            table.note("heavy", "The attack becomes heavy. We found no rule that adds anything.")
    return weapon.damage + table.sum_modifiers(modifiers, "damage")


def roll_wounds(table: Table, summed: SummedAttack | None) -> int | None:
    """Roll one attack. Return its wound count, or `None` for a miss."""
    damage = _roll_damage(table, summed) if summed else None
    table.record(hit=damage is not None, damage=damage or 0)
    return None if summed is None or damage is None else summed.compute_wounds(damage)


class CappedWounds(Record):
    """A wound count that compares by `capped`, above which wounds cannot affect a fight."""

    capped: int | None
    wounds: int | None = field(compare=False)


def roll_capped_wounds(table: Table, summed: SummedAttack | None, cap: int) -> CappedWounds:
    wounds = roll_wounds(table, summed)
    return CappedWounds(wounds and min(wounds, cap), wounds)


def build_attack_series(attacks: Iterable[SummedAttack]) -> AttackSeries:
    return tuple(
        bind_part(_roll_numbered_attack, number, summed) for number, summed in enumerate(attacks, 1)
    )


def _roll_numbered_attack(table: Table, number: int, summed: SummedAttack) -> int:
    table.explain(_note_attack_number, number, summed)
    return table.solve(_roll_wound_count, summed)


def _note_attack_number(table: Table, number: int, summed: SummedAttack) -> None:
    table.note(PAGE, f"Attack {number}, at Accuracy {format_signed(summed.accuracy)}.")


def _roll_wound_count(table: Table, summed: SummedAttack) -> int:
    return summed.compute_wounds(_roll_damage(table, summed) or 0)


def _roll_damage(table: Table, summed: SummedAttack) -> int | None:
    """Return the damage, or `None` for a miss."""
    damage = table.roll_dependent(_roll_multiplier, _create_damage_spec, summed)
    if damage is not None:
        table.explain(_note_wounds, summed, damage)
    return damage


def _roll_multiplier(table: Table, summed: SummedAttack) -> int:
    """Return the damage multiplier: 0 for a miss, 1 for a hit, and more for a critical."""
    face = roll_attack(table, summed.accuracy, summed.defense, summed.against)
    if face != SIX:
        return int(face is not None)
    min_face = compute_min_hit_face(table, summed.accuracy, summed.defense)
    multiplier = 1 + table.roll(Confirmations("Confirm the critical", D6, min_face))
    if multiplier == 1:
        text = "A 6 earns a second roll. That one misses, so this is a plain hit."
    else:
        hits = format_count(multiplier - 1, "more hit")
        damage = f"×{multiplier} damage, or {format_dice(multiplier, multiplier * summed.bonus)}"
        text = f"A 6 earns another roll. With {hits}, this is a critical: {damage}."
    table.note("attack-rules", text)
    return multiplier


@lru_cache(1024)
def _create_damage_spec(multiplier: int, summed: SummedAttack) -> Damage:
    label = f"Damage, {format_dice(multiplier, multiplier * summed.bonus)}"
    return Damage(label, D6, multiplier, summed.bonus)


def _note_wounds(table: Table, summed: SummedAttack, damage: int) -> None:
    wounds = summed.compute_wounds(damage)
    effect = f"enough for {format_count(wounds, 'wound')}" if wounds else "too little to wound"
    table.note("statistics", f"{damage} damage against Toughness {summed.toughness}: {effect}.")
    table.score_roll(damage, summed.toughness)


def build_wound_verdict(
    table: Table, wounds: int | None, hp: int, target: str = "The target", is_object: bool = False
) -> Verdict:
    """Return the verdict for `wounds` on a creature or object that has `hp` remaining."""
    tables = table.data.tables
    table.record(wounds=wounds or 0)
    if wounds is None:
        return Verdict("miss", f"{target} is not hit.")
    if not wounds:
        return Verdict("unhurt", f"{target} takes no wound.")
    takes, remaining_hp = f"{target} takes {format_count(wounds, 'wound')}", hp - wounds
    hp_text = f"{format_number(remaining_hp)} HP"
    if remaining_hp > tables.down_at:
        return Verdict("wounded", f"{takes} and has {hp_text} left.")
    if is_object:
        return Verdict("broken", f"{takes} and breaks.")
    if remaining_hp > tables.dead_at:
        return Verdict("down", f"{takes} and falls unconscious at {hp_text}.")
    return Verdict("dead", f"{takes} and dies at {hp_text}.")


def count_attacks(table: Table, action: MultiAttack, weapons: int) -> int:
    attacks = action.compute_attack_count(weapons)
    armed = format_count(weapons, "weapon") if weapons else "no weapon"
    table.note(PAGE, f"With {armed}, {action.name} allows {format_count(attacks, 'attack')}.")
    return attacks


Extraction = Literal["nothing-inside", "item-falls", "item-held"]


def can_keep_item(keep: bool, weapon: str, free_hands: int, hands_needed: int = 1) -> bool:
    """Return whether the attacker takes hold of the item that a Cut Out extracts."""
    return keep and weapon == UNARMED and free_hands >= hands_needed


def note_extraction(table: Table, implanted: bool, is_retained: bool) -> Extraction:
    """Add the steps for a Cut Out that wounded, and return its outcome."""
    if not implanted:
        table.note(PAGE, "No item of the named type is implanted, so only the wounds count.")
        return "nothing-inside"
    table.note(PAGE, "The attack wounds, so one implant of the named type comes out as well.")
    if is_retained:
        table.note(PAGE, "An unarmed attacker may end up holding it.")
    return "item-held" if is_retained else "item-falls"


def compute_rush_meters(weapon: Weapon, distance: float, reach: float, max_meters: float) -> float:
    """Return the meters that a Rush moves: into reach, or toward the first range band."""
    required_meters = max(distance - min(weapon.ranges, default=reach), 0)
    if required_meters > max_meters and not weapon.ranges:
        raise RefusedError(
            f"The target is {format_number(round(distance, 1))} m away, "
            f"but a move of {format_number(max_meters)} m "
            f"and a reach of {format_number(reach)} m cover only "
            f"{format_number(max_meters + reach)} m."
        )
    return min(required_meters, max_meters)


def note_aim(table: Table, aim: Aim, again: bool) -> None:
    light, heavy = format_signed(aim.light), format_signed(aim.heavy)
    table.note(PAGE, f"The next attack this turn gets {light}, or {heavy} if it is heavy.")
    if again:
        table.note(PAGE, "A second Aim at the same attack adds nothing.")
