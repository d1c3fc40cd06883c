"""Builds the attack and the cost of an unarmed maneuver or a weapon."""

from fractions import Fraction
from typing import NamedTuple

from rulebook.authoring import PAGE, Modifier, RefusedError, format_count, format_number
from rulebook.games.fatewalker.data import Fatewalker, Table
from rulebook.games.fatewalker.entries import CalledBlow, Damage, Location, Shot, UnarmedAttack
from rulebook.games.fatewalker.inputs import Sheet
from rulebook.games.fatewalker.mechanics.costs import note_caveats, note_listed_cost
from rulebook.games.fatewalker.mechanics.dice import Attempt
from rulebook.games.fatewalker.mechanics.exchange import Attack, get_one_hand_penalty
from rulebook.games.fatewalker.mechanics.movement import compute_movement_rate, compute_travel_ticks


class CalledShot(NamedTuple):
    """An unarmed called shot and its target location."""

    action: CalledBlow
    location: Location


class Blow(NamedTuple):
    """The parameters of an unarmed attack. `distance` is the approach, in meters."""

    action: UnarmedAttack
    sheet: Sheet
    target: str
    modifiers: tuple[Modifier, ...] = ()
    distance: float = 0
    special_damage: int = 0
    one_hand: bool = False
    call: CalledShot | None = None

    @property
    def attack(self) -> Attack:
        action, call = self.action, self.call
        hands = get_one_hand_penalty(action, self.one_hand)
        modifiers, bonuses, aim_bonuses = [hands, *self.modifiers], [], []
        if action.damage == "special":
            bonuses.append(Modifier("The GM's Special damage", self.special_damage, "special"))
        if call:
            location = call.location
            modifiers.append(Modifier(location.name, location.dice, "unarmed-called-shot"))
            aim_bonuses.append(Modifier(location.name, location.damage, "damage-bonus"))
        return Attack(
            name=action.name,
            attacker=self.sheet.name,
            target=self.target,
            attempt=Attempt.from_action(
                action, self.sheet, *modifiers, also=[call.action] if call else []
            ),
            kinds=action.kinds,
            damage=action.damage if isinstance(action.damage, Damage) else None,
            bonuses=tuple(bonuses),
            special=action.damage == "special",
            stun=True,
            effect=action.condition,
            aim_bonuses=tuple(aim_bonuses),
        )


def compute_max_approach(action: UnarmedAttack, speed: int) -> float:
    """Return the meters that `action` can cover on the way to its target."""
    if action.run:
        return float("inf")
    return float(Fraction(speed, action.leap_divisor)) if action.leap_divisor else 0


def note_blow_cost(table: Table, blow: Blow) -> int:
    action, speed = blow.action, blow.sheet.speed
    if action.leap_divisor:
        max_meters = compute_max_approach(action, speed)
        limit = f"{format_number(max_meters)} m"
        if blow.distance > max_meters:
            raise RefusedError(f"At Speed {speed}, {action.name} covers at most {limit}.")
        table.note(PAGE, f"It can cover Speed {speed} ÷ {action.leap_divisor} = {limit}.")
    ticks, extras = note_listed_cost(table, action), []
    if action.run:
        rate = compute_movement_rate(table.data, "run", speed)
        running = compute_travel_ticks(table.data, blow.distance, rate)
        extras.append(Modifier(f"Running {format_number(blow.distance)} m", running, "charge"))
    if blow.call:
        extras.append(Modifier(blow.call.action.name, blow.call.action.ticks))
    ticks += table.sum_modifiers(extras, "tick", "ticks")
    note_caveats(table, action)
    return ticks


def get_called_locations(data: Fatewalker, action: CalledBlow) -> dict[str, Location]:
    return dict(data.get_entry(action.borrows, Shot).locations)


def get_threat_kinds(data: Fatewalker, threat: str) -> tuple[str, ...]:
    return (threat, *data.tables.threats[threat].tags)


def build_armed_attack(
    data: Fatewalker, threat: str, sheet: Sheet, target: str, damage: Damage, *modifiers: Modifier
) -> Attack:
    entry = data.tables.threats[threat]
    own = Modifier(entry.name, entry.roll.dice, "armed-attacks")
    attempt = Attempt(sheet, entry.name, entry.roll, (own, *modifiers))
    kinds, harm = get_threat_kinds(data, threat), None if entry.harmless else damage
    return Attack(entry.name.lower(), sheet.name, target, attempt, kinds, harm)


def note_weapon_cost(table: Table, ticks: int) -> int:
    cost = format_count(ticks, "tick")
    table.note("armed-attacks", f"This attack costs the weapon's {cost}, and its roll is ours.")
    return ticks
