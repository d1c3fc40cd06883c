"""Parses the modifiers that follow dice, and rejects those that tools interpret differently.

modifier  = select | ("ro" | "rr") (number | target) | ("min" | "max") ["-"] number
          | ("!" | "!!") ["p"] | ("x" | "xx") ["p"] [target]
select    = ("kh" | "kl" | "dh" | "dl" | "k" | "d") [number]
"""

from typing import NoReturn

from rulebook.engine.dice import Die
from rulebook.engine.notation.limits import MAX_REPEAT_CHANCE
from rulebook.engine.notation.modifiers import Clamp, Explode, Modifier, Reroll, Select, adds_dice
from rulebook.engine.notation.reader import COMPARISON_TOKENS, ParseError, TokenReader
from rulebook.engine.notation.target import Target
from rulebook.text import format_count

SELECT_SUFFIXES = {"k": "kh", "d": "dl", "kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl"}


def parse_selection(reader: TokenReader, item_count: int | None, *nouns: str) -> Select:
    """Parse a keep or drop of `item_count` items, which is `None` if that depends on a roll."""
    start = reader.position
    suffix = SELECT_SUFFIXES[reader.accept_token(*SELECT_SUFFIXES)]
    operand = reader.parse_number()
    selection = Select(suffix, 1 if operand is None else operand)
    if item_count and (selection.operand > item_count or not selection.count_retained(item_count)):
        advice = " To add more dice, put a + before them." * (suffix == "dl")
        raise ParseError(
            f"You cannot {'keep' if selection.is_keep else 'drop'} {selection.operand} of "
            f"{format_count(item_count, *nouns)}.{advice}",
            start,
        )
    return selection


class ModifierParser:
    """Parses the modifiers of the pool at index `pool_start`, whose die has just been parsed.

    `dice_count` is `None` once it depends on a roll. `faces_per_die` estimates the mean number of
    faces that each of the pool's first dice needs.
    """

    def __init__(
        self, reader: TokenReader, pool_start: int, die: Die, dice_count: int | None
    ) -> None:
        self._reader, self._pool_start, self._die = reader, pool_start, die
        self._dice_count = dice_count
        self._modifiers: list[Modifier] = []
        self.faces_per_die: float = 1

    def parse_modifiers(self) -> list[Modifier]:
        while modifier := self._parse_modifier():
            self._modifiers.append(modifier)
            if adds_dice(modifier):
                self._dice_count = None
            elif isinstance(modifier, Select) and self._dice_count:
                self._dice_count = modifier.count_retained(self._dice_count)
        return self._modifiers

    def _parse_modifier(self) -> Modifier | None:
        reader, start = self._reader, self._reader.position
        if not reader.next_text.isalpha() and reader.next_text != "!":
            return None
        if reader.next_text in SELECT_SUFFIXES:
            return parse_selection(reader, self._dice_count, "die", "dice")
        if name := reader.accept_token("min", "max"):
            return Clamp(reader.parse_signed_number("a number"), name == "min")
        if name := reader.accept_token("r", "ro", "rr"):
            return self._parse_reroll(name, start)
        if symbol := reader.accept_token("!", "x", "e"):
            return self._parse_explosion(symbol, start)
        if name := reader.accept_token("cs", "cf"):
            self._refuse_critical_range(name, start)
        reader.refuse_sorting()
        return None

    def _parse_reroll(self, name: str, start: int) -> Reroll:
        condition = self._reader.parse_condition()
        target = condition or Target("=", self._die.lowest)
        if name == "r" or not condition:
            readings = {"ro": "to reroll once", "rr": "to reroll until it differs"}
            raise ParseError(
                "Dice tools disagree on rerolls." if name == "r" else "Name the faces to reroll.",
                start,
                {
                    self._reader.replace_parsed(start, f"{suffix}{target}"): meaning
                    for suffix, meaning in readings.items()
                    if name in ("r", suffix)
                },
            )
        if name == "rr":
            self._count_repeats(target, "be rerolled", start)
        else:
            self.faces_per_die *= 1 + self._compute_chance(target)
        return Reroll(target, name == "rr")

    def _parse_explosion(self, symbol: str, start: int) -> Explode:
        reader = self._reader
        compounds, penalty = bool(reader.accept_token(symbol)), len(reader.accept_token("p"))
        spelling = "x" * (1 + compounds) + "p" * penalty
        is_bare = reader.next_text not in COMPARISON_TOKENS
        if spelling == symbol and (reader.is_at_number or reader.next_text in ("(", "d")):
            self._refuse_product_or_explosion(start)
        if symbol == "!" and not is_bare:
            # The pool's parser refuses the target, because it may also apply to the whole pool.
            return self._create_explosion(None, start, compounds=compounds, penalty=penalty)
        target = self._reader.parse_condition()
        if symbol == "e" or (is_bare and target):
            raise ParseError(
                "Dice tools disagree on how to write explosions.",
                start,
                {reader.replace_parsed(start, f"{spelling}{target or ''}"): "to explode"},
            )
        return self._create_explosion(target, start, compounds=compounds, penalty=penalty)

    def _create_explosion(
        self, target: Target | None, start: int, *, compounds: bool, penalty: int
    ) -> Explode:
        if any(isinstance(modifier, Explode) for modifier in self._modifiers):
            raise ParseError("Dice can explode in only one way.", start)
        highest = Target("=", self._die.highest)
        self._count_repeats(target or highest, "explode", start)
        return Explode(target or highest, target is None, compounds, penalty)

    def _refuse_product_or_explosion(self, start: int) -> NoReturn:
        """Reject `3d6x10`, where `x` has just been parsed."""
        reader = self._reader
        candidates = {reader.replace_parsed(start, "*"): "to multiply"}
        if reader.is_at_number:
            candidates[reader.replace_parsed(start, "x=")] = "to explode on that face"
        raise ParseError("Dice tools disagree on x.", start, candidates)

    def _refuse_critical_range(self, name: str, start: int) -> NoReturn:
        reader = self._reader
        pool = reader.source[self._pool_start : start]
        default_face = self._die.highest if name == "cs" else self._die.lowest
        target = self._reader.parse_condition() or Target("=", default_face)
        raise ParseError(
            f"{name} counts dice in one tool, and only marks them in others.",
            start,
            {
                reader.replace_parsed(self._pool_start, f"count({pool},{target})"): "to count them",
                reader.replace_parsed(start, ""): "to add them up",
            },
        )

    def _compute_chance(self, target: Target) -> float:
        return sum(map(target.is_met_by, self._die.faces)) / self._die.sides

    def _count_repeats(self, target: Target, verb: str, start: int) -> None:
        chance = self._compute_chance(target)
        if chance > MAX_REPEAT_CHANCE:
            raise ParseError(
                f"A {self._die} cannot {verb} on {target.description}: at most "
                f"{MAX_REPEAT_CHANCE:.0%} of its faces may roll again.",
                start,
            )
        self.faces_per_die /= 1 - chance
