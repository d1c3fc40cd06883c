"""Parses a comparison after dice as a count, or lists its readings if it is ambiguous."""

import re
from abc import ABC, abstractmethod
from typing import NoReturn

from rulebook.engine.notation.expression import Expression, Group
from rulebook.engine.notation.modifiers import Explode
from rulebook.engine.notation.pool import Pool
from rulebook.engine.notation.reader import ParseError, TokenReader
from rulebook.engine.notation.target import Target
from rulebook.text import format_number

OPERATORS = ("+", "-", "*", "/")


class SumReader(TokenReader, ABC):
    """The part of the parser that is needed here."""

    is_legacy: bool

    @abstractmethod
    def parse_sum(self) -> Expression: ...


def parse_count(reader: SumReader, counted: Pool | Group, start: int, sum_start: int) -> Pool:
    """Parse the comparison after `counted`, which is at index `start` of a sum at `sum_start`."""
    sign_start, target = reader.position, reader.parse_target()
    assert target is not None
    if isinstance(counted, Group) or counted.modifiers or target.sign not in (">=", "<="):
        _refuse_modified_count(reader, counted, target, (sum_start, start, sign_start))
    label_index, label = reader.index, reader.parse_label()
    if has_trailing_arithmetic(reader) and not reader.is_legacy:
        _refuse_trailing_arithmetic(reader, counted, target, label, (sum_start, start, sign_start))
    reader.seek_token(label_index)
    text, die = f"{counted.text}{target}", counted.die
    as_total = f"({reader.source[sum_start:sign_start].strip()}){target}"
    if target.is_met_by(die.lowest) == target.is_met_by(die.highest):
        raise ParseError(
            f"Straight after dice, {target.sign} counts them, and "
            f"{'every' if target.is_met_by(die.lowest) else 'no'} {die} shows "
            f"{target.description}. To compare the total, write {as_total}.",
            sign_start,
            [reader.replace_parsed(sum_start, as_total)],
        )
    before = reader.source[sum_start:start].strip()
    if before and not re.search("[<>≤≥]", before):
        raise ParseError(
            f"It has two readings. Write {as_total} to compare the total, "
            f"or {before}({text}) to count dice.",
            sign_start,
            [reader.replace_parsed(sum_start, as_total), reader.replace_parsed(start, f"({text})")],
        )
    return counted.add_target(text, target)


def is_bare_count(expression: Expression) -> bool:
    """Whether `expression` is a count that is written without the function, such as `5d10>=8`."""
    return (
        isinstance(expression, Pool)
        and expression.target is not None
        and not expression.name.startswith("count")
    )


def has_trailing_arithmetic(reader: SumReader) -> bool:
    """Whether an operator is next, and no comparison follows it within the enclosing sum."""
    if reader.next_text not in OPERATORS:
        return False
    nesting_level = 0
    for text, _ in reader.tokens[reader.index :]:
        nesting_level += (text in ("(", "{")) - (text in (")", "}"))
        if nesting_level < 0 or (text, nesting_level) == (",", 0):
            break
        if text in (">=", "<="):
            return False
    return True


def refuse_computed_target(reader: SumReader, sum_start: int, sign_start: int) -> NoReturn:
    """Reject `d20+5>=10+5`, where the operator after the target is next."""
    operator_start = reader.position
    as_total, _ = _parse_total_reading(reader, sum_start, sign_start)
    raise ParseError("A target is one number.", operator_start, {as_total: "to compare the total"})


def _refuse_modified_count(
    reader: SumReader, counted: Pool | Group, target: Target, starts: tuple[int, int, int]
) -> NoReturn:
    """Reject `5d10!>=9`. `starts` are the indexes of its sum, its pool and its `>=`."""
    sum_start, start, sign_start = starts
    candidates = {}
    last = counted.modifiers[-1] if isinstance(counted, Pool) and counted.modifiers else None
    if isinstance(last, Explode) and last.is_highest_face:
        exploding = counted.text.removesuffix(str(last)) + str(last).replace("!", "x")
        candidates[reader.replace_parsed(start, f"{exploding}{target}")] = (
            f"to explode on {target.description}"
        )
    if not counted.has_one_value or start != sum_start:
        candidates[reader.replace_parsed(start, f"count({counted.text},{target})")] = "to count"
    as_total, _ = _parse_total_reading(reader, sum_start, sign_start)
    candidates[as_total] = "to compare the total"
    raise ParseError("Dice tools disagree on what this compares.", sign_start, candidates)


def _refuse_trailing_arithmetic(
    reader: SumReader, pool: Pool, target: Target, label: str, starts: tuple[int, int, int]
) -> NoReturn:
    """Reject `d100<=45+10`. `starts` are the indexes of its sum, its pool and its `<=`."""
    sum_start, pool_start, sign_start = starts
    operator_start = reader.position
    as_count = reader.replace_parsed(pool_start, f"({pool.text}{target}{label})")
    as_total, number = _parse_total_reading(reader, sum_start, sign_start)
    candidates = {as_total: "to compare the total"}
    # For one die on its own, counting it and comparing its total are the same reading.
    if number is not None and not (pool.has_one_value and pool_start == reader.tokens[0].start):
        merged = Target(target.sign, number)
        as_merged_count = reader.replace_parsed(pool_start, f"({pool.text}{merged})")
        candidates[as_merged_count] = f"to count dice that show {merged.description}"
    candidates[as_count] = "to count dice first"
    raise ParseError(
        "Dice tools disagree on whether this is part of the target "
        f"{format_number(target.number)}.",
        operator_start,
        candidates,
    )


def _parse_total_reading(
    reader: SumReader, sum_start: int, sign_start: int
) -> tuple[str, int | None]:
    """Reparse, as one sum, all that follows the comparison at index `sign_start`.

    Return the notation that compares the total with that sum, and the sum if it has no dice.
    """
    reader.seek_token([token.start for token in reader.tokens].index(sign_start) + 1)
    left_text, sign = reader.source[sum_start:sign_start].strip(), reader.previous_token.text
    operand = reader.parse_sum()
    if operand.constant is None:  # A target must be a number, so its dice move to the left.
        return reader.replace_parsed(sum_start, f"({left_text}-({operand.text})){sign}0"), None
    number = int(operand.constant)
    return reader.replace_parsed(sum_start, f"({left_text}){sign}{number}"), number
