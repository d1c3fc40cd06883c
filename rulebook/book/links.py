"""The link format: `rb1.` followed by deflated JSON in URL-safe base 64.

A link holds everything needed to replay what it shows, so a server stores nothing. It opens under
the current rules, except for errata later than a fight's `revision`. `result` is a digest that
detects when the rules now give another result.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self
from urllib.parse import unquote

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from rulebook.book.book import Book
from rulebook.book.digests import FIRST_RELEASE_DIGEST, compute_digest, parse_digest
from rulebook.catalogue.schema import Side
from rulebook.checkpoints import mark_long_running
from rulebook.engine.controls import Value
from rulebook.engine.dice import Faces
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.results import Resolution
from rulebook.errors import LinkError, RulebookError
from rulebook.fight.coaching.levels import NORMAL, Level
from rulebook.fight.fight import Fight
from rulebook.game.errata import REVISION
from rulebook.game.fight_rules import MAX_MOVE_COUNT
from rulebook.game.loaded_game import Setup

LINK_FORMAT_VERSION = 1
MAX_INFLATED_BYTES = 256_000

_LONG_RUNNING_BYTES = 20_000
_TOKEN = re.compile(r"(?:^\W*|#)rb([0-9]{1,4})\.([A-Za-z0-9_-]*)")
_CORRUPT_LINK_MESSAGE = (
    "This link is damaged, perhaps cut short when it was copied. Ask for the whole link."
)


class Link(BaseModel):
    """`book` identifies the data that it was made with: `Book.get_digest`, or `Book.digest`.

    A subclass that holds a reader's work overrides `has_work`, and may override `is_replaced_by`
    and `is_reproduced_by`. They decide which rules the link opens under.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    kind: str
    book: str

    def get_subjects(self) -> tuple[str, ...] | None:
        """Return the ids of the games, actions or scenes that it is about, or `None` for all."""
        return None

    def has_work(self, fields: Mapping[str, object]) -> bool:
        """Whether the link, or its form's `fields`, hold results that depend on the rules."""
        return False

    def is_replaced_by(self, successor: Self, verb: str) -> bool:
        """Whether pressing `verb`, which gave the link `successor`, discarded this link's work."""
        return not successor.has_work({})

    def is_reproduced_by(self, book: Book) -> bool | None:
        """Whether `book` replays all the work to the same results, or `None` if that is unknown."""
        return None

    def find_game_ids(self, book: Book) -> list[str]:
        subjects = self.get_subjects()
        return book.find_game_ids(book.games if subjects is None else subjects)

    def find_changed_houses(self, book: Book) -> dict[str, str]:
        """Return the link's house digest for each of its games that has another one in `book`."""
        stored = {
            game_id: parse_digest(self.book, game_id).house for game_id in self.find_game_ids(book)
        }
        return {
            game_id: house
            for game_id, house in stored.items()
            if house != book.get_game_digest(game_id).house and not self._has_book_digest(book)
        }

    def has_same_data(self, book: Book) -> bool:
        """Whether its games have the same stock data and house changes in `book`.

        The stock data of release 0.1.0 counts as the same, since its fixtures must still open.
        """
        if self.book.startswith(FIRST_RELEASE_DIGEST):
            return self.is_assumed_same_house(book) or not self.find_changed_houses(book)
        return self._has_book_digest(book) or all(
            parse_digest(self.book, game_id) == book.get_game_digest(game_id)
            for game_id in self.find_game_ids(book)
        )

    def is_assumed_same_house(self, book: Book) -> bool:
        """Whether the link is from release 0.1.0, and both it and `book` have a house.

        That release hashed Python's `repr` of the data, so its house digests cannot be recomputed.
        """
        return bool(book.house) and self.book.startswith(f"{FIRST_RELEASE_DIGEST}+")

    def _has_book_digest(self, book: Book) -> bool:
        return ":" not in self.book and self.book == book.digest  # `digest` parses every game.

    def replace_digest(self, book: Book) -> Self:
        """Return a copy that records `book` as the data that it was made with."""
        return self.model_copy(update={"book": book.get_digest(*self.find_game_ids(book))})

    def pack(self) -> str:
        text = self.model_dump_json()
        payload = urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
        return f"rb{LINK_FORMAT_VERSION}.{payload}"

    @classmethod
    def from_content(cls, content: object) -> Self:
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            field_name = str(next(iter(error.errors()[0]["loc"]), "content"))[:30]
            raise LinkError(f"This link is damaged: its {field_name!r} cannot be read.") from None


def unpack_link(link: str) -> dict[str, Any]:
    """Decode `link`, which is a whole URL or its fragment.

    The deflated stream marks its own end, so any trailing text is ignored.
    """
    token = _TOKEN.search("".join(unquote(link).split()))
    if token is None:
        raise LinkError(_CORRUPT_LINK_MESSAGE)
    version, payload = token.groups()
    if int(version) != LINK_FORMAT_VERSION:
        raise LinkError(
            f"This link is in format {version}; this book reads format {LINK_FORMAT_VERSION}."
        )
    encoded = payload[:-1] if len(payload) % 4 == 1 else payload  # 6 bits are under a byte.
    try:
        inflater = zlib.decompressobj()
        text = inflater.decompress(urlsafe_b64decode(encoded + "=="), MAX_INFLATED_BYTES)
        if inflater.unconsumed_tail and not inflater.eof:
            raise LinkError(f"This link holds more than the limit of {MAX_INFLATED_BYTES} bytes.")
        if len(text) > _LONG_RUNNING_BYTES:
            mark_long_running()
        content = json.loads(text) if inflater.eof else None
        json.dumps(content, ensure_ascii=False).encode()  # Raises on a lone surrogate.
    except ValueError, RecursionError, zlib.error:
        raise LinkError(_CORRUPT_LINK_MESSAGE) from None
    if not isinstance(content, dict):
        raise LinkError(_CORRUPT_LINK_MESSAGE)
    return content


