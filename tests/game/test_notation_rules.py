import json
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulebook
from tests.support import join_steps, to_chances
from widgets import compare, exercises, panel, predict, sample, sweep
from widgets.cli.main import main


@st.composite
def draw_pool(draw):
    """Return dice notation and the equivalent icepool die."""
    dice, sides = draw(st.integers(2, 5)), draw(st.sampled_from([2, 4, 6, 10, "F"]))
    die = icepool.Die([-1, 0, 1]) if sides == "F" else icepool.d(sides)
    selected_count, text = draw(st.integers(1, dice - 1)), f"{dice}d{sides}"
    forms = {
        text: lambda: dice @ die,
        f"{text}kh{selected_count}": lambda: die.highest(dice, selected_count),
        f"{text}kl{selected_count}": lambda: die.lowest(dice, selected_count),
        f"{text}dl{selected_count}": lambda: die.highest(dice, dice - selected_count),
        f"{text}dh{selected_count}": lambda: die.lowest(dice, dice - selected_count),
        f"({text}<={min(die.outcomes())})": lambda: dice @ (die <= min(die.outcomes())),
        f"({text}>={max(die.outcomes())})": lambda: dice @ (die >= max(die.outcomes())),
    }
    form = draw(st.sampled_from(list(forms)))
    return form, forms[form]()


@settings(max_examples=80, derandomize=True, deadline=None)
@given(draw_pool(), draw_pool(), st.integers(1, 3), st.integers(0, 9), st.integers(0, 20))
def test_odds_and_rolls_agree_with_icepool(first, second, factor, bonus, target):
    text = f"({first[0]}+{bonus})*{factor}-{second[0]}+0>={target}"
    total = (first[1] + bonus) * factor - second[1]
    odds = rulebook.odds(text)
    assert odds.facts["total"] == to_chances(total)
    assert odds.outcomes.get("success", 0) == (total >= target).probability(True)
    for value in (min(total.outcomes()), max(total.outcomes())):
        faces = rulebook.load().set_up(text, {}).find_faces("total", value)
        assert rulebook.roll(text, dice=faces).facts["total"] == value


@pytest.mark.parametrize(("dice", "sides"), [(1, 6), (3, 2), (5, 10)])
def test_exploding_odds_agree_with_icepool_up_to_their_cutoff(dice, sides):
    odds = rulebook.odds(f"{dice}d{sides}!")
    expected = to_chances(dice @ icepool.d(sides).explode(depth=45))
    assert 0 < odds.cutoff < Fraction(1, 10**10)
    assert sum(odds.facts["total"].values()) + odds.cutoff == 1
    assert all(abs(odds.facts["total"].get(n, 0) - p) < 1e-10 for n, p in expected.items())


@pytest.mark.parametrize(
    ("text", "mean"),
    [("(2d6+3)*2", "20"), ("4d6d1", "15869/1296"), ("2d20kh", "553/40"), ("5d10>=8", "3/2")],
)
def test_known_averages(text, mean):
    assert rulebook.odds(text).mean("total") == Fraction(mean)


def test_a_result_says_how_its_notation_was_read():
    result = rulebook.roll("(4d6k3[luck] + 3)*2 - d4! + 1 >= 25", dice=[5, 1, 6, 2, 4, 3])
    assert (result.outcome, result.facts["total"]) == ("success", 26)
    assert [roll.label for roll in result.rolls] == ["4d6kh3 [luck]", "d4!"]
    assert result.rolls[0].marks == ("kept", "dropped", "kept", "kept")
    assert "roll 4 dice with 6 sides, and add up the 3 highest. That gives 13." in join_steps(
        result
    )
    assert "(13 + 3) × 2 − 7 + 1 = 26." in join_steps(result)
    assert rulebook.roll(result.action, dice=result.dice) == result


def test_the_tools_take_notation():
    assert compare("d20", "3d6").value["total"] == [Fraction(21, 2), Fraction(21, 2)]
    assert sample("2d6", times=30, seed=1).value.count_rolls("total", range(2, 13)) == 30
    assert predict("d20+5>=15", of="success").value is None
    assert exercises("2d6").value
    with pytest.raises(rulebook.InputError, match="no input to vary"):
        sweep("2d6")


def test_a_panel_follows_the_dice_that_are_typed_into_it():
    shown = panel("2d6+1", dice=[3, 4])
    assert shown.result.facts["total"] == 8
    shown.notation = "3 D 4"
    assert (shown.result, shown.notation) == (None, "3 D 4")
    assert shown.roll().action == "3d4"
    with pytest.raises(rulebook.NotationError):
        shown.notation = "2d6>=7 <b>"
    assert 'value="2d6&gt;=7 &lt;b&gt;"' in shown._current_reply.html
    assert "write (2d6)&gt;=7" in shown._current_reply.html


@pytest.mark.parametrize("text", ["4dd6", "1.5d6", "4d6r1"])
def test_faulty_notation_has_one_error_under_its_own_title(text):
    [hit] = [hit for hit in rulebook.search(text) if hit.kind == "dice"]
    assert (hit.name, hit.text.count("In the dice")) == (text, 1)
    shown = panel("d20")
    with pytest.raises(rulebook.NotationError):
        shown.notation = text
    html = shown._current_reply.html
    assert f'<p class="rb-title"><b>{text}</b>' in html
    assert html.count(">In the dice") == 1
    assert "20 sides" not in html


def test_the_terminal_takes_notation(capsys):
    assert main(["odds", "1d20+5>=15", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["outcomes"]["success"] == "11/20"
    assert main(["roll", "4d6kh3", "--dice", "5,1,6,2"]) == 0
    assert "[5] (1) [6] [2]" in capsys.readouterr().out
    assert main(["roll", "2d6>=7"]) == 2
    assert "at character 4" in capsys.readouterr().err


def test_search_puts_dice_first():
    found = rulebook.search("4D6 k3")[0]
    assert (found.kind, found.id) == ("dice", "4d6kh3")
    assert "(2d6)>=7" in rulebook.search("2d6>=7")[0].text


@pytest.mark.parametrize(
    ("raw_value", "expected_dice"),
    [
        ("+d20", [icepool.d20, icepool.d20.highest(2)]),
        ("-d20", [-icepool.d20, icepool.d20.lowest(2)]),
        ("d100<=45+10", [icepool.d100 <= 55, (icepool.d100 <= 45) + 10]),
        ("d20<=5+d4", [icepool.d20 <= 5 + icepool.d4, (icepool.d20 <= 5) + icepool.d4]),
        (
            "3d10>=8+1",
            [3 @ icepool.d10 >= 9, 3 @ (icepool.d10 >= 9), 3 @ (icepool.d10 >= 8) + 1],
        ),
    ],
)
def test_each_alternative_has_the_odds_of_its_reading(raw_value, expected_dice):
    with pytest.raises(rulebook.NotationError) as refusal:
        rulebook.odds(raw_value)
    for notation, die in zip(refusal.value.alternatives, expected_dice, strict=True):
        assert notation in str(refusal.value)
        odds = rulebook.odds(notation)
        if "success" in odds.outcomes:
            assert odds.outcomes["success"] == die.probability(True)
        else:
            assert odds.facts["total"] == to_chances(die)
