"""A game directory's `rules.py`."""

import re
import shutil
from fractions import Fraction

import pytest

import rulebook
from rulebook import DataError
from rulebook.book.contents import read_game_chapters
from rulebook.paths import DATA_DIRECTORY

ACTIONS = "flip:\n  summary: Flip a coin.\n  outcomes: {tails: You lose., big win: You win.}\n"
RULES = """\
import rulebook

@rulebook.rule
def flip(table, sides: int = 2):
    return "big win" if table.roll(f"d{sides}") == 1 else "tails"
"""


def test_outcomes_in_the_file_give_a_function_its_texts_and_order(write_game):
    book = rulebook.load(games=[write_game(actions=ACTIONS, rules=RULES)])
    assert list(book.odds("ember/flip").outcomes) == ["tails", "big win"]
    assert book.roll("ember/flip", dice=[1]).text == "You win."


def test_an_edit_changes_the_odds_and_the_digest(write_game):
    before = rulebook.load(games=[write_game(actions=ACTIONS, rules=RULES)])
    after = rulebook.load(games=[write_game(actions=ACTIONS, rules=RULES.replace("= 2", "= 10"))])
    assert after.odds("ember/flip").outcomes["big win"] == Fraction(1, 10)
    assert before.get_digest("ember") != after.get_digest("ember")


def test_a_data_model_and_a_sibling_module_are_used(write_game):
    rules = "from .models import Coins\n" + RULES.replace("{sides}", "{table.data.coins['odd']}")
    directory = write_game(actions=ACTIONS, rules=rules, coins="Odd: 5")
    (directory / "models.py").write_text(
        "from collections.abc import Mapping\nfrom rulebook.authoring import GameData\n"
        "class Coins(GameData):\n    coins: Mapping[str, int]\n"
    )
    assert rulebook.load(games=[directory]).odds("ember/flip").outcomes["tails"] == Fraction(4, 5)


@pytest.mark.slow
def test_a_stock_game_works_as_a_game_directory(tmp_path):
    """Every further file is read as text, and must give the stock game's results."""
    directory = shutil.copytree(DATA_DIRECTORY / "fatewalker", tmp_path / "copy")
    about = directory / "about.yaml"
    about.write_text(re.sub("place: .*", "", about.read_text("utf-8")), "utf-8")
    (directory / "rules.py").write_text(
        "from rulebook.games.fatewalker import GAME\n"
        "globals().update(GAME.code.rules)\n"
        "class Data(GAME.code.data_model): pass\n"
        "class Fight(GAME.code.fight_rules): pass\n"
    )
    book = rulebook.load(games=[directory])
    copy, stock = (book.play(f"{game}/first-fight", seed=1) for game in ("copy", "fatewalker"))
    assert copy.apply(copy.spar()).meters == stock.apply(stock.spar()).meters
    assert book.odds("copy/kick").outcomes == book.odds("fatewalker/kick").outcomes
    assert len(book.games["copy"].data.challenges) == len(book.games["fatewalker"].data.challenges)
    assert read_game_chapters(book.registry["copy"])[-2].address == "copy/play-a-fight"


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("x = 1\ndef flip(:\n", r"rules.py, line 2: SyntaxError: .*\n    def flip\(:"),
        ("\nimport missing_library\n", "rules.py, line 2: ModuleNotFoundError"),
        (RULES.replace("table, ", ""), "rules.py, line 3: A rule takes the table first"),
        (
            "from rulebook.authoring import FightRules\nclass Duel(FightRules):\n    pass\n",
            "rules.py, line 2: Duel must define .*create_state",
        ),
    ],
)
def test_an_import_error_quotes_the_line(write_game, rules, expected):
    with pytest.raises(DataError, match=expected):
        rulebook.load(games=[write_game(rules=rules)])
