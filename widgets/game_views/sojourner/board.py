"""Sojourner's board: the grid, a tracker for the turn, and a card for each creature."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from markupsafe import Markup

from rulebook.catalogue.schema import get_names
from rulebook.games.sojourner.data import Sojourner, Terrain
from rulebook.games.sojourner.fight.grid import format_square
from rulebook.games.sojourner.fight.moves.athletics import get_hazard_squares
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.rules import SojournerFightRules
from rulebook.games.sojourner.fight.state import FightChoice
from rulebook.games.sojourner.mechanics.creature import Creature, Grant
from rulebook.text import format_list, format_signed
from widgets.views.boards import Board
from widgets.views.fight.cards import CardMeter, FighterCard, format_initial
from widgets.views.fight.maps import BoardMap, Spot, Token, find_last_origins
from widgets.views.rendering import render

_MAX_LEDGE_HEIGHT = 3
_ROLL_LABELS = {"": "a roll", "ranged": "a shot", "attack": "Attack"}
_TOKEN_SIZE = 0.8
_SHARED_TOKEN_SIZE = 0.54
_SHARED_TOKEN_CENTRES = ((0.29, 0.29), (0.71, 0.71), (0.71, 0.29), (0.29, 0.71))
"""The positions within one square of the tokens that share it."""


def draw(board: Board) -> Markup:
    rules, choice = board.fight.rules, board.fight.pending
    assert isinstance(rules, SojournerFightRules)
    layout = rules.create_turn_layout(
        choice.state if isinstance(choice, FightChoice) else board.fight.state
    )
    state, grid, data = layout.state, layout.grid, rules.data
    creatures = {c.name: c for c in state.fighters if c.name not in board.hidden_names}
    cards = {
        name: _create_card(creature, layout, [*creatures], board.revealed)
        for name, creature in creatures.items()
    }
    tokens = list(_iter_tokens(board, creatures.values(), cards))
    return render(
        f"{__package__}:board.html",
        board=board,
        state=state,
        grid=grid,
        cards=[*cards.values()],
        layer=BoardMap(grid.width, grid.height, tokens, list(_iter_spots(board, layout))),
        active=None if board.fight.over else creatures.get(state.active or ""),
        instants=get_names(data.actions) | {key: boon.name for key, boon in data.boons.items()},
        legend={
            terrain: format_list(
                format_square(square) for square, each in grid.terrain.items() if each == terrain
            )
            for terrain in data.terrain.values()
            if _get_pattern(terrain) and terrain in grid.terrain.values()
        },
        format_square=format_square,
        get_pattern=_get_pattern,
    )


def _create_card(
    creature: Creature, layout: Layout, names: Sequence[str], revealed: bool
) -> FighterCard:
    items = [
        item.name
        + " (empty)" * (item.name in creature.unloaded)
        + " (one hand)" * (item not in creature.wielded)
        for item in creature.held
    ]
    square = f"on {format_square(creature.square)}"
    has_acted = creature.name in layout.state.done and not creature.defeated
    return FighterCard(
        creature.name,
        creature.side,
        format_initial(creature.name, names),
        [
            CardMeter("Damage", creature.damage, creature.vitality, ("damage",)),
            CardMeter("Stress", creature.stress + creature.fatigue, creature.stamina, ("stress",)),
        ],
        note=", ".join(items) or ("Mount" if creature.steed else "Unarmed"),
        conditions=tuple(_iter_tags(creature, layout.data, revealed)),
        details=[square, *["has acted"] * has_acted],
        description=f"{square}.",
        is_out=creature.defeated,
    )


def _iter_tokens(
    board: Board, creatures: Collection[Creature], cards: Mapping[str, FighterCard]
) -> Iterator[Token]:
    origins = find_last_origins(board, lambda state: {c.name: c.square for c in state.fighters})
    for creature in creatures:
        occupants = [other.name for other in creatures if other.square == creature.square]
        index = occupants.index(creature.name) % len(_SHARED_TOKEN_CENTRES)
        offset_x, offset_y = _SHARED_TOKEN_CENTRES[index] if occupants[1:] else (0.5, 0.5)
        (x, y), origin = creature.square, origins.get(creature.name)
        yield Token(
            cards[creature.name],
            x + offset_x,
            y + offset_y,
            _SHARED_TOKEN_SIZE if occupants[1:] else _TOKEN_SIZE,
            (origin[0] + 0.5, origin[1] + 0.5) if origin else None,
            [state for state in ("prone", "hiding") if getattr(creature, state)],
        )


def _iter_spots(board: Board, layout: Layout) -> Iterator[Spot]:
    """Yield the offered squares and hazards. A square's option names its risk in parentheses."""
    is_by_square = board.picking is not None and board.picking.control.name == "to"
    hazards = {square: key for key, square in get_hazard_squares(layout).items()}
    for (x, y), terrain in layout.grid.terrain.items():
        name = format_square((x, y))
        value = name if is_by_square else hazards.get((x, y))
        if label := board.options.get(value):
            has_risk = is_by_square and label not in (name, f"{name} (here)")
            label = f"{label}, {terrain.name.lower()}"
            yield Spot(value, label, x + 0.5, y + 0.5, 1, 1, "risk" if has_risk else "dot")


def _get_pattern(terrain: Terrain) -> str:
    """Return the name of the fill pattern for `terrain`, derived from its properties."""
    patterns = {
        "cover": terrain.cover,
        "toxin": terrain.toxin,
        "water": terrain.water,
        "crag": terrain.height > _MAX_LEDGE_HEIGHT,
        "ledge": terrain.height,
        "rough": terrain.difficult,
    }
    return next((pattern for pattern, matches in patterns.items() if matches), "")


def _iter_tags(creature: Creature, data: Sojourner, revealed: bool) -> Iterator[str]:
    if creature.defeated:
        yield "Defeated"
        return
    hiding, observers = "Hiding", creature.hidden_from
    if revealed:
        hiding = f"Hidden from {format_list(sorted(observers))}" if observers else "Seen"
    statuses = {
        f"{creature.fatigue} of the Stress is Fatigue": creature.fatigue,
        "Exhausted": creature.exhausted,
        "Prone": creature.prone,
        f"Grappled by {format_list(creature.holders)}": creature.holders,
        hiding: creature.hiding,
        "Breathless": creature.breathless,
        "Suffocating": creature.suffocating,
        f"In midair, {creature.aloft} up": creature.aloft,
        f"Riding {creature.riding}": creature.riding,
        "Sheltered" if creature.sheltered else "In cover": creature.in_cover,
        "Holding ground": creature.holding_ground,
        "Banter": creature.banter,
    }
    yield from (status for status, is_active in statuses.items() if is_active)
    if creature.readied:
        yield f"Ready: {data.actions[creature.readied.ability].name}"
    for bond in creature.bonds:
        declared = bond.kind == "be-obvious"
        name = data.responses[bond.kind].name
        yield f"Declared {data.actions[bond.other].name}" if declared else f"Must {name}"
    yield from map(_format_grant, creature.grants)


def _format_grant(grant: Grant) -> str:
    roll = _ROLL_LABELS.get(grant.on, grant.on.title())
    return (
        f"{grant.label}: {format_signed(grant.edge)} to {roll}{' against them' * grant.to_opponent}"
    )
