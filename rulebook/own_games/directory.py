"""Creates the `Game` of a directory. Its files are read, and its code run, on first use."""

import os
import re
from functools import cache, lru_cache
from pathlib import Path

from rulebook.book.digests import compute_digest
from rulebook.catalogue.yaml_reader import YamlFile
from rulebook.errors import DataError
from rulebook.game.definition import Game, GameCode
from rulebook.house.key_matching import slugify
from rulebook.text import quote_value

MAX_ID_LENGTH = 40

_SOURCE_SUFFIXES = (".yaml", ".yml", ".py")
_RESERVED_IDS = frozenset(
    (
        *("cell", "dice", "example", "own"),  # Pseudo-games.
        *("name", "version", "any"),  # Top-level keys of a house file, and a filter of the index.
        *("api", "booklet", "index", "reference", "rule", "search", "static", "teaching"),  # URLs.
        *("assets", "health", "open", "room", "voila"),  # URLs of the server.
        *("engine", "icons", "scripts"),  # Directories of an export.
    )
)

_Stamps = tuple[tuple[str, int, int], ...]


def open_game_directory(directory: Path, game_id: str | None = None) -> Game:
    """Return the game in `directory`: the same object until one of its source files changes."""
    try:
        stamps = read_stamps(directory)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise DataError(f"The game directory {directory} cannot be read: {cause}.") from None
    return _create_game(directory, game_id or directory.name, stamps)


def parse_game_id(name: str) -> str:
    """Return the id of a game whose directory is called `name`."""
    game_id = slugify(name)
    if not re.fullmatch(rf"[a-z0-9-]{{1,{MAX_ID_LENGTH}}}", game_id):
        raise DataError(
            f"A game’s id is its directory’s name, which must be 1 to {MAX_ID_LENGTH} Latin "
            f"letters, digits and hyphens; got {quote_value(name)}."
        )
    if game_id in _RESERVED_IDS:
        raise DataError(f"The game id {game_id!r} is reserved. Give the directory another name.")
    return game_id


def read_stamps(directory: Path) -> _Stamps:
    """Return the name, modification time and size of each source file."""
    with os.scandir(directory) as entries:
        sources = [e for e in entries if e.name.lower().endswith(_SOURCE_SUFFIXES) and e.is_file()]
        return tuple(sorted((e.name, e.stat().st_mtime_ns, e.stat().st_size) for e in sources))


@lru_cache(maxsize=64)
def _create_game(directory: Path, name: str, stamps: _Stamps) -> Game:
    """The functions import lazily, so that an unused game costs nothing."""
    if not any(filename.lower().startswith(("about.", "actions.")) for filename, *_ in stamps):
        raise DataError(
            f"{directory} is not a game directory: it has no about.yaml and no actions.yaml. "
            "`rulebook new NAME` creates one."
        )

    def import_code() -> GameCode:
        from rulebook.own_games.python_code import import_game_code

        return import_game_code(game.id, directory)

    @cache
    def read_files() -> dict[str, YamlFile]:
        from rulebook.own_games.data_files import read_data_files

        return read_data_files(directory, game.code)

    def generate_chapters(covered_subjects: frozenset[str]) -> Path:
        from rulebook.own_games.generated_chapters import write_chapters

        return write_chapters(game, covered_subjects)

    sources = [directory / filename for filename, *_ in stamps if filename.endswith(".py")]
    texts = [path.read_text("utf-8", "replace") for path in sources]
    game = Game(
        parse_game_id(name),
        import_code,
        directory,
        directory / "chapters",
        read_files=read_files,
        generate_chapters=generate_chapters,
        code_digest=compute_digest(texts) if texts else "",
    )
    return game
