"""The examples of docs/house-files.md and of the chapter on house rules."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from rulebook.paths import CHAPTER_DIRECTORY
from widgets.cli.main import main

PAGE = (Path(__file__).parents[2] / "docs" / "house-files.md").read_text("utf-8")
CHAPTER = (CHAPTER_DIRECTORY / "fatewalker" / "house-example.md").read_text("utf-8")
FILES = dict(re.findall(r"This is `(\S+)`:\s+```yaml\n(.*?)```", PAGE, re.DOTALL))


def find_code_blocks(language, text=PAGE):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def example_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")


UNNAMED_SAMPLES = [
    text for text in find_code_blocks("yaml", PAGE + CHAPTER) if text not in FILES.values()
]


@pytest.mark.parametrize("text", UNNAMED_SAMPLES, ids=range(len(UNNAMED_SAMPLES)))
def test_each_sample_file_loads_and_changes_something(house, text):
    assert "+" in house(text.encode()).digest


@pytest.mark.usefixtures("example_directory")
def test_the_commands_print_what_is_shown(capsys):
    for example in "".join(find_code_blocks("console")).split("$ rulebook ")[1:]:
        command, _, expected = example.partition("\n")
        assert main(shlex.split(command)) == (2 if "faulty" in command else 0)
        printed = "".join(capsys.readouterr())
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed


@pytest.mark.usefixtures("example_directory")
def test_the_python_gives_what_is_shown():
    test = doctest.DocTestParser().get_doctest(
        "".join(find_code_blocks("pycon")), {}, "house", None, 0
    )
    assert doctest.DocTestRunner().run(test) == (0, 4)
