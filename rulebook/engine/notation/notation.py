"""Parsed dice notation, which `Table.roll_notation` rolls."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rulebook.engine.dice import Die, Faces, RollSpec
from rulebook.engine.distributions import Node
from rulebook.engine.notation.expression import Expression
from rulebook.engine.notation.limits import Budget
from rulebook.engine.notation.modified_pool import ModifiedPool
from rulebook.engine.notation.nodes import MappedNode
from rulebook.engine.notation.pool import Pool
from rulebook.engine.notation.target import Target
from rulebook.text import format_number


class DieCheck(int):
    """The count of one die, as in `d100<=50`: 1 or 0, which a rule may return as its outcome."""

    __slots__ = ()


@dataclass(frozen=True, eq=False)
class Notation:
    """`text` is the canonical spelling. With a `target`, the total succeeds or fails."""

    text: str
    expression: Expression
    target: Target | None = None

    @cached_property
    def description(self) -> str:
        pools = dict(self.expression.describe_pools())
        if len(pools) == 1 and self._is_single_pool:
            sentences = [f"Roll {description}." for description in pools.values()]
        else:
            sentences = [f"{name}: roll {description}." for name, description in pools.items()]
            arithmetic = self.expression.format_arithmetic(_get_pool_name)
            sentences.append(f"The total is {arithmetic}.")
        if self.target:
            sentences.append(f"A total of {self.target.description} succeeds.")
        return " ".join(sentences)

    @property
    def _is_single_pool(self) -> bool:
        return self.expression.format_arithmetic(lambda _: "").strip("()") == ""

    @property
    def plain_dice(self) -> tuple[int, Die] | None:
        """The count and the die, if the notation is only unmodified dice, as `5d10` is."""
        match self.expression:
            case Pool(dice_count=int(count), modifiers=(), target=None) as pool if not self.target:
                return count, pool.die
        return None

    def convert_total(self, total: int) -> int:
        """Return what `Table.roll` gives for `total`: a `bool` if there is a target."""
        if self.target:
            return self.target.is_met_by(total)
        return DieCheck(total) if self._counts_one_die else total

    def solve_result(self) -> Node:
        """Return the odds of what `Table.roll` gives."""
        node = solve_notation(self)
        return MappedNode(node, self.convert_total) if self.target or self._counts_one_die else node

    @cached_property
    def _counts_one_die(self) -> bool:
        pool = self.expression
        return isinstance(pool, Pool) and pool.target is not None and pool.has_one_value

    def roll_total(self, roll: Callable[[RollSpec[int]], int]) -> int:
        """Return the total, with `roll` giving the result of each pool."""
        return int(self.expression.evaluate(lambda _, roll_spec: roll(roll_spec)))

    def describe_steps(self, pool_faces: Iterator[Faces]) -> list[str]:
        """Return the text of each step. `pool_faces` has an item for each pool that has dice."""
        steps, values = [], {}

        def describe_pool(pool: Expression, roll_spec: RollSpec[int]) -> int:
            assert isinstance(pool, Pool)
            faces = next(pool_faces) if roll_spec.count_missing(()) else ()
            value = values[id(pool)] = roll_spec.read(faces)
            sentences = [
                f"{pool.name} means: roll {pool.description}.",
                roll_spec.describe_changes(faces) if isinstance(roll_spec, ModifiedPool) else "",
                f"That gives {format_number(value)}.",
            ]
            steps.append(" ".join(filter(None, sentences)))
            return value

        total = int(self.expression.evaluate(describe_pool))
        if not self._is_single_pool:
            arithmetic = self.expression.format_arithmetic(lambda p: format_number(values[id(p)]))
            steps.append(f"{arithmetic[0].upper()}{arithmetic[1:]} = {format_number(total)}.")
        if self.target:
            verdict = "succeeds" if self.target.is_met_by(total) else "fails"
            requirement = f"The total must be {self.target.description}"
            steps.append(f"{requirement}, so {format_number(total)} {verdict}.")
        return steps


@lru_cache(maxsize=16)
def solve_notation(notation: Notation) -> Node:
    """Return the odds of the total. The cache is small, because they can take megabytes."""
    return notation.expression.build_node(Budget())


def _get_pool_name(pool: Expression) -> str:
    assert isinstance(pool, Pool)
    return pool.name
