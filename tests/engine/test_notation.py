import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook import NotationError
from rulebook.engine.notation.parser import migrate_notation, parse_notation
from rulebook.engine.notation.tokens import looks_like_dice

FRAGMENTS = [
    *"0123456789dDwfF%+-*()!<>= []x/r.{}²٣",
    "kh",
    "kl",
    "dl",
    ">=",
    "d6",
    "2d20",
    "[a]",
    "/r",
    *["ro1", "rr", "min2", "max(", "floor(", "count(", ",", "#", "p", "cs", "d{0,1}", "(d4)"],
]


@pytest.mark.parametrize(
    ("raw_value", "text"),
    [
        (" 2 D 6 + 3 ", "2d6+3"),
        ("/roll 3W6", "3d6"),
        ("/r d%", "d100"),
        ("4df", "4dF"),
        ("(2 + 1)[rank] * d6", "(2+1)[rank]*d6"),
        ("4d6k3", "4d6kh3"),
        ("roll 8d6 MI 2 ma5 # fire", "8d6min2max5"),
        ("d20 + -2 - -1 // to hit", "d20-2+1"),
        ("4dFro=-1kh2 /* luck */", "4dFro=-1kh2"),
        ("(d8, d6)k1", "{d8,d6}kh1"),
        ("3d{2, 0, 1, 0}", "3d{0,0,1,2}"),
        ("FLOOR(4d10 / 3)", "floor(4d10/3)"),
        ("count(5d10x, 10)", "count(5d10!,=10)"),
        ("4d6d1", "4d6dl1"),
        ("2d20 KH", "2d20kh1"),
        ("(2d6 − 1) × 2 ≥ 9", "(2d6-1)*2>=9"),
        ("\N{FULLWIDTH DIGIT TWO}d6 [ Fire  {0} ]", "2d6[Fire {0}]"),
    ],
)
def test_any_case_and_spacing_has_one_spelling(raw_value, text):
    assert looks_like_dice(raw_value)
    assert parse_notation(raw_value).text == text


@pytest.mark.parametrize(
    ("raw_value", "expected_suffix", "advice"),
    [
        ("2d6>=7", ">=7", "(2d6)>=7"),
        ("3d6<=10", "<=10", "(3d6)<=10"),
        ("d20+d6>=5", ">=5", "(d20+d6)>=5 to compare the total, or d20+(d6>=5)"),
        ("2d20kh>=15", ">=15", "(2d20kh1)>=15"),
        ("d20+1>15", ">15", ">=15 if it does, or >=16"),
        ("3d20^4", "^4", "@rulebook.rule"),
        ("5d10!>=8", ">=8", "(5d10!)>=8"),
        ("4d6r1", "r1", "rerolls"),
        ("d66", "66", "d6*10+d6"),
        ("2d6 fire", "fire", "2d6[fire]"),
        ("2d6 + 3 damage", "damage", "2d6[fire]"),
        ("2d6 radiant", "radiant", "2d6[fire]"),
        ("4d6 drop lowest", "drop lowest", "4d6dl1"),
        ("d20 adv", "adv", "2d20kh"),
        ("2d6 3", "3", "Here it needs"),
        ("2d6 d8", "d8", "put a + before"),
        ("floor(d6/(d4-1))", "floor(d6/(d4-1))", "divide by 0"),
        ("(d4-2)d6", "(d4-2)d6", "0 or more"),
        ("d(d6)", "(d6)", "cannot be rolled"),
        ("4dd6", "d6", "the number of sides"),
        ("1.5d6", "1.5d6", "must be whole"),
        ("count(d6+1, >=3)", "+1, >=3)", "a comma"),
        ("d6rr<=6", "rr<=6", "95% of its faces"),
        ("3d6!x=5", "x=5", "only one way"),
        ("100d20rr<=19", "100d20rr<=19", "over 400 rolls"),
        ("(d100)d6+101d6", "101d6", "200 dice"),
        ("d1000*d1000*d2", "d1000*d1000*d2", "too large"),
        ("100d100ro1kh50", "100d100ro1kh50", "too large"),
        ("d6*1000000*1000000", "d6*1000000*1000000", "A product can be at most"),
        ("(2d6+1", "", "closing bracket"),
        ("d1!", "!", "cannot explode"),
        ("d0", "0", "1 to 1000 sides"),
        ("d6+200d6", "200d6", "200 dice"),
        ("99999999999d6", "99999999999d6", "at most 1,000,000"),
        ("200d1000", "200d1000", "at most 10,000"),
        ("50d100+50d99", "50d100+50d99", "too large"),
        ("100d100kh50", "100d100kh50", "at most 1,200"),
        ("d6" + "+1" * 60, "+1", "120 characters"),
    ],
)
def test_an_error_has_a_position_and_advice(raw_value, expected_suffix, advice):
    with pytest.raises(NotationError, match=re.escape(advice)) as error:
        parse_notation(raw_value)
    assert raw_value[error.value.position :] == expected_suffix


