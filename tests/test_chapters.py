"""Static checks of the notebook files. nbval executes them."""

import json

import pytest

import rulebook
from rulebook.book.contents import list_chapters

ALL_CHAPTERS = tuple(list_chapters(rulebook.load_stock().games.values()))


def test_every_action_and_scene_is_in_a_chapter_of_its_game():
    subjects = {*(action.id for action in rulebook.actions()), *rulebook.scenes()}
    covered_subjects = {
        s
        for chapter in ALL_CHAPTERS
        for s in chapter.subjects
        if s.startswith(f"{chapter.section}/")
    }
    own_tables = next(c.subjects for c in ALL_CHAPTERS if c.address == "reference/your-own-table")
    assert subjects == {*covered_subjects, *own_tables}


@pytest.mark.parametrize("chapter", ALL_CHAPTERS, ids=lambda chapter: chapter.path)
def test_a_chapter_is_stripped_and_not_too_long(chapter):
    cells = json.loads(chapter.file.read_bytes())["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    assert len(chapter.subjects) <= 17
