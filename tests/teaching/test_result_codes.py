import random
from fractions import Fraction
from math import prod

from hypothesis import given
from hypothesis import strategies as st

from rulebook.teaching.code_scanner import find_codes
from rulebook.teaching.result_codes import (
    MAX_MARK_COUNT,
    TICKET_COUNT,
    ResultCode,
    compute_fingerprint,
    compute_version_1_fingerprint,
)


def test_a_version_1_code_keeps_its_meaning():
    (code,) = find_codes("RB-3051-6J00-05D7")
    assert code == (compute_version_1_fingerprint(["fatewalker", "a", "b"]), 1234, 0b101, 1)


def test_equal_marks_collide_in_under_one_class_of_30_in_10_000():
    """The birthday problem, in the worst case: every student has the same marks."""
    no_collision = prod(Fraction(TICKET_COUNT - index, TICKET_COUNT) for index in range(30))
    assert 1 - no_collision < Fraction(1, 10_000)


def test_tickets_use_every_bit_and_ignore_the_global_seed():
    state, used_bits = random.getstate(), 0
    for _ in range(100):
        random.setstate(state)
        (code,) = find_codes(str(ResultCode.issue("ABCD", [True])))
        used_bits |= code.ticket
    assert used_bits == TICKET_COUNT - 1


def test_a_fingerprint_ignores_key_order_and_sequence_types():
    assert compute_fingerprint({"a": (1, 2), "b": 3}) == compute_fingerprint({"b": 3, "a": [1, 2]})
    assert compute_fingerprint({"a": [1, 2]}) != compute_fingerprint({"a": [2, 1]})


@given(st.integers(0, TICKET_COUNT - 1), st.integers(0, 2**MAX_MARK_COUNT - 1))
def test_a_code_round_trips_with_look_alike_letters(ticket, marks):
    code = ResultCode(compute_fingerprint(ticket), ticket, marks)
    text = str(code).lower().replace("0", "o").replace("1", "l")
    assert list(find_codes(f"Ana ({text}).")) == [code]
