"""Hint heuristics: run for the goal, take a prisoner, or make the best attack."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from rulebook.authoring import Hint, Move, Option, RefusedError
from rulebook.games.gempunks.data import UNARMED
from rulebook.games.gempunks.entries import AttackAction, MultiAttack, Sneak
from rulebook.games.gempunks.fight.context import PASS, MoveContext, create_scratch_context
from rulebook.games.gempunks.fight.destinations import Destinations
from rulebook.games.gempunks.fight.interrupts import GuardPrompt
from rulebook.games.gempunks.fight.menu import get_open_prompt
from rulebook.games.gempunks.fight.routes import Routes, find_door_action, find_routes
from rulebook.games.gempunks.fight.sparring import SparringPartner, SparringPolicy, get_actor
from rulebook.games.gempunks.fight.state import FighterState, FightState
from rulebook.games.gempunks.fight.targeting import build_attack, list_attack_forms
from rulebook.games.gempunks.geometry import is_clear
from rulebook.games.gempunks.mechanics.attacks import HOLDS, Attack, sum_attack
from rulebook.games.gempunks.mechanics.costs import BOTH
from rulebook.games.gempunks.mechanics.dice import D6, SIX, compute_min_hit_face
from rulebook.games.gempunks.mechanics.guards import can_notice
from rulebook.games.gempunks.mechanics.movement import compute_sneak_meters
from rulebook.games.gempunks.scenes import Goal

THREAT_PENALTY_METERS = 5
"""The cost added to a runner's destination for each enemy who can reach it."""

MIN_STEP_METERS = 0.25
"""The minimum progress that justifies a move."""

CRITICAL_ONLY_SCORE = 0.1
"""The score, in 36ths of a wound, of an attack that wounds only on a critical."""

_FIXED_REASONS = {
    "initiative": "Nobody can act until the order of turns is known.",
    "still-hits": "An attack that has begun may still hit a target who leaves its range.",
    "step-in": "Delayed actions are lost if your own turn comes first.",
    "grab-ledge": "A move owed is a small price for staying in the fight.",
    "catch": "Catching it puts it straight into your hand, for one move owed.",
    "foil-search": "For one move owed, you may keep the thing from being found.",
}


class RatedAttack(NamedTuple):
    """An attack and its `score`, as computed by `Adviser.score_attack`."""

    score: float
    target: str
    using: str


class HintPolicy(SparringPolicy):
    def suggest_move(self, state: FightState, options: Mapping[str, Option]) -> Hint:
        context = create_scratch_context(self.config, state)
        actor, first = get_actor(context), next(iter(options))
        if first in _FIXED_REASONS or actor is None:
            return Hint(Move(first), _FIXED_REASONS[first])
        adviser = Adviser(context, context.fighters[actor], options)
        if state.agenda:
            return adviser.suggest_interrupt(first)
        return next(hint for hint in adviser.iter_hints() if hint)


