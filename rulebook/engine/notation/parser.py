"""Parses dice notation and checks it against the limits, or explains why it is refused."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from rulebook.engine.notation.grammar import Parser
from rulebook.engine.notation.limits import MAX_STEP_COUNT, Budget, UnsolvableError
from rulebook.engine.notation.notation import Notation, solve_notation
from rulebook.engine.notation.reader import ParseError
from rulebook.errors import NotationError
from rulebook.text import quote_value

_MAX_AMBIGUITY_COUNT = 3
"""The ambiguities resolved in one notation. Each multiplies the number of alternatives."""
_MAX_REFUSAL_STEP_COUNT = 2 * MAX_STEP_COUNT


@lru_cache(maxsize=256)
def parse_notation(text: str) -> Notation:
    """Return the parsed `text`, or raise `NotationError`. Its odds are always within the limits."""
    try:
        notation = Parser(text, Budget()).parse_notation()
        solve_notation(notation)
    except ParseError as error:
        raise _create_error(text, error) from None
    except UnsolvableError as error:
        raise _create_error(text, ParseError(str(error), len(text) - len(text.lstrip()))) from None
    return notation


def migrate_notation(text: str) -> str:
    """Return an unambiguous spelling of `text` as release 0.1.0 parsed it.

    Return `text` itself if it is still valid, or if that release rejected it too.
    """
    try:
        parse_notation(text)
    except NotationError:
        with suppress(ParseError, UnsolvableError, NotationError):
            legacy_notation = Parser(text, Budget(), is_legacy=True).parse_notation()
            return parse_notation(legacy_notation.text).text
    return text


def _create_error(source: str, error: ParseError) -> NotationError:
    budgets: list[Budget] = []
    meanings = {
        alternative: meaning
        for candidate, meaning in error.candidates.items()
        for alternative in _resolve_candidates([candidate], 1, budgets)
    }
    offers = [f"{alternative} {meaning}" for alternative, meaning in meanings.items() if meaning]
    advice = f" Write {', or '.join(offers)}." if offers else ""
    rest = source[error.position :].strip()
    location = f"character {error.position + 1}, {quote_value(rest[:12])}" if rest else "the end"
    message = f"In the dice {quote_value(source)}, at {location}: {error.reason}{advice}"
    return NotationError(message, error.position, meanings)


def _resolve_candidates(candidates: Iterable[str], depth: int, budgets: list[Budget]) -> list[str]:
    """Return each valid candidate's canonical spelling, or its alternatives if it is ambiguous.

    `budgets` are those of the candidates tried so far, and bound the time that a refusal takes.
    """
    alternatives = []
    for candidate in candidates if depth <= _MAX_AMBIGUITY_COUNT else ():
        if sum(min(b.step_count, MAX_STEP_COUNT) for b in budgets) > _MAX_REFUSAL_STEP_COUNT:
            break
        budgets.append(Budget())
        try:
            notation = Parser(candidate, Budget()).parse_notation()
            notation.expression.build_node(budgets[-1])
        except ParseError as error:
            alternatives += _resolve_candidates(error.candidates, depth + 1, budgets)
        except UnsolvableError:
            continue
        else:
            alternatives.append(notation.text)
    return alternatives
