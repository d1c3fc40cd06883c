"""The winner of a finished fight, and the description of its result."""

from rulebook.authoring import Side, format_count, format_list
from rulebook.games.gempunks.fight.situation import Situation


def find_winner(situation: Situation) -> Side | None:
    goal = situation.ground.goal
    if defeated_side := situation.find_defeated_side():
        lost = {"dead", "in the pit"} & set(_get_fates(situation, defeated_side).values())
        wanted_alive = goal is not None and goal.wanted_alive and defeated_side == goal.side
        return None if lost and wanted_alive else _get_opposing_side(defeated_side)
    if goal is None:
        return None
    return goal.side if situation.is_goal_reached() else _get_opposing_side(goal.side)


def describe_ending(situation: Situation) -> str:
    goal = situation.ground.goal
    if defeated_side := situation.find_defeated_side():
        how = format_list(
            f"{name} is {fate}" for name, fate in _get_fates(situation, defeated_side).items()
        )
        if side := find_winner(situation):
            return f"The {side} win: {how}."
        return f"Nobody wins, since there is no prisoner to bring in: {how}."
    if goal is None or not situation.is_goal_reached():
        return (
            f"{format_count(situation.ground.rounds, 'round')} have passed. "
            f"{situation.ground.timeout}"
        )
    fates = _get_fates(situation, goal.side)
    names = format_list(name for name, fate in fates.items() if not fate)
    lost = [name for name, fate in fates.items() if fate]
    losses_clause = f", leaving {format_list(lost)} behind" if lost else ""
    return f"The {goal.side} win: {names} reached the {goal.name.lower()}{losses_clause}."


def _get_fates(situation: Situation, side: Side) -> dict[str, str | None]:
    return {
        name: situation.get_fate(f)
        for name, f in situation.fighters.items()
        if f.sheet.side == side
    }


def _get_opposing_side(side: Side) -> Side:
    return "foes" if side == "heroes" else "heroes"
