"""The rules of a `rules.py` beside `--chapters`, and those of a cell in the same book."""

import runpy

import pytest
from bs4 import BeautifulSoup

import rulebook
from rulebook import api
from widgets import action_index, compare, worksheet

RULES = '''\
import rulebook


@rulebook.rule
def sneak(table, bonus: int = 0):
    """Slip past the guard."""
    return "unseen" if table.roll("d10") + bonus >= 8 else "spotted"
'''


@pytest.fixture(autouse=True)
def rules_file(tmp_path, monkeypatch):
    (tmp_path / "rules.py").write_text(RULES)
    monkeypatch.setenv(api.CHAPTERS_ENV_VAR, str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path / "rules.py"


@rulebook.rule
def sneak(table):
    return "unseen" if table.roll("d10") >= 2 else "spotted"


def test_a_rule_has_an_entry_in_the_index_and_result_codes():
    page = BeautifulSoup(action_index()._reply["html"], "html.parser")
    assert page.select_one('[data-path="rule/own/sneak"]').b.text == "Sneak"
    assert "result code" in worksheet("own/sneak", kinds=["dice"])._reply["html"]
    assert "result code" not in worksheet(sneak, kinds=["dice"])._reply["html"]


def test_a_rule_that_a_notebook_imports_is_the_sites_rule(rules_file):
    imported_rule = runpy.run_path(str(rules_file))["sneak"]
    assert rulebook.action(imported_rule).id == "own/sneak"
    assert rulebook.load().add_function_rules(imported_rule).function_rules is None


def test_a_cells_rule_of_the_same_name_is_another_action():
    assert rulebook.action(sneak).id == "cell/sneak"
    assert rulebook.odds(sneak).chances("outcome")["unseen"] == pytest.approx(0.9)
    assert rulebook.odds("own/sneak").chances("outcome")["unseen"] == pytest.approx(0.3)
    html = compare(sneak, "own/sneak")._reply["html"]
    assert "90%" in html
    assert "30%" in html


def test_a_file_without_a_rule_is_not_run(rules_file):
    rules_file.write_text("raise SystemExit")
    assert "own" not in rulebook.load().games
