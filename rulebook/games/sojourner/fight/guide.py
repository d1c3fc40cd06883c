"""What Sojourner's moves are for, and how the fight screen lists them."""

from collections.abc import Mapping
from typing import ClassVar

from rulebook.authoring import MoveGuide, Option, Purpose, TurnResource
from rulebook.games.sojourner.entries import Aid, Attack, OffHandAttack, Rolled, Sprint, Tumble
from rulebook.games.sojourner.fight.config import FightConfig
from rulebook.games.sojourner.fight.state import FightState
from rulebook.games.sojourner.mechanics.movement import has_free_attack

_ATTEMPT_ENTRIES = (Rolled, Sprint, Tumble, Aid, OffHandAttack)
_PURPOSE_BY_ANSWER: Mapping[str, Purpose] = {
    "counterattack": "first-attempt",
    "reflex": "defence",
    "might": "defence",
}


class Guide(MoveGuide[FightConfig, FightState]):
    records_attempts = True
    success_by_outcome: ClassVar[Mapping[str, bool]] = {}
    tab_by_group: ClassVar[Mapping[str, str]] = {
        "◆ Attacks": "Attack",
        "◆ Influence": "Influence",
        "⬖ Maneuvers": "Move",
        "⬖ Other maneuvers": "Move",
        "⬖ With a jump": "Move",
    }
    movement_ids = ("step", "reposition")

    def get_purpose(self, state: FightState, option: Option) -> Purpose | None:
        """Only the first attempt counts, because a later one is a Counterattack."""
        if option.id in ("dodge", "guard"):
            return "defence"
        is_attempt = isinstance(self._get_entry(option), _ATTEMPT_ENTRIES)
        return "first-attempt" if is_attempt or option.id.endswith("-jump") else None

    def get_answer_purpose(self, answer_id: str) -> Purpose | None:
        return _PURPOSE_BY_ANSWER.get(answer_id)

    def list_resources(self, state: FightState) -> list[TurnResource]:
        if state.active is None or state.agenda:
            return []
        spent = self.config.create_turn_layout(state)[state.active].spent
        return [
            TurnResource("◆ Action", "action" in spent),
            TurnResource("⬖ Maneuver", "maneuver" in spent),
        ]

    def is_attack(self, option: Option) -> bool:
        return isinstance(self._get_entry(option), Attack)

    def is_incidental(self, state: FightState, option: Option) -> bool:
        return option.group in ("◇ Instants", "⬖ With a jump") and option.id != "off-hand-attack"

    def can_movement_provoke(self, state: FightState) -> bool:
        side = state[state.active].side if state.active else None
        return any(
            each.side != side and (has_free_attack(each) or each.readied) and not each.hidden_from
            for each in state.fighters
        )

    def _get_entry(self, option: Option) -> object:
        return self.config.data.actions.get((option.action or "").partition("/")[2])