@pytest.mark.parametrize("words", ["dodge", "draw", "wrestle", "defend", "fatewalker/d20", "/run"])
def test_words_are_not_detected_as_notation(words):
    assert not looks_like_dice(words)


@settings(max_examples=1000, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=9).map("".join) | st.text(max_size=12))
def test_any_text_fails_at_a_position_or_round_trips(raw_value):
    try:
        notation, position, alternatives = parse_notation(raw_value), 0, []
    except NotationError as error:
        notation, position, alternatives = None, error.position, error.alternatives
    assert [parse_notation(text).text for text in alternatives] == alternatives
    assert 0 <= position <= len(raw_value)
    if notation:
        reparsed = parse_notation(notation.text)
        assert looks_like_dice(notation.text)
        assert (reparsed.text, reparsed.description) == (notation.text, notation.description)


@pytest.mark.parametrize(
    ("raw_value", "expected"),
    [
        ("d100<=45+10", ["(d100)<=55", "(d100<=45)+10"]),
        ("/r d% <= 45[skill] - 10", ["(d100)<=35", "(d100<=45[skill])-10"]),
        ("d100<=45*2", ["(d100)<=90", "(d100<=45)*2"]),
        ("d100<=45+d10", ["(d100-(45+d10))<=0", "(d100<=45)+d10"]),
        ("5d10>=8+1", ["(5d10)>=9", "(5d10>=9)", "(5d10>=8)+1"]),
        ("3d6<=10+2", ["(3d6)<=12"]),
        ("2d20kh>=15+2", ["(2d20kh1)>=17"]),
        ("+d20", ["d20", "2d20kh1"]),
        ("+d20+5>=15", ["d20+5>=15", "2d20kh1+5>=15"]),
        ("-d20+5", ["-1d20+5", "2d20kl1+5"]),
        ("2d6>=7", ["(2d6)>=7"]),
        ("2d6>7", ["(2d6)>=7", "(2d6)>=8"]),
        ("d20+d6>=5", ["(d20+d6)>=5", "d20+(d6>=5)"]),
        ("d66*2", ["(d6*10+d6)*2", "((d6-1)*11+d11)*2"]),
        ("+".join(["d66"] * 20), []),
        ("2d6 fire", []),
        ("4d6r1kh3", ["4d6ro1kh3", "4d6rr1kh3"]),
        ("2d6ro<3", ["2d6ro<=3", "2d6ro<=2"]),
        ("d6ro", ["d6ro1"]),
        ("3d6x10", ["3d6*10", "3d6x=10"]),
        ("2x3d6", ["2*3d6"]),
        ("4d6e6", ["4d6x=6"]),
        ("5d10!>=9", ["5d10x>=9", "count(5d10!,>=9)", "(5d10!)>=9"]),
        ("2d6!!=5", ["2d6xx=5", "count(2d6!!,=5)", "(2d6!!)=5"]),
        ("5d10cs>=8", ["count(5d10,>=8)", "5d10"]),
        ("2d6=6", ["count(2d6,=6)", "(2d6)=6"]),
        ("8d6/2+1", ["floor(8d6/2)+1", "ceil(8d6/2)+1"]),
        ("60 // d6", ["floor(60/d6)", "ceil(60/d6)"]),
        ("2d6*1.5", ["floor(2d6*1.5)", "ceil(2d6*1.5)"]),
        ("{d6,d8}>=5", ["count({d6,d8},>=5)", "({d6,d8})>=5"]),
        ("{4d6}kh3", ["4d6kh3"]),
        ("max(3d6)", ["3d6kh1"]),
        ("4d6sd", ["4d6"]),
        ("d20+5>=10+5", ["(d20+5)>=15"]),
        ("-d%", ["-1d100", "2d100kl1"]),
    ],
)
def test_ambiguous_notation_has_an_alternative_for_each_reading(raw_value, expected):
    with pytest.raises(NotationError) as error:
        parse_notation(raw_value)
    assert error.value.alternatives == expected


@pytest.mark.parametrize(
    "raw_value",
    ["5d10>=8+3d6>=5", "5d10>=8+1>=3", "(5d10>=8)+1", "-d4+10", "+2d6", "30-d20", "+d6!"],
)
def test_notation_with_one_reading_is_accepted_and_not_migrated(raw_value):
    assert parse_notation(raw_value).text == raw_value.removeprefix("+")
    assert migrate_notation(raw_value) == raw_value


@pytest.mark.parametrize(
    ("raw_value", "expected"),
    [
        ("d100<=45+10", "(d100<=45)+10"),
        ("+d20", "d20"),
        ("-d20", "-1d20"),
        ("(5d10>=8[hits]*2)+1", "((5d10>=8[hits])*2)+1"),
        ("2d6>=7", "2d6>=7"),
    ],
)
def test_migration_spells_out_the_released_reading(raw_value, expected):
    assert migrate_notation(raw_value) == expected
