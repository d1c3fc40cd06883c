"""A volley: a shooting maneuver, combined with an optional burst and aim."""

from typing import NamedTuple

from rulebook.authoring import PAGE, Modifier, RefusedError, format_count, format_list
from rulebook.games.fatewalker.data import Fatewalker, Table
from rulebook.games.fatewalker.entries import (
    Aim,
    Burst,
    Damage,
    Location,
    Maneuver,
    Mode,
    Shot,
    TwinPistols,
)
from rulebook.games.fatewalker.inputs import Sheet
from rulebook.games.fatewalker.mechanics.blows import get_threat_kinds
from rulebook.games.fatewalker.mechanics.costs import clamp_cost
from rulebook.games.fatewalker.mechanics.dice import Attempt
from rulebook.games.fatewalker.mechanics.exchange import Attack


class Aiming(NamedTuple):
    action: Aim
    times: int = 1

    def get_max_bonus(self, observe: int) -> int:
        """Return the maximum bonus of this kind of aim."""
        return observe if self.action.repeats else self.action.bonus

    def compute_bonus(self, observe: int, burst: Burst | None = None) -> Modifier:
        earned, label = self.times * self.action.bonus, self.action.name
        label += f" × {self.times}" if self.times > 1 else ""
        caps = [(self.get_max_bonus(observe), "Observe")]
        if burst and burst.most_aim is not None:
            caps.append((burst.most_aim, burst.name))
        cap, by = min(caps)
        if cap < earned:
            return Modifier(f"{label}, capped by {by}", cap)
        return Modifier(label, earned)


class Volley(NamedTuple):
    shot: Shot
    burst: Burst | None = None
    mode: Mode | None = None
    location: Location | None = None
    aiming: Aiming | None = None

    @property
    def maneuvers(self) -> list[Maneuver]:
        extras = (self.burst, self.aiming.action if self.aiming else None)
        return [self.shot, *filter(None, extras)]

    @property
    def rounds(self) -> int:
        return self.burst.rounds if self.burst else 1 + isinstance(self.shot, TwinPistols)

    def validate(self, data: Fatewalker, loaded: int) -> None:
        shot, *others = self.maneuvers
        allowed = self.shot.combines_with
        for other in others:
            if other.key not in allowed:
                names = format_list(data.actions[key].name for key in allowed)
                raise RefusedError(
                    f"{shot.name} cannot be combined with {other.name}. It combines with {names}."
                )
        if loaded < self.rounds:
            rounds = format_count(self.rounds, "round")
            raise RefusedError(f"That fires {rounds}, and the weapon holds {loaded}. Reload.")

    def compute_ticks(self, weapon_ticks: int, recoil: int) -> int:
        return self.shot.compute_ticks(self.burst.recoils * recoil if self.burst else weapon_ticks)

    def note_cost(self, table: Table, weapon_ticks: int, recoil: int) -> int:
        shot, ticks = self.shot, self.compute_ticks(weapon_ticks, recoil)
        if len(combined := [m.name for m in self.maneuvers if m.key != "shoot"]) > 1:
            names = format_list(combined)
            table.note("combining", f"{names} make one roll, and their modifiers add up.")
        if isinstance(shot, TwinPistols):
            formula = f"{weapon_ticks} + {weapon_ticks} − {shot.ticks_saved}"
            table.note(PAGE, f"Both pistols fire as one action, for {formula} ticks.")
        else:
            if self.burst:
                cost = f"{self.burst.recoils} × recoil {recoil} = {ticks - shot.ticks} ticks"
                table.note("burst-cost", f"{self.burst.name} costs {cost}, in place of a shot's.")
            else:
                table.note(PAGE, f"A shot costs the weapon's {format_count(weapon_ticks, 'tick')}.")
            table.sum_modifiers([Modifier(shot.name, shot.ticks)], "tick", "ticks")
        return clamp_cost(table, ticks)

    def build_attack(
        self,
        data: Fatewalker,
        sheet: Sheet,
        target: str,
        threat: str,
        damage: Damage,
        *extra_modifiers: Modifier,
    ) -> Attack:
        modifiers, bonuses = [], []
        if self.aiming:
            modifiers.append(self.aiming.compute_bonus(sheet.observe, self.burst))
        if self.burst:
            modifiers.append(Modifier(self.burst.name, self.burst.roll.dice))
        choices: list[Mode | Location | None] = [self.mode, self.location]
        for choice in filter(None, choices):
            modifiers.append(Modifier(choice.name, choice.dice))
            bonuses.append(Modifier(choice.name, choice.damage, "damage-bonus"))
        modifiers += extra_modifiers
        attempt = Attempt.from_action(self.shot, sheet, *modifiers, also=self.maneuvers)
        kinds = get_threat_kinds(data, threat)
        name = "burst" if self.burst else data.tables.threats[threat].name.lower()
        if self.burst and self.shot.key == "shoot":
            attempt = attempt._replace(purpose=self.burst.name)
        return Attack(name, sheet.name, target, attempt, kinds, damage, aim_bonuses=tuple(bonuses))


def get_mode(burst: Burst, mode: str) -> Mode:
    if mode not in burst.modes:
        names = format_list(known.name for known in burst.modes.values())
        raise RefusedError(f"{burst.name} has no such mode. Its modes are {names}.")
    return burst.modes[mode]


def check_repeat(action: Aim, times: int) -> None:
    if times > 1 and not action.repeats:
        raise RefusedError(f"A shot takes only one {action.name}.")


def build_twin_shots(
    action: TwinPistols, first: Attack, second: Attack, two_targets: bool, offhand: int
) -> tuple[Attack, Attack]:
    """Return `first` and `second` with the modifiers for firing both pistols together."""
    split = Modifier("Two targets", action.two_targets * two_targets)
    weaker = Modifier("The off hand", -offhand, "gm-numbers")
    return (
        _add_pistol_modifiers(first, "the first pistol", split),
        _add_pistol_modifiers(second, "the off-hand pistol", split, weaker),
    )


def _add_pistol_modifiers(shot: Attack, purpose: str, *extra_modifiers: Modifier) -> Attack:
    modifiers = shot.attempt.modifiers + extra_modifiers
    return shot._replace(attempt=shot.attempt._replace(purpose=purpose, modifiers=modifiers))
