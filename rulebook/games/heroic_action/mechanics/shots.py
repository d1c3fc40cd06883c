"""The shot counter: initiative, costs and turn order."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from rulebook.authoring import PAGE, Die, Sum, format_count
from rulebook.games.heroic_action.data import HeroicAction, Table
from rulebook.games.heroic_action.entries import Initiative
from rulebook.games.heroic_action.mechanics.fighter import FighterState

_get_tie_break = attrgetter("tie_break")


def pay_shots(
    table: Table, payer: FighterState, shots: int, label: str, basis_id: str = PAGE
) -> FighterState:
    remaining = max(payer.counter - shots, 0)
    table.note(
        basis_id,
        f"{label} costs {format_count(shots, 'shot')}: "
        f"{payer.mid_sentence_name} drops from shot {payer.counter} to {remaining}.",
    )
    if shots > payer.counter:
        table.note("last-shots", "The counter stops at 0, and nothing is owed next round.")
    return payer._replace(counter=remaining)


def find_turn_refusal(actor: FighterState) -> str | None:
    if actor.counter:
        return None
    return f"{actor.name} is out of shots, and must wait for the next round."


def list_action_shots(counter: int, cost: int) -> range:
    """Return the shots on which a fighter acts if every action costs `cost`."""
    return range(counter, 0, -cost)


def is_action_lost(data: HeroicAction, payer: FighterState, shots: int) -> bool:
    """Return whether paying `shots` removes a basic action of `payer` from this round."""
    cost, counter = data.get_shot_cost("basic"), payer.counter
    return len(list_action_shots(counter - shots, cost)) < len(list_action_shots(counter, cost))


def get_turn_order_key(fighter: FighterState) -> tuple[int, tuple[bool, int]]:
    """Return a sort key: descending counter, then the tie-break order."""
    return -fighter.counter, fighter.tie_break


def sort_by_turn_order(fighters: Iterable[FighterState]) -> list[FighterState]:
    return sorted(fighters, key=get_turn_order_key)


def sort_by_tie_break(fighters: Iterable[FighterState]) -> list[FighterState]:
    return sorted(fighters, key=_get_tie_break)


def explain_tie(first: FighterState, second: FighterState) -> tuple[str, str]:
    """Return the basis id and the reason that `first` precedes `second` on the same shot."""
    ahead = f"{first.name} goes ahead of {second.mid_sentence_name}"
    first_sheet, second_sheet = first.sheet, second.sheet
    if first_sheet.player != second_sheet.player:
        return PAGE, f"{ahead}: a player character wins a tie with an NPC."
    if first_sheet.reflexes != second_sheet.reflexes:
        comparison = f"Reflexes {first_sheet.reflexes} beats {second_sheet.reflexes}"
        return PAGE, f"{ahead}: {comparison} in a tie."
    return "ties", f"{ahead}: their Reflexes are equal, so we go by who is listed first."


def roll_initiative(table: Table, action: Initiative, fighter: FighterState) -> FighterState:
    face = table.roll(_create_initiative_spec(fighter.mid_sentence_name, action.sides))
    reflexes = fighter.sheet.reflexes
    shot = reflexes + face
    table.score_roll(shot)
    table.note("initiative", f"{fighter.name} starts on shot {shot}: Reflexes {reflexes} + {face}.")
    return fighter._replace(initiative=shot, counter=shot)


@lru_cache
def _create_initiative_spec(name: str, sides: int) -> Sum:
    return Sum(f"Initiative for {name}", Die(sides))
