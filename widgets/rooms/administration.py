"""The owner's presses that every kind of room has. `administration.html` has their buttons."""

from rulebook.errors import require
from widgets.rooms.messages import RoomRequest
from widgets.rooms.room import Participant, Room

DELETE = "room-delete"
_REMOVE, _LOCK, _UNLOCK = "room-remove", "room-lock", "room-unlock"
VERBS = (DELETE, _REMOVE, _LOCK, _UNLOCK)


def require_owner(participant: Participant) -> None:
    require(participant.is_owner, "Only the room’s owner can do that.")


def apply_press(room: Room, participant: Participant, request: RoomRequest) -> Room:
    """Apply one of `VERBS`. The service handles `DELETE` from the owner."""
    require_owner(participant)
    if request.verb != _REMOVE:
        return room.replace_fields(is_locked=request.verb == _LOCK)
    remaining = {
        participant_id: each
        for participant_id, each in room.participants.items()
        if each.is_owner or str(participant_id) != request.detail
    }
    return room.replace_fields(participants=remaining)
