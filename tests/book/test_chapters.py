"""The metadata of a notebook, read without executing it."""

import errno
import os
from unittest.mock import Mock

import pytest

from rulebook.book.chapters import read_chapters
from tests.server.helpers import write_notebook


def test_any_file_name_gives_a_clean_address_of_its_own(tmp_path):
    names = ["10-dice", "2-dice", "Zoë’s lesson #1", "!!!", "Week 2/01-intro", ".hidden/draft"]
    for name in names:
        write_notebook(tmp_path / f"{name}.ipynb", "No heading")
    assert {c.path: c.address for c in read_chapters(tmp_path, "own")} == {
        "own/2-dice.ipynb": "own/dice",
        "own/10-dice.ipynb": "own/dice-2",
        "own/Zoë’s lesson #1.ipynb": "own/zoë-s-lesson-1",
        "own/!!!.ipynb": "own/chapter",
        "own/Week 2/01-intro.ipynb": "own/week-2/intro",
    }


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_broken_file_cannot_break_the_contents(tmp_path):
    (tmp_path / "empty.ipynb").touch()
    (tmp_path / "deep.ipynb").write_text("[" * 100_000)
    (tmp_path / "folder.ipynb").mkdir()
    (tmp_path / "dangling.ipynb").symlink_to(tmp_path / "gone")
    half = '{"cells": [{"cell_type": "markdown", "source": "# Half \\ud800"}]}'
    (tmp_path / "half.ipynb").write_text(half)
    assert [chapter.title for chapter in read_chapters(tmp_path)] == ["deep", "empty", "Half ?"]


def test_an_accent_or_a_vowel_sign_does_not_split_an_address(tmp_path):
    for name in ("de\u0301s", "पासे"):
        write_notebook(tmp_path / f"{name}.ipynb", "No heading")
    assert [chapter.address for chapter in read_chapters(tmp_path)] == ["d\u00e9s", "पासे"]


def test_exhausted_file_handles_raise_instead_of_giving_no_chapters(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "scandir", Mock(side_effect=OSError(errno.EMFILE, "Too many")))
    with pytest.raises(OSError, match="Too many"):
        read_chapters(tmp_path)
