from fractions import Fraction

import pytest

from rulebook.text import format_number


@pytest.mark.parametrize(
    ("amount", "text"),
    [(Fraction(1, 250), "0.004"), (-0.0004, "−0.0004"), (1.404, "1.4"), (0.0, "0"), (20.0, "20")],
)
def test_a_small_amount_is_not_rounded_to_zero(amount, text):
    assert format_number(amount) == text