class SetupState(BaseModel):
    """The serialized form of a `Setup`."""

    model_config = Link.model_config

    action: str
    inputs: dict[str, Value]
    rulings: dict[str, str]

    def get_subjects(self) -> tuple[str, ...]:
        return (self.action,)

    @staticmethod
    def from_setup(setup: Setup) -> SetupState:
        return SetupState(
            action=setup.action.id, inputs=dict(setup.inputs), rulings=dict(setup.rulings)
        )


class RollLink(SetupState, Link):
    """An action with its inputs. `rolls` is `None` until dice are rolled."""

    kind: Literal["roll"] = "roll"
    rolls: tuple[Faces, ...] | None = None
    choices: tuple[str, ...] = ()
    result: str = ""

    @classmethod
    def create(cls, book: Book, setup: Setup, result: Resolution | None = None) -> Self:
        return cls(
            book=book.get_digest(setup.action.id),
            action=setup.action.id,
            inputs=dict(setup.inputs),
            rulings=dict(setup.rulings),
            rolls=tuple(roll.faces for roll in result.rolls) if result else None,
            choices=result.choices if result else (),
            result=compute_result_digest([result]) if result else "",
        )

    @property
    def faces(self) -> Faces:
        return _flatten_rolls(self.rolls or ())

    def has_work(self, fields: Mapping[str, object]) -> bool:
        return bool(self.faces or self.choices or fields.get("dice.entered"))

    def is_replaced_by(self, successor: Self, verb: str) -> bool:
        if successor is self:  # The form has an error, so the press had no effect.
            return False
        same_setup = (self.inputs, self.rulings) == (successor.inputs, successor.rulings)
        return verb in ("roll", "enter", "show") or not (same_setup or successor.has_work({}))

    def is_reproduced_by(self, book: Book) -> bool | None:
        if not self.result:
            return None
        try:
            controls = book.inputs(self.action)
            inputs = {name: value for name, value in self.inputs.items() if name in controls}
            setup = book.set_up(self.action, inputs, self.rulings)
            return (
                compute_result_digest([setup.resolve(DiceSource(self.faces), self.choices)])
                == self.result
            )
        except RulebookError:
            return False


class LoggedMove(BaseModel):
    model_config = Link.model_config

    id: str
    params: dict[str, Value]
    rolls: tuple[Faces, ...]


class FightLink(Link):
    """A fight so far. `reader` is the side that the reader plays, or `None` for every side.

    `level` is that of the sparring partner.
    """

    kind: Literal["fight"] = "fight"
    scene: str
    cast: tuple[dict[str, Value], ...]
    rulings: dict[str, str]
    reader: Side | None
    moves: tuple[LoggedMove, ...]
    result: str
    revision: PositiveInt = 1
    level: Level = Field(default=NORMAL, exclude_if=lambda level: level == NORMAL)

    @classmethod
    def from_fight(
        cls, book: Book, fight: Fight, reader: Side | None, level: Level = NORMAL
    ) -> Self:
        return cls(
            book=book.get_digest(fight.scene_id),
            scene=fight.scene_id,
            cast=tuple(fighter.to_values() for fighter in fight.cast),
            rulings=dict(fight.rulings),
            reader=reader,
            moves=tuple(
                LoggedMove(id=entry.move.id, params=dict(entry.move.params), rolls=entry.rolls)
                for entry in fight.log
            ),
            result=compute_result_digest(entry.resolution for entry in fight.log),
            revision=fight.revision,
            level=level,
        )

    def get_subjects(self) -> tuple[str, ...]:
        return (self.scene,)

    def has_work(self, fields: Mapping[str, object]) -> bool:
        return bool(self.moves or fields.get("dice.entered"))

    def is_replaced_by(self, successor: Self, verb: str) -> bool:
        return verb == "restart" or bool(self.moves and not successor.moves)

    def is_reproduced_by(self, book: Book) -> bool:
        try:
            fight, _ = self.replay(book)
        except RulebookError:
            return False
        return compute_result_digest(entry.resolution for entry in fight.log) == self.result

    def replay(self, book: Book) -> tuple[Fight, str | None]:
        """Return the fight up to its last legal move, and the error message if it stopped early."""
        if len(self.moves) > MAX_MOVE_COUNT:
            raise LinkError(f"A fight holds at most {MAX_MOVE_COUNT} moves; this link has more.")
        if self.revision > REVISION:
            raise LinkError("This fight was played under later rules than this book has.")
        revision = self.revision if self.moves else REVISION
        game = book.get_scene_game(self.scene)
        fight = Fight.begin(game, self.scene, self.cast, self.rulings, revision=revision)
        for move in self.moves:
            try:
                fight = fight.play(move.id, move.params, DiceSource(_flatten_rolls(move.rolls)))
            except RulebookError as error:
                return fight, str(error)
        return fight, None


def compute_result_digest(results: Iterable[Resolution]) -> str:
    return compute_digest([(result.outcome, sorted(result.facts.items())) for result in results])


def _flatten_rolls(rolls: Iterable[Faces]) -> Faces:
    return tuple(face for roll in rolls for face in roll)
