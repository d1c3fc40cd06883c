"""What Fatewalker's moves are for, and how the fight screen lists them."""

from collections.abc import Mapping
from typing import ClassVar

from rulebook.authoring import MoveGuide, Option, Purpose
from rulebook.games.fatewalker.fight.context import FightConfig
from rulebook.games.fatewalker.fight.menu import FREE_MOVEMENT_GROUP
from rulebook.games.fatewalker.fight.state import FightState
from rulebook.games.fatewalker.fight.training import UNTRAINED_GROUP

_FAILED_CHECKS = ("dropped", "failure", "near-miss", "no-edge", "misled", "nothing")
_PASSED_CHECKS = (
    *("slowest", "much-slower", "slower", "normal", "faster", "fastest"),
    *("success", "total", "exceptional", "edge"),
    *("maybe", "definite", "something", "everything", "surplus"),
)


class Guide(MoveGuide[FightConfig, FightState]):
    records_attempts = True
    success_by_outcome = dict.fromkeys(_FAILED_CHECKS, False) | dict.fromkeys(_PASSED_CHECKS, True)
    tab_by_group: ClassVar[Mapping[str, str]] = {
        "Weapon": "Weapon",
        "Unarmed": "Unarmed",
        "Grappling": "Unarmed",
        "Move or wait": "Move",
        FREE_MOVEMENT_GROUP: "Move",
    }
    movement_ids = ("begin-movement",)

    def get_purpose(self, state: FightState, option: Option) -> Purpose | None:
        return "defence" if state.incoming else "any-attempt"

    def is_incidental(self, state: FightState, option: Option) -> bool:
        return option.group in (UNTRAINED_GROUP, "Other")
