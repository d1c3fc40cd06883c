"""Runs the queue of tasks that a move creates, until one needs a decision."""

from rulebook.authoring import Turn, Verdict, format_count
from rulebook.games.sojourner.entries import Escape
from rulebook.games.sojourner.fight.abilities import is_open, iter_move_abilities
from rulebook.games.sojourner.fight.context import MoveContext
from rulebook.games.sojourner.fight.moves.hazards import (
    can_glide,
    get_remaining_height,
    resolve_fall,
    start_falling,
)
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import (
    AbilityOffer,
    AfterMoving,
    ChooseSquare,
    Fall,
    Interrupt,
    Midair,
    PendingAttack,
    PendingInfluence,
    Task,
    Walk,
)
from rulebook.games.sojourner.fight.walking import resolve_walk
from rulebook.games.sojourner.mechanics.attack import resolve_attack
from rulebook.games.sojourner.mechanics.influence import get_influence_range, resolve_influence


def get_task_turn(layout: Layout, task: Task) -> Turn:
    """Return the `Turn` for `task`, which is at the head of the agenda and needs a decision."""
    match task:
        case PendingAttack(declared):
            reason = f"{declared.attacker} uses {declared.action.name}, so {task.who} must Defend."
        case Interrupt(who, opponent) if (readied := layout[who].readied) and readied.words:
            reason = f"{opponent} acts. Has the trigger come? It is “{readied.words}”."
        case Interrupt(who, opponent):
            reason = f"{opponent} has set off the ability that {who} readied."
        case Fall(who, height):
            reason = f"{who} is about to fall {format_count(height, 'space')}."
        case Midair(who):
            reason = (
                f"The Glide leaves {who} "
                f"{format_count(get_remaining_height(layout, task), 'space')} up."
            )
        case _:
            assert isinstance(task, AbilityOffer | ChooseSquare)
            reason = task.why
    return Turn(task.who, reason)


def run_agenda(context: MoveContext) -> None:
    """Run tasks until the agenda is empty or its first task needs a decision."""
    while True:
        context.end_invalid_effects()
        context.agenda[:0], context.queued = context.queued, []
        if not context.agenda:
            return
        task = context.agenda[0]
        is_expired = _is_expired(context, task)
        if not is_expired and _needs_decision(context, task):
            return
        del context.agenda[0]
        if not is_expired:
            context.add_verdict(_run_task(context, task))
        elif isinstance(task, PendingAttack | PendingInfluence):
            context.add_verdict(Verdict("nothing", "What was begun can no longer be finished."))


def _is_expired(layout: Layout, task: Task) -> bool:
    match task:
        case PendingAttack():
            other, spaces = task.declared.attacker, task.spaces
        case PendingInfluence():
            other = task.declared.speaker
            spaces = get_influence_range(task.declared.action, layout[other])
        case ChooseSquare(who, mover):
            return layout[who].defeated or layout[mover].defeated
        case _:
            return layout[task.who].defeated
    is_either_defeated = layout[task.who].defeated or layout[other].defeated
    return is_either_defeated or layout.get_distance(task.who, other) > spaces


def _needs_decision(layout: Layout, task: Task) -> bool:
    match task:
        case PendingAttack():
            return not isinstance(task.declared.action, Escape)
        case AbilityOffer(who):
            return any(
                is_open(layout, who, a, task) for a in iter_move_abilities(layout.data, task.keys)
            )
        case Interrupt(who):
            return layout[who].readied is not None
        case ChooseSquare():
            return bool(layout.find_task_paths(task))
        case Fall():
            return can_glide(layout, task)
        case Midair(who):
            return get_remaining_height(layout, task) > 0 and not layout[who].steed
    return False


def _run_task(context: MoveContext, task: Task) -> Verdict | None:
    match task:
        case PendingAttack(declared):
            return resolve_attack(context, declared, "guard")
        case PendingInfluence():
            return resolve_influence(context, task.declared)
        case AfterMoving(finish, use, move):
            return finish(context, use, move)
        case Walk():
            return resolve_walk(context, task)
        case Fall():
            return resolve_fall(context, task)
        case Midair(who):
            return start_falling(context, who, get_remaining_height(context, task))
        case AbilityOffer(who):
            return Verdict("nothing", f"{who} finds nothing to do with the chance.")
        case ChooseSquare(mover=mover, gait="push"):
            return Verdict("nothing", f"{mover} has nowhere to go.")
    return None
