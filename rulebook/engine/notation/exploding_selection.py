"""The odds of keeping or dropping dice after they explode into new dice.

Each chain of explosions ends in one die that does not explode. So the pool has a fixed number of
those, and a negative binomial number of exploding dice. Given that number, all are independent.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import comb

from rulebook.engine.notation.limits import Budget
from rulebook.engine.notation.modifiers import Explode, Select, select_ranks
from rulebook.engine.notation.outcomes import Example
from rulebook.engine.notation.sums import compute_rank_sum_weights, find_rank_sum_values

_Group = tuple[tuple[int, ...], int, range]
"""The faces of some dice in ascending order, the number of dice, and the selected ranks."""


class ExplodingSelection:
    """`explosion` must be the first modifier, and pass `is_separable`."""

    def __init__(
        self,
        face_weights: Mapping[int, int],
        dice_count: int,
        explosion: Explode,
        selections: Sequence[Select],
        score: Callable[[int], int],
    ) -> None:
        self._face_weights, self._dice_count = face_weights, dice_count
        self._selections, self._score = selections, score
        faces = sorted(face_weights)
        self._exploding_faces = tuple(filter(explosion.target.is_met_by, faces))
        self._final_faces = tuple(face for face in faces if face not in self._exploding_faces)
        self._examples: dict[int, tuple[int, int, int]] = {}
        """By total: the fewest explosions, and the sums of the final and the exploding dice."""

    @property
    def is_separable(self) -> bool:
        """Whether the exploding faces are all above, or all below, the others."""
        exploding, final = self._exploding_faces, self._final_faces
        return bool(exploding) and (exploding[0] > final[-1] or exploding[-1] < final[0])

    def compute_weights(
        self, cutoff_denominator: int, budget: Budget
    ) -> tuple[dict[int, int], int]:
        """Return the weight of each total, and the total weight."""

        @cache
        def sum_group(faces: tuple[int, ...], dice_count: int, ranks: range) -> dict[int, int]:
            scores = [(self._score(face), self._face_weights[face]) for face in faces]
            if not ranks:
                return {0: sum(weight for _, weight in scores) ** dice_count}
            if len(scores) == 1:
                return {scores[0][0] * len(ranks): scores[0][1] ** dice_count}
            return compute_rank_sum_weights(scores, dice_count, ranks, budget)

        sides = sum(self._face_weights.values())
        max_count = self._find_max_explosion_count(cutoff_denominator)
        total_weight = sides ** (self._dice_count + max_count)
        weights: defaultdict[int, int] = defaultdict(int)
        for explosion_count in range(max_count + 1):
            share = self._count_orders(explosion_count) * sides ** (max_count - explosion_count)
            final_sums, exploding_sums = (sum_group(*g) for g in self._split_pool(explosion_count))
            budget.spend_steps(len(final_sums) * len(exploding_sums), total_weight)
            for exploding_sum, exploding_weight in exploding_sums.items():
                for final_sum, final_weight in final_sums.items():
                    total = final_sum + exploding_sum
                    weights[total] += share * exploding_weight * final_weight
                    self._examples.setdefault(total, (explosion_count, final_sum, exploding_sum))
        return dict(sorted(weights.items())), total_weight

    def find_example(self, total: int) -> Example:
        """Return an example in which the explosions are spread evenly over the dice."""
        explosion_count, *sums = self._examples[total]
        final_faces, exploding_faces = (
            find_rank_sum_values(group_sum, *group, self._score)
            for group_sum, group in zip(sums, self._split_pool(explosion_count), strict=True)
        )
        example: Example = ()
        for index, final_face in enumerate(final_faces):
            first, *extra = *exploding_faces[index :: self._dice_count], final_face
            example += ((0, 0, (first,)), (1, first, tuple(extra)))[: 1 + bool(extra)]
        return example

    def _split_pool(self, explosion_count: int) -> tuple[_Group, _Group]:
        """Return the final dice and the exploding dice."""
        ranks = select_ranks(self._selections, self._dice_count + explosion_count)

        def create_group(faces: tuple[int, ...], dice_count: int, start: int) -> _Group:
            selected = range(max(0, ranks.start - start), min(dice_count, ranks.stop - start))
            return faces, dice_count, selected

        explodes_high = self._exploding_faces[0] > self._final_faces[0]
        return (
            create_group(
                self._final_faces, self._dice_count, 0 if explodes_high else explosion_count
            ),
            create_group(
                self._exploding_faces, explosion_count, self._dice_count if explodes_high else 0
            ),
        )

    def _count_orders(self, explosion_count: int) -> int:
        """Return the number of ways to distribute `explosion_count` explosions over the dice."""
        return comb(self._dice_count + explosion_count - 1, explosion_count)

    def _find_max_explosion_count(self, cutoff_denominator: int) -> int:
        """Return the count that is exceeded with a chance of at most 1 / `cutoff_denominator`."""
        sides = sum(self._face_weights.values())
        exploding_weight = sum(self._face_weights[face] for face in self._exploding_faces)
        weight = (sides - exploding_weight) ** self._dice_count
        total_weight = sides**self._dice_count
        explosion_count, remaining_weight = 0, total_weight - weight
        while remaining_weight * cutoff_denominator > total_weight:
            explosion_count += 1
            weight, total_weight = weight * exploding_weight, total_weight * sides
            remaining_weight = remaining_weight * sides - weight * self._count_orders(
                explosion_count
            )
        return explosion_count
