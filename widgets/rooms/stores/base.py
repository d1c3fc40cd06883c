"""The interface of a room store."""

from abc import ABC, abstractmethod
from datetime import timedelta

from widgets.rooms.room import Room

UNAVAILABLE_MESSAGE = "The site cannot reach its store of rooms."


class RoomStore(ABC):
    """An expired room is absent. Each coroutine raises `RoomStoreError` if the store fails."""

    @abstractmethod
    async def read_room(self, code: str) -> Room | None: ...

    @abstractmethod
    async def write_room(self, room: Room, lifetime: timedelta) -> bool:
        """Store `room` only if the stored version is `room.version - 1`; return whether it was.

        An absent room has version 0.
        """

    @abstractmethod
    async def delete_room(self, code: str) -> None: ...

    @abstractmethod
    async def read_versions(self, codes: list[str]) -> dict[str, int]:
        """Return the version of each room in `codes` that exists."""

    @abstractmethod
    async def count_rooms(self) -> int: ...

    @abstractmethod
    async def delete_expired_rooms(self) -> None:
        """Erase what is left of expired rooms."""

    @abstractmethod
    async def close(self) -> None: ...
