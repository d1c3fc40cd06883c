"""Kite Duel: three rules, with a pool, a deck and a choice, and a fight that plays them."""

from typing import Annotated, Literal

from pydantic import Field

from rulebook import RuleTable
from rulebook.authoring import Fighter, Meter, move, rule

MAX_FRAY_COUNT = 5
MAX_HEIGHT = 3
WIND_DECK = {"squall": 2, "breeze": 5, "gust": 3}
CARD_HEIGHTS = {"breeze": 1, "gust": 2}

Skill = Annotated[int, Field(ge=1, le=5, description="The number of dice that you roll.")]
Height = Annotated[int, Field(ge=1, le=MAX_HEIGHT, description="The height that you spend.")]


# The panels and the fight share these three functions, so they cannot disagree.


@rule
def roll_saw(table: RuleTable, skill: int) -> int:
    """Return the number of frays on the other line."""
    return table.roll_pool(f"{skill}d6").count_at_least(5)


@rule
def roll_dive(table: RuleTable, skill: int, height: int) -> tuple[str, int]:
    """Return the outcome, and the number of frays on the other line."""
    pool = table.roll_pool(f"{skill + 2 * height}d6")
    if pool.count(1) >= 3:
        table.note("Three 1s tangle the dive.")
        return "tangle", 0
    fray_count = pool.count_at_least(4)
    return "fray" if fray_count else "slip", fray_count


@rule
def draw_wind(table: RuleTable) -> int:
    """Return the height gained, which is 0 after a squall."""
    deck = table.shuffle_deck(WIND_DECK)
    (first_card,) = deck.draw_cards(1)
    if first_card == "squall":
        return 0
    height = CARD_HEIGHTS[first_card]
    if table.choose_option(f"A {first_card}. Draw again?", ["hold", "draw"]) == "hold":
        return height
    (second_card,) = deck.draw_cards(1)
    return 0 if second_card == "squall" else height + CARD_HEIGHTS[second_card]


# The actions of actions.yaml.


@rule
def saw(table: RuleTable, skill: Skill = 3) -> Literal["slip", "fray"]:
    fray_count = roll_saw(table, skill)
    table.record(frays=fray_count)
    return "fray" if fray_count else "slip"


@rule
def dive(table: RuleTable, skill: Skill = 3, height: Height = 2) -> str:
    outcome, fray_count = roll_dive(table, skill, height)
    table.record(frays=fray_count)
    return outcome


@rule
def ride_the_wind(table: RuleTable) -> Literal["squall", "climb"]:
    height = draw_wind(table)
    table.record(height=min(height, MAX_HEIGHT))
    return "climb" if height else "squall"


# The fight.


class Kite(Fighter):
    skill: Skill = 3
    frays: Annotated[int, Meter("fray", "frays", weight=0.2, limit=MAX_FRAY_COUNT)] = 0
    height: Annotated[int, Meter("height", weight=-0.22, limit=MAX_HEIGHT)] = 0

    def is_defeated(self) -> bool:
        return self.frays >= MAX_FRAY_COUNT

    @move
    def saw(self, table: RuleTable, foe: Kite) -> str:
        fray_count = roll_saw(table, self.skill)
        foe.frays += fray_count
        return "fray" if fray_count else "slip"

    @move(when=lambda self: self.height > 0, reason="A dive needs height. Ride the wind first.")
    def dive(self, table: RuleTable, foe: Kite) -> str:
        outcome, fray_count = roll_dive(table, self.skill, self.height)
        self.height = 0
        foe.frays += fray_count
        if outcome == "tangle":
            self.frays += 1
        return outcome

    @move(when=lambda self: self.height < MAX_HEIGHT, reason="The line is all paid out.")
    def ride_the_wind(self, table: RuleTable) -> str:
        height = draw_wind(table)
        self.height += height
        if not height:
            self.frays += 1
        return "climb" if height else "squall"
