"""Lists a fight's moves in display order: those of the due kinds, then the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial

from rulebook.authoring import FightMove, MoveSpec, Pick, create_pick, format_count, refuse
from rulebook.games.heroic_action.data import HeroicAction
from rulebook.games.heroic_action.fight.config import PASS, ROLL, WAIT, FightConfig, PricedSchtick
from rulebook.games.heroic_action.fight.context import ActorContext
from rulebook.games.heroic_action.fight.legality import (
    find_refusal,
    find_timing_refusal,
    get_due_kinds,
    list_targets,
    needs_target,
)
from rulebook.games.heroic_action.fight.moves import basic, focus, limit_breaks, reflexes, stances
from rulebook.games.heroic_action.fight.moves.initiative import create_initiative_move
from rulebook.games.heroic_action.fight.state import FightState
from rulebook.games.heroic_action.mechanics.attack import get_attack_skill, get_weapon
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.shots import is_action_lost
from rulebook.games.heroic_action.schticks import Kind

OUT_OF_TURN_SEPARATOR = "@"
"""Separates a schtick's key from the index of the fighter who uses it out of turn."""

GROUPS: Mapping[Kind, str] = {
    "basic": "Basic actions",
    "reflex": "Reflex actions",
    "finishing": "Finishing actions",
    "focus": "Focus actions",
    "stance": "Stances",
    "limit-break": "Limit Breaks",
}
_PLAY_BY_KIND = {
    "basic": basic.play_attack,
    "reflex": reflexes.play_reflex,
    "finishing": focus.play_follow_up,
    "focus": focus.play_follow_up,
    "stance": stances.play_stance,
    "limit-break": limit_breaks.play_limit_break,
}
_PASS_BY_KIND = {
    "reflex": (reflexes.decline_reflex, "No reflex", "Spend nothing, and let the attack come."),
    "finishing": (focus.decline_follow_up, "Carry on", "Keep your shots."),
    "stance": (stances.decline_stance, "Ready", "Take no further stance."),
    "limit-break": (
        limit_breaks.decline_limit_break,
        "Keep focus",
        "Save the Limit Break for later.",
    ),
}


def generate_moves(config: FightConfig, state: FightState) -> Iterator[FightMove[FightState]]:
    actor = state.actor
    if actor is None:
        yield create_initiative_move(config, state)
        return
    due = get_due_kinds(state)
    yield from _generate_schtick_moves(config, state, actor, due)
    yield from _list_plain_moves(config, state, actor, due)
    yield from _generate_schtick_moves(
        config, state, actor, tuple(k for k in GROUPS if k not in due)
    )
    if "basic" in due and config.limit_breaks_any_time:
        yield from _generate_out_of_turn_moves(config, state, actor)


def find_move(config: FightConfig, state: FightState, move_id: str) -> FightMove[FightState] | None:
    """Return the move `move_id` if it is a schtick, or the first of the actor's plain moves."""
    actor = state.actor
    if actor is None:
        return None
    if priced := config.get_known(actor).get(move_id):
        return _create_schtick_move(config, state, actor, priced)
    moves = _list_plain_moves(config, state, actor, get_due_kinds(state))
    return moves[0] if moves[0].id == move_id else None


def _generate_schtick_moves(
    config: FightConfig, state: FightState, fighter: FighterState, kinds: tuple[Kind, ...]
) -> Iterator[FightMove[FightState]]:
    for priced in config.list_known(fighter, kinds):
        yield _create_schtick_move(config, state, fighter, priced)


def _create_schtick_move(
    config: FightConfig, state: FightState, fighter: FighterState, priced: PricedSchtick
) -> FightMove[FightState]:
    key, schtick, action, shots, summary = priced
    kind, cost = schtick.kind, format_count(shots, "shot")
    if kind == "limit-break":
        takes_shots = state.mid_round and config.limit_breaks_any_time
        cost = "Focus and all shots" if takes_shots else "Focus"
    spec = partial(_build_schtick_spec, config, state, fighter, priced)
    return FightMove(key, schtick.name, spec, GROUPS[kind], action, cost, summary)


def _build_schtick_spec(
    config: FightConfig, state: FightState, fighter: FighterState, priced: PricedSchtick
) -> MoveSpec[FightState]:
    schtick = priced.schtick
    reached = list_targets(config, state, fighter, schtick) if needs_target(schtick) else []
    find_reason = find_timing_refusal if reached else find_refusal
    refuse(find_reason(config, state, fighter, schtick))
    params: tuple[Pick, ...] = ()
    if reached:
        distances = tuple([(other.name, fighter.get_distance(other)) for other in reached])
        params = (_create_target_pick(distances),)
    play = partial(_PLAY_BY_KIND[schtick.kind], ActorContext(config, state, fighter), priced)
    return MoveSpec(play, params, "", _format_help(config.data, fighter, priced))


@lru_cache(256)
def _create_target_pick(distances: tuple[tuple[str, int], ...]) -> Pick:
    labels = {name: f"{name}, {meters} m away" for name, meters in distances}
    return create_pick("target", "Target", "Whom to use it on.", labels, on_board=True)


def _format_help(data: HeroicAction, fighter: FighterState, priced: PricedSchtick) -> str:
    """Return the help text of an open guard or plain attack, specific to `fighter`."""
    schtick = priced.schtick
    if schtick.effect == "guard":
        lost = is_action_lost(data, fighter, priced.shots)
        return f"{priced.summary} It costs {'an action' if lost else 'only time'} this round."
    if schtick.effect == "strike" and priced.key not in data.schticks:
        weapon = get_weapon(data, fighter, schtick)
        skill, level = get_attack_skill(data, fighter, schtick)
        return f"{weapon.name}: roll {skill} {level} against the target's Dodge."
    return ""


def _list_plain_moves(
    config: FightConfig, state: FightState, actor: FighterState, due: tuple[Kind, ...]
) -> list[FightMove[FightState]]:
    """Return the moves that are neither attacks nor schticks."""
    if not due:
        spec = partial(MoveSpec, partial(basic.play_roll, config, state))
        action, help_text = config.schticks["attack"].action, "The reflexes are done."
        return [FightMove(ROLL, "Roll the attack", spec, "", action, "", help_text)]
    if "basic" in due:
        group, moves = GROUPS["basic"], []
        for key, full_move in config.full_moves.items():
            run = partial(basic.build_full_move_spec, config, state, actor, full_move)
            moves.append(FightMove(key, full_move.name, run, group, full_move))
        spec = partial(MoveSpec, partial(basic.play_wait, state, actor))
        cost = format_count(config.data.tables.wait_shots, "shot")
        help_text = "Let others go first (our ruling)."
        return [*moves, FightMove(WAIT, "Wait", spec, group, None, cost, help_text)]
    decline, label, help_text = _PASS_BY_KIND[due[0]]
    if not actor.standing:
        label, help_text = "Stay down", "Give up your focus, and the fight."
    spec = partial(MoveSpec, partial(decline, ActorContext(config, state, actor)))
    return [FightMove(PASS, label, spec, GROUPS[due[0]], help=help_text)]


def _generate_out_of_turn_moves(
    config: FightConfig, state: FightState, actor: FighterState
) -> Iterator[FightMove[FightState]]:
    for index, other in enumerate(state.fighters):
        if other.focused and other.name != actor.name:
            for move in _generate_schtick_moves(config, state, other, ("limit-break",)):
                key, label = (
                    f"{move.id}{OUT_OF_TURN_SEPARATOR}{index}",
                    f"{other.name}: {move.label}",
                )
                yield replace(move, id=key, label=label, who=other.name)
