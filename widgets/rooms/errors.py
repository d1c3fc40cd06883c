"""The errors that end a room request without a view. `status` is the HTTP status code."""

from typing import ClassVar

from rulebook.errors import RulebookError


class RoomError(RulebookError):
    status: ClassVar[int] = 400


class RoomAccessError(RoomError):
    """The key belongs to no participant, or the room accepts no new participant."""

    status = 403


class RoomNotFoundError(RoomError):
    status = 404


class RoomLimitError(RoomError):
    """A rate limit or the limit on rooms is reached."""

    status = 429


class RoomStoreError(RoomError):
    """The store is unavailable. The same request may succeed on a retry."""

    status = 503
