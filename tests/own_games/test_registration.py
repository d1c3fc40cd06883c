"""The ways in which a game directory joins the book."""

import os
from fractions import Fraction

import pytest

import rulebook
import widgets
from rulebook import DataError, api
from rulebook.book.loading import StockBook
from rulebook.book.registry import get_stock_registry
from rulebook.own_games.installed import find_installed_games
from tests.own_games.conftest import ACTIONS
from widgets.cli.main import main

ACTION = "ember/defy-danger"
# 2d6+1: 10 of 36 rolls are 5 or less, and 10 are 9 or more.
EXPECTED = {"miss": Fraction(10, 36), "partial": Fraction(16, 36), "success": Fraction(10, 36)}


def test_load_adds_a_game_to_that_book_alone(write_game):
    book = rulebook.load(games=[write_game()])
    assert book.odds(ACTION).outcomes == EXPECTED
    assert list(book.games) == [*rulebook.load().games, "ember"]


def test_the_environment_variable_lists_games(write_game, monkeypatch):
    directories = [write_game("Zinc Age"), write_game(), write_game()]
    monkeypatch.setenv(api.GAMES_ENV_VAR, os.pathsep.join(map(str, directories)))
    assert list(rulebook.load().games)[-2:] == ["zinc-age", "ember"]
    assert rulebook.odds(ACTION).outcomes == EXPECTED


def test_the_command_takes_a_game(write_game, capsys):
    assert main(["roll", ACTION, "stat=-1", "--dice", "4,4", "--game", str(write_game())]) == 0
    assert "A total of 7 to 9 gives “Partial”." in capsys.readouterr().out
    assert "ember" not in rulebook.load().games


def test_use_game_applies_to_later_calls(write_game):
    assert "Ember" in widgets.use_game(write_game()).data
    assert rulebook.odds(ACTION).outcomes == EXPECTED


def test_use_game_does_not_activate_an_invalid_game(write_game):
    with pytest.raises(DataError):
        widgets.use_game(write_game(about="name: Ember\n"))
    assert "ember" not in rulebook.load().games


def test_the_book_is_cached_until_a_file_changes(write_game):
    book = rulebook.load(games=[directory := write_game()])
    assert rulebook.load(games=[directory]) is book
    write_game(actions=ACTIONS.replace("2d6+", "d6+"))
    assert "success" not in rulebook.load(games=[directory]).odds(ACTION).outcomes


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("sojourner", "already taken"),
        ("dice", "reserved"),
        ("Reference", "reserved"),
        ("火", "Latin"),
    ],
)
def test_an_unavailable_id_is_refused(write_game, name, expected):
    with pytest.raises(DataError, match=expected):
        rulebook.load(games=[write_game(name)])


def test_two_directories_cannot_share_an_id(write_game):
    with pytest.raises(DataError, match="'ash-fall' is already taken"):
        rulebook.load(games=[write_game("ash-fall"), write_game("ash_fall")])


def test_a_path_that_is_no_game_is_refused(tmp_path):
    with pytest.raises(DataError, match="is not a game directory"):
        rulebook.load(games=[tmp_path])
    with pytest.raises(DataError, match="cannot be read"):
        rulebook.load(games=[tmp_path / "missing"])


def test_an_invalid_game_does_not_affect_a_roll_in_another(write_game, monkeypatch):
    monkeypatch.setenv(api.GAMES_ENV_VAR, str(write_game(rules="raise SystemExit")))
    assert rulebook.roll("sojourner/strike", seed=1).steps


def test_an_entry_point_names_a_package(write_game, tmp_path, monkeypatch):
    write_game("ember_package")
    (metadata := tmp_path / "ember-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: ember\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[rulebook.games]\nember = ember_package\n")
    monkeypatch.syspath_prepend(tmp_path)
    book = StockBook(get_stock_registry().add_finder(find_installed_games))
    assert book.odds(ACTION).outcomes == EXPECTED
