"""Writes the chapters that a game directory lacks: a course, an aid, and panels for its actions."""

import atexit
import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import batched, groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebook.book.chapters import GENERATED_DIRECTORY_PREFIX
from rulebook.book.contents import OWN_TABLE
from rulebook.book.loading import load_game
from rulebook.catalogue.schema import Action
from rulebook.game.definition import Game
from rulebook.game.loaded_game import LoadedGame

MAX_CHAPTER_ACTION_COUNT = 20

_COURSE_STEM = "00-course"
_MARKUP_CHARACTER = re.compile(r"[\\`*_{}\[\]<>&#$|~!:@]|^[-+=]|(?<=\d)[.)](?= )")
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class _Code(str):
    """The source of a code cell. Any other string is Markdown."""

    __slots__ = ()


def write_chapters(game: Game, covered_subjects: frozenset[str]) -> Path:
    """Return a chapter directory for the actions and scenes that are not in `covered_subjects`."""
    if not Path(_create_directory(game, covered_subjects).name, f"{_COURSE_STEM}.ipynb").exists():
        _create_directory.cache_clear()  # The system deletes old temporary files.
    return Path(_create_directory(game, covered_subjects).name)


@lru_cache(maxsize=64)
def _create_directory(game: Game, covered_subjects: frozenset[str]) -> TemporaryDirectory[str]:
    """The directory is deleted at exit."""
    chapters = dict(_generate_chapters(load_game(game), covered_subjects))
    directory = TemporaryDirectory(prefix=GENERATED_DIRECTORY_PREFIX)
    atexit.register(directory.cleanup)
    for name, cells in chapters.items():
        _write_notebook(Path(directory.name, f"{name}.ipynb"), cells)
    return directory


def escape_markdown(text: str) -> str:
    """Replace each character that could start markup, maths or a link with its entity."""
    return _MARKUP_CHARACTER.sub(lambda match: f"&#{ord(match[0])};", text)


def _generate_chapters(
    game: LoadedGame, covered_subjects: frozenset[str]
) -> Iterator[tuple[str, list[str]]]:
    name = escape_markdown(game.data.about.name)
    yield _COURSE_STEM, _build_course(game)
    # These follow any chapters of the author's, whose addresses they must not take.
    prefix = "more-" if covered_subjects else ""
    for number, (slug, title, actions) in enumerate(_group_actions(game, covered_subjects), 1000):
        yield f"{number}-{prefix}{slug}", _build_actions_chapter(title, actions)
    if tables := game.reference_tables:
        cells = ["# Tables", _Code("from widgets import table")]
        yield (
            "9000-all-tables",
            [*cells, *(_format_call("table", f"{game.id}/{key}") for key in tables)],
        )
    if game.data.scenes:
        cells = ["# Practice", _Code("from widgets import show_practice")]
        yield "9002-practice", [*cells, _format_call("show_practice", game.id)]
    scenes = {f"{game.id}/{key}": s for key, s in game.data.scenes.items() if key != OWN_TABLE}
    if scene_ids := [scene_id for scene_id in scenes if scene_id not in covered_subjects]:
        cells = ["# Play a fight", _Code("from widgets import encounter")]
        for scene_id in scene_ids:
            cells += [
                f"## {escape_markdown(scenes[scene_id].name)}",
                _format_call("encounter", scene_id),
            ]
        yield f"9001-{prefix}play-a-fight", cells
    yield (
        f"reference/09-{game.id}-aid",
        [
            f"# {name} at a glance\n\nAn aid to print and keep beside your dice.",
            _Code("from widgets import aid"),
            _format_call("aid", game.id),
        ],
    )


def _build_course(game: LoadedGame) -> list[str]:
    about = game.data.about
    cells = [
        f"# Learn {escape_markdown(about.name)}\n\n{escape_markdown(about.blurb or about.tagline)}",
        _Code("from widgets import course, not_covered"),
        _format_call("course", game.id),
    ]
    if game.data.not_covered:
        cells += ["## Not covered", _format_call("not_covered", game.id)]
    return [*cells, f"Take [the aid](reference/09-{game.id}-aid.ipynb) to your table."]


def _group_actions(
    game: LoadedGame, covered_subjects: frozenset[str]
) -> Iterator[tuple[str, str, tuple[Action, ...]]]:
    """Yield the slug, title and actions of each chapter. A long kind has several."""
    kinds: Mapping[str, str] = game.data.about.kinds
    ranks = {kind: rank for rank, kind in enumerate(kinds)}
    actions = (action for action in game.data.actions.values() if action.id not in covered_subjects)
    for kind, group in groupby(sorted(actions, key=lambda a: ranks[a.kind]), lambda a: a.kind):
        for number, batch in enumerate(batched(group, MAX_CHAPTER_ACTION_COUNT, strict=False), 1):
            slug = "actions" if kind == "action" else f"{kind}-actions"
            title = "Actions" if kinds[kind] == "Action" else kinds[kind]
            yield (
                (slug, title, batch)
                if number == 1
                else (f"{slug}-{number}", f"{title} ({number})", batch)
            )


def _build_actions_chapter(title: str, actions: tuple[Action, ...]) -> list[str]:
    cells = [f"# {escape_markdown(title)}", _Code("from widgets import exercises, panel")]
    for action in actions:
        cells += [f"## {escape_markdown(action.name)}", _format_call("panel", action.id)]
    return [*cells, "## Exercises", _format_call("exercises", *(action.id for action in actions))]


def _format_call(function_name: str, *arguments: str) -> _Code:
    literals = (json.dumps(argument, ensure_ascii=False) for argument in arguments)
    return _Code(f"{function_name}({', '.join(literals)})")


def _write_notebook(path: Path, sources: list[str]) -> None:
    code_fields: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells = [
        {"id": f"cell-{index}", "metadata": {}, "source": source}
        | (code_fields if isinstance(source, _Code) else {"cell_type": "markdown"})
        for index, source in enumerate(sources)
    ]
    notebook = {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(notebook, indent=1), "utf-8")
