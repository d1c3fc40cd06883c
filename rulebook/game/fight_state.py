"""The base of a fight's state, and the queries on the sides of its fighters."""

from collections.abc import Iterable
from typing import Any, Protocol, Self

from rulebook.catalogue.schema import Side
from rulebook.game.records import Record


class Combatant(Protocol):
    """A character's sheet, or its state in a fight. `name` is unique in the fight."""

    @property
    def name(self) -> str: ...

    @property
    def side(self) -> Side: ...


class BaseFightState[Fighter: Combatant](Record):
    """An immutable state. A game's subclass adds the fields of its turn model."""

    fighters: tuple[Fighter, ...]

    def __getitem__(self, name: str) -> Fighter:
        for fighter in self.fighters:
            if fighter.name == name:
                return fighter
        raise KeyError(name)

    def replace_fighters(self, *changed: Fighter, **changes: Any) -> Self:
        """Return a copy with `changed` replacing the same-named fighters, and `changes` applied."""
        fighters = list(self.fighters)
        for new in changed:
            for index, old in enumerate(fighters):
                if old.name == new.name:
                    fighters[index] = new
                    break
        if changes:
            return self._replace(fighters=tuple(fighters), **changes)
        return self._replace(fighters=tuple(fighters))

    def add_fighter(self, fighter: Fighter) -> Self:
        return self._replace(fighters=(*self.fighters, fighter))

    def remove_fighter(self, name: str) -> Self:
        return self._replace(fighters=tuple(each for each in self.fighters if each.name != name))


def list_opponents[F: Combatant](fighter: Combatant, fighters: Iterable[F]) -> list[F]:
    """Return those of `fighters` who are not on the side of `fighter`, in order."""
    side = fighter.side
    return [other for other in fighters if other.side != side]


def list_allies[F: Combatant](fighter: Combatant, fighters: Iterable[F]) -> list[F]:
    """Return those of `fighters` who are on the side of `fighter`, in order, except `fighter`."""
    name, side = fighter.name, fighter.side
    return [other for other in fighters if other.side == side and other.name != name]
