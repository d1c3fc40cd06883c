"""The sparring partner: a short list of priorities, and no search."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from operator import itemgetter

from rulebook.authoring import GM, FightPolicy, Move, Option, Pick
from rulebook.games.gempunks.entries import Sneak
from rulebook.games.gempunks.fight.context import PASS
from rulebook.games.gempunks.fight.destinations import Destinations
from rulebook.games.gempunks.fight.menu import get_open_prompt
from rulebook.games.gempunks.fight.moves.mending import list_burning_in_reach
from rulebook.games.gempunks.fight.situation import FightConfig, Situation, get_situation
from rulebook.games.gempunks.fight.state import FighterState, FightState
from rulebook.games.gempunks.geometry import Box, Point, is_clear
from rulebook.games.gempunks.mechanics.movement import compute_sneak_meters

DETOUR_PENALTY_METERS = 12
"""The cost added to a destination that has no clear line to the target."""


class SparringPolicy(FightPolicy[FightConfig, FightState]):
    def choose_move(self, state: FightState, options: Mapping[str, Option]) -> Move:
        """Accept any useful prompt. On the actor's own turn, return the first open priority."""
        situation = get_situation(self.config, state)
        actor = get_actor(situation)
        if actor not in situation.fighters:
            return Move(next(iter(options)))
        partner = SparringPartner(situation, situation.fighters[actor], options)
        if state.agenda:
            key = next(iter(options))
            if key in ("guard-attack", "attack-again") and partner.has_hold():
                return Move(PASS)
            return partner.choose_attack(key) or Move(key)
        return next(filter(None, partner.iter_priorities()))


def get_actor(situation: Situation) -> str | None:
    prompt, turn = get_open_prompt(situation.state), situation.state.turn
    return prompt.get_turn(situation).actor if prompt else turn.who if turn else GM


