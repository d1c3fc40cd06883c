"""The characters available for a fight: My character, saved parties, and the book's samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError

from rulebook.catalogue.house_changes import add_house_suffix
from rulebook.catalogue.schema import Character
from rulebook.engine.controls import Pick, Value, get_defaults
from rulebook.errors import RefusedError, RulebookError, look_up, require
from rulebook.game.loaded_game import LoadedGame
from rulebook.text import quote_value
from widgets.views.forms import Field
from widgets.views.reference.sheets import get_sheet_key

MY_CHARACTER_KEY = "@mine"
MAX_PARTY_COUNT = 20

Party = tuple[dict[str, Value], ...]

_UNREADABLE_MESSAGE = (
    "The parties in this browser cannot be read. They may be from a later version."
)


class SavedParties(BaseModel):
    """One game's parties by name, as the browser stores them."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1] = 1
    parties: dict[str, Party] = {}


@dataclass(frozen=True)
class Roster:
    """`stored` holds the browser's values for `storage_keys`."""

    game: LoadedGame
    stored: Mapping[str, JsonValue]

    @property
    def parties_key(self) -> str:
        return f"parties/{self.game.id}"

    @property
    def storage_keys(self) -> str:
        return f"{get_sheet_key('character', self.game.id)} {self.parties_key}"

    @property
    def parties(self) -> dict[str, Party]:
        return self._saved.parties if self._saved else {}

    @property
    def problem(self) -> str:
        return "" if self._saved else _UNREADABLE_MESSAGE

    def set_party(self, name: str, party: Party | None) -> Roster:
        """Return a copy with `party` saved as `name`. `None` deletes it."""
        require(self._saved, f"{_UNREADABLE_MESSAGE} They are left as they are.")
        parties = {
            key: members for key, members in (self.parties | {name: party}).items() if members
        }
        require(
            len(parties) <= MAX_PARTY_COUNT or name in self.parties,
            f"At most {MAX_PARTY_COUNT} parties are kept for a game. Delete one first.",
        )
        saved = SavedParties(parties=parties).model_dump(mode="json")
        return Roster(self.game, {**self.stored, self.parties_key: saved})

    @property
    def labels(self) -> dict[str, str]:
        return {key: label for key, (label, _) in self._entries.items()}

    def resolve_key(self, key: str) -> str:
        """Return `key` if it is listed, and otherwise the first key."""
        return key if key in self._entries else next(iter(self._entries))

    def build_field(self, label: str, chosen: str, help_: str = "") -> Field:
        return Field("newcomer", Pick(label, help_, self.labels), self.resolve_key(chosen))

    def get_character(self, key: str) -> Character:
        label, values = look_up("character", key, self._entries)
        return self._parse_character(label, values)

    def get_party(self, name: str) -> list[Character]:
        members = look_up("party", name, self.parties)
        return [
            self._parse_character(f"The party {quote_value(name)}", values) for values in members
        ]

    @property
    def has_my_character(self) -> bool:
        return MY_CHARACTER_KEY in self._entries

    def _parse_character(self, label: str, values: Mapping[str, object]) -> Character:
        try:
            return self.game.read_character(values)
        except RulebookError as error:
            raise RefusedError(f"{label} does not fit this book’s rules. {error}") from None

    @cached_property
    def _saved(self) -> SavedParties | None:
        try:
            return SavedParties.model_validate(self.stored.get(self.parties_key) or {})
        except ValidationError:
            return None

    @cached_property
    def _entries(self) -> dict[str, tuple[str, Mapping[str, object]]]:
        """The label and field values of each character, by key."""
        game, house = self.game, self.game.data.house
        entries: dict[str, tuple[str, Mapping[str, object]]] = {}
        if isinstance(sheet := self.stored.get(get_sheet_key("character", game.id)), dict):
            entries[MY_CHARACTER_KEY] = "My character", _convert_sheet(game, sheet)
        for party, members in self.parties.items():
            for index, member in enumerate(members):
                entries[f"@{index}/{party}"] = f"{member.get('name')}, of {party}", member
        samples = game.data.characters or {"default": game.character_model().to_values()}
        for key, values in samples.items():
            name = str(values.get("name", key))
            entries[key] = (
                add_house_suffix(name) if house and house.get_changes("characters", key) else name,
                values,
            )
        return entries


def assign_unique_name(newcomer: Character, cast: Sequence[Character]) -> Character:
    used_names = {fighter.name.casefold() for fighter in cast}
    names = (f"{newcomer.name} {n}" if n > 1 else newcomer.name for n in count(1))
    return newcomer.model_copy(
        update={"name": next(n for n in names if n.casefold() not in used_names)}
    )


def _convert_sheet(game: LoadedGame, sheet: Mapping[str, object]) -> dict[str, object]:
    """Map the values of the My character `sheet` to a fighter's field names."""
    sheet_names = game.character_model.sheet_names
    sources = {name: sheet_names.get(name, name) for name in game.character_controls}
    defaults = {"name": "My hero", **get_defaults(game.character_model.sheet_controls)}
    return defaults | {name: sheet[key] for name, key in sources.items() if key in sheet}
