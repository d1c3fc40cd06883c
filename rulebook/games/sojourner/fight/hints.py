"""Heuristics that suggest a move with a reason, and outplay the sparring partner."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from rulebook.authoring import Choice, Die, Hint, Keep, Move, get_defaults
from rulebook.games.sojourner.entries import Attack, Defend, Influence, Rolled, Shoot
from rulebook.games.sojourner.fight.bonds import describe_obligation, get_mandatory_bonds
from rulebook.games.sojourner.fight.grid import format_square
from rulebook.games.sojourner.fight.moves.hazards import FALL
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.sparring import (
    OptionsById,
    SparringPolicy,
    choose_option,
    choose_task_move,
    choose_turn_move,
    get_pick_options,
    list_approach_squares,
    needs_weapon,
)
from rulebook.games.sojourner.fight.state import (
    AS_ACTION,
    END_TURN,
    PASS,
    AbilityOffer,
    FightChoice,
    FightState,
    PendingAttack,
    Task,
)
from rulebook.games.sojourner.mechanics.attack_declaration import compute_range_modifiers
from rulebook.games.sojourner.mechanics.creature import Creature
from rulebook.games.sojourner.mechanics.limits import find_refusal

_ATTACKS = ("strike", "shoot", "jab")
_PRIORITY_BOONS = ("critical-success", "counterattack")
_EXHAUSTION_SCORE = 0.45
"""The score for exhausting an enemy, where defeating one scores 1."""


class _ScoredHint(NamedTuple):
    score: float
    hint: Hint


class HintPolicy(SparringPolicy):
    def suggest_move(self, state: FightState, options: OptionsById) -> Hint:
        if state.active is None:
            return Hint(Move("initiative"), "The fight begins by seeing which unit goes first.")
        layout, morale = self.config.create_turn_layout(state), self.config.scene.morale
        if state.agenda:
            return _suggest_task_move(layout, state.agenda[0], options, morale)
        taught_ids = self.config.get_taught_moves(layout[state.active].side)
        if taught_ids and END_TURN in options:
            options = {key: options[key] for key in (*taught_ids, END_TURN) if key in options}
        hint = _select_turn_hint(layout, state.active, options, morale)
        if layout[state.active].bonds and get_defaults(options[hint.move.id].params).get(AS_ACTION):
            return Hint(hint.move, "You declared this, and any other action would cost you Stress.")
        return hint

    def suggest_option(self, state: FightState, choice: Choice) -> Hint:
        current_state = choice.state if isinstance(choice, FightChoice) else state
        actor = self.config.create_layout(current_state)[choice.who]
        by_id = {option.id.removeprefix("their-"): option for option in choice.open}
        recovery_ids = ("quick-rally",) * (actor.stress > 0 and actor.stamina_left <= 1)
        preferred_ids = (*_PRIORITY_BOONS, *recovery_ids, "mass-influence", "assail", "skirmish")
        preferred_ids += ("quick-rally",) * (actor.stress > 0) + (
            "soft-landing",
            "banter",
            "assist",
            "prone",
            "relax",
        )
        option = next((by_id[key] for key in preferred_ids if key in by_id), None)
        option = option or by_id[choose_option(actor, choice).removeprefix("their-")]
        return Hint(Move(option.id), f"{option.label} serves you best here. {option.help}".strip())


def _select_turn_hint(layout: Layout, name: str, offered: OptionsById, morale: bool) -> Hint:
    actor = layout[name]
    if actor.aloft:
        return Hint(Move(FALL), "Get down, to where you can move again.")
    if END_TURN not in offered:
        return Hint(
            choose_turn_move(layout, name, offered, morale),
            describe_obligation(get_mandatory_bonds(actor)[0]),
        )
    if hint := _suggest_preparation(actor, offered):
        return hint
    known_enemies = [e for e in layout.list_enemies(name) if e.is_known_to(name) and not e.steed]
    if not known_enemies:
        return _suggest_search(layout, actor, offered)
    candidates = (
        list(_iter_scored_hints(layout, actor, offered, morale))
        if "action" not in actor.spent
        else []
    )
    best = max(candidates, key=lambda candidate: candidate.score, default=None)
    if hint := _suggest_approach(
        layout, actor, known_enemies, offered, best.score if best else 0, morale
    ):
        return hint
    if best and best.hint.move.id == "shoot" and "maneuver" not in actor.spent and "aim" in offered:
        return Hint(Move("aim"), "Your maneuver is free, and Aim gives the shot edge.")
    return best.hint if best else _suggest_final_move(layout, actor, known_enemies, offered)


def _suggest_task_move(layout: Layout, task: Task, offered: OptionsById, morale: bool) -> Hint:
    actor = layout[task.who]
    if isinstance(task, PendingAttack):
        return _suggest_defense(layout, actor, task.declared.action)
    if isinstance(task, AbilityOffer) and task.mandatory:
        return Hint(
            choose_task_move(layout, task, offered), "A bond leaves the mount no other move."
        )
    if isinstance(task, AbilityOffer):
        if candidates := list(_iter_scored_hints(layout, actor, offered, morale)):
            return max(candidates, key=lambda candidate: candidate.score).hint
        known_enemies = [e for e in layout.list_enemies(actor.name) if e.is_known_to(actor.name)]
        if "reposition" in offered and (
            square := _find_approach_square(layout, actor, known_enemies, offered)
        ):
            return Hint(Move("reposition", {"to": square}), "This brings an enemy into reach.")
    move = choose_task_move(layout, task, offered)
    if move.id == PASS:
        return Hint(move, "Nothing here would improve your position.")
    return Hint(move, offered[move.id].help or "This keeps you in the fight.")


def _suggest_preparation(actor: Creature, offered: OptionsById) -> Hint | None:
    has_maneuver = "maneuver" not in actor.spent
    steps = (
        (
            "grip",
            actor.held != actor.wielded,
            "Put both hands on your weapon, so that you wield it.",
        ),
        (
            "rally",
            has_maneuver and actor.exhausted and actor.stress,
            "Exhaustion costs edge on every roll, and a Rally ends it.",
        ),
        (
            "swap-items",
            has_maneuver and needs_weapon(actor),
            "A ready weapon deals Damage at once.",
        ),
    )
    return next(
        (Hint(Move(key), reason) for key, due, reason in steps if due and key in offered), None
    )


def _iter_scored_hints(
    layout: Layout, actor: Creature, offered: OptionsById, morale: bool
) -> Iterator[_ScoredHint]:
    """Yield a scored hint for each legal Attack and Influence on each target."""
    for key in (*_ATTACKS, *layout.data.get_entries(Influence)):
        if key in offered:
            action = layout.data.get_entry(key, Rolled)
            for target in map(layout.__getitem__, get_pick_options(offered[key])):
                if score := _score_action(layout, actor, action, target, morale):
                    move = Move(key, {"target": target.name})
                    yield _ScoredHint(score, Hint(move, _explain_target(action, target, morale)))


def _score_action(
    layout: Layout, actor: Creature, action: Rolled, target: Creature, morale: bool
) -> float:
    data, exhausted_edge = layout.data, layout.data.tables.exhausted_edge
    surrenders = morale and target.side == "foes"
    per_stress = (
        0 if target.exhausted else (1 if surrenders else _EXHAUSTION_SCORE) / target.stamina_left
    )
    per_damage = (
        1 / ((target.vitality or 1) - target.damage) / (1 + (surrenders and target.exhausted))
    )
    actor_edge, target_edge = exhausted_edge * actor.exhausted, exhausted_edge * target.exhausted
    if isinstance(action, Influence):
        dice = (
            actor.get_best_die(action.skills),
            actor_edge,
            target.get_best_die(data.get_entry("focus", Rolled).skills),
            target_edge,
        )
        success_chance = _estimate_chance(*dice, 0) * (target.stamina_left > 1)
        return (
            per_stress
            * (success_chance + action.stress * _estimate_chance(*dice, action.margin))
            / (1 + 9 * target.steed)
        )
    assert isinstance(action, Attack)
    skills = action.skills
    if isinstance(action, Shoot):
        increment = max(item.increment for item in actor.missiles)
        crowded = bool(layout.list_targets(actor.name, 1, attack=False))
        edges = compute_range_modifiers(
            action, layout.get_distance(actor.name, target.name), increment, crowded
        )
        actor_edge += sum(edge.amount for edge in edges)
    elif kinds := [item.kind for item in actor.wielded if item.melee and action.damage]:
        skills = tuple(
            s
            for kind, kind_skills in data.tables.weapon_skills.items()
            if kind in kinds
            for s in kind_skills
        )
    damage = action.damage or action.exhausted_damage * target.exhausted
    dodge = target.get_best_die(data.get_entry("defend", Defend).dodge_skills)
    hit = _estimate_chance(actor.get_best_die(skills), actor_edge, dodge, target_edge, 0)
    return hit * (damage * per_damage + action.stress * per_stress) / (1 + 9 * target.steed)


@cache
def _estimate_chance(
    sides: int, edge: int, target_sides: int, target_edge: int, margin: int
) -> float:
    """Estimate the chance to succeed by `margin`, ignoring boons and using edge as extra dice."""
    (actor_weights, total), (target_weights, target_total) = (
        Keep("", Die(n), 1 + abs(net_edge), worst=net_edge < 0).compute_weights()
        for n, net_edge in ((sides, edge), (target_sides, target_edge))
    )
    wins = (
        actor_weights[a] * target_weights[b]
        for a, b in product(actor_weights, target_weights)
        if a - b >= margin
    )
    return sum(wins) / (total * target_total)


def _explain_target(action: Rolled, target: Creature, morale: bool) -> str:
    name = target.name
    if isinstance(action, Attack) and (action.damage or target.exhausted):
        remaining_vitality = (target.vitality or 0) - target.damage
        prefix = f"{name} is exhausted and defends badly" if target.exhausted else f"Go for {name}"
        return f"{prefix}: {remaining_vitality} more Damage defeats them."
    goal = (
        "exhausted foes give up" if morale and target.side == "foes" else "the exhausted roll badly"
    )
    return f"{target.stamina_left} more Stress exhausts {name}, and {goal}."


def _suggest_approach(
    layout: Layout,
    actor: Creature,
    known_enemies: list[Creature],
    offered: OptionsById,
    score: float,
    morale: bool,
) -> Hint | None:
    """Suggest moving to an enemy that scores higher than `score`, the best from here."""
    action = layout.data.get_entry(
        "strike" if any(i.melee for i in actor.wielded) else "jab", Attack
    )
    if "action" in actor.spent or find_refusal(actor, action):
        return None
    exerting = "maneuver" in actor.spent
    if exerting and (
        actor.stamina_left <= 2 or "exert" not in offered or actor.get_bond("maneuver")
    ):
        return None
    routes = {
        enemy.name: route
        for enemy in known_enemies
        if (route := layout.find_approach_route(actor.name, enemy.square, actor.speed, actor.reach))
        and route.cost
    }
    scores = {name: _score_action(layout, actor, action, layout[name], morale) for name in routes}
    target = max(scores, key=scores.__getitem__, default=None)
    if target and scores[target] > score * 1.2:
        if exerting:
            return Hint(
                Move("exert"), f"One more move brings {target} into reach, with your action left."
            )
        square = format_square(routes[target].path[-1])
        if "reposition" in offered and square in get_pick_options(offered["reposition"]):
            return Hint(
                Move("reposition", {"to": square}), f"From {square} you can {action.name} {target}."
            )
    if not score and (nearer := _find_approach_square(layout, actor, known_enemies, offered)):
        return Hint(Move("reposition", {"to": nearer}), "Nobody is in range, so get closer.")
    return None


def _find_approach_square(
    layout: Layout, actor: Creature, enemies: list[Creature], offered: OptionsById
) -> str | None:
    if "reposition" not in offered:
        return None
    squares = list_approach_squares(layout, actor, [enemy.square for enemy in enemies])
    return next(
        (square for square in squares if square in get_pick_options(offered["reposition"])), None
    )


def _suggest_final_move(
    layout: Layout, actor: Creature, known_enemies: list[Creature], offered: OptionsById
) -> Hint:
    has_maneuver = "maneuver" not in actor.spent
    if actor.stamina_left > 2 - has_maneuver and "off-hand-attack" in offered:
        return Hint(Move("off-hand-attack"), "You have Stamina to spare for a second Attack.")
    if actor.stress and "rally" in offered:
        return Hint(Move("rally"), "Nothing better is left to do, and a Rally removes Stress.")
    if has_maneuver and actor.grappled_by and "escape" in offered:
        return Hint(Move("escape"), "Break the hold, so that you can move next turn.")
    if has_maneuver and actor.prone and "stand-up" in offered:
        return Hint(Move("stand-up"), "Your maneuver is free, so get back on your feet.")
    return Hint(Move(END_TURN), "Nothing that is left would help.")


def _suggest_search(layout: Layout, actor: Creature, offered: OptionsById) -> Hint:
    """Suggest searching each cover square in rotation, since hiding requires cover."""
    covers = [square for square, terrain in layout.grid.terrain.items() if terrain.cover]
    if "search" not in offered:
        return Hint(Move(END_TURN), "No enemy is in sight, and you cannot Search again this turn.")
    goal = covers[layout.state.round // 3 % len(covers)] if covers else actor.square
    squares = [
        s
        for s in list_approach_squares(layout, actor, [goal])
        if s in get_pick_options(offered["search"])
    ]
    move = Move("search", {"to": squares[0]} if squares else {})
    return Hint(move, "No enemy is in sight, so Search near cover.")


def _suggest_defense(layout: Layout, actor: Creature, attack: Attack) -> Hint:
    defend = layout.data.get_entry("defend", Defend)
    damage = attack.damage or attack.exhausted_damage * actor.exhausted
    if damage > actor.armor_block:
        return Hint(
            Move("dodge"), "A Guard would let the Damage through, and a Dodge avoids it all."
        )
    stronger = actor.get_best_die(defend.guard_skills) > actor.get_best_die(defend.dodge_skills)
    if stronger and (actor.exhausted or (damage and actor.stamina_left > defend.guard_stress)):
        return Hint(Move("guard"), "Guard rolls your better die, and stops all of this Attack.")
    return Hint(Move("dodge"), "A Dodge costs nothing, while a Guard always costs Stress.")
