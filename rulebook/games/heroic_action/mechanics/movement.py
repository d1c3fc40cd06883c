"""Movement along the line: approaching to strike or heal, and the Full Move."""

from rulebook.games.heroic_action.data import HeroicAction, Table
from rulebook.games.heroic_action.entries import FullMove
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.shots import pay_shots


def find_reach_refusal(data: HeroicAction, mover: FighterState, other: FighterState) -> str | None:
    max_meters = mover.sheet.move + data.tables.reach
    if mover.get_distance(other) <= max_meters:
        return None
    return (
        f"{other.name} is {mover.get_distance(other)} m away, "
        f"and {mover.mid_sentence_name} can close in on "
        f"somebody within {max_meters} m. A Full Move covers more ground."
    )


def move_into_reach(
    table: Table, mover: FighterState, other: FighterState, leap: int = 0
) -> FighterState:
    meters = max(mover.get_distance(other) - table.data.tables.reach, leap)
    if not meters:
        return mover
    table.note("closing-in", f"{mover.name} {'leaps' if leap else 'closes in by'} {meters} m.")
    return mover._replace(spot=mover.spot + (meters if other.spot > mover.spot else -meters))


def run_towards(table: Table, action: FullMove, runner: FighterState, goal: int) -> FighterState:
    """Move `runner` as far towards `goal` as one Full Move allows, and pay its cost."""
    move = runner.sheet.move
    max_meters = action.multiplier * move
    table.note(
        "standard-actions",
        f"Move {move} × {action.multiplier} allows {max_meters} m, and nothing else.",
    )
    position = min(max(goal, runner.spot - max_meters), runner.spot + max_meters)
    table.record(meters=abs(position - runner.spot))
    return pay_shots(table, runner._replace(spot=position), action.shots, "A basic action")
