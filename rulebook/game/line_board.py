"""A one-dimensional board."""

from collections.abc import Container
from typing import NamedTuple

from rulebook.engine.controls import Pick


class LineBoard(NamedTuple):
    """A line of `length` meters. A position is a distance from its left end."""

    length: int

    @property
    def positions(self) -> range:
        """The whole-meter positions, including both ends."""
        return range(self.length + 1)

    def clamp_position(self, position: float) -> float:
        return min(max(position, 0), self.length)

    def list_positions_within(self, start: int, max_meters: int) -> list[int]:
        """Return the positions at most `max_meters` from `start`, except `start`."""
        nearby = self.positions[max(start - max_meters, 0) : start + max_meters + 1]
        return [position for position in nearby if position != start]

    def find_free_position(self, near: float, occupied: Container[float]) -> int:
        """Return the free position nearest to `near`: the left one in a tie, or 0 if none."""
        free = (position for position in self.positions if position not in occupied)
        return min(free, key=lambda position: abs(position - near), default=0)

    def create_position_pick(self, name: str, label: str, help_text: str, default: int = 0) -> Pick:
        """Return the move parameter `name`, which picks any position on the board."""
        options = {position: f"{position} m" for position in self.positions}
        return Pick(label, help_text, options, name=name, default=default, on_board=True)
