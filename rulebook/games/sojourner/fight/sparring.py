"""The sparring partner: a fixed priority list, with no search."""

from collections.abc import Mapping, Sequence

from rulebook.authoring import Choice, FightPolicy, Move, Option, Pick
from rulebook.games.sojourner.fight.config import FightConfig
from rulebook.games.sojourner.fight.grid import format_square
from rulebook.games.sojourner.fight.moves.hazards import FALL
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import (
    END_TURN,
    PASS,
    AbilityOffer,
    ChooseSquare,
    FightState,
    PendingAttack,
    Task,
)
from rulebook.games.sojourner.mechanics.creature import Creature, Square

OptionsById = Mapping[str, Option]

_MAX_ROUTE_COST = 99
_MIN_PACIFY_PRESENCE = 10
_ATTACKS = ("strike", "shoot", "jab")
_MELEE_ATTACKS = ("strike", "jab")
_BOND_MOVE_IDS = ("reposition", "rally")
_PRIORITY_BOONS = (
    "critical-success",
    "counterattack",
    "mass-influence",
    "assail",
    "skirmish",
    "soft-landing",
)


class SparringPolicy(FightPolicy[FightConfig, FightState]):
    def choose_move(self, state: FightState, options: Mapping[str, Option]) -> Move:
        if state.active is None:
            return Move("initiative")
        layout = self.config.create_turn_layout(state)
        if state.agenda:
            return choose_task_move(layout, state.agenda[0], options)
        return choose_turn_move(layout, state.active, options, self.config.scene.morale)

    def choose_option(self, state: FightState, choice: Choice) -> str:
        return choose_option(state[choice.who], choice)


def choose_turn_move(layout: Layout, name: str, offered: OptionsById, morale: bool) -> Move:
    actor = layout[name]
    has_maneuver, has_action = "maneuver" not in actor.spent, "action" not in actor.spent
    if actor.aloft:
        return Move(FALL)
    if actor.bonds and END_TURN not in offered:
        fleeing = ("steer-mount", *_BOND_MOVE_IDS) if actor.get_bond("maneuver") else ()
        relaxing = ("rally",) if any(bond.kind == "relax" for bond in actor.bonds) else ()
        bond_move = find_first_open(offered, *fleeing, *relaxing, *_ATTACKS, "wrestle", "escape")
        return bond_move or Move(next(iter(offered)))

    prefers_pacify = (
        morale and actor.side == "heroes" and actor.dice["presence"] >= _MIN_PACIFY_PRESENCE
    )
    if prefers_pacify and "pacify" in offered:
        unexhausted_targets = [
            target for target in get_pick_options(offered["pacify"]) if not layout[target].exhausted
        ]
        if unexhausted_targets:
            return Move("pacify", {"target": unexhausted_targets[0]})
    missiles = actor.missiles if has_action or has_maneuver else ()
    usefulness = {
        "grip": not actor.gripping and actor.held != actor.wielded,
        "escape": has_maneuver and actor.grappled_by,
        "stand-up": has_maneuver and actor.prone,
        "swap-items": has_maneuver and needs_weapon(actor),
        "aim": has_maneuver and missiles and "shoot" in offered,
    }
    keys = [key for key, is_useful in usefulness.items() if is_useful]
    if has_action:
        keys += _ATTACKS if missiles else _MELEE_ATTACKS
    move = find_first_open(offered, *keys)
    if move is None and (has_maneuver or has_action):
        move = _choose_approach(layout, actor, offered)
    return move or Move(END_TURN)


def needs_weapon(creature: Creature) -> bool:
    """Return whether `creature` holds an unloaded weapon, or holds nothing and can draw."""
    unloaded = creature.unloaded
    has_unloaded = bool(unloaded) and any(item.name in unloaded for item in creature.held)
    return has_unloaded or (not creature.held and bool(creature.carried))


def choose_task_move(layout: Layout, task: Task, offered: OptionsById) -> Move:
    if isinstance(task, PendingAttack):
        actor, attack = layout[task.declared.target], task.declared.action
        prefers_guard = actor.dice["might"] > actor.dice["reflex"] and actor.stamina_left > 1
        return Move("guard" if prefers_guard and actor.armor_block >= attack.damage else "dodge")
    if isinstance(task, ChooseSquare):
        return Move("step" if task.gait == "push" else PASS)
    bound_moves = _BOND_MOVE_IDS if isinstance(task, AbilityOffer) and task.mandatory else ()
    return find_first_open(offered, *bound_moves, *_ATTACKS, "act-after", "glide", FALL) or Move(
        PASS
    )


def choose_option(actor: Creature, choice: Choice) -> str:
    """Return the first open priority boon, or else accept Stress unless it would exhaust."""
    ids = [option.id for option in choice.open]
    for key in _PRIORITY_BOONS:
        if key in ids:
            return key
    if actor.stamina_left > 1:
        return ids[0]
    return next((key for key in ids if key not in ("exhaust", "stress")), ids[0])


def find_first_open(offered: OptionsById, *keys: str) -> Move | None:
    for key in keys:
        if key in offered:
            return Move(key)
    return None


def get_pick_options(option: Option) -> Mapping[str, str]:
    """Return the options of the move's first parameter: its targets or squares."""
    control = option.params[0]
    assert isinstance(control, Pick)
    return control.options


def list_approach_squares(layout: Layout, actor: Creature, goals: Sequence[Square]) -> list[str]:
    """Return the squares of the cheapest route to within reach of any of `goals`, last first."""
    reach = actor.reach
    if any(layout.grid.get_distance(goal, actor.square) <= reach for goal in goals):
        return []
    routes = [layout.find_approach_route(actor.name, g, _MAX_ROUTE_COST, reach) for g in goals]
    route = min(filter(None, routes), default=None)
    return [format_square(square) for square in reversed(route.path[1:])] if route else []


def _choose_approach(layout: Layout, actor: Creature, offered: OptionsById) -> Move | None:
    """Return a move toward the nearest enemy, or a Search if all enemies are hidden."""
    enemies = [enemy for enemy in layout.list_enemies(actor.name) if not enemy.steed]
    known = [enemy for enemy in enemies if enemy.is_known_to(actor.name)]
    if (bond := actor.get_bond("action")) and bond.kind == "thrash":
        known = [enemy for enemy in known if enemy.name == bond.other] or known
    if known and actor.missiles and "action" in actor.spent:
        return None
    squares = list_approach_squares(layout, actor, [enemy.square for enemy in known or enemies])
    near = not known and any(
        layout.get_distance(actor.name, enemy.name) <= actor.speed for enemy in enemies
    )
    if not (squares or near):
        return None
    for key in ("search",) if near else ("reposition", "sprint"):
        if key in offered:
            destinations = get_pick_options(offered[key]) if squares else {}
            reachable = [square for square in squares if square in destinations]
            if reachable or near:
                return Move(key, {"to": reachable[0]} if reachable else {})
    return None
