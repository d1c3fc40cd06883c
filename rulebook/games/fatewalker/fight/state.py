"""The fighter model and the immutable state of a fight."""

from dataclasses import field
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from rulebook.authoring import (
    BaseFightState,
    Character,
    Flag,
    Move,
    Number,
    Pick,
    Record,
    Side,
    get_names,
)
from rulebook.games.fatewalker.data import Cover, Fatewalker, GaitName, Weapon
from rulebook.games.fatewalker.inputs import (
    SAMPLE_SPEED,
    EncumbranceInput,
    Sheet,
    Speed,
    StatInputs,
)
from rulebook.games.fatewalker.mechanics.exchange import Attack
from rulebook.games.fatewalker.mechanics.volleys import Aiming

Grip = Literal["sheathed", "ready", "held", "dropped", "placed"]
"""A `held` weapon has been picked up but is not ready."""


def _get_weapon_options(data: Fatewalker) -> dict[str, str]:
    return {"none": "Bare hands"} | get_names(data.weapons)


class Fighter(StatInputs, Character):
    position_fields = ("at",)
    practice_fields = ("prowess", "agility", "ranged", "unarmed")

    speed: Speed = SAMPLE_SPEED
    weapon: Annotated[
        str, Pick("Weapon", "One of our samples.", source=_get_weapon_options, ours=True)
    ] = "none"
    drawn: Annotated[bool, Flag("Weapon in hand", "It is ready as the scene opens.")] = False
    encumbrance: EncumbranceInput = "none"
    at: Annotated[int, Number("Starts at", "Meters from the left end of the ground.", 0, 200)] = 0
    first_tick: Annotated[
        int, Number("First tick", "When they first act. Later means surprised.", 1, 30, ours=True)
    ] = 1
    limit: Annotated[
        int, Number("Yields at", "The damage at which they give up.", 1, 60, ours=True)
    ] = 12


class Motion(NamedTuple):
    """Movement declared on tick `since`, which must be redeclared on tick `due`.

    An `idle` mover acts as soon as they stop. `direction` is 1 for right and -1 for left.
    """

    gait: GaitName
    goal: str
    since: int
    due: int
    run_up: float = 0
    direction: float = 0
    idle: bool = False


class RunUp(NamedTuple):
    """The `meters` just run in `direction`, which a leap can use until tick `until`."""

    meters: float
    direction: float
    until: int


class Rush(NamedTuple):
    """A sprint, or Evasive Running with `weave` successes."""

    until: int
    weave: int | None = None


class FootworkBank(NamedTuple):
    """Footwork dice. Retained after tick `until`, because they can then be renewed."""

    dice: int
    until: int


class Covering(NamedTuple):
    """Covering fire around position `at`. `burst` and `mode` are catalogue keys."""

    at: float
    until: int
    burst: str
    mode: str
    aiming: Aiming | None = None
    extra_dice: int = 0


class Clinch(NamedTuple):
    partner: str
    role: Literal["holding", "held", "locked"]