class SparringPartner:
    def __init__(
        self, situation: Situation, actor: FighterState, options: Mapping[str, Option]
    ) -> None:
        self.situation, self.actor, self.options = situation, actor, options
        self.is_runner = situation.has_goal(actor)

    @cached_property
    def enemies(self) -> list[FighterState]:
        """The opponents who can act, nearest first."""
        return [
            other
            for other in self.situation.list_opponents(self.actor)
            if self.situation.can_act(other)
        ]

    def iter_priorities(self) -> Iterator[Move | None]:
        situation, actor = self.situation, self.actor
        yield self.choose_next_attack()
        if actor.bonds:
            yield self.choose_if_open("escape")
        if actor.grappling:
            yield self.choose_if_open("tie-up")
        if list_burning_in_reach(situation, actor):
            yield self.choose_if_open("stop-drop-and-roll")
        yield self.draw_rope()
        if actor.prone and not actor.grappling:
            yield self.choose_if_open("stand-up")
        if situation.ground.goal and self.is_runner and not actor.grappling:
            yield from self.iter_goal_moves(situation.ground.goal.box)
        elif actor.sheet.post != "none" and not self.is_engaged():
            yield self.choose_if_open(actor.sheet.post) if situation.turn.actions.standard else None
        elif situation.turn.actions.remaining_count and self.enemies:
            yield from self.iter_combat_moves()
        yield Move("end-turn")

    def choose_next_attack(self) -> Move | None:
        """Return the next attack of a Hero's Assault, unless it has won or broken a grapple."""
        attacks = self.situation.turn.attacks
        if attacks is None or self.has_hold():
            return None
        broke_free = self.is_runner and attacks.begun_in_grapple and not self.actor.grappling
        return None if broke_free else self.choose_attack("attack-again")

    def draw_rope(self) -> Move | None:
        situation, actor = self.situation, self.actor
        ropes, items = situation.config.ropes, [each.item for each in situation.state.loose]
        if self.is_runner or ropes.isdisjoint((*actor.worn, *items)) or situation.find_rope(actor):
            return None
        rope = next((i for i in self.list_param_values("draw-item", "item") if i in ropes), None)
        return Move("draw-item", {"item": rope}) if rope else None

    def iter_goal_moves(self, goal: Box) -> Iterator[Move | None]:
        situation, actor = self.situation, self.actor
        if goal.contains(actor.at):
            return
        if any(
            situation.can_reach(actor, door.box.clamp_point(actor.at))
            for door in situation.ground.doors.values()
        ):
            for key in ("open-door", "open-heavy-door"):
                if any(
                    not situation.get_door(door).open
                    for door in self.list_param_values(key, "door")
                ):
                    yield Move(key)
        exits = [situation.find_doorstep(actor, key) for key in situation.ground.doors] or [
            goal.centre
        ]
        approach_goal = partial(self.choose_approach, tuple(exits), goal)
        if situation.turn.stride:
            yield approach_goal("keep-moving", situation.turn.stride)
        if not situation.turn.actions.remaining_count:
            return
        guards = [(situation.get_guard(e.name)[0], e) for e in self.enemies if e.watch]
        if guards and all(e.perception + guard.inside <= actor.stealth for guard, e in guards):
            yield approach_goal(
                "sneak",
                compute_sneak_meters(
                    situation.data.get_entry("sneak", Sneak), situation.get_speed(actor)
                ),
            )
        yield approach_goal("move", situation.get_speed(actor, running=True))

    def iter_combat_moves(self) -> Iterator[Move | None]:
        situation, actor = self.situation, self.actor
        may_aim = situation.turn.actions.move and not actor.aimed
        heavy = [key for key in situation.list_wielded(actor) if situation.data.weapons[key].heavy]
        attack = self.choose_attack("heavy-attack" if heavy else "assault")
        if attack and may_aim:
            yield self.choose_if_open("aim")
        yield attack
        if not self.is_engaged():
            if may_aim and self.choose_attack("rush"):
                yield self.choose_if_open("aim")
            yield None if heavy else self.choose_attack("rush")
            yield self.choose_approach(
                (self.enemies[0].at,), None, "move", situation.get_speed(actor, running=True)
            )

    def has_hold(self) -> bool:
        """Return whether the actor is a captor with a grapple and a rope, ready for Tie Up."""
        return bool(
            self.actor.grappling and self.situation.find_rope(self.actor) and not self.is_runner
        )

    def is_engaged(self) -> bool:
        return any(self.situation.can_touch(self.actor, enemy) for enemy in self.enemies)

    def choose_if_open(self, key: str) -> Move | None:
        return Move(key) if key in self.options else None

    def list_param_values(self, key: str, param: str) -> list[str]:
        return list(self.get_pick_options(key).get(param, ()))

    def get_pick_options(self, key: str) -> dict[str, Mapping[str, str]]:
        """Return the options of each pick of the move `key` by name, or `{}` if it is closed."""
        controls = self.options[key].params if key in self.options else ()
        return {c.name: c.options for c in controls if isinstance(c, Pick)}

    def choose_attack(self, key: str) -> Move | None:
        """Return an attack on option `key`'s default target, if that is an enemy who can act."""
        situation, actor = self.situation, self.actor
        picks = self.get_pick_options(key)
        forms, targets = picks.get("using"), list(picks.get("target", ()))
        target = situation.fighters.get(targets[0]) if targets else None
        if not forms or (targets and not (target and situation.can_act(target))):
            return None
        holding = target is not None and target.name in actor.grappling
        if holding and self.is_runner and "shove" in forms:
            return Move(key, {"using": "shove"})
        return Move(key)

    def choose_approach(
        self, ends: tuple[Point, ...], goal: Box | None, key: str, meters: float
    ) -> Move | None:
        """Return the leg that ends inside `goal`, or otherwise nearest to one of `ends`."""
        destinations = Destinations(self.situation, self.actor, meters)
        cost = _create_cost_function(ends, goal, self.situation.obstacles)
        current_cost = cost(self.actor.at)
        better = [
            (c, key, at)
            for key, at in destinations.candidates.items()
            if (c := cost(at)) < current_cost
        ]
        better.sort(key=itemgetter(0))
        best = next((name for _, name, at in better if destinations.is_open(at)), None)
        return Move(key, {"to": best}) if best and key in self.options else None


@lru_cache(maxsize=256)
def _create_cost_function(
    ends: tuple[Point, ...], goal: Box | None, obstacles: tuple[Box, ...]
) -> Callable[[Point], float]:
    @lru_cache(maxsize=512)
    def compute_cost(point: Point) -> float:
        if goal and goal.contains(point):
            return 0
        return 1 + min(
            point.measure_distance(end)
            + DETOUR_PENALTY_METERS * (not is_clear(point, end, obstacles))
            for end in ends
        )

    return compute_cost
