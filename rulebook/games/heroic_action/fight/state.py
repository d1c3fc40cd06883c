"""The immutable state of a fight."""

from dataclasses import field
from functools import cached_property
from typing import Literal

from rulebook.authoring import BaseFightState, Record, Verdict, list_allies, list_opponents
from rulebook.games.heroic_action.mechanics.attack import Blow
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.shots import get_turn_order_key, sort_by_turn_order
from rulebook.games.heroic_action.schticks import Strike

Phase = Literal["limit-breaks", "stances", "initiative", "countdown", "over"]


class DeclaredAttack(Record):
    """An attack not yet paid for. Reflexes precede its `blow`, and follow-ups come after."""

    attacker: str
    target: str
    strike: Strike = field(hash=False)
    shots: int
    blow: Blow | None = None


class SuspendedAttack(Record):
    """An attack suspended for a Limit Break. `responders` have yet to respond to it."""

    declared: DeclaredAttack
    responders: tuple[str, ...]


class FightState(BaseFightState[FighterState]):
    """`shot` is the GM's count. `responders` must yet decide, between rounds or on an attack."""

    round: int = 1
    phase: Phase = "limit-breaks"
    shot: int = 0
    responders: tuple[str, ...] = ()
    declared: DeclaredAttack | None = None
    interrupted: tuple[SuspendedAttack, ...] = ()

    @property
    def mid_round(self) -> bool:
        return self.phase == "countdown"

    @property
    def queue(self) -> list[FighterState]:
        """The fighters who have shots left, in turn order."""
        return sort_by_turn_order(fighter for fighter in self.fighters if fighter.counter)

    @cached_property
    def actor(self) -> FighterState | None:
        """The fighter who has the move; `None` if initiative is due or the fight is over."""
        if self.responders:
            return self[self.responders[0]]
        if self.declared:
            return self[self.declared.attacker]
        return min(self.fighters, key=get_turn_order_key) if self.mid_round else None

    def list_foes(self, fighter: FighterState) -> list[FighterState]:
        """Return the standing foes of `fighter`, nearest first."""
        foes = [foe for foe in list_opponents(fighter, self.fighters) if foe.hits]
        return sorted(foes, key=fighter.get_distance) if foes[1:] else foes

    def list_friends(self, fighter: FighterState) -> list[FighterState]:
        """Return the other fighters on the side of `fighter`, most injured first."""
        return sorted(list_allies(fighter, self.fighters), key=lambda f: f.hits - f.max_hits)


MoveResult = tuple[FightState, Verdict]
