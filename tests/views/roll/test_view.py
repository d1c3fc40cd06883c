from fractions import Fraction

import pytest

import rulebook
from rulebook.book.links import RollLink
from tests.views.driver import ViewDriver
from widgets.views.charts import MAX_BAR_COUNT, get_charts
from widgets.views.wording import format_percent

BOOK = rulebook.load()
SPRINT, WRESTLE = "fatewalker/sprint", "sojourner/wrestle"
WINNING_WRESTLE_FACES = [8, 8, 8, 1, 9, 9]


def create_link(action, dice=None, **inputs):
    result = None if dice is None else BOOK.roll(action, dice=dice, **inputs)
    return RollLink.create(BOOK, BOOK.set_up(action, inputs), result)


@pytest.mark.parametrize("action", [action.id for action in BOOK.actions()])
def test_every_panel_resolves_and_its_link_replays(action):
    panel = ViewDriver(create_link(action))
    if "roll" in panel.presses:
        assert panel.value is None
        panel.press("roll")
    assert not panel.page.select(".rb-notice")
    assert ViewDriver(panel.reply.link).value == panel.value is not None
    assert all(len(chart.bars) <= MAX_BAR_COUNT for chart in get_charts(BOOK.set_up(action, {})))


def test_a_roll_marks_its_dice_and_its_bar():
    panel = ViewDriver(create_link(SPRINT, [0, 3, 7, 9]))
    assert [die["aria-label"] for die in panel.page.select(".rb-die")] == [
        "0, success",
        "3, success",
        "7, miss",
        "9, miss",
    ]
    assert panel.page.select_one(".rb-this").text.split()[0] == "14:"


@pytest.mark.parametrize(("dice", "is_displayed"), [([0, 1, 2, 3], False), ([6, 7, 8, 9], True)])
def test_the_drop_distance_is_displayed_only_if_the_weapon_fell(dice, is_displayed):
    panel = ViewDriver(create_link("fatewalker/quick-draw", dice))
    assert ("Meters away" in panel.page.select_one(".rb-facts").text) == is_displayed


def test_changing_an_input_clears_the_dice_and_moves_the_odds():
    panel = ViewDriver(create_link("fatewalker/quick-draw", [0, 3, 7, 9])).press(input__prowess="1")
    assert panel.value is None
    assert "60% 3/5" in panel.text


def test_a_bad_value_is_kept_as_text_with_its_reason():
    panel = ViewDriver(create_link(SPRINT)).press("roll", input__prowess='"><b>x', input__speed="9")
    assert (panel.fields["input.prowess"], panel.fields["input.speed"]) == ('"><b>x', "9")
    assert "Prowess must be a whole number from 1 to" in panel.text
    assert "<b>x" not in panel.reply.html
    assert panel.press("roll", input__prowess="2").value.inputs["speed"] == 9


def test_a_refusal_gives_its_reason_and_names_the_collapsed_input():
    panel = ViewDriver(create_link("fatewalker/quick-draw")).press(
        "roll", input__encumbrance="medium"
    )
    assert "Not allowed." in panel.text
    assert "Encumbrance: Medium" in panel.text


def test_own_dice_are_asked_one_roll_at_a_time():
    panel = ViewDriver(create_link(WRESTLE)).press("enter")
    assert "3 dice (d8" in panel.text
    assert "needs 3 faces; you entered 2" in panel.press("faces", dice__typed="8 8").text
    assert "you entered 2 (2 and 5)" in panel.press("faces", dice__typed="25").text
    assert "cannot show 9" in panel.press("faces", dice__typed="8 8 9").text
    assert panel.fields["dice.typed"] == "8 8 9"
    for faces in ("888", "1", "9", "9"):
        panel.press("faces", dice__typed=faces)
    assert list(panel.value.dice) == WINNING_WRESTLE_FACES


def test_the_remaining_dice_can_be_rolled_randomly():
    panel = ViewDriver(create_link(WRESTLE)).press("enter").press("faces", dice__typed="1 2 3")
    assert panel.press("chance").value.dice[:3] == (1, 2, 3)


def test_a_choice_keeps_the_dice_and_can_be_taken_back():
    panel = ViewDriver(create_link(WRESTLE, WINNING_WRESTLE_FACES)).press("choose:prone")
    assert (list(panel.value.dice), panel.value.choices) == (WINNING_WRESTLE_FACES, ("prone",))
    assert "choose:prone" in panel.press("unchoose").presses
    assert list(panel.value.dice) == WINNING_WRESTLE_FACES


def test_a_bar_shows_dice_that_give_it():
    panel = ViewDriver(create_link(SPRINT)).press("show:meters:18")
    assert panel.value.facts["successes"] == 4
    assert "picked to show “Meters" in panel.text


def test_a_veiled_result_is_absent_until_revealed():
    panel = ViewDriver(create_link("sojourner/hide")).press("roll")
    secret = panel.value.text
    assert secret not in panel.text + panel.reply.announce
    assert not panel.page.select(".rb-this, .rb-facts")
    assert secret in panel.press("reveal").text
    assert not panel.press("roll").page.select(".rb-this, .rb-facts")


