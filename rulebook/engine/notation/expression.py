"""The syntax tree of dice notation. Each expression can be rolled, solved and put into words."""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from rulebook.engine.dice import RollSpec
from rulebook.engine.distributions import ConvolutionNode, Node, WeightedNode
from rulebook.engine.notation.limits import MAX_PRODUCT, Budget, UnsolvableError, check_total_count
from rulebook.engine.notation.modifiers import Select
from rulebook.engine.notation.nodes import DenseSumNode, ExtremeNode, MappedNode
from rulebook.engine.notation.target import Number, Target

Roller = Callable[["Expression", RollSpec[int]], int]
"""Rolls the specification of a pool, and returns its result."""

_OPERATORS: dict[str, tuple[str, Callable[[Any, Any], Number]]] = {
    "+": ("+", operator.add),
    "-": ("−", operator.sub),
    "*": ("×", operator.mul),
    "/": ("÷", Fraction),
}
_FUNCTIONS: dict[str, tuple[str, Callable[[Any], Number]]] = {
    "-": ("−{}", operator.neg),
    "abs": ("|{}|", abs),
    "floor": ("({}, rounded down)", math.floor),
    "ceil": ("({}, rounded up)", math.ceil),
    "round": ("({}, rounded, with halves up)", lambda value: (2 * value + 1) // 2),
}
_STEPS_PER_FRACTION = 15
_STEPS_PER_SELECTION = 4
_MIN_DENSE_VALUE_COUNT = 12


class Expression(ABC):
    """`text` is the canonical spelling. `template` is for steps, with `{}` for each operand."""

    def __init__(self, text: str, template: str, *operands: Expression) -> None:
        self.text, self._template, self._operands = text, template, operands

    @abstractmethod
    def evaluate(self, roller: Roller) -> Number:
        """Roll the pools from left to right, and return the value."""

    @abstractmethod
    def build_node(self, budget: Budget) -> Node:
        """Return the odds of the value, or raise `UnsolvableError`."""

    def add_label(self, label: str) -> None:
        self.text += label

    def format_arithmetic(self, format_pool: Callable[[Expression], str]) -> str:
        return self._template.format(*(o.format_arithmetic(format_pool) for o in self._operands))

    def describe_pools(self) -> Iterator[tuple[str, str]]:
        """Yield the spelling and the description of each pool, in rolling order."""
        for operand in self._operands:
            yield from operand.describe_pools()

    @property
    def constant(self) -> Number | None:
        """The value, or `None` if the expression has dice."""
        if any(self.describe_pools()):
            return None
        return next(iter(self.build_node(Budget()).weights))  # type: ignore[no-any-return]


class Constant(Expression):
    def __init__(self, digits: str, value: Number) -> None:
        super().__init__(digits, digits)
        self._value = value

    def evaluate(self, roller: Roller) -> Number:
        return self._value

    def build_node(self, budget: Budget) -> Node:
        return WeightedNode({self._value: 1}, 1)


class Brackets(Expression):
    def __init__(self, inner: Expression) -> None:
        super().__init__(f"({inner.text})", "({})", inner)

    def evaluate(self, roller: Roller) -> Number:
        return self._operands[0].evaluate(roller)

    def build_node(self, budget: Budget) -> Node:
        return self._operands[0].build_node(budget)


class Function(Expression):
    """Negation, `abs`, or a rounding function."""

    def __init__(self, name: str, argument: Expression) -> None:
        template, self._function = _FUNCTIONS[name]
        text = f"-{argument.text}" if name == "-" else f"{name}({argument.text})"
        super().__init__(text, template, argument)

    def evaluate(self, roller: Roller) -> Number:
        return self._function(self._operands[0].evaluate(roller))

    def build_node(self, budget: Budget) -> Node:
        [argument] = self._operands
        if self._function is math.floor and type(argument) is Operation and argument.symbol == "/":
            return argument.build_node(budget, operator.floordiv)  # Fractions are 15 times slower.
        source = argument.build_node(budget)
        budget.spend_steps(len(source.weights))
        return MappedNode(source, self._function)


class Operation(Expression):
    def __init__(self, left: Expression, symbol: str, right: Expression) -> None:
        shown_symbol, self._function = _OPERATORS[symbol]
        super().__init__(
            f"{left.text}{symbol}{right.text}", f"{{}} {shown_symbol} {{}}", left, right
        )
        self.symbol = symbol

    def evaluate(self, roller: Roller) -> Number:
        return self._function(*(operand.evaluate(roller) for operand in self._operands))

    def build_node(self, budget: Budget, join: Callable[[Any, Any], Number] | None = None) -> Node:
        """`join` replaces the operator's function."""
        left, right = self._operands[0].build_node(budget), self._operands[1].build_node(budget)
        is_division = self.symbol == "/"
        if is_division and 0 in right.weights:
            raise UnsolvableError(f"It could divide by 0, in {self.text}.")
        has_fractions = is_division or Fraction in map(type, [*left.weights, *right.weights])
        step_count = _STEPS_PER_FRACTION if has_fractions else 1
        node = _join_nodes(left, right, join or self._function, step_count, budget)
        check_total_count(len(node.weights))
        if self.symbol in "*/" and max(map(abs, node.weights)) > MAX_PRODUCT:
            raise UnsolvableError(f"A product can be at most {MAX_PRODUCT:,}.")
        return node


class Group(Expression):
    """The sum of the `members` that `selections` retain, or the number that meet `target`."""

    def __init__(
        self,
        text: str,
        members: Sequence[Expression],
        selections: Sequence[Select] = (),
        target: Target | None = None,
    ) -> None:
        template, retained_count = f"({', '.join(['{}'] * len(members))})", len(members)
        self._selections: list[Select] = []
        for selection in selections:
            retained_count = selection.count_retained(retained_count)
            # Each is stored as a keep, which can also be applied to only some of the members.
            self._selections.append(
                Select("kl" if selection.retains_lowest else "kh", retained_count)
            )
            template = (
                f"{selection.extreme} of {template}"
                if selection.is_keep
                else f"all but {selection.extreme} of {template}"
            )
        if target:
            template = f"how many of {template} are {target.description}"
        elif retained_count > 1:
            template = f"the sum of {template}"
        super().__init__(text, template, *members)
        self._written_selections, self._target = selections, target
        self.has_one_value = retained_count == 1

    def add_target(self, text: str, target: Target) -> Group:
        """Return a group that counts the retained members of this one."""
        return Group(text, self._operands, self._written_selections, target)

    def evaluate(self, roller: Roller) -> Number:
        return self._compute_total(sorted(member.evaluate(roller) for member in self._operands))

    def build_node(self, budget: Budget) -> Node:
        nodes = [member.build_node(budget) for member in self._operands]
        node = (
            self._select_nodes(nodes, budget)
            if self._selections
            else self._add_nodes(nodes, budget)
        )
        check_total_count(len(node.weights))
        return node

    def _compute_total(self, ascending: Sequence[Number]) -> Number:
        for selection in self._selections:
            ascending = selection.select_items(ascending)
        return sum(map(self._compute_score, ascending))

    def _compute_score(self, value: Number) -> Number:
        return int(self._target.is_met_by(value)) if self._target else value

    def _add_nodes(self, nodes: Sequence[Node], budget: Budget) -> Node:
        total: Node = WeightedNode({0: 1}, 1)
        for node in nodes:
            scores = MappedNode(node, self._compute_score)
            total = _join_nodes(total, scores, operator.add, _STEPS_PER_SELECTION, budget)
        return total

    def _select_nodes(self, nodes: Sequence[Node], budget: Budget) -> Node:
        keep = self._selections[0]
        if keep.operand == 1:
            budget.spend_steps(len(nodes) * sum(len(node.weights) for node in nodes))
            extreme = ExtremeNode(nodes, is_lowest=keep.retains_lowest)
            return MappedNode(extreme, self._compute_score) if self._target else extreme
        # Keeping the extreme values commutes with adding members, and bounds the number of states.
        pools: Node = WeightedNode({(): 1}, 1)
        for node in nodes:
            pools = _join_nodes(
                pools, node, partial(_insert_value, keep), _STEPS_PER_SELECTION, budget
            )
        return MappedNode(pools, self._compute_total)


def _insert_value(keep: Select, ascending: tuple[Number, ...], value: Number) -> tuple[Number, ...]:
    return tuple(keep.select_items(sorted((*ascending, value))))


def _join_nodes(
    left: Node, right: Node, join: Callable[[Any, Any], Any], steps_per_pair: int, budget: Budget
) -> Node:
    total_weight = left.total * right.total
    budget.spend_steps(steps_per_pair * len(left.weights) * len(right.weights), total_weight)
    if join in (operator.add, operator.sub) and _is_dense(left) and _is_dense(right):
        return DenseSumNode(
            left, right if join is operator.add else MappedNode(right, operator.neg)
        )
    return ConvolutionNode(left, right, join)


def _is_dense(node: Node) -> bool:
    values = node.weights
    return (
        len(values) >= _MIN_DENSE_VALUE_COUNT
        and Fraction not in map(type, values)
        and max(values) - min(values) < 2 * len(values)
    )
