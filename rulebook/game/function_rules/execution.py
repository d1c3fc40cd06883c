"""Calls a rule's function once, and converts its exceptions into messages for its author."""

__lazy_modules__ = ["traceback"]  # Python 3.14 ignores this.

import linecache
import random
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from types import FunctionType
from typing import Any

from rulebook.engine.controls import Values
from rulebook.engine.notation.notation import DieCheck
from rulebook.engine.table import Table
from rulebook.engine.trace import MAX_ROLL_COUNT
from rulebook.errors import ChoiceError, DiceError, RefusedError, RulebookError, RuleError
from rulebook.text import format_number, quote_value

MAX_OUTCOME_LENGTH = 80

_EXTRA_FRAME_COUNT = 0 if sys.platform == "emscripten" else 2 * MAX_ROLL_COUNT
"""A call of a rule takes two frames. Pyodide keeps its limit: an overflow of its stack is fatal."""


def bind_inputs(function: FunctionType, inputs: Values) -> Callable[[Table], str]:
    """Return a function that calls `function` on a table, and returns its outcome."""

    def play_function(table: Table) -> str:
        try:
            returned = function(table, **inputs)
        except ChoiceError, DiceError, RefusedError:
            raise
        except Exception as error:
            context = format_context(inputs, table.list_rolls())
            raise RuleError(f"{_format_exception(function, error)}{context}") from error
        if type(returned) is bool or type(returned) is DieCheck:
            return "success" if returned else "failure"
        if isinstance(returned, str) and 0 < len(returned.strip()) <= MAX_OUTCOME_LENGTH:
            return returned
        raise RuleError(
            f"The rule {function.__name__} returned {quote_value(returned)}. On every path it must "
            f'return an outcome of at most {MAX_OUTCOME_LENGTH} characters, such as "hit", or True '
            "or False. "
            f"Numbers go in table.record(total=...).{format_context(inputs, table.list_rolls())}"
        )

    return play_function


class _ExtendedRecursionLimit:
    """Lets a rule call itself once for each of its rolls. Overlapping blocks add up."""

    _lock = Lock()

    def __enter__(self) -> None:
        with self._lock:
            sys.setrecursionlimit(sys.getrecursionlimit() + _EXTRA_FRAME_COUNT)

    def __exit__(self, *_: object) -> None:
        with self._lock:
            sys.setrecursionlimit(sys.getrecursionlimit() - _EXTRA_FRAME_COUNT)


EXTENDED_RECURSION_LIMIT = _ExtendedRecursionLimit()


@contextmanager
def forbid_random(function: FunctionType) -> Iterator[None]:
    """Raise `RuleError` if the block changes the state of the `random` module.

    The block must contain no checkpoint, because another task could use `random` while it is
    paused.
    """
    before = random.getstate()
    try:
        yield
    finally:
        if random.getstate() != before:
            raise RuleError(
                f"The rule {function.__name__} calls random, so its odds would be wrong and its "
                'rolls could not be replayed. Write table.roll("d6") for random.randint(1, 6).'
            ) from None


def create_hidden_state_error(rule_name: str, context: str = "") -> RuleError:
    return RuleError(
        f"The rule {rule_name} gave two results for the same dice, so its odds would be wrong: it "
        "keeps state, or has chance of its own. Take all chance from table.roll, and everything "
        f"else from the rule's parameters. Change nothing outside the rule.{context}"
    )


def create_mixed_fact_error(rule_name: str, fact: str) -> RuleError:
    return RuleError(
        f"The rule {rule_name} records {fact} as a word on some rolls and as a number on others. "
        "Keep to one, or record two facts."
    )


def format_context(inputs: Values, rolls: Sequence[tuple[object, Any]]) -> str:
    """Return a line that lists `inputs` and the first rolls of notation, for an error message."""
    parts = [f"{name}={quote_value(value)}" for name, value in inputs.items()]
    parts += [
        f"{request} giving {total if isinstance(total, bool) else format_number(total)}"
        for request, total in rolls[:8]
        if isinstance(request, str)
    ]
    return f"\nThat was with {', '.join(parts)}." if parts else ""


def _format_exception(function: FunctionType, error: Exception) -> str:
    """Format `error` with the innermost line that the author wrote, which may be in a helper."""
    author_frames = [
        (frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is function.__globals__
    ]
    code, line = (
        author_frames[-1]
        if author_frames
        else (function.__code__, function.__code__.co_firstlineno)
    )
    location = "" if code is function.__code__ else f", in {code.co_name}"
    source = linecache.getline(code.co_filename, line).strip()
    message = str(error) if isinstance(error, RulebookError) else f"{type(error).__name__}: {error}"
    if isinstance(error, RecursionError):
        message = (
            "Its calls nest deeper than Python's recursion limit allows. Give it an end that every "
            "path reaches in fewer calls, or write a loop."
        )
    quote = f"\n    {source}" if source else ""
    return f"The rule {function.__name__} failed on line {line}{location}:{quote}\n{message}"
