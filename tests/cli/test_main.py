import io
import json
import subprocess
import sys
from importlib.metadata import version

import pytest

from widgets.cli.main import main


@pytest.fixture
def run(capsys):
    def run(line):
        code = main(line.split())
        printed = capsys.readouterr()
        return code, printed.out, printed.err

    return run


def test_the_version_is_that_of_the_installed_package(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.strip() == version("running-rulebook")


def test_list_shows_actions_and_an_actions_inputs(run):
    assert "fatewalker/sprint" in run("list fatewalker")[1]
    assert "prowess=4" in run("list fatewalker/sprint")[1]
    assert {"id", "name", "cost"} <= json.loads(run("list --json")[1])[0].keys()


def test_roll_shows_the_dice_the_outcome_and_why(run):
    _, out, _ = run("roll fatewalker/sprint prowess=4 --dice 0,3,7,9 speed=5")
    assert "[0] [3] 7 9" in out
    assert "14 m" in out
    assert "[Our ruling]" in out


def test_roll_as_json(run):
    result = json.loads(run("roll fatewalker/sprint --dice 0,3,7,9 --json")[1])
    assert (result["facts"]["meters"], result["dice"]) == (14, [0, 3, 7, 9])


def test_a_pending_choice_says_how_to_answer_it(run):
    _, out, _ = run("roll sojourner/wrestle --dice 8,8,8,1,9,9")
    assert "--dice 8,8,8,1,9,9 --choose OPTION" in out
    answered = json.loads(run("roll sojourner/wrestle --dice 8,8,8,1,9,9 --choose prone --json")[1])
    assert (answered["choices"], answered["pending"]) == (["prone"], None)


def test_odds_are_exact_in_both_forms(run):
    assert "81/625" in run("odds fatewalker/quick-draw")[1]
    assert (
        json.loads(run("odds fatewalker/quick-draw --json")[1])["outcomes"]["dropped"] == "81/625"
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("list fatewaker", "Did you mean 'fatewalker'"),
        ("roll fatewalker/quick-draw encumbrance=medium", "medium encumbrance"),
        ("roll fatewalker/sprint prowess", "as name=value"),
        ("roll 2d6 + 3", "go in quotes"),
        ("roll fatewalker/sprint prowess=1 prowess=2", "given twice"),
        ("roll fatewalker/sprint seed=2", "Unknown input 'seed'"),
        ("odds sojourner/wrestle --ruling edge=sharp", "got 'sharp'"),
    ],
)
def test_a_refusal_exits_2_with_one_message(run, line, message):
    code, out, err = run(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.slow
def test_the_terminal_commands_start_without_jupyter():
    probe = (
        "import sys, widgets.cli.main; sys.exit(bool({'ipywidgets', 'voila'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", probe], check=False).returncode == 0


def test_a_character_that_the_output_encoding_lacks_is_replaced(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr("sys.stdout", pipe)
    assert main(["list", "sojourner"]) == 0
    assert b"? Action" in pipe.buffer.getvalue()


def test_odds_list_every_value_with_cumulative_chances(run):
    rows = [line.split() for line in run("odds 2d6")[1].splitlines()]
    assert ["10", "8.3%", "16.7%", "91.7%", "#" * 15, "1/12"] in rows
    assert "add --all" in run("odds 2d300")[1]
    assert run("odds 2d300 --all")[1].count("/") == 599
    assert run("odds d2 --csv")[1].splitlines() == [
        "Fact,Value,Exactly,At least,At most",
        "Total,1,0.5,1.0,0.5",
        "Total,2,0.5,0.5,1.0",
    ]
