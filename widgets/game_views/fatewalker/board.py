"""Fatewalker's board: the tick clock, the positions, and each fighter's status."""

from collections.abc import Iterator
from math import ceil

from markupsafe import Markup

from rulebook.games.fatewalker.data import LineScene
from rulebook.games.fatewalker.fight.state import FighterState, FightState
from rulebook.text import format_count, format_number, format_signed, to_mid_sentence_case
from widgets.views.boards import Board
from widgets.views.fight.cards import CardMeter, FighterCard, format_initial
from widgets.views.fight.lines import Lane, Scale, TurnTrack, build_line_map
from widgets.views.fight.maps import find_last_origins
from widgets.views.rendering import render

_MIN_VISIBLE_TICKS = 12
_MAX_AXIS_MARK_COUNT = 6
_GOAL_LABELS = {"left": "the left end", "right": "the right end", "weapon": "their weapon"}


def draw(board: Board) -> Markup:
    state: FightState = board.fight.state
    scene = board.fight.scene
    assert isinstance(scene, LineScene)
    cards = {fighter.name: _create_card(fighter, state) for fighter in state.fighters}
    origins = find_last_origins(board, _get_positions)
    line = build_line_map(board, scene.meters, [*cards.values()], _get_positions(state), origins)
    span = max([_MIN_VISIBLE_TICKS, *(fighter.tick - state.now for fighter in state.active)])
    track = TurnTrack(
        "Tick",
        Scale(state.now, state.now + span, 4, 95),
        state.now,
        range(state.now, state.now + span + 1, ceil(span / _MAX_AXIS_MARK_COUNT)),
        [
            Lane(cards[each.name], each.tick, state.now, is_waiting=each.held_since is not None)
            for each in state.active
        ],
    )
    return render(
        f"{__package__}:board.html",
        board=board,
        state=state,
        cards=[*cards.values()],
        line=line,
        track=track,
    )


def _get_positions(state: FightState) -> dict[str, float]:
    return {fighter.name: float(fighter.at) for fighter in state.fighters}


def _create_card(fighter: FighterState, state: FightState) -> FighterCard:
    position = f"at {format_number(round(fighter.at, 1))} m"
    conditions = [*_describe_posture(fighter), *_describe_timed_effects(fighter, state.now)]
    harm = fighter.stun + fighter.damage
    return FighterCard(
        fighter.name,
        fighter.fighter.side,
        format_initial(fighter.name, [each.name for each in state.fighters]),
        [CardMeter("Harm", harm, fighter.fighter.limit, ("stun", "damage"))],
        note="" if fighter.out else ", ".join(_describe_weapon(fighter)),
        conditions=["Yielded"] if fighter.out else conditions,
        details=[f"{fighter.stun} Stun + {fighter.damage} damage", position],
        description=f"{position}." if fighter.out else f"{position}, acts on tick {fighter.tick}.",
        is_out=fighter.out,
    )


def _describe_weapon(fighter: FighterState) -> Iterator[str]:
    if weapon := fighter.weapon:
        lying = f"lying {format_number(round(fighter.get_distance(fighter.weapon_at), 1))} m away"
        grips = {"ready": "in hand", "held": "picked up, not ready", "sheathed": "not drawn"}
        yield f"{weapon.name} {grips.get(fighter.grip, lying)}"
        if weapon.rounds:
            yield f"{fighter.rounds} of {weapon.rounds} loaded"


def _describe_posture(fighter: FighterState) -> Iterator[str]:
    if fighter.aiming:
        yield f"Aim {format_signed(fighter.aiming.compute_bonus(fighter.sheet.observe).amount)}"
    if fighter.prone:
        yield "Prone"
    if fighter.cover:
        yield f"{fighter.cover}% cover"
    if fighter.clinch:
        role = {"holding": "Holding", "held": "Held by", "locked": "Locked by"}[fighter.clinch.role]
        yield f"{role} {fighter.clinch.partner}"


def _describe_timed_effects(fighter: FighterState, now: int) -> Iterator[str]:
    if fighter.motion:
        goal = _GOAL_LABELS.get(fighter.motion.goal) or to_mid_sentence_case(fighter.motion.goal)
        yield f"At a {fighter.motion.gait} toward {goal} until tick {fighter.motion.due}"
    if fighter.rush:
        activity = "Sprinting" if fighter.rush.weave is None else "Weaving"
        yield f"{activity} until tick {fighter.rush.until}"
    if fighter.held_since is not None:
        yield f"Waiting since tick {fighter.held_since}"
    if fighter.bank:
        dice = format_count(fighter.bank.dice, "Footwork die", "Footwork dice")
        until = fighter.bank.until
        yield f"{dice} until tick {until}" if now < until else "Footwork has lapsed"
    if fighter.covering:
        position = format_number(round(fighter.covering.at, 1))
        yield f"Covering fire at {position} m until tick {fighter.covering.until}"
