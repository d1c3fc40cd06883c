"""What `about.yaml`, `actions.yaml` and the further files mean, and which are refused."""

from fractions import Fraction
from pathlib import Path

import pytest

import rulebook
from rulebook import DataError
from tests.own_games.conftest import ABOUT, ACTIONS

FIXTURE = Path(__file__).parents[1] / "fixtures" / "game-1"
ACTION = "ember/defy-danger"


@pytest.mark.parametrize(
    ("key", "inputs", "total", "expected"),
    [
        ("defy-danger", {"stat": -1}, 36, {"miss": 21, "partial": 12, "success": 3}),
        ("sneak", {}, 20, {"seen": 8, "hidden": 10, "vanished": 2}),
        ("sneak", {"noisy": "yes"}, 20, {"seen": 10, "hidden": 10}),
        ("sneak", {"edge": "better"}, 400, {"seen": 64, "hidden": 260, "vanished": 76}),
        ("rest", {}, 1, {"done": 1}),
        ("fire-volley", {}, 27, {"miss": 8, "hit": 19}),
    ],
)
def test_a_version_1_game_keeps_its_odds(key, inputs, total, expected):
    odds = rulebook.load(games=[FIXTURE]).odds(f"game-1/{key}", **inputs)
    assert list(odds.outcomes.items()) == [(k, Fraction(n, total)) for k, n in expected.items()]


def test_the_default_sheet_has_the_numbers_with_one_range(write_game):
    actions = """
        a: {summary: A., dice: "d6+{stat}+{level}", inputs: {stat: 1, level: 2, wet: no}}
        b: {summary: B., dice: "d6+{stat}+{level}", inputs: {stat: 1, level: 3}}
    """
    assert rulebook.load(games=[write_game(actions=actions)]).games["ember"].data.about.sheet == (
        "stat",
    )


def test_each_action_orders_its_own_outcomes(write_game):
    actions = ACTIONS + (
        "gamble: {summary: G., dice: d6, outcomes: "
        "{success: {}, jackpot: {at_least: 4}, miss: {at_least: 6}}}"
    )
    odds = rulebook.load(games=[write_game(actions=actions)]).odds("ember/gamble")
    assert list(odds.outcomes) == ["success", "jackpot", "miss"]


def test_dice_with_a_target_succeed_or_fail(write_game):
    actions = "a: {summary: A., dice: d20+5>=15, outcomes: {success: Well done.}}"
    book = rulebook.load(games=[write_game(actions=actions)])
    assert book.odds("ember/a").outcomes["success"] == Fraction(11, 20)
    assert book.roll("ember/a", dice=[10]).text == "Well done."


def test_a_count_of_successes_has_outcomes_for_any_number_of_dice(write_game):
    actions = """a:
      summary: A.
      inputs: {pool: {default: 2, min: 0, max: 3}}
      dice: count({pool}d10, >=8)
      outcomes: {miss: {}, hit: {at_least: 1}}
    """
    book = rulebook.load(games=[write_game(actions=actions)])
    for pool in range(4):
        assert book.odds("ember/a", pool=pool).outcomes["miss"] == Fraction(7, 10) ** pool


def test_keys_and_values_are_read_as_people_type_them(write_game):
    actions = """\
Défy Danger:
  Summary: No
  Kind: Basic Move
  Aliases: risk, dare
  Inputs:
    Dice Count: {Default: +2, Min: 1, MAX: 3}
    Hard: 7
  Dice: {dice count}D6 − 1  # Unquoted.
  Outcomes:
    6-: Bad.
    Très bien:
      At least: {Hard}
"""
    book = rulebook.load(games=[write_game(about=f"Version: 1.0\n{ABOUT}", actions=actions)])
    action, odds = book.action(ACTION), book.odds(ACTION, dice_count=2)
    assert (action.name, action.summary, action.aliases) == ("Défy Danger", "No", ("risk", "dare"))
    assert book.games["ember"].data.about.kinds == {"basic-move": "Basic Move"}
    assert list(odds.labels.outcomes.values()) == ["6-", "Très bien"]
    assert odds.outcomes["tres-bien"] == Fraction(15, 36)


def test_the_extension_may_be_yml_but_a_section_has_one_file(write_game):
    directory = write_game()
    (directory / "actions.yaml").rename(directory / "Actions.YML")
    assert rulebook.load(games=[directory]).action(ACTION).name == "Defy Danger"
    with pytest.raises(DataError, match="repeats"):
        rulebook.load(games=[write_game()])


