"""A distribution that keeps an example of the rolls behind each of its values."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from math import lcm

from rulebook.engine.dice import Faces
from rulebook.engine.notation.limits import Budget

STEPS_PER_OUTCOME = 4
"""An outcome also builds its key and its example, so it costs several steps."""

Example = tuple[tuple[int, int, Faces], ...]
"""Triples of a stage, a die's value, and the faces that the stage rolls for that die.

Stage 0 is the first roll, and stage n is the nth modifier.
"""


@dataclass(slots=True)
class Outcomes[V: Hashable]:
    """Integer `weights` over `total`. They sum to less if a chain of explosions was cut off."""

    total: int
    weights: dict[V, int] = field(default_factory=dict)
    examples: dict[V, Example] = field(default_factory=dict)

    @staticmethod
    def from_value[W: Hashable](value: W) -> Outcomes[W]:
        return Outcomes(1, {value: 1}, {value: ()})

    def add_outcome(self, value: V, weight: int, example: Example) -> None:
        self.weights[value] = self.weights.get(value, 0) + weight
        if value not in self.examples or len(example) < len(self.examples[value]):
            self.examples[value] = example

    def map_values[W: Hashable](self, convert: Callable[[V], W]) -> Outcomes[W]:
        result: Outcomes[W] = Outcomes(self.total)
        for value, weight in self.weights.items():
            result.add_outcome(convert(value), weight, self.examples[value])
        return result

    def expand_values[W: Hashable](
        self, expand: Callable[[V], Outcomes[W]], budget: Budget
    ) -> Outcomes[W]:
        """Return the mixture of `expand(value)` over all values."""
        branches = {}
        for value in self.weights:
            branch = branches[value] = expand(value)
            budget.spend_steps(STEPS_PER_OUTCOME * len(branch.weights))
        scale = lcm(*(branch.total for branch in branches.values()))
        result: Outcomes[W] = Outcomes(self.total * scale)
        for value, branch in branches.items():
            share, example = self.weights[value] * (scale // branch.total), self.examples[value]
            for inner, weight in branch.weights.items():
                result.add_outcome(inner, share * weight, example + branch.examples[inner])
        return result

    def join_values(
        self, other: Outcomes[V], join: Callable[[V, V], V], budget: Budget
    ) -> Outcomes[V]:
        """Return the distribution of `join` over this and the independent `other`."""
        result: Outcomes[V] = Outcomes(self.total * other.total)
        pair_count = len(self.weights) * len(other.weights)
        budget.spend_steps(STEPS_PER_OUTCOME * pair_count, result.total)
        for left, left_weight in self.weights.items():
            for right, right_weight in other.weights.items():
                value = join(left, right)
                if value in result.weights:
                    result.weights[value] += left_weight * right_weight
                else:
                    result.weights[value] = left_weight * right_weight
                    result.examples[value] = self.examples[left] + other.examples[right]
        return result
