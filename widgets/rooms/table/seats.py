"""Who plays which fighter. A `Seat` is stored in `Participant.data`, as part of the room format."""

from rulebook.catalogue.schema import Character, Side
from rulebook.errors import RefusedError, require
from rulebook.fight.fight import Fight
from widgets.rooms.room import Participant, Room, StoredModel
from widgets.rooms.table.known_fight import can_hide_fighters
from widgets.views.story import SPECTATOR, Viewer, get_hidden_names

SIDES: tuple[Side, ...] = ("heroes", "foes")
_UNKNOWN_FIGHTER_MESSAGE = "That fighter is not on the board."


class Seat(StoredModel):
    """`last_side` is that of the last fighter taken. It remains when the fighter is released."""

    fighter_names: tuple[str, ...] = ()
    last_side: Side | None = None


def read_seat(participant: Participant) -> Seat:
    return Seat.model_validate(participant.data)


def get_players(room: Room, fight: Fight) -> dict[str, Participant]:
    """Return the player of each current fighter that has one, by the fighter's name."""
    current_names = {fighter.name for fighter in fight.rules.get_fighters(fight.state)}
    return {
        name: participant
        for participant in room.participants.values()
        for name in read_seat(participant).fighter_names
        if name in current_names
    }


def get_viewer(fight: Fight, participant: Participant) -> Viewer:
    """Return `None` for a participant who plays fighters of both sides."""
    sides = {side for name in read_seat(participant).fighter_names if (side := fight.side_of(name))}
    if not sides:
        return SPECTATOR
    return sides.pop() if len(sides) == 1 else None


def list_visible_fighters(fight: Fight, participant: Participant) -> list[Character]:
    hidden_names = get_hidden_names(fight, get_viewer(fight, participant))
    return [f for f in fight.rules.get_fighters(fight.state) if f.name not in hidden_names]


def may_have_hidden_fighter(fight: Fight, participant: Participant, viewer: Viewer) -> bool:
    """For a guest, the result must not depend on whether a fighter is hidden from `viewer`.

    The owner supplied the cast, so a fighter's existence is no secret from them.
    """
    if participant.is_owner:
        return bool(get_hidden_names(fight, viewer))
    return viewer is not None and not fight.over and can_hide_fighters(fight)


def list_free_sides(room: Room, fight: Fight, participant: Participant) -> list[Side]:
    """Return the sides with a free fighter. A hidden one counts only if none of its side shows."""
    players, visible = get_players(room, fight), list_visible_fighters(fight, participant)
    visible_sides = {fighter.side for fighter in visible}
    free_sides = {
        fighter.side
        for fighter in fight.rules.get_fighters(fight.state)
        if fighter.name not in players and (fighter in visible or fighter.side not in visible_sides)
    }
    return [side for side in SIDES if side in free_sides]


def take_fighter(room: Room, fight: Fight, participant: Participant, name: str) -> Room:
    fighter = _find_visible_fighter(fight, participant, name)
    if player := get_players(room, fight).get(name):
        raise RefusedError(f"{player.label} already plays {name}.")
    return _add_fighters(room, fight, participant, fighter.side, [name])


def take_side(room: Room, fight: Fight, participant: Participant, side: Side) -> Room:
    """Take each fighter of `side` that has no player, including hidden ones."""
    players, fighters = get_players(room, fight), fight.rules.get_fighters(fight.state)
    names = [f.name for f in fighters if f.side == side and f.name not in players]
    is_free = side in list_free_sides(room, fight, participant)
    require(is_free, f"Each of the {side} already has a player.")
    return _add_fighters(room, fight, participant, side, names)


def release_fighter(room: Room, fight: Fight, participant: Participant, name: str) -> Room:
    """The owner may release any player's fighter."""
    _find_visible_fighter(fight, participant, name)
    player = get_players(room, fight).get(name)
    if player is None:
        return room
    require(
        participant.is_owner or player.id == participant.id,
        f"Only {name}’s player or the room’s owner can release {name}.",
    )
    seat = read_seat(player)
    names = tuple(each for each in seat.fighter_names if each != name)
    return _store_seat(room, player, seat.replace_fields(fighter_names=names))


def follow_renames(room: Room, before: Fight, after: Fight) -> Room:
    """Move each seat to the new name of its fighter, if one has been renamed since `before`."""
    old_names, new_names = (
        [fighter.name for fighter in each.rules.get_fighters(each.state)]
        for each in (before, after)
    )
    if len(old_names) != len(new_names) or set(old_names) == set(new_names):
        return room
    pairs = zip(old_names, new_names, strict=True)
    renames = {old: new for old, new in pairs if old not in new_names and new not in old_names}
    for participant in room.participants.values():
        seat = read_seat(participant)
        names = tuple(renames.get(name, name) for name in seat.fighter_names)
        if names != seat.fighter_names:
            room = _store_seat(room, participant, seat.replace_fields(fighter_names=names))
    return room


def _find_visible_fighter(fight: Fight, participant: Participant, name: str) -> Character:
    """A hidden fighter and an unknown one raise the same error."""
    for fighter in list_visible_fighters(fight, participant):
        if fighter.name == name:
            return fighter
    raise RefusedError(_UNKNOWN_FIGHTER_MESSAGE)


def _add_fighters(
    room: Room, fight: Fight, participant: Participant, side: Side, names: list[str]
) -> Room:
    """Refuse a change of side that could show the participant a hidden fighter."""
    seat = read_seat(participant)
    is_own_side = side == seat.last_side or get_viewer(fight, participant) in (side, None)
    require(
        is_own_side or not may_have_hidden_fighter(fight, participant, seat.last_side),
        f"You joined the {seat.last_side}. Fighters can hide in this game, so you cannot change "
        "sides during the fight.",
    )
    next_seat = Seat(fighter_names=(*seat.fighter_names, *names), last_side=side)
    return _store_seat(room, participant, next_seat)


def _store_seat(room: Room, participant: Participant, seat: Seat) -> Room:
    return room.replace_participant(participant.replace_fields(data=seat.model_dump(mode="json")))
