"""The movement that starts an ability: a walk, or a straight run and a jump."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from rulebook.authoring import Flag, Move, Number, Values, Verdict, format_count, refuse, require
from rulebook.games.sojourner.entries import Jump, Movement
from rulebook.games.sojourner.fight.context import EffectAndParams, MoveContext, Params
from rulebook.games.sojourner.fight.grid import Grid, Path, Route, parse_square
from rulebook.games.sojourner.fight.positions import Layout, create_square_pick
from rulebook.games.sojourner.fight.state import AbilityUse, AfterMoving, ChooseSquare, Walk
from rulebook.games.sojourner.mechanics.athletics import pay_for_jump, roll_jump
from rulebook.games.sojourner.mechanics.creature import Creature, Square
from rulebook.games.sojourner.mechanics.limits import explain_movement, get_movement_spaces
from rulebook.games.sojourner.mechanics.movement import triggers_instants

FinishCallback = Callable[[MoveContext, Any, Move], Verdict | None]


class DestinationFilter(NamedTuple):
    """A predicate on an ability's end square, and the refusal if no square satisfies it."""

    accepts: Callable[[Square], object]
    refusal_reason: str


def prepare_travel(
    layout: Layout,
    use: AbilityUse[Movement],
    finish: FinishCallback,
    destination: DestinationFilter | None = None,
) -> EffectAndParams:
    """Prepare a move to a square that `destination` accepts, followed by `finish`."""
    spaces = get_movement_spaces(layout[use.who], use.action)
    if use.jumping:
        return prepare_jump_travel(layout, use, finish, destination)
    routes = layout.find_routes(use.who, spaces)
    if destination:
        routes = {square: route for square, route in routes.items() if destination.accepts(square)}
        require(routes, layout.find_immobility_reason(use.who) or destination.refusal_reason)
    return prepare_walk(layout, use, finish, routes)


def prepare_walk(
    layout: Layout,
    use: AbilityUse[Movement],
    finish: FinishCallback,
    routes: Mapping[Square, Route],
) -> EffectAndParams:
    def begin_walk(context: MoveContext, move: Move) -> None:
        grappled = context.find_grappled(use.who)
        if grappled and grappled.name != use.who:
            context.note("mounts", f"{grappled.name} is grappled, so {use.who} cannot move.")
        else:
            explain_movement(context, use.who, use.action)
        path = routes[parse_square(move.text("to"))].path
        context.start_walk(Walk(use.who, path, provokes=triggers_instants(use.action)))
        context.enqueue_tasks(AfterMoving(finish, use, move))

    paths = (route.path for route in routes.values())
    risks = layout.describe_risks(use.who, paths, triggers_instants(use.action))
    return begin_walk, (create_square_pick(routes, layout[use.who].square, risks=risks),)


def exclude_current_square(creature: Creature) -> DestinationFilter:
    return DestinationFilter(creature.square.__ne__, "There is no square to move to.")


def prepare_jump_travel(
    layout: Layout,
    use: AbilityUse[Movement],
    finish: FinishCallback | None,
    destination: DestinationFilter | None,
) -> EffectAndParams:
    name, start = use.who, layout[use.who].square
    refuse(layout.find_immobility_reason(name))
    spaces = get_movement_spaces(layout[name], use.action)
    lines = {
        square: path
        for square, path in _find_jump_paths(layout, use).items()
        if path[2:] or layout.grid.get_descent(start, square)
        if destination is None or destination.accepts(square)
    }
    require(lines, "There is no clear line to jump along to a square that suits.")

    def start_run_up(context: MoveContext, move: Move) -> None:
        path, requested_run_up = lines[parse_square(move.text("to"))], move.number("run_up")
        run = _find_longest_run_up(layout.grid, path, requested_run_up, spaces)
        if len(run) - 1 < requested_run_up:
            context.note(
                "jump", f"That line allows a run-up of only {format_count(len(run) - 1, 'space')}."
            )
        action, cost = layout.data.get_entry("jump", Jump), layout.grid.compute_path_cost(run)
        remaining_movement = pay_for_jump(context, action, cost, len(path) - len(run), spaces)
        walk = Walk(name, run, provokes=triggers_instants(use.action))
        if walk.provokes:
            context.enqueue_with_interrupts(name, "moves", walk)
        else:
            context.enqueue_tasks(walk)
        planned = Move(move.id, {**move.params, "run_up": len(run) - 1, "left": remaining_movement})
        context.enqueue_tasks(AfterMoving(_finish_jump, use, planned))
        if finish:
            context.enqueue_tasks(AfterMoving(finish, use, move))

    text = "Run up to this many spaces of that line first, on level ground."
    landing = create_square_pick(lines, start, "Land on")
    length = Number("Run-up", text, 0, max(map(len, lines.values())) - 2, name="run_up")
    onward = Flag("Move on after landing", "With the movement that is left.", name="onward")

    def filter_params(values: Values) -> Params:
        path = lines[parse_square(str(values.get("to", landing.default)))]
        max_run_up = len(_find_longest_run_up(layout.grid, path, len(path), spaces)) - 1
        return (
            (landing, replace(length, high=max_run_up), onward) if max_run_up else (landing, onward)
        )

    return start_run_up, (landing, length, onward), filter_params


def _find_jump_paths(layout: Layout, use: AbilityUse[Movement]) -> dict[Square, Path]:
    creature = layout[use.who]
    spaces = (
        0 if layout.find_immobility_reason(use.who) else get_movement_spaces(creature, use.action)
    )
    return {
        p[-1]: p
        for p in layout.grid.iter_straight_paths(
            creature.square, spaces, layout.get_blocked_squares(use.who)
        )
    }


def _find_longest_run_up(grid: Grid, path: Path, max_run_up: int, movement: int) -> Path:
    """Return the longest level prefix of `path` that leaves enough `movement` for a jump."""
    runs = (path[: n + 1] for n in range(min(max_run_up, len(path) - 2), -1, -1))
    return next(
        run
        for run in runs
        if grid.compute_path_cost(run) + len(path) - len(run) <= movement
        and not any(grid.get_descent(square, run[0]) for square in run)
    )


def _finish_jump(context: MoveContext, use: AbilityUse[Movement], move: Move) -> Verdict:
    name, provokes = use.who, triggers_instants(use.action)
    path = _find_jump_paths(context, use).get(parse_square(move.text("to")))
    if path is None:
        return Verdict("short", f"{name} is stopped before the jump.")
    action = context.data.get_entry("jump", Jump)
    spaces, verdict = roll_jump(context, name, action, len(path) - 1, move.number("run_up"))
    context.queued.insert(0, Walk(name, path[: spaces + 1], "jump", provokes))
    if move.flag("onward"):
        reason = "There is movement left after the jump."
        context.enqueue_tasks(
            ChooseSquare(name, name, move.number("left"), reason, provokes=provokes)
        )
    return verdict
