"""A room as an immutable value. Its JSON is a stored format."""

from hashlib import sha256
from typing import Final, Literal, Self

from cachetools import LRUCache
from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError

from rulebook.engine.input_parsing import parse_line
from rulebook.errors import require
from rulebook.text import quote_value
from widgets.rooms.errors import RoomAccessError, RoomError

ROOM_FORMAT_VERSION: Final = 1
OWNER_ID = 0
MAX_PARTICIPANT_COUNT = 120
"""Excludes the owner."""
MAX_NAME_LENGTH = 40
MAX_ROOM_BYTES = 1_000_000

_parsed_rooms: LRUCache[str, tuple[str, Room]] = LRUCache(
    2 * MAX_ROOM_BYTES, lambda entry: len(entry[0])
)
"""By code, the last JSON that was read or written, and its room. Most reads repeat it."""


class StoredModel(BaseModel):
    """The base class of a room, and of the models that a kind of room stores in `data`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def replace_fields(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Participant(StoredModel):
    """`data` belongs to the kind of room, and is deleted with the participant.

    `request_ids` identifies their latest writes, so that a retried request is applied once.
    """

    id: int
    key_hash: str
    name: str = ""
    request_ids: tuple[str, ...] = ()
    data: dict[str, JsonValue] = {}

    @property
    def is_owner(self) -> bool:
        return self.id == OWNER_ID

    @property
    def label(self) -> str:
        return self.name or ("The owner" if self.is_owner else f"Participant {self.id}")


class Room(StoredModel):
    """`version` counts all writes, and `link_revision` those that replaced the packed `link`.

    `data` belongs to the `kind` of room. `participants` includes the owner, and an id is never
    reused. A room that `is_locked` accepts no new participant.
    """

    format_version: Literal[1] = ROOM_FORMAT_VERSION
    code: str
    kind: str
    version: int = 1
    link: str = ""
    link_revision: int = 0
    participants: dict[int, Participant]
    next_participant_id: int = OWNER_ID + 1
    is_locked: bool = False
    data: dict[str, JsonValue] = {}

    @classmethod
    def from_json(cls, content: str, code: str = "") -> Room:
        """Given the room's `code`, skip parsing if `content` is the last JSON seen for it."""
        if (entry := _parsed_rooms.get(code)) and entry[0] == content:
            return entry[1]
        try:
            room = cls.model_validate_json(content)
        except ValidationError:
            raise RoomError(
                f"This room cannot be read. This book reads room format {ROOM_FORMAT_VERSION}, "
                "and the room may be from a later release."
            ) from None
        _parsed_rooms[room.code] = content, room
        return room

    def to_json(self) -> str:
        content = self.model_dump_json()
        require(
            len(content.encode()) <= MAX_ROOM_BYTES,
            f"A room holds at most {MAX_ROOM_BYTES:,} bytes, and this one is full. "
            "Start a new room.",
        )
        _parsed_rooms[self.code] = content, self
        return content

    @property
    def guests(self) -> list[Participant]:
        """The participants other than the owner, in the order in which they joined."""
        return [each for each in self.participants.values() if not each.is_owner]

    def find_participant(self, key: str) -> Participant | None:
        key_hash = hash_key(key)
        return next((p for p in self.participants.values() if p.key_hash == key_hash), None)

    def add_participant(self, key: str, raw_name: str) -> Self:
        if self.is_locked:
            raise RoomAccessError("This room is locked. Ask its owner to unlock it.")
        if len(self.guests) >= MAX_PARTICIPANT_COUNT:
            raise RoomAccessError(
                f"This room is full: it holds at most {MAX_PARTICIPANT_COUNT} participants."
            )
        participant = Participant(
            id=self.next_participant_id, key_hash=hash_key(key), name=parse_name(raw_name)
        )
        room = self.replace_participant(participant)
        return room.replace_fields(next_participant_id=participant.id + 1)

    def replace_participant(self, participant: Participant) -> Self:
        return self.replace_fields(participants=self.participants | {participant.id: participant})

    def replace_link(self, link: str) -> Self:
        return self.replace_fields(link=link, link_revision=self.link_revision + 1)


def hash_key(key: str) -> str:
    """A key is 128 random bits, so its hash needs no salt."""
    return sha256(key.encode()).hexdigest()


def parse_name(raw_value: str) -> str:
    name = parse_line(raw_value, MAX_NAME_LENGTH) if raw_value.strip() else ""
    if name is None:
        raise RoomError(
            f"A name has at most {MAX_NAME_LENGTH} characters, all of them printable; "
            f"got {quote_value(raw_value)}."
        )
    return name
