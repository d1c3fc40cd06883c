import pytest

from rulebook import api

ABOUT = "name: Ember\nauthor: The test suite\n"
ACTIONS = """\
defy-danger:
  name: Defy Danger
  summary: Act in spite of a threat.
  cost: 1 action
  inputs:
    stat: {default: 1, min: -1, max: 3}
  dice: 2d6+{stat}
  outcomes:
    miss: {text: It goes wrong.}
    partial: {at_least: 7, text: "You do it, at a price."}
    success: {at_least: 10, text: You do it.}
"""


@pytest.fixture(autouse=True)
def restore_environment(monkeypatch):
    monkeypatch.setenv(api.GAMES_ENV_VAR, "")
    monkeypatch.setenv(api.HOUSE_ENV_VAR, "")


@pytest.fixture
def write_game(tmp_path):
    """Return a function that writes a game directory, given each file's text by its stem."""

    def write_files(name="ember", **texts):
        directory = tmp_path / name
        directory.mkdir(exist_ok=True)
        for stem, text in {"about": ABOUT, "actions": ACTIONS, **texts}.items():
            (directory / f"{stem}.{'py' if stem == 'rules' else 'yaml'}").write_text(text, "utf-8")
        return directory

    return write_files
