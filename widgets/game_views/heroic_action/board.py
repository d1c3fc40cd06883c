"""Action's board: the fighters on a line, and a shot track with one lane for each."""

from collections.abc import Iterator
from math import ceil

from markupsafe import Markup

from rulebook.games.heroic_action.data import HeroicAction
from rulebook.games.heroic_action.fight.rules import HeroicActionFightRules
from rulebook.games.heroic_action.fight.state import FightState
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.shots import list_action_shots
from rulebook.text import format_list, format_signed
from widgets.views.boards import Board
from widgets.views.fight.cards import CardMeter, FighterCard, format_initial
from widgets.views.fight.lines import Lane, Scale, TurnTrack, build_line_map
from widgets.views.fight.maps import find_last_origins
from widgets.views.rendering import render

PHASES = {
    "limit-breaks": "Limit Breaks",
    "stances": "Stances",
    "initiative": "Initiative",
}
_MAX_AXIS_LABEL_COUNT = 9


def draw(board: Board) -> Markup:
    rules, state = board.fight.rules, board.fight.state
    assert isinstance(rules, HeroicActionFightRules)
    cards = [_create_card(fighter, state, rules.data) for fighter in state.fighters]
    origins = find_last_origins(board, _get_positions)
    return render(
        f"{__package__}:board.html",
        board=board,
        state=state,
        cards=cards,
        phases=PHASES,
        line=build_line_map(board, rules.scene.length, cards, _get_positions(state), origins),
        track=_build_track(state, cards, rules.data) if state.mid_round else None,
    )


def _get_positions(state: FightState) -> dict[str, int]:
    return {fighter.name: fighter.spot for fighter in state.fighters}


def _build_track(state: FightState, cards: list[FighterCard], data: HeroicAction) -> TurnTrack:
    """Return the countdown of shots. Its rings are the later turns, assuming basic actions."""
    max_shot = max(state.shot, 1, *(max(f.initiative, f.counter) for f in state.fighters))
    basic_cost = data.get_shot_cost("basic")
    return TurnTrack(
        "Shot",
        Scale(max_shot, 0, 4, 96),
        state.shot,
        range(0, max_shot + 1, ceil((max_shot + 1) / _MAX_AXIS_LABEL_COUNT)),
        [
            Lane(card, fighter.counter, 0, list_action_shots(fighter.counter, basic_cost)[1:])
            for fighter, card in zip(state.fighters, cards, strict=True)
            if fighter.standing
        ],
    )


def _create_card(fighter: FighterState, state: FightState, data: HeroicAction) -> FighterCard:
    sheet, shots = fighter.sheet, list_action_shots(fighter.counter, data.get_shot_cost("basic"))
    is_counting = fighter.standing and state.mid_round
    turns = f"Due on shot {format_list(shots)}" if shots else "Out of shots"
    position = f"at {fighter.spot} m"
    return FighterCard(
        fighter.name,
        sheet.side,
        format_initial(fighter.name, [each.name for each in state.fighters]),
        [CardMeter("Hits", fighter.hits, fighter.max_hits, ("hits",), is_harm=False)],
        note=f"Dodge {sheet.dodge}",
        conditions=tuple(_iter_tags(fighter, state)),
        details=[data.tables.roles[sheet.role].name, position, *[turns] * is_counting],
        description=f"{position}. {turns}." if is_counting else f"{position}.",
        is_out=not fighter.standing,
    )


def _iter_tags(fighter: FighterState, state: FightState) -> Iterator[str]:
    declared, guard = state.declared, fighter.guard
    if not fighter.standing:
        yield "Knocked out"
    if declared and declared.blow is None and declared.attacker == fighter.name:
        yield f"Attacking {declared.target}"
    if fighter.paralyzed:
        yield "Paralyzed"
    if fighter.focused:
        yield "★ Focused"
    yield from (stance.name for stance in fighter.stances)
    if guard.amount:
        yield f"{guard.label} {format_signed(guard.amount)}"
    if fighter.exposed:
        yield "No reflexes"
    if fighter.escalation:
        yield f"Skills {format_signed(fighter.escalation)}"
    if fighter.setback and fighter.standing:
        yield "Damage Setback"
