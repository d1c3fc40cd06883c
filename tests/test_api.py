"""The public functions, and their error messages for invalid input."""

import dataclasses
import pickle
from fractions import Fraction

import pytest

import rulebook
from widgets import use_house

SPRINT = "fatewalker/sprint"


def test_a_seed_gives_the_same_dice_on_every_python():
    # Random(7).random() is promised to begin 0.3238, 0.1508, 0.6509, 0.0724.
    assert rulebook.roll(SPRINT, seed=7).dice == (3, 1, 6, 0)


def test_actions_can_be_listed_by_game():
    assert {action.game for action in rulebook.actions("fatewalker")} == {"fatewalker"}
    assert ("fatewalker/sprint", "Sprint") in {(a.id, a.name) for a in rulebook.actions()}


def test_results_and_the_catalogue_cannot_be_changed():
    result = rulebook.roll(SPRINT)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.outcome = "won"
    with pytest.raises(TypeError):
        result.facts["meters"] = 99
    with pytest.raises(TypeError):
        rulebook.action("fatewalker/quick-draw").requisites["ranged"] = 0


@pytest.mark.parametrize(
    ("raw_inputs", "parsed_inputs"),
    [
        ({"prowess": " +5 "}, {"prowess": 5}),
        ({"prowess": 5.0}, {"prowess": 5}),
        ({"modifier": "−1"}, {"modifier": -1}),
        ({"weapon_size": "Extra Large"}, {"weapon_size": "extra-large"}),
    ],
)
def test_values_are_read_as_people_type_them(raw_inputs, parsed_inputs):
    assert rulebook.odds("fatewalker/quick-draw", **raw_inputs) == rulebook.odds(
        "fatewalker/quick-draw", **parsed_inputs
    )


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        (
            "fatewalker/sprnt",
            {},
            "Unknown action 'fatewalker/sprnt'. Did you mean 'fatewalker/spri",
        ),
        ("quick-draw", {}, "Did you mean 'fatewalker/quick-draw'"),
        (None, {}, "Unknown action None"),
        (SPRINT, {"prowes": 4}, "Unknown input 'prowes'. Did you mean 'prowess'.*agility"),
        (SPRINT, {"prowess": 99}, "prowess must be a whole number from 1 to .*; got 99"),
        (SPRINT, {"prowess": 2.5}, "whole number"),
        (SPRINT, {"prowess": True}, "got True"),
        (SPRINT, {"prowess": float("nan")}, "got nan"),
        (SPRINT, {"prowess": 10**5000}, "prowess must be"),
        (SPRINT, {"prowess": ""}, "it is empty"),
        ("fatewalker/quick-draw", {"weapon_size": "smal"}, "extra-large.*Did you mean 'small'"),
        (SPRINT, {"dice": [0, 3]}, "Too few faces.*needs 2 dice"),
        (SPRINT, {"dice": [0, 3, 7, 9, 1]}, "1 face left over"),
        (SPRINT, {"dice": [0, 3, 7, 10]}, "cannot show 10: its faces run from 0 to 9"),
        (SPRINT, {"dice": [0, 3, 7, "x"]}, "whole number; got 'x'"),
        (SPRINT, {"dice": 4}, "list of faces"),
        (SPRINT, {"dice": range(10**9)}, "at most 1000 faces"),
        (SPRINT, {"dice": [0, 3, 7, 9], "seed": 1}, "not both"),
        (SPRINT, {"seed": "lucky"}, "seed must be a whole number"),
        (SPRINT, {"choices": ["prone"]}, "Nothing is left to choose"),
        (SPRINT, {"choices": "prone"}, "list of option ids"),
        (SPRINT, {"rulings": "flat"}, "rulings must map"),
        ("sojourner/wrestle", {"rulings": {"egde": "flat"}}, "Did you mean 'edge'"),
        ("sojourner/wrestle", {"rulings": {"edge": "sharp"}}, "must be .*; got 'sharp'"),
        ("sojourner/wrestle", {"dice": [8, 8, 8, 1, 9, 9], "choices": ["x"]}, "On offer: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(action, arguments, message):
    with pytest.raises(rulebook.RulebookError, match=message):
        rulebook.roll(action, **arguments)


def test_more_dice_error_holds_the_next_roll_spec():
    with pytest.raises(rulebook.MoreDiceError) as error:
        rulebook.roll(SPRINT, dice=[])
    assert error.value.question.describe_missing() == "4 dice (d10, faces 0 to 9)"


@pytest.mark.parametrize(
    ("cast", "message"),
    [
        ([{"name": "Solo"}], "takes 2 to"),
        ([{"name": "Twin"}, {"name": "twin", "side": "foes"}], "is taken"),
        ([{"name": "One"}, {"name": "Two"}], "each side"),
        ([{"nme": "One"}, {"name": "Two"}], "Did you mean 'name'"),
        (["One", "Two"], "must be a mapping"),
    ],
)
def test_a_cast_that_cannot_fight_is_refused(cast, message):
    with pytest.raises(rulebook.RulebookError, match=message):
        rulebook.play("fatewalker/high-noon", cast=cast)


def test_the_functions_use_the_active_book(tmp_path, monkeypatch):
    house_file = tmp_path / "table.yaml"
    house_file.write_text("version: 1\nfatewalker: {actions: {sprint: {multiplier: 3}}}\n")
    monkeypatch.setenv("RULEBOOK_HOUSE", str(house_file))
    assert rulebook.odds(SPRINT, speed=5).mean("meters") == Fraction(99, 5)
    assert rulebook.roll(SPRINT, speed=5, dice=[0, 3, 7, 9]).facts["meters"] == 21
    assert rulebook.action(SPRINT).name == "Sprint (house)"
    assert rulebook.action(SPRINT) in rulebook.actions("fatewalker")
    assert rulebook.search("sprint")[0].name == "Sprint (house)"
    assert rulebook.play("fatewalker/high-noon").game is rulebook.load().get_game("fatewalker")
    assert rulebook.challenges("fatewalker") == rulebook.challenges(
        "fatewalker", book=rulebook.load()
    )
    assert rulebook.load_stock().odds(SPRINT, speed=5).mean("meters") == Fraction(66, 5)
    use_house(None)
    assert rulebook.odds(SPRINT, speed=5).mean("meters") == Fraction(66, 5)
    use_house(house_file)
    assert rulebook.odds(SPRINT, speed=5).mean("meters") == Fraction(99, 5)


def test_the_functions_can_be_sent_to_a_process_pool():
    assert pickle.loads(pickle.dumps(rulebook.odds)) is rulebook.odds