def test_further_files_are_read_and_a_house_file_beside_them_is_not(write_game):
    directory = write_game(
        glossary="Heat: {name: Heat, text: How hot it is.}",
        aid="notes:\n  Your Turn: [{text: Act once.}]",
        results="outcomes: {miss: Whiff}",
        house="version: 1",
    )
    book = rulebook.load(games=[directory])
    assert book.games["ember"].data.glossary["heat"].text == "How hot it is."
    assert list(book.games["ember"].data.aid.notes) == ["Your Turn"]
    assert book.odds(ACTION).labels.outcomes["miss"] == "Whiff"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("{stat}\n", "{stta}\n", "line 7: actions.defy-danger.dice: Unknown input 'stta'"),
        ("2d6+", "2d+", "line 7: actions.defy-danger.dice: "),
        ("default: 1", "default: 9", "line 6: .*from −1 to 3; got '9'"),
        ("max: 3", "max: -2", "line 6: .*greater than max"),
        ("max: 3", 'max: "1,500"', "line 6: .*two ways"),
        ("stat", "seed", "line 5: .*seed is reserved"),
        ("miss: {", "miss: {at_least: 3, ", "line 1: .*No outcome covers a total of 2"),
        ("at_least: 10", "at_least: 7", "partial and success overlap"),
        ("at_least: 10", "at_least: ten", "must be a whole number"),
        (
            '"You do it, at a price."',
            "You do it, at a price.",
            "line 10: .*comma must be in quotes",
        ),
        ("  cost", "  costs", "line 4: .*Did you mean 'cost'"),
        ("Defy Danger", "Move #2", "line 2: A # starts a comment"),
        ("  dice: 2d6+{stat}\n", "", "line 1: .*a function defy_danger"),
        ("  cost:", "  Name:", "line 4: 'Name' is repeated"),
        ("Act in", "x" * 2001, "line 3: .*2000 printable"),
    ],
    ids=lambda text: text[:20],
)
def test_an_invalid_action_is_reported_once_with_its_line(write_game, old, new, expected):
    with pytest.raises(DataError, match=expected) as caught:
        rulebook.load(games=[write_game(actions=ACTIONS.replace(old, new))])
    assert len(str(caught.value).splitlines()) == 1


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"about": ABOUT + "version: 2"}, "line 3: version: It must be 1"),
        ({"about": ABOUT + "site: javascript:alert(1)"}, "line 3: about.site: .*https://"),
        ({"about": ABOUT + "accent: red;color:red"}, "line 3: about.accent"),
        ({"about": ABOUT + "sheet: [stats]"}, "line 3: about.sheet: Unknown input 'stats'"),
        ({"about": "name: Ember"}, "about.author: This is needed"),
        ({"actions": ""}, "actions.yaml, line 1: It must be keys with values"),
        ({"actions": "".join(f"a{n}: x\n" for n in range(1001))}, "1 to 1,000 actions"),
        ({"actions": "#" * 1_000_001}, "limit of 1,000,000 bytes"),
        ({"actions": "a: {summary: A, dice: d20>=15, outcomes: {success: Yes}}"}, "need at_least"),
        ({"glosary": "a: b"}, "Did you mean 'glossary.yaml'"),
        ({"scenes": "a: {name: A, blurb: B., cast: []}"}, "line 1: .*has no fight rules"),
    ],
)
def test_an_invalid_file_is_refused(write_game, files, expected):
    with pytest.raises(DataError, match=expected):
        rulebook.load(games=[write_game(**files)])


def test_a_house_changes_and_adds_actions(write_game, tmp_path):
    (house := tmp_path / "table.yaml").write_text("""
        version: 1
        ember:
          actions:
            defy-danger: {dice: 2d6+1, cost: 2 actions, outcomes: {success: {at_least: 12}}}
            dare: {like: fumble, dice: d12}
    """)
    actions = ACTIONS + "fumble: {summary: F., dice: 2d6-1}"
    book = rulebook.load(house, games=[write_game(actions=actions)])
    assert book.odds(ACTION).outcomes["success"] == Fraction(3, 36)
    assert (book.action(ACTION).name, book.action(ACTION).cost) == (
        "Defy Danger (house)",
        "2 actions",
    )
    assert book.roll(ACTION, dice=[5, 5]).steps[-1].basis == "house"
    assert book.odds("ember/dare").mean("total") == Fraction(13, 2)
