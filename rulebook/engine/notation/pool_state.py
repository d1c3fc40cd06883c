"""The dice of one pool while its modifiers are applied to concrete faces."""

from dataclasses import dataclass

from rulebook.engine.dice import Faces, Mark


class MissingFacesError(Exception):
    """The current round of rolls needs `missing_count` more faces."""

    def __init__(self, missing_count: int) -> None:
        self.missing_count = missing_count


@dataclass(eq=False, slots=True)
class RolledDie:
    """`face_indices` locate the faces that make up `value`: several, if the die compounded."""

    value: int
    face_indices: list[int]


class PoolState:
    """`dice` are those that still count. `marks` has an item for each face consumed so far."""

    def __init__(self, faces: Faces, dice_count: int) -> None:
        self._faces = faces
        self.marks: list[Mark] = []
        self.dice = self.take_dice(dice_count)

    @property
    def values(self) -> list[int]:
        return [die.value for die in self.dice]

    def take_dice(self, dice_count: int) -> list[RolledDie]:
        """Consume the next `dice_count` faces, which are rolled together."""
        indices = range(len(self.marks), len(self.marks) + dice_count)
        if indices.stop > len(self._faces):
            raise MissingFacesError(indices.stop - len(self._faces))
        self.marks += ["plain"] * dice_count
        return [RolledDie(self._faces[index], [index]) for index in indices]

    def mark_die(self, die: RolledDie, mark: Mark) -> None:
        for index in die.face_indices:
            if mark != "kept" or self.marks[index] == "plain":
                self.marks[index] = mark
