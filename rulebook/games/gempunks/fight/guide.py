"""What Gempunks' moves are for, and how the fight screen lists them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from rulebook.authoring import (
    Action,
    ForecastTable,
    MoveGuide,
    Option,
    Purpose,
    TurnResource,
    format_count,
)
from rulebook.games.gempunks.actions.immediate import resolve_foil, roll_foil, roll_grab
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.entries import AttackAction, CutOut, FoilSearch, Grab, Guard, Mending
from rulebook.games.gempunks.fight.context import PASS
from rulebook.games.gempunks.fight.situation import FightConfig
from rulebook.games.gempunks.fight.state import FightState


def list_turn_resources(state: FightState) -> list[TurnResource]:
    """An action that must pay an owed move counts as spent."""
    turn = state.turn
    if turn is None:
        return []
    free_actions = turn.actions
    for _ in range(state[turn.who].owed):
        free_actions = free_actions.spend_move()
    resources = [
        TurnResource(f"{label} owed" if is_unspent and not is_free else label, not is_free)
        for label, is_unspent, is_free in zip(
            ("Standard", "Move"), turn.actions, free_actions, strict=True
        )
    ]
    if turn.attacks:
        resources.append(TurnResource(format_count(turn.attacks.left, "attack"), False))
    return resources


class Guide(MoveGuide[FightConfig, FightState]):
    records_attempts = True
    success_by_outcome: ClassVar[Mapping[str, bool]] = {}
    tab_by_group: ClassVar[Mapping[str, str]] = {
        "Standard actions": "Standard",
        "Move actions": "Move",
        "Lesser actions": "Lesser",
    }
    movement_ids = ("keep-moving", "move")

    def get_purpose(self, state: FightState, option: Option) -> Purpose | None:
        return None if option.id in (PASS, "sneak", *self.movement_ids) else "any-attempt"

    def compute_reaction_chance(
        self, state: FightState, name: str, action: Action
    ) -> Fraction | None:
        """Foil Search is rolled against the highest Perception among the opponents."""
        actor = state[name]

        def roll_reaction(table: Table) -> bool:
            if isinstance(action, FoilSearch):
                perception = max(f.perception for f in state.fighters if f.side != actor.side)
                result = roll_foil(table, action, actor.sheet.legerdemain)
                return resolve_foil(table, result, perception)
            assert isinstance(action, Grab)
            return roll_grab(table, action, actor.sheet.agility)

        if not isinstance(action, FoilSearch | Grab):
            return None
        table = ForecastTable(self.config.data, self.config.rulings)
        distribution = table.compute_distribution(roll_reaction)
        return Fraction(distribution.weights.get(True, 0), distribution.total)

    def list_resources(self, state: FightState) -> list[TurnResource]:
        return [] if state.agenda else list_turn_resources(state)

    def is_attack(self, option: Option) -> bool:
        action = self.config.data.actions.get((option.action or "").partition("/")[2])
        return not option.who and isinstance(action, AttackAction) and not isinstance(action, Guard)

    def is_incidental(self, state: FightState, option: Option) -> bool:
        action = self.config.data.actions.get(option.id)
        if isinstance(action, CutOut):
            return not any(fighter.implants for fighter in state.fighters)
        return isinstance(action, Mending) or option.group == "Lesser actions"

    def can_movement_provoke(self, state: FightState) -> bool:
        side = state[state.turn.who].side if state.turn else None
        return any(each.side != side and (each.watch or each.readied) for each in state.fighters)
