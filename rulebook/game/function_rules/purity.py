"""Finds out from its bytecode whether a function can keep state, and how it calls itself."""

from collections.abc import Iterable, Sequence
from dis import Instruction, get_instructions
from functools import lru_cache
from itertools import pairwise
from opcode import hasname
from types import CodeType, FunctionType, NoneType
from typing import Any, NamedTuple

from rulebook.engine.pool.pool import Pool

_STATELESS_BUILTINS = frozenset(
    "abs all any bool dict divmod enumerate float frozenset int isinstance len list map max min "  # noqa: SIM905
    "range reversed round set sorted str sum tuple zip".split()
)
_REFUSED_OPERATIONS = frozenset(
    ("DELETE_ATTR", "DELETE_GLOBAL", "IMPORT_NAME", "STORE_ATTR", "STORE_GLOBAL", "PUSH_EXC_INFO")
)
"""The last starts an exception handler, which could catch an error of the solver."""
_MUTATING_OPERATIONS = ("DELETE_SUBSCR", "STORE_SLICE", "STORE_SUBSCR")
_READING_ATTRIBUTES = frozenset(
    name
    for name in (
        *("choose_option", "note", "record", "roll", "roll_pool", "shuffle_deck", "draw_cards"),
        *("get", "items", "keys", "values"),
        *(name for kind in (Pool, frozenset, str) for name in dir(kind)),
    )
    if not name.startswith("_")
)
_MUTATING_ATTRIBUTES = frozenset(
    name for kind in (dict, list, set) for name in dir(kind) if not name.startswith("_")
).difference(_READING_ATTRIBUTES)
_UNKNOWN = object()
_SCALAR_TYPES = frozenset((bool, int, float, str, NoneType))
_CONTAINER_TYPES = frozenset((tuple, frozenset, dict, list, set))


class Analysis(NamedTuple):
    """What is proven of a function. `False` means only that it could not be shown."""

    is_stateless: bool = False
    """It reaches only functions, and values that none of them can change."""
    has_only_tail_calls: bool = False
    """It is stateless, and is called only by itself, as in `return rule(table, ...)`."""


class _CodeSummary(NamedTuple):
    """`tail_names` are the globals that it loads for a tail call, and `other_names` the rest.

    `can_mutate` is true if the code could change a `dict`, `list` or `set`, even its own.
    """

    tail_names: set[str]
    other_names: set[str]
    can_mutate: bool


def analyze_function(function: FunctionType) -> Analysis:
    unvisited: list[Any] = [function]
    visited_ids: set[int] = set()
    can_mutate = has_mutable_value = has_tail_call = has_other_caller = False
    while unvisited:
        if type(value := unvisited.pop()) in _SCALAR_TYPES:
            continue
        kind = type(value := _unwrap_rule(value))
        if id(value) in visited_ids:
            has_other_caller |= value is function
            continue
        visited_ids.add(id(value))
        if kind is FunctionType:
            if vars(value) or not (summary := _summarize_code(value.__code__)):
                return Analysis()
            names, get_global = [*summary.other_names], value.__globals__.get
            for name in summary.tail_names:
                if value is function is _unwrap_rule(get_global(name)):
                    has_tail_call = True
                else:
                    names.append(name)
            unvisited += _list_references(value, names)
            can_mutate |= summary.can_mutate
        elif kind in _CONTAINER_TYPES:
            unvisited += [*value, *value.values()] if kind is dict else value
            has_mutable_value |= kind.__hash__ is None
        else:
            return Analysis()
    is_stateless = not (can_mutate and has_mutable_value)
    return Analysis(is_stateless, is_stateless and has_tail_call and not has_other_caller)


def _unwrap_rule(value: Any) -> Any:
    return value.function if getattr(value, "is_function_rule", None) is True else value


def _list_references(function: FunctionType, names: Iterable[str]) -> list[object]:
    """Return the outside values that `function` can read, with `_UNKNOWN` for any missing one."""
    values = function.__globals__
    references = [values.get(name, name in _STATELESS_BUILTINS or _UNKNOWN) for name in names]
    references += function.__defaults__ or ()
    references += function.__kwdefaults__.values() if function.__kwdefaults__ else ()
    try:
        return references + [cell.cell_contents for cell in function.__closure__ or ()]
    except ValueError:  # A cell is still empty.
        return [_UNKNOWN]


@lru_cache(maxsize=256)
def _summarize_code(code: CodeType) -> _CodeSummary | None:
    """Return `None` if `code` may keep state other than through the values that it reads."""
    tail_names: set[str] = set()
    names: set[str] = set()
    can_mutate, instructions = False, list(get_instructions(code))
    for index, instruction in enumerate(instructions):
        operation, argument = instruction.opname, instruction.argval
        if operation in _REFUSED_OPERATIONS:
            return None
        if operation in ("DELETE_DEREF", "STORE_DEREF") and argument in code.co_freevars:
            return None
        if operation == "LOAD_GLOBAL":
            (tail_names if _is_tail_call(instructions[index:]) else names).add(argument)
        elif _can_mutate(instruction):
            can_mutate = True
        elif instruction.opcode in hasname and argument not in _READING_ATTRIBUTES:
            return None
        elif isinstance(argument, CodeType):
            # A nested function could carry its variables into the branches of a solved call.
            inner = _summarize_code(argument) if argument.co_name == "<genexpr>" else None
            if inner is None:
                return None
            names |= inner.tail_names | inner.other_names
            can_mutate |= inner.can_mutate
    return _CodeSummary(tail_names, names, can_mutate)


def _is_tail_call(instructions: Sequence[Instruction]) -> bool:
    """Whether the name that the first instruction loads is called, and its result returned.

    The next instruction whose source starts where that name does is the operation on the name.
    """
    positions = instructions[0].positions
    for operation, following in pairwise(instructions[1:]):
        is_same_start = (
            positions and operation.positions and operation.positions[::2] == positions[::2]
        )
        if is_same_start and operation.opname != "LOAD_CONST":  # That loads keywords' names.
            return operation.opname in ("CALL", "CALL_KW") and following.opname == "RETURN_VALUE"
    return False


def _can_mutate(instruction: Instruction) -> bool:
    if instruction.opname == "BINARY_OP":
        return instruction.argrepr.endswith("=")
    if instruction.opname == "LOAD_ATTR":
        return instruction.argval in _MUTATING_ATTRIBUTES
    return instruction.opname in _MUTATING_OPERATIONS
