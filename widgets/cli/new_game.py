"""`rulebook new`: writes a small working game to edit."""

import json
from pathlib import Path

from rulebook.api import resolve_directories
from rulebook.book.book import Book
from rulebook.errors import InputError
from rulebook.own_games.directory import parse_game_id
from rulebook.text import format_list, to_sentence_case

_TEMPLATE_DIRECTORY = Path(__file__).parent / "game_template"
_NAME_PLACEHOLDER = "GAME_NAME"


def create_game(book: Book, raw_path: str, *, with_fight: bool = False) -> str:
    """Write the template to the new or empty directory `raw_path`, and return the next steps."""
    (directory,) = resolve_directories([raw_path])
    game_id = parse_game_id(directory.name)
    if game_id in book.registry and book.registry[game_id].data_directory != directory:
        raise InputError("NAME", f"The game id {game_id!r} is already taken. Pick another name.")
    if directory.is_file() or any(directory.glob("[!.]*")):
        raise InputError("NAME", f"{raw_path} already exists. Name a new or empty directory.")
    directory.mkdir(parents=True, exist_ok=True)
    quoted_name = json.dumps(to_sentence_case(directory.name), ensure_ascii=False)
    templates = sorted(_TEMPLATE_DIRECTORY.glob("*.yaml"))
    if with_fight:
        templates += sorted((_TEMPLATE_DIRECTORY / "fight").glob("*.*"))
    for template in templates:
        text = template.read_text("utf-8").replace(_NAME_PLACEHOLDER, quoted_name)
        (directory / template.name).write_text(text, "utf-8")
    filenames = format_list([template.name for template in templates])
    argument = f'"{raw_path}"' if " " in raw_path else raw_path
    return (
        f"Created {raw_path}. Edit its {filenames}, then run:\n"
        f"  rulebook check {argument}\n"
        f"  rulebook odds {game_id}/take-a-risk --game {argument}\n"
        f"  rulebook serve --game {argument}"
    )
