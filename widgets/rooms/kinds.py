"""The kinds of room, by the name that a room stores and a `data-room` button gives."""

from widgets.rooms.classroom.view import CLASS_KIND
from widgets.rooms.messages import RoomKind
from widgets.rooms.table.view import TABLE_KIND

ROOM_KINDS: dict[str, RoomKind] = {"class": CLASS_KIND, "table": TABLE_KIND}
