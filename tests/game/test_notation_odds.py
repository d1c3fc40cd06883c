"""The odds of notation, against icepool and against its own rolls."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from icepool import d4, d6, d8, d10, d20

import rulebook
from rulebook.engine.dice_source import DiceSource, MoreDiceError
from rulebook.engine.forecasting import QuietTable
from rulebook.engine.notation.grammar import Parser
from rulebook.engine.notation.limits import MAX_STEP_COUNT, Budget, UnsolvableError
from rulebook.engine.notation.notation import solve_notation
from rulebook.engine.notation.parser import parse_notation
from tests.support import join_steps, to_chances

TOLERANCE = Fraction(1, 10**9)
FINAL_D10 = icepool.d(9)
"""The die that ends a chain of exploding d10s."""


def explode_die(die, faces=None):
    return die.explode(faces, depth=18)


def roll_once_more(face):
    return d6 if face == 1 else face


ICEPOOL_CASES = {
    "2d6ro<=2": lambda: 2 @ d6.reroll([1, 2], depth=1),
    "d6rr1": lambda: d6.reroll([1], depth="inf"),
    "5d10x>=9": lambda: 5 @ explode_die(d10, [9, 10]),
    "3d6!!": lambda: 3 @ explode_die(d6),
    "3d6!p": lambda: 3 @ explode_die(d6).map(lambda total: total - total // 6),
    "4d6ro1kh3": lambda: d6.reroll([1], depth=1).highest(4, 3),
    "4d6kh3ro1": lambda: (
        d6.pool(4)
        .highest(3)
        .expand()
        .map(lambda faces: sum(map(roll_once_more, faces)), star=False)
    ),
    "3d10!!kh2": lambda: explode_die(d10).highest(3, 2),
    # A chain of n sixes and a last face is n + 1 dice.
    "2d6!kh2": lambda: icepool.map(
        lambda a, b: sum(sorted([6] * (a // 6 + b // 6) + [a % 6, b % 6])[-2:]),
        explode_die(d6),
        explode_die(d6),
    ),
    "8d10!dl1": lambda: (
        10 * (8 @ explode_die(d10).map(lambda n: n // 10)) + FINAL_D10.highest(8, 7)
    ),
    "8d10!dh1": lambda: icepool.map(
        lambda tens: 10 * (tens - 1) + 8 @ FINAL_D10 if tens else FINAL_D10.lowest(8, 7),
        8 @ explode_die(d10).map(lambda n: n // 10),
    ),
    "4d10dh1dl1": lambda: d10.middle(4, 2),
    "count(5d10!, >=8)": lambda: 5 @ explode_die(d10).map(lambda n: n // 10 + (n % 10 >= 8)),
    "count(4d6kh3, =5)": lambda: d6.pool(4).highest(3).keep_outcomes([5]).size(),
    "count({d6, d8, d4+2}dl1, >=5)": lambda: (
        icepool.Pool([d6, d8, d4 + 2]).highest(2).keep_outcomes(lambda total: total >= 5).size()
    ),
    "8d6min2": lambda: 8 @ d6.clip(2, None),
    "4d6max5": lambda: 4 @ d6.clip(None, 5),
    "{d8!!, d6!!}kh1": lambda: icepool.highest(explode_die(d8), explode_die(d6)),
    "min(d8, 2d6)": lambda: icepool.lowest(d8, 2 @ d6),
    "abs(d6-d8)": lambda: abs(d6 - d8),
    "floor(8d6/2)": lambda: (8 @ d6) // 2,
    "ceil(d20/d4)": lambda: -(-d20 // d4),
    "round(d10/4)": lambda: icepool.Die([0, 1, 1, 1, 1, 2, 2, 2, 2, 3]),
    "3d{0,0,1,2}": lambda: 3 @ icepool.Die([0, 0, 1, 2]),
    "(d4)d6": lambda: d4 @ d6,
    "(d4-1)d6kh2": lambda: d4.map(lambda n: d6.highest(n - 1, 2) if n > 1 else 0),
    "3d6-20+d20+4d4!": lambda: 3 @ d6 - 20 + d20 + 4 @ explode_die(d4),
    "d6*d6": lambda: d6 * d6,
    "0d6": lambda: icepool.Die([0]),
    "d20+-2": lambda: d20 - 2,
}


@pytest.mark.parametrize("text", ICEPOOL_CASES)
def test_odds_agree_with_icepool(text):
    odds, expected = rulebook.odds(text), to_chances(ICEPOOL_CASES[text]())
    actual, tolerance = odds.chances("total"), TOLERANCE if odds.cutoff else 0
    assert odds.cutoff < Fraction(1, 10**10)
    for total in (min(actual), max(actual)):
        faces = rulebook.load().set_up(text, {}).find_faces("total", total)
        assert rulebook.roll(text, dice=faces).facts["total"] == total
    assert all(abs(actual.get(n, 0) - expected.get(n, 0)) <= tolerance for n in actual | expected)


@pytest.mark.parametrize(
    "template",
    [
        *["3d6{}!dl1", "2d6{}!dh1dl2", "3d6{}!kh3", "2d6{}x>=5kh3", "2d6{}x<=2kl3"],
        *["2d6{}x=1dl1min3", "count(3d6{}!dl2dh1max5, >=4)"],
    ],
)
def test_selecting_exploded_dice_by_formula_agrees_with_enumeration(template):
    # A leading clamp that changes nothing makes the solver enumerate.
    text, enumerated = template.format(""), template.format("min1")
    actual, expected = (rulebook.odds(each).chances("total") for each in (text, enumerated))
    assert all(abs(actual.get(n, 0) - expected.get(n, 0)) <= TOLERANCE for n in actual | expected)
    setup = rulebook.load().set_up(text, {})
    for total in list(actual)[::5]:
        assert rulebook.roll(text, dice=setup.find_faces("total", total)).facts["total"] == total


@pytest.mark.parametrize("text", ["200d20!!", "50d100ro1kh25", "200d10ro1dl1", "20d20kh10ro1"])
def test_a_pool_far_over_the_step_limit_is_refused_before_it_spends_most_steps(text):
    budget = Budget()
    with pytest.raises(UnsolvableError):
        Parser(text, Budget()).parse_notation().expression.build_node(budget)
    assert budget.step_count < MAX_STEP_COUNT / 4


def build_notations(modifiers):
    """Return a strategy for small notations of every form, with pools that have `modifiers`."""
    pools = st.builds(
        "{}{}{}".format,
        st.sampled_from(["2", "3", "", "0", "(d3-1)"]),
        st.sampled_from(["d3", "d4", "dF", "d{0,2,2}"]),
        st.lists(st.sampled_from(modifiers), max_size=3).map("".join),
    )
    conditions = st.sampled_from([">=2", "<=1", "=3", "<>2"])
    atoms = pools | st.builds("count({},{})".format, pools, conditions)
    templates = st.sampled_from(
        [
            *["{}+1", "{}-{}", "{}*-{}", "abs({}-2)", "floor({}/2)", "ceil(3/(abs({})+1))"],
            *["max({},{})", "min({},2)", "{{{},{},2}}dl1", "count({{{},{}}},>=2)"],
        ]
    )
    return atoms | st.builds(str.format, templates, atoms, atoms)


BOUNDED_MODIFIERS = ["ro1", "ro<=2", "kh2", "kl1", "dl1", "dh1", "min2", "max2"]
UNBOUNDED_MODIFIERS = ["rr1", "!", "!!", "!p", "!!p", "x=1", "xx<=0"]


def parse_or_skip(text):
    try:
        return parse_notation(text)
    except rulebook.NotationError:
        assume(False)


def roll_total(notation, faces):
    source = DiceSource(faces)
    total = QuietTable(None, {}, source, str).roll_notation(notation)
    source.check_exhausted()
    return total


def enumerate_rolls(notation, max_roll_count):
    """Roll every sequence of faces, shortest first. Return the chances of the totals reached."""
    chances, queue = Counter(), [((), Fraction(1))]
    for _, (faces, chance) in zip(range(max_roll_count), queue, strict=False):
        try:
            chances[roll_total(notation, faces)] += chance
        except MoreDiceError as error:
            die = error.question.die
            queue += [((*faces, f), chance * n / die.sides) for f, n in Counter(die.faces).items()]
    return chances


@pytest.mark.slow
@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    build_notations(BOUNDED_MODIFIERS) | build_notations(BOUNDED_MODIFIERS + UNBOUNDED_MODIFIERS)
)
def test_rolls_and_odds_agree_for_any_notation(text):
    """The chance of each total is at least that of its enumerated rolls.

    Both sum to 1 if the enumeration is complete, so they are then equal.
    """
    notation = parse_or_skip(text)
    chances = solve_notation(notation).distribution.to_chances()
    cutoff = 1 - sum(chances.values())
    assert 0 <= cutoff < Fraction(1, 10**10)
    for total, chance in enumerate_rolls(notation, 400).items():
        assert chances.get(total, 0) + cutoff >= chance


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(build_notations(BOUNDED_MODIFIERS + UNBOUNDED_MODIFIERS), st.integers(0, 99))
def test_every_total_has_an_example_and_every_roll_replays(text, seed):
    notation = parse_or_skip(text)
    node = solve_notation(notation)
    for total in list(node.weights)[:: len(node.weights) // 12 + 1]:
        assert roll_total(notation, node.find_faces(total)) == total
    result = rulebook.roll(text, seed=seed)
    assert result.facts["total"] in node.weights
    assert rulebook.roll(notation.text, dice=result.dice).steps == result.steps


@pytest.mark.parametrize(
    ("text", "dice", "total", "marks", "step"),
    [
        ("2d6ro<=2", "1 5 2", 7, "dropped plain plain", "show 1 5; after ro<=2, 2 5."),
        ("d6rr1", "1 1 4", 4, "dropped dropped plain", "reroll every 1 as often as it comes up"),
        ("2d6!!kh1", "6 6 6 2 1", 13, "explodes dropped explodes dropped kept", "after !!, 13 8;"),
        ("2d6!p", "6 3 6 1", 14, "explodes plain explodes plain", "after !p, 6 3 5 0."),
        (
            "count(2d10!,>=8)",
            "10 3 8",
            2,
            "success miss success",
            "count those that show 8 or more",
        ),
        ("3d{0,5,10}", "10 0 5", 15, "plain plain plain", "with faces of 0, 5 and 10"),
        ("(d4)d6", "2 6 5", 11, "plain plain plain", "roll (d4) dice with 6 sides"),
        ("max(d8,d6)+0d6", "3 5", 5, "plain plain", "The highest of (3, 5) + 0 = 5."),
        ("floor(2d6/2)", "3 4", 3, "plain plain", "(7 ÷ 2, rounded down) = 3."),
    ],
)
def test_entered_dice_are_marked_and_explained(text, dice, total, marks, step):
    result = rulebook.roll(text, dice=dice)
    assert result.facts["total"] == total
    assert [mark for roll in result.rolls for mark in roll.marks] == marks.split()
    assert step in join_steps(result)


def test_a_custom_die_refuses_a_face_that_it_lacks():
    with pytest.raises(rulebook.DiceError, match="cannot show 3"):
        rulebook.roll("d{0,5,10}", dice="3")


def test_templates_work_at_their_edges():
    @rulebook.rule
    def wound(table):
        hits = table.roll("4d6>=3")
        table.record(wounds=table.roll(f"{hits}d6>=4"), none=table.roll("count(2d6, >=7)"))
        return table.roll("d100<=50")

    odds = rulebook.odds(wound)
    assert (odds.mean("wounds"), odds.mean("none")) == (Fraction(4, 3), 0)
    assert odds.outcomes["success"] == Fraction(1, 2)
    assert rulebook.odds(f"1d20+{-2}>=12").outcomes["success"] == Fraction(7, 20)


@pytest.mark.parametrize(
    "text", ["4dd6", "1.5d6", "sqrt(4d10)", "{4d6", "(Attack) 1d20", "d{}", "(5^2)d(7%4)", "2dx"]
)
def test_faulty_dice_are_no_unknown_action(text):
    with pytest.raises(rulebook.NotationError):
        rulebook.odds(text)
