"""The `rule` decorator, which marks a function that the book can roll and solve."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial, update_wrapper
from importlib import import_module
from inspect import get_annotations
from pkgutil import iter_modules
from types import FunctionType, ModuleType
from typing import Any, Literal, get_args, get_origin

from pydantic import ConfigDict

from rulebook.catalogue.schema import Action, GameData
from rulebook.display import HtmlReprMixin
from rulebook.engine.controls import Control, Values
from rulebook.engine.distributions import SolvedNode
from rulebook.engine.inputs import Inputs
from rulebook.engine.results import Verdict
from rulebook.engine.solving import SolvingTable
from rulebook.engine.table import Table
from rulebook.engine.trace import RuleTrace
from rulebook.errors import RuleError
from rulebook.game.function_rules.exact_odds import solve_function
from rulebook.game.function_rules.execution import (
    EXTENDED_RECURSION_LIMIT,
    bind_inputs,
    forbid_random,
)
from rulebook.game.function_rules.parameters import NoControlError, build_controls
from rulebook.text import to_sentence_case


class PlainAction(Action):
    """The entry of a rule that names no entry model, and therefore has no cost."""

    @property
    def cost(self) -> str:
        return ""

    @property
    def price(self) -> float:
        return 0


class _PlainInputs(Inputs):
    model_config = ConfigDict(extra="allow")


class Rule[**P = ..., R = Any](HtmlReprMixin):
    """Marks a function as a rule, which has steps, exact odds and a panel. It takes two forms.

    A function rule, `def sneak(table, bonus: int = 2)`, takes its inputs as parameters and returns
    its outcome. It rolls with `table.roll("2d6")`, explains with `table.note(text)`, and sets facts
    with `table.record(total=total)`. Its odds are checked for hidden state, within limits.

    A model rule, `def sprint(inputs: SprintInputs, action: Sprint, table: Table) -> Verdict`, names
    its input model and its catalogue entry model in its annotations.
    """

    inputs: type[Inputs] = _PlainInputs
    entry: type[Action] = PlainAction
    is_function_rule: bool
    play: Callable[[Any, Any, Table], Verdict]
    """Plays the rule once, given an instance of `inputs`, an instance of `entry`, and a table."""
    outcomes: tuple[str, ...] = ()
    """The outcomes that a function rule declares, from worst to best, by returning a `Literal`."""

    def __init__(self, function: Callable[P, R] | None = None) -> None:
        if not isinstance(function, FunctionType):
            raise RuleError("Write @rulebook.rule, without brackets, on the line above a def.")
        update_wrapper(self, function, updated=())
        self.function: FunctionType = function
        self.name = function.__name__.replace("_", "-")
        annotations = _read_annotations(function)
        match list(annotations.values()):
            case [type() as inputs, type() as entry, *_] if issubclass(inputs, Inputs):
                self.inputs, self.entry, self.play = inputs, entry, function
                self.is_function_rule = False
            case _:
                self.play, self.is_function_rule = self._play_function, True
                # A rule that only other rules call may take any parameter, such as a pool.
                with suppress(NoControlError):
                    self.controls = build_controls(function)
                if get_origin(returns := annotations.get("return")) is Literal:
                    self.outcomes = tuple(map(str, get_args(returns)))

    def __repr__(self) -> str:
        return f"<Rule {self.name}>"

    def __call__(self, /, *args: P.args, **keywords: P.kwargs) -> R:
        """Play this rule as a part of another rule, on that rule's table."""
        if self.is_function_rule:
            if not args:
                name = self.function.__name__
                raise RuleError(
                    f"To play {name}, write rulebook.roll({name}), with any inputs after it."
                )
            solve_call = getattr(args[0], "solve_call", None)
            if solve_call and (answer := solve_call(self.function, args[1:], keywords)):
                return answer[0]  # type: ignore[no-any-return]
        return self.function(*args, **keywords)  # type: ignore[no-any-return]

    @cached_property
    def controls(self) -> Mapping[str, Control]:
        """The controls of a function rule's parameters."""
        return build_controls(self.function) if self.is_function_rule else {}

    def build_controls(self, action: Action, data: GameData) -> dict[str, Control]:
        if self.is_function_rule:
            return dict(self.controls)
        return self.inputs.select_controls(self.inputs.build_controls(data), action, data)

    def solve(
        self,
        inputs: Values,
        action: Action,
        data: GameData,
        rulings: Mapping[str, str],
        choices: Sequence[str] = (),
    ) -> SolvedNode:
        if self.is_function_rule:
            return solve_function(self.function, inputs, data, rulings, choices)
        rule = partial(self.play, self.inputs(**inputs), action)
        return SolvingTable(data, rulings).solve_rule(rule, choices)

    def _play_function(self, inputs: Inputs, action: Action, table: Table) -> Verdict:
        table.trace = RuleTrace()
        with forbid_random(self.function), EXTENDED_RECURSION_LIMIT:
            outcome = bind_inputs(self.function, inputs.model_extra or {})(table)
        label = to_sentence_case(outcome)
        return Verdict(outcome, label if label.endswith((".", "!", "?")) else f"{label}.")


rule = Rule


def collect_rules(module: ModuleType) -> dict[str, Rule]:
    """Return by name the rules of `module` and, if it is a package, of the modules in it."""
    children = iter_modules(getattr(module, "__path__", ()), f"{module.__name__}.")
    modules = [module, *(import_module(child.name) for child in children)]
    values = (value for each in modules for value in vars(each).values())
    return {value.name: value for value in values if isinstance(value, Rule)}


def _read_annotations(function: FunctionType) -> dict[str, Any]:
    try:
        return get_annotations(function, eval_str=True)
    except (NameError, AttributeError, SyntaxError) as error:
        raise RuleError(f"An annotation of {function.__name__} cannot be read: {error}.") from None
