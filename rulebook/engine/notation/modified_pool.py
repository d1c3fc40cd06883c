"""The roll specification of a pool with any die and any chain of modifiers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, zip_longest

from rulebook.engine.dice import Faces, Mark, RollSpec
from rulebook.engine.notation.limits import Budget
from rulebook.engine.notation.modifiers import Modifier
from rulebook.engine.notation.pool_odds import PoolOdds, PoolSolver, group_draws
from rulebook.engine.notation.pool_state import MissingFacesError, PoolState
from rulebook.engine.notation.target import Target
from rulebook.text import format_number


@dataclass(frozen=True)
class ModifiedPool(RollSpec[int]):
    """The sum of the dice after `modifiers` or, with a `target`, the number that meet it.

    Computing the weights spends from `budget`.
    """

    dice_count: int
    modifiers: tuple[Modifier, ...]
    target: Target | None = None
    budget: Budget = field(default_factory=Budget, compare=False)

    def count_missing(self, faces: Faces) -> int:
        try:
            self._apply_modifiers(faces)
        except MissingFacesError as error:
            return error.missing_count
        return 0

    def read(self, faces: Faces) -> int:
        values = self._apply_modifiers(faces).values
        return sum(map(self.target.is_met_by, values) if self.target else values)

    def compute_weights(self) -> tuple[Mapping[int, int], int]:
        return self._odds.weights, self._odds.total

    def find_example_faces(self, answer: int) -> Faces:
        draws = group_draws(self._odds.find_example(answer))
        faces = tuple(chain.from_iterable(draws[0, 0]))
        for index in range(len(self.modifiers)):
            values = self._apply_modifiers(faces, index).values
            chains = [draws[index + 1, value].pop() for value in values if draws[index + 1, value]]
            faces += tuple(f for faces in zip_longest(*chains) for f in faces if f is not None)
        return faces

    def mark_faces(self, faces: Faces) -> tuple[Mark, ...]:
        state = self._apply_modifiers(faces)
        if self.target:
            for die in state.dice:
                state.mark_die(die, "success" if self.target.is_met_by(die.value) else "miss")
        return tuple(state.marks)

    def describe_changes(self, faces: Faces) -> str:
        """Return a sentence with the dice after each modifier that changes them, or ""."""
        state = PoolState(faces, self.dice_count)
        clauses = [f"The dice show {_format_values(state.values)}"]
        for modifier in self.modifiers:
            previous = state.values, len(state.marks)
            modifier.apply_to(state)
            if (state.values, len(state.marks)) != previous:
                clauses.append(f"after {modifier}, {_format_values(state.values)}")
        return f"{'; '.join(clauses)}." if len(clauses) > 1 else ""

    @cached_property
    def _odds(self) -> PoolOdds:
        solver = PoolSolver(self.die, self.dice_count, self.modifiers, self.target, self.budget)
        return solver.solve_pool()

    def _apply_modifiers(self, faces: Faces, modifier_count: int | None = None) -> PoolState:
        state = PoolState(faces, self.dice_count)
        for modifier in self.modifiers[:modifier_count]:
            modifier.apply_to(state)
        return state


def _format_values(values: list[int]) -> str:
    return " ".join(map(format_number, values)) or "none"
