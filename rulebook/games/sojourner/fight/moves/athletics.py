"""Sprint, Jump and Tumble in a fight."""

from rulebook.authoring import Move, Option, Verdict, refuse, require
from rulebook.games.sojourner.entries import Jump, Movement, Sprint, Tumble
from rulebook.games.sojourner.fight.context import EffectAndParams, MoveContext
from rulebook.games.sojourner.fight.errata import TUMBLE_THROUGH_HAZARDS
from rulebook.games.sojourner.fight.grid import format_square, parse_square
from rulebook.games.sojourner.fight.moves.travel import (
    exclude_current_square,
    prepare_jump_travel,
    prepare_travel,
)
from rulebook.games.sojourner.fight.positions import Layout, create_name_pick
from rulebook.games.sojourner.fight.state import AbilityUse, AfterMoving, ChooseSquare, Walk
from rulebook.games.sojourner.mechanics.athletics import (
    compute_crossing_cost,
    roll_sprint,
    roll_tumble,
    roll_tumble_past_hazard,
)
from rulebook.games.sojourner.mechanics.creature import Square
from rulebook.games.sojourner.mechanics.limits import explain_movement, get_movement_spaces


def prepare_sprint(layout: Layout, use: AbilityUse[Sprint]) -> EffectAndParams:
    return prepare_travel(layout, use, _finish_sprint, exclude_current_square(layout[use.who]))


def _finish_sprint(context: MoveContext, use: AbilityUse[Sprint], move: Move) -> Verdict:
    return roll_sprint(context, use.who, use.action, "sprints")


def prepare_jump(layout: Layout, use: AbilityUse[Jump]) -> EffectAndParams:
    """Prepare a standalone Jump, which is part of a Reposition."""
    reposition = layout.data.get_entry("reposition", Movement)
    return prepare_jump_travel(layout, AbilityUse(reposition, use.who, use.slot), None, None)


def prepare_tumble(layout: Layout, use: AbilityUse[Tumble]) -> EffectAndParams:
    name = use.who
    refuse(layout.find_immobility_reason(name))
    approach_spaces = get_movement_spaces(layout[name], use.action) - compute_crossing_cost(
        layout.data, 1
    )
    squares = {
        c.name: c.square for c in layout.undefeated if c.name != name and c.is_known_to(name)
    }
    if TUMBLE_THROUGH_HAZARDS.applies_to(layout.revision):
        squares |= {
            key: square for key, square in get_hazard_squares(layout).items() if key not in squares
        }
    routes = {
        target: route
        for target, square in squares.items()
        if approach_spaces >= 0
        and (route := layout.find_approach_route(name, square, approach_spaces))
    }
    require(routes, "No creature or hazard is near enough to pass through.")

    def approach_target(context: MoveContext, move: Move) -> None:
        route = routes[move.text("target")]
        remaining_movement = explain_movement(context, name, use.action) - route.cost
        context.start_walk(Walk(name, route.path))
        context.enqueue_tasks(
            AfterMoving(
                _finish_tumble, use, Move(move.id, {**move.params, "left": remaining_movement})
            )
        )

    return approach_target, (create_name_pick("target", "Pass through", routes),)


def get_hazard_squares(layout: Layout) -> dict[str, Square]:
    """Return the unoccupied hazard squares, keyed by names such as `Spores at a7`."""
    free = layout.grid.toxic - {creature.square for creature in layout.undefeated}
    return {f"{layout.grid.terrain[s].name} at {format_square(s)}": s for s in sorted(free)}


def _finish_tumble(context: MoveContext, use: AbilityUse[Tumble], move: Move) -> Verdict:
    name, target = use.who, move.text("target")
    roll = _tumble_past_creature if target in context.creatures else _tumble_past_hazard
    through, verdict = roll(context, use, target)
    if through is not None:
        reason = "The Tumble has movement left."
        remaining_move = ChooseSquare(
            name, name, move.number("left"), reason, "walk", True, through
        )
        context.queued.insert(0, remaining_move)
    return verdict


def _tumble_past_creature(
    context: MoveContext, use: AbilityUse[Tumble], target: str
) -> tuple[frozenset[Square] | None, Verdict]:
    """Return the squares made passable (`None` if there is no roll), and the verdict."""
    name, dice, against = use.who, context[target].dice, use.action.against
    if context.get_distance(name, target) > 1 or context[target].defeated:
        return None, Verdict("short", f"{name} has no chance to pass through {target}.")
    best_first = sorted(against, key=dice.__getitem__, reverse=True)
    options = [Option(skill, f"{skill.title()} (d{dice[skill]})") for skill in best_first]
    partial_verdict = Verdict("waiting", f"{name} tries to tumble through {target}.")
    chosen = context.ask_option(target, "Block the way with which skill?", options, partial_verdict)
    skills = tuple(skill for skill in against if skill == chosen)
    passed, verdict = roll_tumble(context, name, use.action, target, skills)
    return frozenset([context[target].square] * passed), verdict


def _tumble_past_hazard(
    context: MoveContext, use: AbilityUse[Tumble], target: str
) -> tuple[frozenset[Square] | None, Verdict]:
    name, grid, square = use.who, context.grid, parse_square(target.rpartition(" ")[2])
    toxin = grid.terrain[square].toxin
    if toxin is None or grid.get_distance(context[name].square, square) > 1:
        return None, Verdict("short", f"{name} does not reach the hazard.")
    context.note("tumble", f"A hazard rolls a die of its own: here a d{toxin.die}.")
    passed, verdict = roll_tumble_past_hazard(context, name, use.action, target, toxin.die)
    return grid.find_region(square) - context.get_blocked_squares(
        name
    ) if passed else frozenset(), verdict
