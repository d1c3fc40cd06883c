"""The static configuration of a fight, and one fighter's view of its state for a move."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import copysign
from typing import NamedTuple

from rulebook.authoring import (
    BaseFightConfig,
    MoveSpec,
    Pick,
    RefusedError,
    Verdict,
    create_pick,
    format_count,
    format_number,
    list_allies,
    list_opponents,
    require,
)
from rulebook.games.fatewalker.data import Fatewalker, LineScene, Table, Weapon
from rulebook.games.fatewalker.entries import Maneuver
from rulebook.games.fatewalker.fight.state import FighterState, FightState
from rulebook.games.fatewalker.mechanics.costs import pay_ticks

FightConfig = BaseFightConfig[Fatewalker, LineScene]
MoveResult = tuple[FightState, Verdict]


class Goal(NamedTuple):
    """A movement destination. The mover stops `short` meters before `at`."""

    label: str
    at: float
    short: float = 0


class ActorContext:
    __slots__ = ("__dict__", "actor", "config", "data", "now", "state")

    def __init__(self, config: FightConfig, state: FightState, actor: FighterState) -> None:
        self.config, self.state, self.actor = config, state, actor
        self.data, self.now = config.data, state.now

    @property
    def reach(self) -> float:
        return self.data.tables.samples.reach

    @property
    def start_tick(self) -> int:
        """The tick to which a move's cost is added."""
        actor = self.actor
        waiting = actor.held_since is not None or (actor.motion is not None and actor.motion.idle)
        return self.now if waiting else actor.tick

    @cached_property
    def others(self) -> list[FighterState]:
        """The other active fighters: foes first, then by ascending distance."""
        return self.foes + self._sort_by_distance(list_allies(self.actor, self.state.active))

    @cached_property
    def foes(self) -> list[FighterState]:
        return self._sort_by_distance(list_opponents(self.actor, self.state.active))

    def _sort_by_distance(self, fighters: list[FighterState]) -> list[FighterState]:
        if len(fighters) > 1:
            fighters.sort(key=lambda other: self.actor.get_distance(other.at))
        return fighters

    @cached_property
    def goals(self) -> dict[str, Goal]:
        goals = {other.name: Goal(other.name, other.at, self.reach) for other in self.others}
        landmarks = {cover.name: Goal(cover.name, cover.at) for cover in self.state.cover}
        if self.actor.weapon_down:
            landmarks["weapon"] = Goal("Your weapon", self.actor.weapon_at)
        landmarks |= {
            "left": Goal("The left end", 0),
            "right": Goal("The right end", self.config.scene.meters),
        }
        return goals | {key: goal for key, goal in landmarks.items() if key not in goals}

    def build_goal_pick(self, direction: float = 0) -> Pick:
        """Return a pick of the goals not yet reached, limited to `direction` if it is nonzero."""
        options = {
            key: f"{goal.label}, {format_number(self.actor.get_distance(goal.at))} m"
            for key, goal in self.goals.items()
            if self.get_goal_distance(key) and direction * (goal.at - self.actor.at) >= 0
        }
        require(options, "There is no room left in that direction.")
        return create_pick(
            "toward", "Toward", "You stop when you get there.", options, on_board=True
        )

    def format_goal(self, key: str) -> str:
        if key not in self.goals or self.goals[key].short:
            return key
        return "the weapon" if key == "weapon" else self.goals[key].label.lower()

    def switch_actor(self, name: str, state: FightState | None = None) -> ActorContext:
        state = state or self.state
        return ActorContext(self.config, state, state[name])

    def get_goal_distance(self, key: str) -> float:
        goal = self.goals.get(key)
        return max(round(self.actor.get_distance(goal.at) - goal.short, 6), 0) if goal else 0

    def move_toward(self, key: str, meters: float) -> FighterState:
        """Return the actor moved up to `meters` toward the goal `key`."""
        if not (remaining := self.get_goal_distance(key)):
            return self.actor
        goal = self.goals[key]
        direction = copysign(1, goal.at - self.actor.at)
        if round(meters, 6) >= remaining:
            return self.actor.move_to(goal.at - direction * goal.short)
        return self.actor.move_to(self.actor.at + direction * meters)

    def clamp_position(self, position: float) -> float:
        return self.config.scene.board.clamp_position(position)

    def get_position_ahead(self, meters: float) -> float:
        """Return the position `meters` from the actor, toward the nearest foe."""
        return self.clamp_position(
            self.actor.at + copysign(meters, self.foes[0].at - self.actor.at)
        )

    def build_target_pick(
        self, fighters: Iterable[FighterState], name: str = "target", label: str = "Target"
    ) -> Pick:
        distances = tuple([(f.name, self.actor.get_distance(f.at)) for f in fighters])
        return _create_target_pick(name, label, distances)

    def spend_ticks(self, actor: FighterState, ticks: int) -> FightState:
        """Return the state with `actor` updated and delayed by `ticks`. Ends an aim or a hold."""
        motion = actor.motion and actor.motion._replace(idle=False)
        tick = self.start_tick + ticks
        return self.state.replace_fighters(
            actor._replace(tick=tick, held_since=None, aiming=None, ran=None, motion=motion)
        )

    def pay_ticks(self, table: Table, ticks: int, actor: FighterState | None = None) -> FightState:
        table.explain(pay_ticks, self.start_tick, ticks)
        return self.spend_ticks(actor or self.actor, ticks)

    def create_verdict(self, outcome: str, text: str) -> Verdict:
        return Verdict(outcome, f"{self.actor.name} {text}")

    def create_attempt_verdict(self, action: Maneuver, verdict: Verdict) -> Verdict:
        return self.create_verdict(verdict.outcome, f"tries {action.name}. {verdict.text}")

    def require_no_grapple(self) -> None:
        if self.actor.clinch:
            raise RefusedError(f"You are in a grapple with {self.actor.clinch.partner}.")

    def require_upright(self) -> None:
        self.require_no_grapple()
        require(not self.actor.prone, "You are prone. Stand Up first.")

    def require_no_tick_debt(self) -> None:
        require(self.start_tick == self.now, "You cannot wait while you owe ticks for a reaction.")

    def require_weapon(self, ready: bool = True) -> Weapon:
        if self.actor.weapon is None:
            raise RefusedError("You have no weapon.")
        self.require_no_grapple()
        if ready:
            require(self.actor.hand_full, "Your weapon is not in your hand.")
            require(self.actor.armed, "Your weapon is not ready. Draw Weapon readies it.")
        return self.actor.weapon


@lru_cache(512)
def _create_target_pick(name: str, label: str, distances: tuple[tuple[str, float], ...]) -> Pick:
    options = {who: f"{who}, {format_count(meters, 'meter')} away" for who, meters in distances}
    return create_pick(name, label, "", options, on_board=name == "target")


FightMoveSpec = MoveSpec[FightState]