class Adviser:
    def __init__(
        self, context: MoveContext, actor: FighterState, options: Mapping[str, Option]
    ) -> None:
        self.context, self.actor, self.options = context, actor, options
        self.partner = SparringPartner(context, actor, options)
        self.goal = context.ground.goal
        self.is_runner = context.has_goal(actor)
        self.is_captor = bool(self.goal and self.goal.wanted_alive and not self.is_runner)
        self.opponents = [
            other for other in context.list_opponents(actor) if context.get_fate(other) is None
        ]

    def suggest_interrupt(self, key: str) -> Hint:
        if self.partner.list_param_values(key, "using"):
            if hint := self.suggest_attack(key, "This attack is already paid for."):
                return hint
        elif key.startswith("readied:"):
            return Hint(Move(key), "A readied action is lost if your next turn comes first.")
        return Hint(Move(PASS), "An attack now would bring you no nearer to winning.")

    def iter_hints(self) -> Iterator[Hint | None]:
        context, actor = self.context, self.actor
        yield self.suggest_if_open("escape", "It costs nothing, and the ropes allow little else.")
        if context.turn.attacks:
            yield self.suggest_attack(
                "attack-again", "The Assault has already paid for this attack."
            )
        if context.can_act(actor):
            if actor.heat is not None:
                yield self.suggest_if_open(
                    "stop-drop-and-roll", "Fire burns you as each of your turns ends."
                )
            yield self.suggest_draw()
            if actor.prone and (self.is_runner or not actor.grappling):
                yield self.suggest_if_open(
                    "stand-up", "Lying down slows you, and spoils your melee attacks."
                )
            if (
                context.turn.actions.remaining_count
                and self.opponents
                and (actor.grappling or not self.is_runner)
            ):
                yield from self.iter_combat_hints()
            if self.goal and self.is_runner:
                yield from self.iter_goal_hints(self.goal)
        yield Hint(Move("end-turn"), "Nothing that is left of this turn would help.")

    def suggest_if_open(self, key: str, reason: str) -> Hint | None:
        return Hint(Move(key), reason) if key in self.options else None

    def suggest_draw(self) -> Hint | None:
        context, actor = self.context, self.actor
        if self.is_captor:
            rope = self.partner.draw_rope()
            return Hint(rope, "Drawing is free, and Tie Up needs it in hand.") if rope else None
        if self.is_runner or actor.grappling or context.list_wielded(actor):
            return None
        damage = {key: weapon.damage for key, weapon in context.data.weapons.items()}
        weapons = [
            item for item in self.partner.list_param_values("draw-item", "item") if item in damage
        ]
        if not weapons:
            return None
        move = Move("draw-item", {"item": max(weapons, key=damage.__getitem__)})
        return Hint(move, "Drawing a weapon is free, and it does at least as well as a fist.")

    def iter_goal_hints(self, goal: Goal) -> Iterator[Hint | None]:
        context, actor, goal_name = self.context, self.actor, goal.name.lower()
        routes = find_routes(context, actor, goal.box)
        if context.turn.stride:
            reason = f"These meters are paid for, and bring you nearer to the {goal_name}."
            yield self.suggest_destination(routes, "keep-moving", context.turn.stride, reason)
        closed_doors = (door for door in context.state.doors if not door.open)
        door = next(
            (
                d
                for d in closed_doors
                if actor.at.measure_distance(context.find_doorstep(actor, d.key)) <= MIN_STEP_METERS
            ),
            None,
        )
        door_reason = f"The way to the {goal_name} lies through this door."
        if door and (action := find_door_action(context, actor, door)):
            if door.key in self.partner.list_param_values(action.key, "door"):
                yield Hint(Move(action.key, {"door": door.key}), door_reason)
            return
        sneak = context.data.get_entry("sneak", Sneak)
        stealth = actor.stealth + sneak.stealth
        guards = [(context.get_guard(e.name)[0], e) for e in self.partner.enemies if e.watch]
        if guards and not any(can_notice(guard, e.perception, stealth) for guard, e in guards):
            reason = f"Sneaking, you near the {goal_name} and no guard notices you in time."
            yield self.suggest_destination(
                routes, "sneak", compute_sneak_meters(sneak, context.get_speed(actor)), reason
            )
        reason = f"This is the quickest way to the {goal_name}."
        yield self.suggest_destination(
            routes, "move", context.get_speed(actor, running=True), reason
        )
        if door and door.key in self.partner.list_param_values("heavy-attack", "target"):
            params = {"target": door.key, "using": next(iter(context.list_wielded(actor)), UNARMED)}
            yield Hint(Move("heavy-attack", params), f"{door_reason} It is too heavy, so break it.")

    def suggest_destination(
        self, routes: Routes, key: str, meters: float, reason: str
    ) -> Hint | None:
        if key not in self.options:
            return None
        actor, destinations = self.actor, Destinations(self.context, self.actor, meters)
        current_meters = routes.measure_from(actor.at)
        costs = {
            name: remaining_meters
            + THREAT_PENALTY_METERS
            * sum(self.context.can_reach(e, at) for e in self.partner.enemies)
            for name, at in destinations.items()
            if (remaining_meters := routes.measure_from(at)) < current_meters - MIN_STEP_METERS
        }
        best = min(costs, key=costs.__getitem__, default=None)
        return Hint(Move(key, {"to": best}), reason) if best else None

    def iter_combat_hints(self) -> Iterator[Hint | None]:
        context, actor, actions = self.context, self.actor, self.context.turn.actions
        if "tie-up" in self.options and not self.is_runner:
            yield self.suggest_aim()
            yield Hint(Move("tie-up"), "You have the grapple and the rope: knots make a prisoner.")
        taught_ids = context.config.get_taught_moves(actor.side)
        if "melee-guard" in taught_ids and not self.partner.is_engaged():
            reason = f"Let {self.opponents[0].name} come to you, and the guard strikes first."
            yield self.suggest_if_open("melee-guard", reason)
        if actions.standard:
            plans = sorted(self.iter_attack_plans(), key=lambda plan: -plan[0])
            yield from (hint for score, hint in plans if score)
        if self.should_retreat():
            yield self.suggest_retreat()
        elif not (self.is_runner or self.partner.is_engaged() or self.has_useful_shot()):
            nearest = self.opponents[0]
            move = self.partner.choose_approach(
                (nearest.at,), None, "move", context.get_speed(actor, running=True)
            )
            yield Hint(move, f"You must get nearer to attack {nearest.name}.") if move else None

    def should_retreat(self) -> bool:
        """Return whether retreating after an attack costs an enemy more than Aim gains."""
        context, actor = self.context, self.actor
        close = [enemy for enemy in self.partner.enemies if context.can_touch(enemy, actor)]
        if self.goal or actor.grappling or not close or any(e.watch for e in self.partner.enemies):
            return False
        if "aim" in context.config.scene.taught_moves:  # Such a scene needs Aim on both sides.
            return False
        return not any(
            context.data.weapons[key].ranges for e in close for key in context.list_wielded(e)
        )

    def suggest_retreat(self) -> Hint | None:
        """Suggest the nearest point out of reach to which the fewest enemies have a clear Rush."""
        context, actor, enemies = self.context, self.actor, self.partner.enemies
        if "move" not in self.options:
            return None
        threats = {
            name: (
                sum(is_clear(e.at, at, context.obstacles) for e in enemies),
                actor.at.measure_distance(at),
            )
            for name, at in Destinations(
                context, actor, context.get_speed(actor, running=True)
            ).items()
            if not any(context.can_reach(enemy, at) for enemy in enemies)
        }
        best = min(threats, key=threats.__getitem__, default=None)
        reason = f"Step out of reach, and {enemies[0].name} must spend an action to follow you."
        return Hint(Move("move", {"to": best}), reason) if best else None

    def has_useful_shot(self) -> bool:
        """Return whether an attack from the current position has a positive score."""
        best = self.find_best_attack(
            self.actor, self.context.data.get_entry("heavy-attack", AttackAction)
        )
        return best is not None and best.score > 0

    def iter_attack_plans(self) -> Iterator[tuple[float, Hint | None]]:
        """Yield the total score of each plan for this turn's attacks, and its next move."""
        context, actor, data = self.context, self.actor, self.context.data
        both = context.turn.actions == BOTH and not actor.owed
        assault, heavy = (
            data.get_entry("assault", MultiAttack),
            data.get_entry("heavy-attack", AttackAction),
        )
        further = assault.compute_attack_count(len(context.list_wielded(actor))) - 1
        aim = self.suggest_aim() if both and not (self.is_runner or self.should_retreat()) else None
        aimed = actor._replace(aimed=actor.aimed or aim is not None)
        hint = aim or self.suggest_attack(
            "assault", "An Assault gives the most attacks for one action."
        )
        yield self.score_action(aimed, assault) + further * self.score_action(actor, assault), hint
        hint = aim or self.suggest_attack(
            "heavy-attack", "One heavy attack is your best from here."
        )
        yield self.score_action(aimed, heavy), hint
        destinations = Destinations(context, actor, context.get_speed(actor, running=True))
        for name in [other.name for other in self.opponents if other.name in destinations]:
            moved_actor = actor._replace(at=destinations[name])
            if both and "move" in self.options:
                score = max(
                    (further + 1) * self.score_action(moved_actor, assault),
                    self.score_action(moved_actor, heavy),
                )
                reason = f"From beside {name}, your standard action can still attack."
                yield score, Hint(Move("move", {"to": name}), reason)
            rush = self.find_best_attack(
                moved_actor._replace(aimed=aimed.aimed), data.get_entry("rush", AttackAction)
            )
            if rush and rush.target == name and "rush" in self.options:
                move = Move("rush", {"target": name, "using": rush.using})
                yield rush.score, aim or Hint(move, f"A Rush reaches {name} and attacks at once.")

    def suggest_aim(self) -> Hint | None:
        if self.actor.aimed or self.context.turn.actions != BOTH or self.actor.owed:
            return None
        return self.suggest_if_open(
            "aim", "You need not move, and Aim makes the next attack likelier to hit."
        )

    def suggest_attack(self, key: str, reason: str) -> Hint | None:
        """Suggest the best target and form of attack that option `key` offers."""
        if key not in self.options:
            return None
        context, actor = self.context, self.actor
        entry = context.data.get_entry(
            (self.options[key].action or "").partition("/")[2], AttackAction
        )
        targets, forms = (
            self.partner.list_param_values(key, "target"),
            self.partner.list_param_values(key, "using"),
        )
        prompt = get_open_prompt(context.state)
        if isinstance(prompt, GuardPrompt):
            actor, targets = (
                actor._replace(at=prompt.find_attack_position(context)),
                [prompt.target],
            )
        best = self.find_best_attack(actor, entry, targets)
        if best is None or not best.score or best.using not in forms:
            return None
        params = {"using": best.using} | ({} if key == "guard-attack" else {"target": best.target})
        purpose = {
            "grapple": f"A grapple stops {best.target} from getting away.",
            "shove": f"A shove breaks {best.target}’s grapple.",
        }.get(best.using, f"{best.target} is the one whom it brings nearest to falling.")
        return Hint(Move(key, params), f"{reason} {purpose}")

    def score_action(self, actor: FighterState, action: AttackAction) -> float:
        best = self.find_best_attack(actor, action)
        return best.score if best else 0

    def find_best_attack(
        self, actor: FighterState, action: AttackAction, targets: Collection[str] | None = None
    ) -> RatedAttack | None:
        rated = []
        for other, using in product(self.opponents, list_attack_forms(self.context, actor, action)):
            if (targets is None or other.name in targets) and self.is_suitable(other, using):
                with suppress(RefusedError):
                    attack = build_attack(self.context, actor, action, other.name, using)
                    rated.append(RatedAttack(self.score_attack(attack, other), other.name, using))
        return max(rated, key=lambda each: each.score, default=None)

    def is_suitable(self, other: FighterState, using: str) -> bool:
        """Return whether attacking `other` with `using` suits the scene's goal."""
        if self.is_runner and self.actor.grappling:
            return using == "shove" and other.name in self.actor.grappling
        if self.is_captor:
            safe = (
                other.name in self.actor.grappling
                and not self.context.find_rope(self.actor)
                and not other.bonds
            )
            return using == "grapple" or (using == UNARMED and safe)
        return using not in HOLDS

    def score_attack(self, attack: Attack, other: FighterState) -> float:
        """Return the probability of a hold, or the mean fraction of `other`'s HP removed."""
        summed = sum_attack(self.context.table, attack)
        if summed is None:
            return 0
        hits = SIX + 1 - compute_min_hit_face(self.context.table, summed.accuracy, summed.defense)
        required_wounds = (
            1 if attack.manner in HOLDS else other.hp - self.context.data.tables.down_at
        )
        wounds = sum(
            min(summed.compute_wounds(max(face + summed.bonus, 0)), required_wounds)
            for face in D6.faces
        )
        return (hits * wounds + CRITICAL_ONLY_SCORE * bool(hits)) / (required_wounds * SIX**2)