class FighterState(Record):
    """A fighter's current state. `tick` is the action tick, and `at` the position in meters."""

    name: str
    side: Side
    fighter: Fighter = field(hash=False)
    sheet: Sheet
    weapon: Weapon | None = field(hash=False)
    tick: int
    at: float
    grip: Grip
    rounds: int
    weapon_at: float = 0
    stun: int = 0
    damage: int = 0
    prone: bool = False
    cover: int = 0
    held_since: int | None = None
    motion: Motion | None = None
    rush: Rush | None = None
    aiming: Aiming | None = None
    bank: FootworkBank | None = None
    covering: Covering | None = None
    clinch: Clinch | None = None
    ran: RunUp | None = None

    @property
    def remaining_points(self) -> int:
        """The further harm at which the fighter yields."""
        return self.fighter.limit - self.stun - self.damage

    @property
    def out(self) -> bool:
        return self.stun + self.damage >= self.fighter.limit

    @property
    def armed(self) -> bool:
        return self.weapon is not None and self.grip == "ready"

    @property
    def hand_full(self) -> bool:
        return self.armed or self.grip == "held"

    @property
    def weapon_down(self) -> bool:
        return self.grip in ("dropped", "placed")

    @property
    def running(self) -> bool:
        return self.rush is not None or (self.motion is not None and self.motion.gait == "run")

    def get_run_up(self, now: int) -> RunUp | None:
        if self.motion and self.motion.run_up:
            return RunUp(self.motion.run_up, self.motion.direction, now)
        return self.ran

    def get_distance(self, position: float) -> float:
        return round(abs(self.at - position), 6)

    def count_footwork_dice(self, now: int) -> int:
        return self.bank.dice if self.bank and now < self.bank.until else 0

    def move_to(self, to: float) -> FighterState:
        return self._replace(at=to, cover=0, bank=None)

    def stop_moving(self, now: int) -> FighterState:
        tick = now if self.motion and self.motion.idle else self.tick
        return self._replace(motion=None, rush=None, ran=None, tick=tick)

    def fall_prone(self, now: int) -> FighterState:
        return self.stop_moving(now)._replace(prone=True, bank=None)

    def drop_weapon(self, to: float, grip: Grip = "dropped") -> FighterState:
        return self._replace(grip=grip, weapon_at=to, aiming=None, covering=None)


class IncomingAttack(NamedTuple):
    """An attack that awaits a reaction. `success_count` is `None` until it is rolled."""

    attack: Attack
    success_count: int | None = None


class DeclaredAction(NamedTuple):
    """An action that waits while each of `preemptors` decides whether to preempt it."""

    actor: str
    move: Move
    label: str
    preemptors: tuple[str, ...]


class FightState(BaseFightState[FighterState]):
    """`acted` is whether anyone has acted on this tick. `first` broke a hold to act on it."""

    now: int
    cover: tuple[Cover, ...] = field(hash=False)
    incoming: tuple[IncomingAttack, ...] = ()
    declared: DeclaredAction | None = None
    acted: bool = False
    first: str | None = None

    @cached_property
    def active(self) -> list[FighterState]:
        return [each for each in self.fighters if not each.out]

    @property
    def over(self) -> bool:
        return len({each.side for each in self.active}) < 2

    @property
    def due_mover(self) -> FighterState | None:
        """The first fighter who must redeclare movement, if any."""
        for each in self.active:
            if each.motion and each.motion.due <= self.now:
                return each
        return None

    @property
    def ready(self) -> list[FighterState]:
        """The fighters whose action tick has arrived, in turn order."""
        ready = [each for each in self.active if each.tick <= self.now]
        return sorted(ready, key=lambda each: each.name != self.first) if self.first else ready

    @cached_property
    def actor(self) -> FighterState:
        """The fighter who has the move. Valid only while the fight is not over."""
        if self.incoming:
            return self[self.incoming[0].attack.target]
        if declared := self.declared:
            return self[declared.preemptors[0] if declared.preemptors else declared.actor]
        return self.due_mover or self.ready[0]

    def end_grapple(self, name: str) -> FightState:
        """Return the state with the grapple of `name`, if any, ended."""
        one = self[name]
        if one.clinch is None:
            return self
        other = self[one.clinch.partner]
        return self.replace_fighters(one._replace(clinch=None), other._replace(clinch=None))

    def start_grapple(self, holder: str, held: str, locked: bool = False) -> FightState:
        state = self.end_grapple(holder).end_grapple(held)
        state = state.replace_fighters(state[holder].move_to(state[held].at))
        grips = {
            holder: Clinch(held, "holding"),
            held: Clinch(holder, "locked" if locked else "held"),
        }
        for name, grip in grips.items():
            still = state[name].stop_moving(self.now)
            state = state.replace_fighters(
                still._replace(clinch=grip, bank=None, aiming=None, covering=None)
            )
        return state

    def apply_yield(self, name: str) -> FightState:
        """Return the state with the grapple, movement, covering fire and hold of `name` ended."""
        state = self.end_grapple(name)
        return state.replace_fighters(
            state[name].stop_moving(self.now)._replace(covering=None, held_since=None)
        )
