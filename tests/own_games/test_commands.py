"""`rulebook new`, `rulebook check DIR`, and the tutorial in docs/own-game.md."""

import json
import re
import shlex
from pathlib import Path

import pytest

import rulebook
from rulebook.own_games.invariants import check_scene
from tests.own_games.conftest import ACTIONS
from tests.server.helpers import write_notebook
from widgets.cli.main import main

CHECKOUT = Path(__file__).parents[2]
FLIP = "flip:\n  summary: Flip a coin.\n"
RULE_HEADER = "import rulebook\n@rulebook.rule\ndef flip(table, sides: int = 2):\n"


def test_the_tutorial_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (CHECKOUT / "docs" / "own-game.md").read_text("utf-8")
    assert main(["new", "ember"]) == 0
    files = re.findall(r"```\w+\n# (ember/\S+)\n(.*?)```", page, re.DOTALL)
    for path, text in files:
        Path(path).write_text(text, "utf-8")
    commands = re.findall(r"^rulebook ((?:check|odds|roll) .*)$", page, re.MULTILINE)
    assert len(files) >= 3
    assert {main(shlex.split(command)) for command in commands} == {0}
    assert "Ember: no faults in 2 actions." in capsys.readouterr().out


def test_a_new_game_runs_the_commands_that_it_suggests(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "Ash Fall"]) == 0
    commands = re.findall(r"rulebook ((?:check|odds) .*)", capsys.readouterr().out)
    assert [main(shlex.split(command)) for command in commands] == [0, 0]
    assert "Ash Fall: no faults" in capsys.readouterr().out


def test_new_overwrites_nothing_and_refuses_a_taken_id(write_game, tmp_path, capsys):
    directory = write_game()
    assert main(["new", str(directory)]) == main(["new", str(tmp_path / "sojourner")]) == 2
    assert (directory / "actions.yaml").read_text() == ACTIONS
    assert not (tmp_path / "sojourner").exists()


def test_the_example_has_no_faults(capsys):
    assert main(["check", str(CHECKOUT / "examples/games/lantern-watch"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["warnings"] == []


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"about": "name: Ember", "actions": ACTIONS.replace("cost", "costs") + FLIP},
            r"(?s)3 faults.*about.yaml, line 1.*actions.yaml, line 4.*actions.yaml, line 12",
        ),
        (
            {
                "actions": ACTIONS.replace("2d6+{stat}", "2d{stat}").replace(
                    "default: 1", "default: 2"
                )
            },
            "actions.yaml, line 1: actions.defy-danger: With stat=-1: .*invalid dice",
        ),
        (
            {"actions": FLIP, "rules": RULE_HEADER + "    return 1 / (sides - 100) > 0\n"},
            r"rules.py, line 4: ZeroDivisionError.*\n    return 1 / .*\n.*With sides=100",
        ),
        (
            {"actions": FLIP + "  chart: [hits]", "rules": RULE_HEADER + "    return True\n"},
            "`chart` names 'hits'",
        ),
        (
            {
                "actions": FLIP,
                "rules": RULE_HEADER + "    return table.rulings['ties']\n",
                "rulings": "ties: {name: T, text: T, reason: R, options: {a: A, b: B}, default: a}",
            },
            r"Add `switches: \[ties\]`",
        ),
        ({"aid": "tables: [weapons]"}, "aid.yaml, line 1: aid.tables: Unknown table"),
    ],
)
def test_check_reports_a_fault(write_game, capsys, files, expected):
    assert main(["check", str(write_game(**files))]) == 2
    assert re.search(expected, capsys.readouterr().err)


def test_check_reports_a_panel_for_an_unknown_action(write_game, capsys):
    (chapters := write_game() / "chapters").mkdir()
    write_notebook(chapters / "01-risk.ipynb", "# Risk", 'panel("ember/defy")')
    assert main(["check", str(chapters.parent)]) == 2
    assert "01-risk.ipynb: Unknown action or scene 'ember/defy'" in capsys.readouterr().err


def test_check_warns_of_an_unreachable_outcome(write_game, capsys):
    assert main(["check", str(write_game(actions=ACTIONS.replace("10", "100")))]) == 0
    assert re.search("line 8: .*gives success", capsys.readouterr().out)


def test_check_accepts_a_pool_a_deck_and_a_choice(write_game):
    body = """\
    draws = table.shuffle_deck({"ace": 1, "other": 3}).draw_cards(2)
    if table.choose_option("Reroll?", ["no", "yes"]) == "yes":
        return table.roll_pool("2d6").count(6) > 0
    return draws.count("ace") > 0
"""
    assert main(["check", str(write_game(actions=FLIP, rules=RULE_HEADER + body))]) == 0


@pytest.mark.slow
def test_a_scene_must_have_an_open_move(monkeypatch):
    game = rulebook.load().get_game("fatewalker")
    check_scene(game, "first-fight")
    monkeypatch.setattr(game.require_fight_rules(), "generate_moves", lambda *_: ())
    with pytest.raises(rulebook.DataError, match="has no open move"):
        check_scene(game, "first-fight")
