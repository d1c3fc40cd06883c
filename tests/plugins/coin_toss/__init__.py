"""The smallest game: one rule, and no fight, data model, chapters or views."""

from pathlib import Path
from typing import Annotated

from rulebook.authoring import (
    PAGE,
    Action,
    Die,
    Game,
    GameCode,
    Inputs,
    Number,
    Sum,
    Table,
    Verdict,
    rule,
)


class TossInputs(Inputs):
    coin_count: Annotated[int, Number("Coins", "How many coins you toss.", 1, 6)] = 2


@rule
def toss(inputs: TossInputs, action: Action, table: Table) -> Verdict:
    head_count = table.roll(Sum("Coins", Die(2, lowest=0), inputs.coin_count))
    table.note(PAGE, f"Heads: {head_count}.")
    table.record(heads=head_count)
    return Verdict("success", "You win.") if head_count else Verdict("failure", "You lose.")


GAME = Game("coin-toss", lambda: GameCode({toss.name: toss}), Path(__file__).parent)
