# ruff: noqa: RUF001
import pytest

import rulebook
from rulebook.engine.controls import Number, Text
from rulebook.engine.input_parsing import parse_number, split_numbers


@pytest.mark.parametrize(
    ("raw_value", "number"),
    [
        ("7,5", 7.5),
        ("７\uff0e５", 7.5),
        ("−3", -3),
        ("–3", -3),
        ("٤٢", 42),
        ("0,125", 0.125),
        (" 4 ", 4),
    ],
)
def test_a_number_is_read_as_any_keyboard_types_it(raw_value, number):
    assert parse_number(raw_value) == number


@pytest.mark.parametrize("raw_value", ["2²", "½", "1,2,3", "1e3", "nan", "", "1_0", True])
def test_other_text_is_no_number(raw_value):
    assert parse_number(raw_value) is None


def test_a_comma_before_three_digits_is_refused_with_both_readings():
    with pytest.raises(rulebook.InputError, match=r"write 1500 or 1\.500"):
        Number("Load", "", 0, 2000, 0.5).read("1,500")


@pytest.mark.parametrize(
    ("raw_value", "numbers"),
    [
        ("20,30,40", [20, 30, 40]),
        ("20, 30; 40", [20, 30, 40]),
        ("12,5 30", [12.5, 30]),
        ("12.5,30", [12.5, 30]),
        ("２０、３０、４０", [20, 30, 40]),
    ],
)
def test_a_list_of_numbers(raw_value, numbers):
    assert [parse_number(word) for word in split_numbers("guess", raw_value)] == numbers


def test_a_pair_that_may_be_one_number_is_refused():
    with pytest.raises(rulebook.InputError, match=r"20 30 for two, or 20\.30 for one"):
        split_numbers("guess", "20,30")


SCOTLAND_FLAG = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("name", [f"Ewan {SCOTLAND_FLAG * 5}", "علی\u200cرضا", "Kit \U0001fae9"])
def test_a_name_may_hold_joiners_flags_and_new_emoji(name):
    assert Text("Name").read(name) == name


@pytest.mark.parametrize("name", ["\u200c", "\u202eabc", "a\x00", "a" * 31, "a" + "\u0301" * 999])
def test_a_name_must_be_printable_and_within_the_length_limit(name):
    with pytest.raises(rulebook.InputError, match="one line of 1 to 30"):
        Text("Name").read(name)


def test_a_name_is_taken_however_its_accent_is_encoded():
    cast = [{"name": "Zo\u00eb"}, {"name": "Zoe\u0308", "side": "foes"}]
    with pytest.raises(rulebook.InputError, match="is taken"):
        rulebook.play("fatewalker/high-noon", cast=cast)
