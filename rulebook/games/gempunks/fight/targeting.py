"""The legal targets and forms of an attack on the map, and its circumstances."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rulebook.authoring import Pick, RefusedError, create_pick, format_number
from rulebook.games.gempunks.data import UNARMED
from rulebook.games.gempunks.entries import AttackAction, Cower, CutOut, Guard, RangedGuard
from rulebook.games.gempunks.fight.errata import AIM_APPLIES_TO_GUARD_ATTACKS
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState
from rulebook.games.gempunks.geometry import Point, is_clear
from rulebook.games.gempunks.mechanics.attacks import (
    HOLDS,
    Attack,
    Manner,
    create_heavy_weapon_error,
    get_cower_protection,
)

_MANNERS: dict[str, Manner] = {manner: manner for manner in HOLDS}


class OutOfRangeError(RefusedError):
    """The attack would be legal if the target were nearer."""


def build_attack(
    situation: Situation,
    actor: FighterState,
    action: AttackAction,
    target: str,
    using: str,
    ignore_range: bool = False,
    weapons: int = 1,
) -> Attack:
    """Return the attack in `situation`, or raise `RefusedError` if it is illegal.

    `ignore_range` skips the checks of range and of a cowering target's protection.
    """
    if error := find_attack_error(situation, actor, action, target, using, ignore_range):
        raise error
    manner, sheet = _MANNERS.get(using, "normal"), actor.sheet
    weapon = situation.data.weapons[UNARMED if manner in HOLDS else using]
    if defender := situation.fighters.get(target):
        toughness = defender.sheet.toughness
        defense = defender.sheet.grab_defense if manner in HOLDS else defender.sheet.avoid_defense
    else:
        manner, objects = "sunder", situation.data.tables.objects
        defense, toughness = objects.avoid_defense, objects.toughness
    point = get_target_point(situation, actor, target)
    return Attack(
        action,
        weapon,
        sheet.accuracy,
        sheet.muscle,
        defense,
        toughness,
        manner,
        min(actor.at.measure_distance(point), max(weapon.ranges)) if weapon.ranges else 0,
        weapons,
        aimed=actor.aimed
        and (situation.has_erratum(AIM_APPLIES_TO_GUARD_ATTACKS) or not isinstance(action, Guard)),
        two_handed=situation.count_free_hands(actor) > 0,
        prone=actor.prone,
        outside_grapple=bool(actor.grappling) and target not in actor.grappling,
        target_prone=bool(defender and defender.prone),
        total_cover=not is_clear(actor.at, point, situation.walls),
        cowering=bool(defender and defender.cowering),
    )


def find_attack_error(
    situation: Situation,
    actor: FighterState,
    action: AttackAction,
    target: str,
    using: str,
    ignore_range: bool = False,
) -> RefusedError | None:
    """Return the error that `build_attack` raises, or `None` if the attack is legal."""
    is_hold, defender = using in HOLDS, situation.fighters.get(target)
    key = UNARMED if is_hold else using
    if key != UNARMED and key not in situation.list_wielded(actor):
        return RefusedError(f"{actor.name} no longer has the use of that weapon.")
    weapon, is_held = situation.data.weapons[key], target in actor.grappling
    if weapon.heavy and not action.heavy:
        return create_heavy_weapon_error(action, weapon)
    if is_hold and defender is None:
        return RefusedError("A door cannot be grappled or shoved.")
    if is_held and using == "grapple":
        return RefusedError(f"{target} is already in the grapple.")
    if ignore_range:
        return None
    point, ranges = get_target_point(situation, actor, target), weapon.ranges
    distance = actor.at.measure_distance(point)
    if not (distance <= max(ranges) if ranges else is_held or situation.can_reach(actor, point)):
        return OutOfRangeError(
            f"{get_target_name(situation, target)} is {_format_meters(distance)} m away, "
            f"and out of {'range' if ranges else 'reach'}."
        )
    if not (defender and defender.cowering):
        return None
    cower = situation.data.get_entry("cower", Cower)
    is_covered = not is_clear(actor.at, point, situation.walls)
    reason = get_cower_protection(cower, distance if ranges else None, is_covered)
    return RefusedError(reason) if reason else None


@lru_cache(1024)
def _format_meters(meters: float) -> str:
    return format_number(round(meters, 1))


def get_target_point(situation: Situation, actor: FighterState, target: str) -> Point:
    """Return the position of the fighter `target`, or the nearest point of the door `target`."""
    defender = situation.fighters.get(target)
    return defender.at if defender else situation.ground.doors[target].box.clamp_point(actor.at)


def get_target_name(situation: Situation, target: str) -> str:
    return (
        target
        if target in situation.fighters
        else f"The {situation.ground.doors[target].name.lower()}"
    )


def list_targets(situation: Situation, actor: FighterState) -> list[str]:
    living = [o.name for o in situation.list_opponents(actor) if situation.get_fate(o) != "dead"]
    return living + [door.key for door in situation.state.doors if not door.open]


def list_attack_forms(situation: Situation, actor: FighterState, action: AttackAction) -> list[str]:
    """Return the weapons and holds that `actor` may use; grapple is first if they hold a rope."""
    if isinstance(action, Guard):
        weapons = [*situation.list_guard_weapons(actor, action)]
    else:
        weapons = [*dict.fromkeys(situation.list_wielded(actor)), UNARMED]
    if isinstance(action, CutOut | RangedGuard):
        return weapons
    return (
        ["grapple", *weapons, "shove"]
        if situation.find_rope(actor)
        else [*weapons, "grapple", "shove"]
    )


class AttackChoices:
    """The targets and forms of an attack.

    `position_attacker(target, using)` returns the attacker at the position of that attack.
    """

    def __init__(
        self,
        situation: Situation,
        actor: FighterState,
        action: AttackAction,
        targets: Sequence[str],
        position_attacker: Callable[[str, str], FighterState] | None = None,
    ) -> None:
        self._situation, self._action, self._targets = situation, action, targets
        self._position_attacker = position_attacker or (lambda target, using: actor)
        self.forms = list_attack_forms(situation, actor, action)

    def build_controls(self, target: object = None) -> tuple[Pick, Pick]:
        """Return the target and form picks, which default to the first legal attack.

        If `target` is given, only the forms that are legal against it are included.
        """
        situation, first_error = self._situation, None
        targets: dict[str, str] = {}
        forms: dict[str, str] = {}
        for key in self._targets:
            is_out_of_reach = False
            for using in self.forms:
                is_melee = using in HOLDS or not situation.data.weapons[using].ranges
                if (key in targets and using in forms) or (is_melee and is_out_of_reach):
                    continue
                attacker = self._position_attacker(key, using)
                if error := find_attack_error(situation, attacker, self._action, key, using):
                    first_error = first_error or error
                    is_out_of_reach |= is_melee and isinstance(error, OutOfRangeError)
                    continue
                is_door = key not in situation.fighters
                targets[key] = f"{get_target_name(situation, key)} (sunder)" if is_door else key
                if target not in self._targets or target == key:
                    name = using.title() if using in HOLDS else situation.get_item_name(using)
                    forms[using] = name
        if not targets:
            raise RefusedError(str(first_error or "There is nobody to attack."))
        if not forms:
            return self.build_controls()
        return (
            create_pick("target", "Target", "Whom or what you attack.", targets, on_board=True),
            create_pick("using", "Attack with", "A grapple or a shove goes against GD.", forms),
        )
