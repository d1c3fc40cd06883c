"""Importing the package, or rolling one action, loads no unnecessary modules or data."""

import json
import subprocess
import sys
from importlib import import_module
from inspect import ismodule, signature
from pkgutil import iter_modules

import pytest

import rulebook
import widgets

_AUDIT_SCRIPT = """
import json, sys
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
{}
print(json.dumps([list(sys.modules), [path for path in opened if path.endswith(".yaml")]]))
"""


def trace_imports_and_data(code):
    output = subprocess.check_output([sys.executable, "-c", _AUDIT_SCRIPT.format(code)], text=True)
    return json.loads(output.splitlines()[-1])


@pytest.mark.slow
def test_importing_the_book_reads_no_game():
    modules, data = trace_imports_and_data("import rulebook")
    assert [name for name in modules if name.startswith(("rulebook.", "pydantic"))] == []
    assert data == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "roll",
    [
        "import rulebook; rulebook.roll('gempunks/assault')",
        "from widgets.cli.main import main; main(['roll', 'gempunks/assault'])",
    ],
)
def test_a_roll_loads_only_its_own_game(roll):
    modules, data = trace_imports_and_data(roll)
    games = {name.split(".")[2] for name in modules if name.startswith("rulebook.games.")}
    assert games == {"gempunks"}
    assert data
    assert all("gempunks" in path for path in data)
    assert {"IPython", "jinja2", "rapidfuzz"}.isdisjoint(modules)


@pytest.mark.slow
def test_the_public_names_and_the_api_module_are_importable():
    trace_imports_and_data("import rulebook; rulebook.api.load(); from rulebook import *; odds")
    assert {"roll", "Odds", "rule"} <= set(dir(rulebook))
    with pytest.raises(AttributeError, match="'rulebook' has no attribute 'rol'"):
        _ = rulebook.rol


def test_no_subpackage_shadows_a_function_of_widgets():
    for module in iter_modules(widgets.__path__):
        import_module(f"widgets.{module.name}")
    assert [name for name in widgets.__all__ if ismodule(getattr(widgets, name))] == []


@pytest.mark.parametrize("function", [rulebook.search, rulebook.challenges])
def test_a_signature_does_not_need_a_deferred_import(function):
    assert signature(function).parameters
