"""The grammar of dice notation. It rejects syntax that common dice tools interpret differently.

notation = sum [target]
sum      = [sign] product {sign {sign} product}
product  = atom {("*" | "/") [sign] atom}
atom     = (number | pool [target] | "(" sum ")" | group | call) ["[" label "]"]
pool     = [number | "(" sum ")"] ("d" | "w") die {modifier}
die      = number | "%" | "F" | "(" sum ")" | "{" number {"," number} "}"
group    = "{" sum {"," sum} "}" {select}
call     = name "(" sum {"," sum} ")" | "count" "(" (pool | group) "," target ")"
target   = (">=" | "<=" | "=" | "<>") [sign] number
"""

from fractions import Fraction
from typing import NoReturn, TypeGuard

from rulebook.engine.dice import Die
from rulebook.engine.notation import comparisons
from rulebook.engine.notation.expression import (
    Brackets,
    Constant,
    Expression,
    Function,
    Group,
    Operation,
)
from rulebook.engine.notation.limits import (
    MAX_DICE_COUNT,
    MAX_MEAN_FACE_COUNT,
    MAX_NOTATION_LENGTH,
    MAX_SIDE_COUNT,
    Budget,
)
from rulebook.engine.notation.modifier_parser import (
    SELECT_SUFFIXES,
    ModifierParser,
    parse_selection,
)
from rulebook.engine.notation.modifiers import Select
from rulebook.engine.notation.notation import Notation
from rulebook.engine.notation.pool import Pool
from rulebook.engine.notation.reader import COMPARISON_TOKENS, ParseError
from rulebook.engine.pools import MAX_POOL_COUNT, CustomDie, FudgeDie

_ROUNDING_FUNCTIONS = ("floor", "ceil", "round")
_FUNCTIONS = (*_ROUNDING_FUNCTIONS, "abs", "min", "max", "count")


