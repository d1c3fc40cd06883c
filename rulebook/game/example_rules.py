"""Exact copies of the rules that the chapter “Design a rule” defines.

A function rule with identical code resolves to its copy here. The site can therefore play that
chapter's panels without a kernel, until a reader edits the code in a notebook.
"""

from functools import cache
from typing import Annotated

from pydantic import Field

from rulebook.catalogue.schema import Action
from rulebook.engine.table import Table
from rulebook.game.function_rule_game import FunctionRuleGame
from rulebook.game.rule import Rule

EXAMPLE_GAME_ID = "example"
"""The pseudo-game's id, as in `example/sneak`."""


def sneak(table: Table, bonus: int = 2, target: int = 15) -> str:
    """Slip past the guard."""
    total = table.roll("2d20kh1") + bonus
    table.note(f"With the bonus, the total is {total} against {target}.")
    table.record(total=total)
    return "unseen" if total >= target else "spotted"


def creep(
    table: Table,
    bonus: Annotated[int, Field(ge=0, le=8, title="Stealth")] = 2,
    target: Annotated[int, Field(ge=10, le=22, title="Guard's alertness")] = 15,
    in_shadow: bool = True,
) -> str:
    """Slip past the guard, who may come to look."""
    margin = table.roll("2d20kh1" if in_shadow else "d20") + bonus - target
    table.note(f"Stealth {bonus} against alertness {target} leaves a margin of {margin}.")
    if margin >= 0:
        return "unseen"
    return "suspected" if margin >= -4 else "spotted"


def pick_lock(
    table: Table, dice_count: Annotated[int, Field(ge=1, le=10, title="Dice")] = 3
) -> str:
    """Pick a lock. Two sixes open it in silence."""
    pool = table.roll_pool(f"{dice_count}d6")
    if pool.count(6) >= 2:
        return "silent"
    [highest] = pool.get_highest(1)
    return "open" if highest >= 5 else "stuck"


def search_desk(table: Table) -> str:
    """Search a desk for the key, and stay clear of the alarm."""
    deck = table.shuffle_deck({"junk": 9, "key": 2, "alarm": 1})
    cards = deck.draw_cards(3)
    if "alarm" not in cards and "key" not in cards:
        answer = table.choose_option("Do you look again?", ["leave", "look again"])
        if answer == "look again":
            cards = deck.draw_cards(3)
    return "caught" if "alarm" in cards else "found" if "key" in cards else "nothing"


@Rule
def flee(table: Table, lead: Annotated[int, Field(ge=0, le=5, title="Lead")] = 2) -> str:
    """Outrun the guard. A lead of 5 gets away, and a lead of 0 is caught."""
    if lead in (0, 5):
        return "away" if lead else "caught"
    margin = table.roll("d6-d6")
    return flee(table, lead + (margin > 0) - (margin < 0))


@cache
def get_example_game() -> FunctionRuleGame:
    return FunctionRuleGame(
        [Rule(sneak), Rule(creep), Rule(pick_lock), Rule(search_desk), flee], EXAMPLE_GAME_ID
    )


def find_example(rule: Rule) -> Action | None:
    """Return the entry of the example with the same code and controls as `rule`, if any."""
    game = get_example_game()
    entry = game.data.actions.get(rule.name)
    if entry and _get_fingerprint(game.get_rule(entry)) == _get_fingerprint(rule):
        return entry
    return None


def _get_fingerprint(rule: Rule) -> tuple[object, ...]:
    code = rule.function.__code__
    return code.co_code, code.co_consts, code.co_names, rule.controls, rule.outcomes
