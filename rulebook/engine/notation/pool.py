"""Dice that are rolled together, such as `4d6ro1kh3`, as an expression."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rulebook.engine.dice import Die, Keep, RollSpec, Successes, Sum
from rulebook.engine.distributions import DependentNode, Node, RollNode
from rulebook.engine.notation.expression import Expression, Roller
from rulebook.engine.notation.limits import (
    MAX_SELECTED_SIDE_COUNT,
    Budget,
    UnsolvableError,
    check_total_count,
)
from rulebook.engine.notation.modified_pool import ModifiedPool
from rulebook.engine.notation.modifiers import Explode, Modifier, Select, adds_dice
from rulebook.engine.notation.target import Target
from rulebook.engine.pools import CustomDie, ExplodingSum, FudgeDie, SelectedSum
from rulebook.text import format_count, format_list, format_number


class Pool(Expression):
    """`dice_count` is a number, or an expression that is rolled first.

    The value is the sum of the dice after `modifiers` or, with a `target`, the number that meet it.
    `name` is the spelling without the label.
    """

    def __init__(
        self,
        name: str,
        dice_count: int | Expression,
        die: Die,
        modifiers: Sequence[Modifier] = (),
        target: Target | None = None,
    ) -> None:
        super().__init__(name, "")
        self.name, self.label, self.dice_count, self.die = name, "", dice_count, die
        self.modifiers, self.target = tuple(modifiers), target

    def add_target(self, name: str, target: Target) -> Pool:
        """Return a pool that counts the dice of this one."""
        return Pool(name, self.dice_count, self.die, self.modifiers, target)

    def add_label(self, label: str) -> None:
        super().add_label(label)
        self.label = label

    def evaluate(self, roller: Roller) -> int:
        count = self.dice_count
        dice_count = count if isinstance(count, int) else int(count.evaluate(roller))
        return roller(self, self._create_spec(dice_count, Budget()))

    def build_node(self, budget: Budget) -> Node:
        if isinstance(self.dice_count, int):
            node: Node = RollNode(self._create_checked_spec(budget, self.dice_count))
        else:
            create_spec = partial(self._create_checked_spec, budget)
            node = DependentNode(self.dice_count.build_node(budget), create_spec)
        check_total_count(len(node.weights))
        return node

    def format_arithmetic(self, format_pool: Callable[[Expression], str]) -> str:
        return format_pool(self)

    def describe_pools(self) -> Iterator[tuple[str, str]]:
        if isinstance(self.dice_count, Expression):
            yield from self.dice_count.describe_pools()
        yield self.name, self.description

    @property
    def description(self) -> str:
        dice = (
            format_count(self.dice_count, "die", "dice")
            if isinstance(self.dice_count, int)
            else f"{self.dice_count.text} dice"
        )
        clauses = [f"{dice} with {_describe_die(self.die)}"]
        clauses += [modifier.description for modifier in self.modifiers]
        last, is_single = self.modifiers[-1] if self.modifiers else None, self.has_one_value
        if self.target:
            which = "it if it shows" if is_single else "those that show"
            clauses.append(f"and count {which} {self.target.description}")
        elif isinstance(last, Select) and last.is_keep:
            clauses[-1] = f"and {'keep' if is_single else 'add up'} {last.extreme}"
        elif isinstance(last, Select):
            clauses.append(f"and {'keep the other' if is_single else 'add up the rest'}")
        elif not is_single and self.dice_count:
            clauses.append("and add them all up" if last and adds_dice(last) else "and add them up")
        return ", ".join(clauses)

    @property
    def has_one_value(self) -> bool:
        """Whether the modifiers always leave a single die, so that counting it compares it."""
        count = self.dice_count if isinstance(self.dice_count, int) else None
        for modifier in self.modifiers:
            if adds_dice(modifier):
                count = None
            elif isinstance(modifier, Select) and count is not None:
                count = modifier.count_retained(count)
            elif isinstance(modifier, Select) and modifier.is_keep:
                count = 1 if modifier.operand == 1 else None
        return count == 1

    def _create_spec(self, dice_count: int, budget: Budget) -> RollSpec[int]:
        """Return a specification with closed-form odds if there is one, or the general one."""
        label, die = f"{self.name} {self.label}".strip(), self.die
        if dice_count and not isinstance(die, CustomDie):
            match self.modifiers, self.target:
                case (), None:
                    return Sum(label, die, dice_count)
                case (), Target(">=", number):
                    winning = range(max(number, die.lowest), die.highest + 1)
                    return Successes(label, die, dice_count, winning)
                case (), Target("<=", number):
                    winning = range(die.lowest, min(number, die.highest) + 1)
                    return Successes(label, die, dice_count, winning)
                case (Explode(_, True, False, 0),), None if die.lowest == 1:
                    return ExplodingSum(label, die, dice_count)
                case (Select() as selection,), None:
                    keep_count = selection.count_retained(dice_count)
                    if keep_count == 1:
                        return Keep(label, die, dice_count, selection.retains_lowest)
                    if keep_count:
                        return SelectedSum(
                            label, die, dice_count, keep_count, selection.retains_lowest
                        )
        return ModifiedPool(label, die, dice_count, self.modifiers, self.target, budget)

    def _create_checked_spec(self, budget: Budget, dice_count: int) -> RollSpec[int]:
        """Check a closed-form specification against the limits. The general one checks itself."""
        roll_spec, spread = self._create_spec(int(dice_count), budget), self.die.sides - 1
        if type(roll_spec) is Sum:
            spread *= roll_spec.dice_count
        elif type(roll_spec) is ExplodingSum:
            spread = roll_spec.compute_max_total() - roll_spec.dice_count
        elif type(roll_spec) is Successes:
            spread = roll_spec.dice_count
        elif type(roll_spec) is SelectedSum:
            if roll_spec.keep_count * self.die.sides > MAX_SELECTED_SIDE_COUNT:
                raise UnsolvableError(
                    f"In {self.name}, the dice kept, times their sides, can be at most "
                    f"{MAX_SELECTED_SIDE_COUNT:,}."
                )
            spread *= roll_spec.keep_count
        check_total_count(spread + 1)
        # A rolled count solves a pool for each of its values, so it pays for each die too.
        is_costly = type(roll_spec) in (ExplodingSum, SelectedSum)
        is_repeated = not isinstance(self.dice_count, int)
        budget.spend_steps(spread * (int(dice_count) if is_costly and is_repeated else 2))
        return roll_spec


def _describe_die(die: Die) -> str:
    if isinstance(die, FudgeDie):
        return "faces of −1, 0 and +1"
    if isinstance(die, CustomDie):
        return f"faces of {format_list([format_number(face) for face in die.faces])}"
    return format_count(die.sides, "side")