class Parser(comparisons.SumReader):
    """A recursive descent parser. It solves rolled dice counts, and spends `budget` on that.

    With `is_legacy`, it accepts what release 0.1.0 accepted, and spells the result unambiguously.
    """

    def __init__(self, source: str, budget: Budget, *, is_legacy: bool = False) -> None:
        if len(source) > MAX_NOTATION_LENGTH:
            reason = f"Dice notation takes at most {MAX_NOTATION_LENGTH} characters."
            raise ParseError(reason, MAX_NOTATION_LENGTH)
        super().__init__(source)
        self._budget, self.is_legacy = budget, is_legacy
        self._pool_count = self._dice_count = self._rounding_depth = 0
        self._mean_face_count = 0.0

    def parse_notation(self) -> Notation:
        start = self.position
        expression = self.parse_sum()
        sign_start, target = self.position, self.parse_target()
        label = self.parse_label() if target else ""
        if target and self.next_text in comparisons.OPERATORS:
            comparisons.refuse_computed_target(self, start, sign_start)
        if self.next_text:
            self.refuse_token("the end" if target else "+, -, *, >= or <=")
        if not self._pool_count:
            raise ParseError("There are no dice in it. Write them as in 2d6+3.", start)
        text = f"{expression.text}{target or ''}{label}"
        if len(text) > MAX_NOTATION_LENGTH:
            reason = f"Written out, it is over the limit of {MAX_NOTATION_LENGTH} characters."
            raise ParseError(reason, start)
        return Notation(text, expression, target)

    def parse_sum(self) -> Expression:
        start = self.position
        is_negative = self.accept_token("+", "-") == "-"
        total = self._parse_product(start)
        if is_negative:
            total = Function("-", total)
        while self.next_text in ("+", "-"):
            is_negative = False
            while sign := self.accept_token("+", "-"):
                is_negative ^= sign == "-"
            total = Operation(total, "-" if is_negative else "+", self._parse_product(start))
        return total

    def _parse_product(self, sum_start: int) -> Expression:
        start = self.position
        fraction_starts: list[int] = []
        product = self._parse_factor(sum_start, fraction_starts)
        while symbol := self.accept_token("*", "/"):
            if symbol == "/":
                fraction_starts.append(self.previous_token.start)
            is_negative = self.accept_token("+", "-") == "-"
            factor = self._parse_factor(sum_start, fraction_starts)
            product = Operation(product, symbol, Function("-", factor) if is_negative else factor)
        if fraction_starts and not self._rounding_depth:
            raise ParseError(
                "Dice tools disagree on how to round a division or a decimal.",
                fraction_starts[0],
                {
                    self.replace_parsed(start, f"floor({product.text})"): "to round down",
                    self.replace_parsed(start, f"ceil({product.text})"): "to round up",
                },
            )
        return product

    def _parse_factor(self, sum_start: int, fraction_starts: list[int]) -> Expression:
        """Parse an atom or a decimal. Append the index of a decimal to `fraction_starts`."""
        if self.is_at_number and "." in self.next_text and self.peek_text(1) != "d":
            fraction_starts.append(self.position)
            digits = self.accept_token(self.next_text)
            return Constant(digits, Fraction(digits))
        start, atom = self.position, self._parse_atom(sum_start)
        if self.next_text in COMPARISON_TOKENS and _is_countable(atom):
            atom = comparisons.parse_count(self, atom, start, sum_start)
        atom.add_label(self.parse_label())
        if (
            self.is_legacy
            and comparisons.is_bare_count(atom)
            and comparisons.has_trailing_arithmetic(self)
        ):
            return Brackets(atom)
        return atom

    def _parse_atom(self, sum_start: int) -> Expression:
        start = self.position
        if self.next_text in _FUNCTIONS:
            return self._parse_call()
        if self.accept_token("{"):
            return self._parse_group(self._parse_list("}"), start)
        if self.accept_token("("):
            members = self._parse_list(")")
            if len(members) > 1:
                return self._parse_group(members, start)
            brackets = Brackets(members[0])
            return self._parse_pool(brackets, start) if self.accept_token("d") else brackets
        number = self.parse_number()
        if number is None and self._is_advantage_shorthand(sum_start):
            if not self.is_legacy:
                self._refuse_advantage_shorthand(sum_start)
            number = 1 if self.previous_token.text == "-" else None
        if self.accept_token("d"):
            return self._parse_pool(number, start)
        if number is None:
            self.refuse_token("a number, dice such as 2d6, or a bracket")
        return Constant(str(number), number)

    def _parse_list(self, closing_token: str) -> list[Expression]:
        members = [self.parse_sum()]
        while self.accept_token(","):
            members.append(self.parse_sum())
        self.expect_token(closing_token, f"a closing bracket, {closing_token}")
        return members

    def _parse_call(self) -> Expression:
        start, name = self.position, self.accept_token(*_FUNCTIONS)
        self.expect_token("(", f"an opening bracket after {name}")
        if name == "count":
            return self._parse_count_arguments()
        self._rounding_depth += name in _ROUNDING_FUNCTIONS
        arguments = self._parse_list(")")
        self._rounding_depth -= name in _ROUNDING_FUNCTIONS
        if name not in ("min", "max"):
            if len(arguments) > 1:
                raise ParseError(f"{name} takes one value.", start)
            return Function(name, arguments[0])
        selection, listed = Select("kl" if name == "min" else "kh", 1), _join_texts(arguments)
        if len(arguments) == 1:
            raise ParseError(
                f"{name} takes two or more values.",
                start,
                {
                    self.replace_parsed(
                        start, f"{listed}{selection}"
                    ): f"for {selection.extreme} die"
                },
            )
        return Group(f"{name}({listed})", arguments, [selection])

    def _parse_count_arguments(self) -> Expression:
        start = self.position
        counted = self._parse_atom(start)
        if not _is_countable(counted):
            raise ParseError("count takes dice or a group, as in count(5d10, >=8).", start)
        self.expect_token(",", "a comma, as in count(5d10, >=8)")
        target = self.parse_condition()
        if target is None:
            self.refuse_token("the faces to count, such as >=8")
        self.expect_token(")", "a closing bracket")
        return counted.add_target(f"count({counted.text},{target})", target)

    def _parse_group(self, members: list[Expression], start: int) -> Group:
        text, selections, member_count = f"{{{_join_texts(members)}}}", [], len(members)
        if member_count == 1 and self.next_text in SELECT_SUFFIXES:
            raise ParseError(
                "Dice tools disagree on keeping from a group of one. Put a comma between its "
                "members, or keep from the dice themselves.",
                self.position,
                [self.replace_parsed(start, members[0].text)] * isinstance(members[0], Pool),
            )
        while self.next_text in SELECT_SUFFIXES:
            selections.append(parse_selection(self, member_count, "value", "values"))
            member_count = selections[-1].count_retained(member_count)
        self.refuse_sorting()
        return Group(text + "".join(map(str, selections)), members, selections)

    def _is_advantage_shorthand(self, sum_start: int) -> bool:
        """Whether the next tokens follow the sign of a sum that opens with `+dN` or `-d20`."""
        sign, sides = self.previous_token, self.peek_text(1)
        if sign.start != sum_start or self.next_text != "d":
            return False
        if self.peek_text(2) in (*SELECT_SUFFIXES, "!"):
            return False
        return sides not in ("f", "{", "(") if sign.text == "+" else sides in ("20", "%")

    def _refuse_advantage_shorthand(self, sign_start: int) -> NoReturn:
        sign = self.previous_token.text
        self.accept_token("d")
        die = self._parse_die()
        if sign == "+":
            readings = {f"{die}": "for one die", f"2{die}kh1": "for advantage"}
        else:
            readings = {f"-1{die}": "to subtract one die", f"2{die}kl1": "for disadvantage"}
        raise ParseError(
            f"Dice tools disagree on {sign}{die}.",
            sign_start,
            {self.replace_parsed(sign_start, text): meaning for text, meaning in readings.items()},
        )

    def _parse_pool(self, count: int | Expression | None, start: int) -> Pool:
        """Parse what follows the `d` of a pool. `count` is what precedes it, if anything does."""
        die = self._parse_die()
        dice_count: int | Expression
        if count is None or isinstance(count, int):
            prefix, max_count = ("", 1) if count is None else (str(count), count)
            dice_count = max_count
        else:
            prefix, max_count = count.text, self._compute_max_count(count, start)
            dice_count = count if count.constant is None else max_count
        self._pool_count += 1
        self._dice_count += max_count
        if self._dice_count > MAX_DICE_COUNT:
            raise ParseError(f"It takes at most {MAX_DICE_COUNT} dice in all.", start)
        if self._pool_count > MAX_POOL_COUNT:
            reason = f"It takes at most {MAX_POOL_COUNT} groups of dice. Write 2d6 for d6+d6."
            raise ParseError(reason, start)
        parser = ModifierParser(
            self, start, die, max_count if isinstance(dice_count, int) else None
        )
        modifiers = parser.parse_modifiers()
        self._mean_face_count += max_count * parser.faces_per_die
        if round(self._mean_face_count) > MAX_MEAN_FACE_COUNT:
            reason = (
                f"With its rerolls and explosions, it averages over {MAX_MEAN_FACE_COUNT} rolls."
            )
            raise ParseError(reason, start)
        return Pool(f"{prefix}{die}{''.join(map(str, modifiers))}", dice_count, die, modifiers)

    def _compute_max_count(self, count: Expression, start: int) -> int:
        values = count.build_node(self._budget).weights
        if any(value < 0 or value % 1 for value in values):
            raise ParseError(
                f"The number of dice, {count.text}, must always be whole, and 0 or more.", start
            )
        return int(max(values))

    def _parse_die(self) -> Die:
        start = self.position
        if special := self.accept_token("%", "f"):
            return Die(100) if special == "%" else FudgeDie()
        if self.accept_token("{"):
            return self._parse_custom_die(start)
        if self.accept_token("("):
            sides = self.parse_sum().constant
            self.expect_token(")", "a closing bracket")
            if sides is None or sides % 1:
                raise ParseError("The number of sides must be whole, and cannot be rolled.", start)
        elif (sides := self.parse_number()) is None:
            self.refuse_token("the number of sides, % or F")
        if not 1 <= sides <= MAX_SIDE_COUNT:
            raise ParseError(f"A die has 1 to {MAX_SIDE_COUNT} sides.", start)
        if sides == 66:
            self._refuse_d66(start)
        return Die(int(sides))

    def _parse_custom_die(self, start: int) -> CustomDie:
        faces = [self.parse_signed_number("a number for a face")]
        while self.accept_token(","):
            faces.append(self.parse_signed_number("a number for a face"))
        self.expect_token("}", "a comma or a closing }")
        if max(map(abs, faces)) > MAX_SIDE_COUNT:
            raise ParseError(f"A face can be from −{MAX_SIDE_COUNT} to {MAX_SIDE_COUNT}.", start)
        return CustomDie.from_faces(faces)

    def _refuse_d66(self, sides_start: int) -> NoReturn:
        """Reject the `d66` just parsed. Its readings are valid only for a single such die."""
        *preceding, letter = [token for token in self.tokens if token.start < sides_start]
        start = preceding[-1].start if preceding and preceding[-1].text == "1" else letter.start
        raise ParseError(
            "d66 has two readings. Write d6*10+d6 for tens and units, "
            "or (d6-1)*11+d11 for any number from 1 to 66.",
            sides_start,
            [self.replace_parsed(start, text) for text in ("(d6*10+d6)", "((d6-1)*11+d11)")],
        )


def _is_countable(expression: Expression) -> TypeGuard[Pool | Group]:
    """Whether `expression` is dice or a group in braces, and not a function's result."""
    if isinstance(expression, Pool):
        return expression.target is None
    return isinstance(expression, Group) and expression.text.startswith("{")


def _join_texts(expressions: list[Expression]) -> str:
    return ",".join(expression.text for expression in expressions)
