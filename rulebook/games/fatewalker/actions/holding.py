"""Holding an action in order to preempt a foe."""

from typing import Annotated

from rulebook.authoring import PAGE, Flag, Inputs, Number, Verdict, format_count, rule
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.entries import Maneuver
from rulebook.games.fatewalker.inputs import Tick
from rulebook.games.fatewalker.mechanics.movement import check_stationary


def get_preempt_tick(action: Maneuver, held_since: int) -> int:
    """Return the first tick on which a hold begun on `held_since` may preempt a foe."""
    return held_since + action.ticks


class HoldInputs(Inputs):
    tick: Tick = 1
    waited: Annotated[
        int, Number("Ticks held so far", "How long you have waited when a foe acts.", 0, 60)
    ] = 2
    moving: Annotated[
        bool, Flag("Moving", "You are walking, running or otherwise on the move.")
    ] = False


@rule
def hold_action(inputs: HoldInputs, action: Maneuver, table: Table) -> Verdict:
    check_stationary(action, inputs.moving)
    ready, now = get_preempt_tick(action, inputs.tick), inputs.tick + inputs.waited
    table.note(
        PAGE,
        f"Preempting needs {format_count(action.ticks, 'tick')} of holding: "
        f"from tick {inputs.tick}, that is tick {ready}.",
    )
    table.note(PAGE, "The hold can always be broken for an ordinary action.")
    table.record(ticks=action.ticks, preempt_tick=ready, can_preempt=now >= ready)
    if now < ready:
        return Verdict("too-soon", f"On tick {now} it is too soon to preempt: wait until {ready}.")
    return Verdict("ready", f"On tick {now} the character may preempt a foe's action.")
