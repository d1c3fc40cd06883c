"""A cursor over the tokens of one notation, which parses its numbers, labels and targets."""

from collections.abc import Iterable, Mapping
from typing import NoReturn

from rulebook.engine.notation.limits import MAX_LABEL_LENGTH, MAX_NUMBER
from rulebook.engine.notation.target import COMPARISONS, Target
from rulebook.engine.notation.tokens import Token, read_tokens
from rulebook.text import format_number

COMPARISON_TOKENS = (*COMPARISONS, "<", ">")

_RULE_ADVICE = "Write a rule of your own with @rulebook.rule."
_UNSUPPORTED_TOKEN_MESSAGES = {
    "reroll": "Write 2d6ro1 to reroll each 1 once, or 2d6rr1 to reroll it until it differs.",
    **dict.fromkeys(
        ("keep", "drop"), "Write 4d6kh3 to keep the 3 highest, or 4d6dl1 to drop the lowest."
    ),
    **dict.fromkeys(
        ("adv", "advantage", "dis", "disadvantage"),
        "Write 2d20kh for advantage, or 2d20kl for disadvantage.",
    ),
    **dict.fromkeys(("^", "%"), f"Notation has no powers or remainders. {_RULE_ADVICE}"),
    "[": "A label needs its closing ], and follows the dice that it names.",
    ".": "Every number must be whole. For a die with other faces, write d{-1,0,0,1}.",
}


class ParseError(Exception):
    """`candidates` maps a whole notation for each reading to its meaning.

    The message lists each valid candidate whose meaning is not "".
    """

    def __init__(
        self, reason: str, position: int, candidates: Mapping[str, str] | Iterable[str] = ()
    ) -> None:
        self.reason, self.position = reason, position
        self.candidates = (
            candidates if isinstance(candidates, Mapping) else dict.fromkeys(candidates, "")
        )


class TokenReader:
    def __init__(self, source: str) -> None:
        self.source, self.tokens = source, read_tokens(source)
        self.seek_token(0)

    def seek_token(self, index: int) -> None:
        """Make token `index` the next. `next_text` is its text, and `position` its start."""
        self.index = index
        self.next_text, self.position = self.tokens[index]

    @property
    def previous_token(self) -> Token:
        return self.tokens[self.index - 1]

    @property
    def is_at_number(self) -> bool:
        return "0" <= self.next_text[:1] <= "9"

    def peek_text(self, offset: int) -> str:
        return self.tokens[min(self.index + offset, len(self.tokens) - 1)].text

    def accept_token(self, *expected: str) -> str:
        """Consume and return the next token if it is in `expected`; otherwise return ""."""
        text = self.next_text
        if text not in expected:
            return ""
        self.seek_token(self.index + 1)
        return text

    def expect_token(self, expected: str, description: str) -> None:
        if not self.accept_token(expected):
            self.refuse_token(description)

    def parse_number(self) -> int | None:
        if not self.is_at_number:
            return None
        if "." in self.next_text:
            raise ParseError("This number must be whole.", self.position)
        if int(self.next_text) > MAX_NUMBER:
            raise ParseError(f"A number can be at most {MAX_NUMBER:,}.", self.position)
        return int(self.accept_token(self.next_text))

    def parse_signed_number(self, description: str) -> int:
        is_negative = self.accept_token("+", "-") == "-"
        number = self.parse_number()
        if number is None:
            self.refuse_token(description)
        return -number if is_negative else number

    def parse_label(self) -> str:
        text, start = self.tokens[self.index]
        if len(text) < 2 or text[0] != "[":
            return ""
        label = " ".join(self.accept_token(text)[1:-1].split())
        if not 0 < len(label) <= MAX_LABEL_LENGTH or not label.isprintable():
            raise ParseError(f"A label holds 1 to {MAX_LABEL_LENGTH} printable characters.", start)
        return f"[{label}]"

    def parse_target(self) -> Target | None:
        start, sign = self.position, self.accept_token(*COMPARISON_TOKENS)
        if not sign:
            return None
        number = self.parse_signed_number("a number to compare with")
        if sign in COMPARISONS:
            return Target(sign, number)
        strict_bound = number + (1 if sign == ">" else -1)
        # If the number is a factor, changing it by 1 would not change the target by 1.
        bounds = [number] if self.next_text in ("*", "/") else [number, strict_bound]
        raise ParseError(
            f"Dice tools disagree on whether {sign} takes in {format_number(number)} itself. "
            f"Write {sign}={number} if it does, or {sign}={strict_bound} if not.",
            start,
            [self.replace_parsed(start, f"{sign}={bound}") for bound in bounds],
        )

    def parse_condition(self) -> Target | None:
        """Parse a target, where a bare number means that face."""
        number = self.parse_number()
        return self.parse_target() if number is None else Target("=", number)

    def refuse_sorting(self) -> None:
        """Raise `ParseError` if the next token is a sort order."""
        start = self.position
        if self.accept_token("s", "sa", "sd"):
            reason = "Sorting changes no total, so leave it out."
            raise ParseError(reason, start, [self.replace_parsed(start, "")])

    def replace_parsed(self, start: int, replacement: str) -> str:
        """Return the source with `replacement` from index `start` up to the next token."""
        return f"{self.source[:start]}{replacement}{self.source[self.position :]}"

    def refuse_token(self, expected: str) -> NoReturn:
        """Raise `ParseError` at the next token, where `expected` describes what is valid."""
        text, start = self.tokens[self.index]
        if self.accept_token("x"):
            reason = "Write * to multiply, or ! for dice that explode."
            raise ParseError(reason, start, [self.replace_parsed(start, "*")])
        if text == ")" and "a number" not in expected and "closing" not in expected:
            raise ParseError("This bracket was never opened.", start)
        remark = " Put a remark in square brackets, as in 2d6[fire]." * (
            text.isalpha() and len(text) > 2
        )
        reason = _UNSUPPORTED_TOKEN_MESSAGES.get(text, f"Here it needs {expected}.{remark}")
        raise ParseError(reason, start)
