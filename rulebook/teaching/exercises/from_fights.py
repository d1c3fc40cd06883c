"""Builds questions on one turn of a seeded fight between sparring partners."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from rulebook.engine.controls import Pick
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.results import Option
from rulebook.fight.fight import Fight
from rulebook.game.fight_rules import GM
from rulebook.teaching.costs import format_move_cost, format_paid_cost
from rulebook.teaching.exercises.exercise import YES_OR_NO, Exercise, StableRandom

_MAX_MOVE_COUNT = 16


def build_next_actor_exercise(opening: Fight, rng: StableRandom) -> Exercise | None:
    """Show a fight and its next move, and ask who acts after that move."""
    names = [fighter.name for fighter in opening.cast]
    fights = list(_iter_sparred_fights(opening, rng))
    # The turn order is undefined until the GM has rolled for it.
    start_index = next((n for n, fight in enumerate(fights) if fight.actor == GM), 0)
    fair_pairs = [
        (before, after)
        for before, after in pairwise(fights[start_index:])
        if before.actor in names and after.actor in names and _is_fair(before, after)
    ]
    actor_changes = [(before, after) for before, after in fair_pairs if before.actor != after.actor]
    if not fair_pairs:
        return None
    before, after = rng.pick_item(
        actor_changes if actor_changes and rng.pick_bool() else fair_pairs
    )
    log_entry, next_actor = after.log[-1], str(after.actor)
    cost = format_paid_cost(before, log_entry)
    distractors = [name for name in names if name not in _find_interchangeable_allies(after)]
    options = rng.pick_options(next_actor, [log_entry.actor, *rng.shuffle_items(distractors)])
    if len(options) == 1:
        return None
    return Exercise(
        opening.game.data,
        "next",
        opening.scene.name,
        "Which of these has the next decision?",
        options=tuple(options),
        answer=options.index(next_actor),
        because=after.why
        if _contains_name(after.why, next_actor)
        else f"{next_actor} is to move. {after.why}",
        identity={**_get_fight_identity(after), "options": options},
        fight=before,
        story=f"{log_entry.actor} picks “{log_entry.label}”{f' ({cost})' * bool(cost)}. "
        f"{log_entry.resolution.text}",
        steps=log_entry.resolution.steps,
        about=opening.scene_id,
    )


def build_legality_exercise(
    opening: Fight, rng: StableRandom, actions: Collection[str], untaught: Collection[str] = ()
) -> Exercise | None:
    """Ask about one move, open or closed at random. Prefer the moves of `actions`."""
    is_allowed = rng.pick_bool()
    turns = [f for f in _iter_sparred_fights(opening, rng) if f.side_of(f.actor) and not f.pending]
    if not turns:
        return None
    fight = rng.pick_item(turns)
    moves = [o for o in fight.options() if o.action and (o.closed is None) == is_allowed]
    moves = [option for option in moves if option.action not in untaught]
    # Keep one move per reason, so that a reason that closes many moves does not dominate.
    by_reason = {option.closed or option.id: option for option in rng.shuffle_items(moves)}
    candidates = [o for o in by_reason.values() if o.action in actions] or list(by_reason.values())
    if not candidates:
        return None
    option = rng.pick_item(candidates)
    return Exercise(
        opening.game.data,
        "legal",
        opening.scene.name,
        f"May {option.who or fight.actor} take “{option.label}” now?",
        options=YES_OR_NO,
        answer=int(not is_allowed),
        because=option.closed or _explain_open_move(fight, option),
        identity={**_get_fight_identity(fight), "move": option.id},
        fight=fight,
        story=f"{fight.actor} is to move. {fight.why}",
        about=option.action or opening.scene_id,
    )


def _get_fight_identity(fight: Fight) -> dict[str, object]:
    moves = [[log_entry.actor, log_entry.move.id, log_entry.rolls] for log_entry in fight.log]
    return {"scene": fight.scene_id, "moves": moves}


def _is_fair(before: Fight, after: Fight) -> bool:
    """Return whether the board and move determine the next actor without naming that actor."""
    resolution = after.log[-1].resolution
    if (
        before.pending
        or after.pending
        or resolution.veiled
        or _is_reaction(before)
        or _is_reaction(after)
    ):
        return False
    is_actor_named = len(after.cast) > 2 and _contains_name(resolution.text, str(after.actor))
    return after.actor == before.actor or not is_actor_named


def _is_reaction(fight: Fight) -> bool:
    """Return whether the actor is reacting, which no board shows.

    The first sentence of `fight.why` then names another fighter.
    """
    first_sentence = fight.why.partition(". ")[0]
    return any(
        _contains_name(first_sentence, other.name)
        for other in fight.cast
        if other.name != fight.actor
    )


def _contains_name(text: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None


def _find_interchangeable_allies(fight: Fight) -> set[str]:
    """Return the allies to whom the actor may yield the turn. None is a valid distractor."""
    yield_options = (option for option in fight.options() if not (option.action or option.closed))
    picks = (
        param for option in yield_options for param in option.params if isinstance(param, Pick)
    )
    offered = {name for pick in picks for name in pick.options.values()}
    return {name for name in offered if fight.side_of(name) == fight.side_of(fight.actor)}


def _explain_open_move(fight: Fight, option: Option) -> str:
    cost = f" Its cost: {format_move_cost(fight, option.id)}." if option.cost else ""
    return f"Nothing bars it now.{cost} {option.help}".strip()


def _iter_sparred_fights(fight: Fight, rng: StableRandom) -> Iterator[Fight]:
    yield fight
    while not fight.over and len(fight.log) < _MAX_MOVE_COUNT:
        move = fight.spar()
        fight = fight.play(move.id, move.params, DiceSource(rng=rng.generator))
        yield fight
