"""Finds the faults of a game directory that loading it does not: `rulebook check DIR`."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulebook.book.book import Book
from rulebook.book.chapters import read_chapters
from rulebook.book.contents import OWN_TABLE
from rulebook.catalogue.schema import Action
from rulebook.catalogue.yaml_reader import KeyPath
from rulebook.errors import OddsLimitError, RulebookError, UnknownNameError, look_up
from rulebook.game.author_errors import format_author_error
from rulebook.house.key_matching import slugify
from rulebook.own_games import invariants
from rulebook.own_games.schema import OwnAction
from rulebook.teaching.challenges.challenge import get_challenges
from rulebook.text import format_list


class GameChecker:
    """`faults` and `warnings` hold messages that start with a file and a line."""

    def __init__(self, book: Book, game_id: str) -> None:
        self.faults: list[str] = []
        self.warnings: list[str] = []
        self._book = book
        self._game = book.get_game(game_id)

    def check_game(self) -> None:
        game = self._game
        for key, action in game.data.actions.items():
            self._check_action(key, action)
        for key in game.data.scenes:
            with self._capture_error("scenes", key):
                if key != OWN_TABLE or game.data.scenes[key].cast:
                    invariants.check_scene(game, key)
        with self._capture_error("aid", "tables"):
            tables = game.reference_tables
            for name in game.data.aid.tables:
                look_up("table", name, tables)
        with self._capture_error("challenges"):
            for challenge_id, challenge in get_challenges(self._book, game.id).items():
                if challenge.error:
                    location = self._locate(("challenges", challenge_id.partition("/")[2]))
                    self.faults.append(f"{location}: {challenge.error}")
        self._check_chapters()

    def _check_action(self, key: str, action: Action) -> None:
        """Report at most one problem, because most would recur with each variation."""
        message_count, outcomes = self._count_messages(), set[str]()
        with self._capture_error("actions", key):
            outcomes |= invariants.check_defaults(self._game, action)
        for inputs in invariants.generate_variations(self._game, action):
            if self._count_messages() > message_count:
                return
            context = ", ".join(f"{name}={value}" for name, value in inputs.items())
            with self._capture_error("actions", key, context=f"With {context}: "):
                outcomes |= invariants.check_inputs(self._game, action, inputs)
        if isinstance(action, OwnAction) and self._count_messages() == message_count:
            slugs = set(map(slugify, outcomes))
            if unseen := [name for name in action.outcomes if slugify(name) not in slugs]:
                self.warnings.append(
                    f"{self._locate(('actions', key, 'outcomes'))}: "
                    f"None of the inputs tried gives {format_list(unseen, 'or')}."
                )

    def _count_messages(self) -> int:
        return len(self.faults) + len(self.warnings)

    def _check_chapters(self) -> None:
        directory = self._game.definition.chapter_directory
        assert directory
        prefix, data = f"{self._game.id}/", self._game.data
        known_ids = dict.fromkeys(prefix + key for key in (*data.actions, *data.scenes))
        for chapter in read_chapters(directory):
            for subject in chapter.subjects:
                if subject.startswith(prefix) and subject not in known_ids:
                    error = UnknownNameError("action or scene", subject, known_ids)
                    self.faults.append(f"{chapter.file}: {error}")

    @contextmanager
    def _capture_error(self, *key_path: str, context: str = "") -> Iterator[None]:
        """Record an exception at the author's line of Python, or else at `key_path`."""
        try:
            yield
        except OddsLimitError as error:  # The panel shows an estimate instead.
            self.warnings.append(f"{self._locate(key_path)}: {context}{error}")
        except Exception as error:
            location = self._locate(key_path)
            directory = self._game.definition.data_directory
            if message := format_author_error(directory, error):
                dotted_path = ".".join(key_path)
                self.faults.append(f"{message}\n    In {dotted_path}. {context}".rstrip(": "))
            elif isinstance(error, RulebookError):
                self.faults.append(f"{location}: {context}{error}")
            else:
                self.faults.append(f"{location}: {context}{type(error).__name__}: {error}")

    def _locate(self, key_path: KeyPath) -> str:
        definition = self._game.definition
        assert definition.read_files
        dotted_path = ".".join(map(str, key_path))
        if file := definition.read_files().get(str(key_path[0])):
            return f"{file.path}, line {file.get_line(key_path[1:])}: {dotted_path}"
        return f"{definition.data_directory}: {dotted_path}"
