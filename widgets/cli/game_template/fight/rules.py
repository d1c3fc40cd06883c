"""The fight. The fields of the class are its state, and the marked methods are its moves."""

from typing import Annotated

from rulebook import RuleTable
from rulebook.authoring import Fighter, Meter, move, rule

MAX_HARM = 4


@rule
def roll_harm(table: RuleTable, stat: int = 1, armour: int = 8) -> int:
    total = table.roll(f"2d6+{stat}")
    table.score_roll(total, armour)
    table.note(f"It takes {armour} to hit, and {armour + 4} for a critical.")
    return 3 if total >= armour + 4 else 1 if total >= armour else 0


class Brawler(Fighter):
    stat: int = 1
    armour: int = 8
    harm: Annotated[int, Meter("harm", weight=1 / MAX_HARM, limit=MAX_HARM)] = 0
    bandages: Annotated[int, Meter("bandage", "bandages", limit=2)] = 1

    def is_defeated(self) -> bool:
        return self.harm >= MAX_HARM

    @move
    def strike(self, table: RuleTable, foe: Brawler) -> str:
        harm = roll_harm(table, self.stat, foe.armour)
        foe.harm += harm
        return {0: "miss", 1: "hit", 3: "critical"}[harm]

    @move(when=lambda self: self.bandages > 0, reason="No bandage is left.")
    def patch_up(self, table: RuleTable) -> None:
        """Spend a bandage to remove d3 harm."""
        self.bandages -= 1
        self.harm -= table.roll("d3")
