"""Falling, gliding and hanging in midair."""

from rulebook.authoring import PAGE, Verdict, format_count
from rulebook.games.sojourner.actions.hazards import glide_once, roll_break_fall
from rulebook.games.sojourner.entries import BreakFall, Glide
from rulebook.games.sojourner.fight.context import MoveContext
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import ChooseSquare, Fall, Midair
from rulebook.games.sojourner.mechanics.creature import Creature
from rulebook.games.sojourner.mechanics.limits import find_refusal

FALL = "fall"


def can_glide(layout: Layout, fall: Fall) -> bool:
    glide = layout.data.get_entry("glide", Glide)
    return fall.height >= glide.least_height and not find_refusal(layout[fall.who], glide)


def start_gliding(context: MoveContext, fall: Fall) -> Verdict:
    name, action = fall.who, context.data.get_entry("glide", Glide)
    remaining_height, verdict = glide_once(context, name, action, fall.height)
    altitude = context.get_ground_height(name) + fall.height - action.descent
    context.update_creature(name, aloft=remaining_height, hangs_until=None)
    drift = ChooseSquare(name, name, action.drift, "The Glide can drift sideways.", "drift", True)
    context.enqueue_tasks(drift, Midair(name, altitude))
    return verdict


def resolve_fall(context: MoveContext, fall: Fall) -> Verdict:
    """Roll Break Fall for `fall`, and enqueue the same fall for the creature's rider."""
    context.update_creature(fall.who, aloft=0, hangs_until=None)
    context.enqueue_tasks(
        *(Fall(rider.name, fall.height) for rider in context.list_with_rider(fall.who)[1:])
    )
    return roll_break_fall(
        context, fall.who, context.data.get_entry("break-fall", BreakFall), fall.height
    )


def get_remaining_height(layout: Layout, midair: Midair) -> int:
    return max(midair.altitude - layout.get_ground_height(midair.who), 0)


def start_hanging(context: MoveContext, midair: Midair) -> Verdict:
    name, height = midair.who, get_remaining_height(context, midair)
    context.update_creature(name, aloft=height, hangs_until=context[name].get_turn_end())
    context.note(PAGE, "A Glide may hold them there until their next turn ends.")
    context.note("midair", "They cannot walk, and their height counts toward every distance.")
    return Verdict("midair", f"{name} hangs {format_count(height, 'space')} above the ground.")


def start_falling(context: MoveContext, name: str, height: int) -> Verdict | None:
    context.update_creature(name, aloft=height, hangs_until=None)
    if not height:
        return None
    context.enqueue_tasks(Fall(name, height))
    return Verdict("midair", f"{name} starts to fall.")


def find_forced_fall_reason(creature: Creature) -> str | None:
    """Return why the turn cannot end with `creature` in midair, or `None`."""
    if creature.hangs_until and creature.hangs_until.beat == creature.beat + 1:
        return "The Glide holds them no longer than this turn, so they must fall first."
    return None
