"""The board of a game that has none of its own: the two sides face each other."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from markupsafe import Markup

from rulebook.catalogue.schema import SIDES, Side
from rulebook.fight.simple.state import DEFEATED_METER_ID
from rulebook.text import to_sentence_case
from widgets.views.boards import Board
from widgets.views.fight.cards import CardMeter, FighterCard, format_initial
from widgets.views.fight.maps import BoardMap, Token
from widgets.views.rendering import render

_MAP_WIDTH, _MAP_HEIGHT = 100, 28
_MAX_TOKEN_SIZE = 15


def draw(board: Board) -> Markup:
    """An option of `board.picking` that is not a fighter is a button below the cards."""
    fight, hidden_names = board.fight, board.hidden_names
    fighters = [f for f in fight.rules.get_fighters(fight.state) if f.name not in hidden_names]
    names = [fighter.name for fighter in fighters]
    cards = [_create_card(board, fighter.name, fighter.side, names) for fighter in fighters]
    tokens = [token for side in SIDES for token in _iter_tokens(cards, side)]
    return render(
        "default-board.html",
        board=board,
        cards=cards,
        layer=BoardMap(_MAP_WIDTH, _MAP_HEIGHT, tokens),
        other_options={
            key: label for key, label in board.options.items() if key not in {*names, *hidden_names}
        },
    )


def _create_card(board: Board, name: str, side: Side, names: Sequence[str]) -> FighterCard:
    meters, conditions = [], []
    for meter_id, value in board.fight.meters.get(name, {}).items():
        kind = board.fight.rules.meter_kinds[meter_id]
        label = to_sentence_case(kind.plural or kind.singular)
        if not kind.condition:
            meters.append(CardMeter(label, value, kind.limit, (meter_id,), is_harm=kind.weight > 0))
        elif value:
            conditions.append(kind.singular)
    is_out = bool(board.fight.meters.get(name, {}).get(DEFEATED_METER_ID))
    initial = format_initial(name, names)
    return FighterCard(name, side, initial, meters, conditions=conditions, is_out=is_out)


def _iter_tokens(cards: Sequence[FighterCard], side: Side) -> Iterator[Token]:
    """Yield the tokens of `side`, in a grid that fills its half of the map."""
    members = [card for card in cards if card.side == side]
    row_count = max(round(sqrt(len(members) / 2)), 1)
    column_count = max(ceil(len(members) / row_count), 1)
    cell_width, cell_height = _MAP_WIDTH / 2 / column_count, _MAP_HEIGHT / row_count
    size = min(_MAX_TOKEN_SIZE, 0.8 * cell_width, 0.8 * cell_height)
    for index, card in enumerate(members):
        row, column = divmod(index, column_count)
        x = SIDES.index(side) * _MAP_WIDTH / 2 + (column + 0.5) * cell_width
        yield Token(card, x, (row + 0.5) * cell_height, size)