@pytest.mark.parametrize(
    ("change", "notice"),
    [
        ({"result": "000000"}, "now give another result"),
        ({"rolls": ((0, 3, 7),)}, "Too few faces"),
        ({"rolls": ((0, 3, 7, 12),)}, "cannot show 12"),
        ({"inputs": {"prowess": 400}}, "Prowess must be"),
        ({"inputs": {"luck": 1}}, "sets luck"),
    ],
)
def test_a_link_that_no_longer_fits_says_so(change, notice):
    assert notice in ViewDriver(create_link(SPRINT, [0, 3, 7, 9]).model_copy(update=change)).text


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (Fraction(1, 10**6), "<0.1%"), (Fraction(99_999, 10**5), ">99.9%"), (1, "100%")],
)
def test_only_exact_chances_are_formatted_as_0_or_100_percent(chance, text):
    assert format_percent(Fraction(chance)) == text


def test_the_cost_follows_a_switch_that_changes_it():
    panel = ViewDriver(create_link("heroic-action/focus-action"))
    assert panel.page.select_one(".rb-cost").text.startswith("1 shot")
    for press in ("", "teach:sample"):
        panel.press(press, **{"ruling.focus-cost": "basic"})
        assert panel.page.select_one(".rb-cost").text == "3 shots (our ruling)"


@pytest.mark.parametrize("dice", ["d20", "d100"])
def test_a_uniform_die_has_equal_bars(dice):
    (chart,) = get_charts(BOOK.set_up(dice, {}))
    assert [bar.chance for bar in chart.bars] == [Fraction(1, 10)] * 10


def enter_dice(action, *rolls, **inputs):
    panel = ViewDriver(create_link(action, **inputs)).press("enter")
    for faces in rolls:
        panel.press("faces", dice__typed=faces)
    return panel


def test_entered_dice_remain_when_an_input_changes():
    panel = enter_dice(SPRINT, "0 3 7 9", speed=5)
    for speed in (6, 10):
        panel.press(input__speed=str(speed))
        assert panel.value == BOOK.roll(SPRINT, speed=speed, dice=[0, 3, 7, 9])
        assert not panel.reply.erased
    assert ViewDriver(panel.reply.link).value == panel.value


def test_rolled_dice_are_dropped_when_an_input_changes():
    assert ViewDriver(create_link(SPRINT)).press("roll").press(input__speed="9").value is None


def test_entered_dice_remain_after_an_invalid_input_or_a_cancelled_entry():
    panel = enter_dice(SPRINT, "0 3 7 9").press(input__speed="").press(input__speed="9")
    assert panel.value.dice == (0, 3, 7, 9)
    panel.press("enter").press("cancel").press(input__speed="8")
    assert panel.value.dice == (0, 3, 7, 9)


def test_a_partial_entry_remains_when_an_input_changes():
    panel = enter_dice("2d6+d8+1", "3 4").press(input__notation="2d6+d8+", dice__typed="5")
    panel.press(input__notation="2d6+d8+2")
    assert (panel.fields["dice.entered"], panel.fields["dice.typed"]) == ("3 4", "5")
    assert panel.press("faces").value.facts["total"] == 14


@pytest.mark.parametrize(
    ("notation", "expected_faces", "is_erased"),
    [
        ("2d6+2d6+d4", "1 2 3 4", False),
        ("2d6+2d8", "1 2", True),
        ("3d6+d6", "", True),
    ],
)
def test_only_rolls_of_the_same_dice_remain(notation, expected_faces, is_erased):
    panel = enter_dice("2d6+2d6", "1 2", "3 4").press(input__notation=notation)
    assert (panel.value, panel.fields["dice.entered"]) == (None, expected_faces)
    assert bool(panel.reply.erased) == is_erased


def test_entered_dice_that_are_surplus_or_refused_are_reported_as_erased():
    panel = enter_dice("2d6+d8", "1 2", "3").press(input__notation="2d6")
    assert (panel.value.dice, bool(panel.reply.erased)) == ((1, 2), True)
    panel = enter_dice("fatewalker/quick-draw", "0 3 7 9").press(input__encumbrance="medium")
    assert panel.reply.erased


def test_a_choice_remains_with_its_entered_dice():
    panel = enter_dice(WRESTLE, "8 8 8", "1", "9", "9").press("choose:prone")
    panel.press(input__stamina="6")
    assert (list(panel.value.dice), panel.value.choices) == (WINNING_WRESTLE_FACES, ("prone",))
    assert panel.reply.link.inputs["stamina"] == 6


def test_a_reading_of_ambiguous_dice_is_one_press():
    panel = ViewDriver(create_link("d20")).press(input__notation="+d20")
    assert {"notation:d20", "notation:2d20kh1"} <= set(panel.presses)
    panel.press("notation:2d20kh1")
    assert (panel.fields["input.notation"], panel.reply.link.action) == ("2d20kh1", "2d20kh1")
