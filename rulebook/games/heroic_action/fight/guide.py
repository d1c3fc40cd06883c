"""What Action's moves are for, and how the fight screen lists them."""

from collections.abc import Mapping
from typing import ClassVar

from rulebook.authoring import MoveGuide, Option, Purpose
from rulebook.games.heroic_action.fight.config import FightConfig
from rulebook.games.heroic_action.fight.legality import get_due_kinds
from rulebook.games.heroic_action.fight.menu import GROUPS
from rulebook.games.heroic_action.fight.state import FightState


class Guide(MoveGuide[FightConfig, FightState]):
    records_attempts = True
    tab_by_group: ClassVar[Mapping[str, str]] = {
        GROUPS["basic"]: "Basic",
        GROUPS["reflex"]: "Reflex",
        GROUPS["limit-break"]: "Limit Break",
    }
    movement_ids = ("full-move",)

    def get_purpose(self, state: FightState, option: Option) -> Purpose | None:
        """A reflex is a defence, unless it is a first strike."""
        if get_due_kinds(state) != ("reflex",) or option.group != GROUPS["reflex"]:
            return "any-attempt"
        reflex = self.config.schticks.get(option.id)
        return "first-attempt" if reflex and reflex.schtick.effect == "strike" else "defence"
