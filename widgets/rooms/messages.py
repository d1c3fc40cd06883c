"""A room's request and reply types, and the interface of a kind of room."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from pydantic import Field

from rulebook.book.book import Book
from rulebook.errors import require
from widgets.rooms.room import Participant, Room
from widgets.views.messages import Request

START = "room-start"
"""The first press in a new room. Its `state` and `fields` are those of the owner's panel."""


class RoomRequest(Request):
    """A panel's request, from the holder of `key`. The browser generates `key` and `request_id`.

    `tab_id` is the start of every `request_id` from one page.
    `link_revision` and `view_tag` are from the reply that the browser shows. `home` is the book's
    base URL. `kind` is read by a request to create a room, and `name` by one to create or join.
    `state` is whatever the browser sent: a press applies to `Room.link`.
    """

    state: str = ""
    key: str = Field(pattern=r"^[0-9a-f]{32}$", repr=False)
    code: str = ""
    request_id: str = Field(default="", max_length=32)
    tab_id: str = ""
    link_revision: int = 0
    view_tag: str = ""
    home: str = ""
    kind: str = ""
    name: str = ""

    def require_current_link(self, room: Room, message: str) -> None:
        """Raise `RefusedError(message)` if the sender's view has an earlier `room.link`."""
        require(self.link_revision == room.link_revision, message)


@dataclass(frozen=True)
class RoomReply:
    """`html` is a view of `room` for one participant. `room` is stored if it has changed.

    If a press has no `html`, its sender gets their view for `OPEN` after the write.

    `announce`, `notices` and `extras` are as in a panel's `Reply`. The browser saves
    `download_url` as a file, and shows `title` before the tab's title. With `keeps_watch`, it
    leaves its long poll open during a press, so the view must not depend on that poll's fields.
    """

    room: Room
    html: str
    announce: str = ""
    notices: tuple[str, ...] = ()
    extras: dict[str, str] = field(default_factory=dict)
    title: str = ""
    download_url: str = ""
    keeps_watch: bool = False


def _get_version_tag(room: Room, participant: Participant, tab_id: str) -> str:
    return str(room.version)


@dataclass(frozen=True)
class RoomKind:
    """`respond` checks who may press, and returns the next room with the sender's view.

    It must have no side effect, because it is called again after a write conflict. The presses
    `OPEN` and `EXTRA` are read-only. If it raises `RulebookError`, nothing is stored, and the
    sender gets their view for `OPEN` with the message as a notice.

    A participant's view is redrawn when their `get_view_tag` changes. The tag is sent to them, so
    it must contain nothing hidden. A room expires `lifetime` after its last write.
    """

    respond: Callable[[Book, Room, Participant, RoomRequest], RoomReply]
    lifetime: timedelta
    get_view_tag: Callable[[Room, Participant, str], str] = _get_version_tag
