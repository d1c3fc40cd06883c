"""A shared fight's presses and view. Its link stays on the server until it is copied out."""

from contextlib import suppress
from datetime import timedelta

from rulebook.book.book import Book
from rulebook.book.links import FightLink, unpack_link
from rulebook.errors import RefusedError, RulebookError, look_up, require
from rulebook.fight.coaching.levels import Level
from rulebook.fight.fight import Fight
from widgets.rooms.administration import require_owner
from widgets.rooms.invitation import create_invitation
from widgets.rooms.messages import START, RoomKind, RoomReply, RoomRequest
from widgets.rooms.room import Participant, Room, StoredModel, parse_name
from widgets.rooms.table import seats
from widgets.rooms.table.extras import render_extras
from widgets.rooms.table.panel import TablePanel
from widgets.views import boards
from widgets.views.fight import view as fight_view
from widgets.views.fight.board_control import build_board
from widgets.views.fight.move_table import MoveTable
from widgets.views.fight.panel import MAX_PARTNER_MOVE_COUNT
from widgets.views.messages import EXTRA, OPEN, Request
from widgets.views.rendering import render
from widgets.views.stored_work import select_book
from widgets.views.story import SPECTATOR

LIFETIME = timedelta(days=30)

_PLAYER_VERBS = ("pick", "play", "spot", "take-hint", "spar")
_OWNER_VERBS = (
    "undo",
    "restart",
    "replay",
    "edit",
    "select",
    "tool",
    "correct",
    "add",
    "replace",
    "remove",
)
_FIGHT_VERBS = (*_PLAYER_VERBS, *_OWNER_VERBS, "coach", "cancel", "expand", "tab", "target")
_MOVE_FIELDS = ("move", "param", "coach", "tab")
_EDITOR_FIELDS = ("editor", "newcomer", "tool")
_REWIND_NOTICES = {
    "undo": "The room’s owner undid a move.",
    "restart": "The room’s owner started the fight again.",
    "replay": "The room’s owner went back to an earlier move.",
}
_LATE_PRESS_MESSAGE = "Another press changed the fight first, so yours did not count."
_CHANGED_RULES_MESSAGE = (
    "This site’s rules have changed, and no longer replay all of this fight. Its moves are kept: "
    "restore the rules, or start again."
)
_SECRET_LINK_MESSAGE = (
    "A link would show any hidden fighter or secret roll. You can copy this fight out when it is "
    "over."
)


class TableState(StoredModel):
    """`Room.data`. `notice` reports the owner's rewind, until the fight next changes."""

    notice: str = ""


def respond(book: Book, room: Room, participant: Participant, request: RoomRequest) -> RoomReply:
    if request.verb == START:
        room = room.replace_link(FightLink.from_content(unpack_link(request.state)).pack())
    link = FightLink.from_content(unpack_link(room.link))
    book = select_book(book, link)
    replay = fight_view.load_replay(book, link, room.link)
    if not replay.notice:
        fight_view.cache_fight(book, replay.fight, room.link, room.link)
    room = _apply_seat_press(room, replay.fight, participant, request)
    participant = room.participants[participant.id]
    panel = _build_panel(room, replay.fight, participant, link.level)

    if request.verb in (*_PLAYER_VERBS, *_OWNER_VERBS):
        request.require_current_link(room, _LATE_PRESS_MESSAGE)
        require(not replay.is_truncated or request.verb == "restart", _CHANGED_RULES_MESSAGE)
    can_write = request.verb not in (OPEN, EXTRA) and not replay.is_truncated
    _apply_fight_press(panel, _restrict_request(room, participant, request, can_write))
    if request.extra_keys:
        return RoomReply(room, "", extras=render_extras(panel, request.extra_keys))
    if panel.fight is not replay.fight:
        room = _store_fight(book, room, panel, request.verb)
        room = seats.follow_renames(room, replay.fight, panel.fight)
        participant, editor = room.participants[participant.id], panel.editor
        panel = _build_panel(room, panel.fight, participant, link.level)
        panel.editor = editor
    elif replay.notice:
        panel.notices.append(_CHANGED_RULES_MESSAGE if replay.is_truncated else replay.notice)
    return _render_view(room, panel, request, _copy_link(link, panel, request))


TABLE_KIND = RoomKind(respond, LIFETIME)


def _build_panel(room: Room, fight: Fight, participant: Participant, level: Level) -> TablePanel:
    viewer = seats.get_viewer(fight, participant)
    return TablePanel(
        fight,
        reader=None if viewer == SPECTATOR else viewer,
        own_dice=False,
        revealed=fight.over,
        level=level,
        participant=participant,
        players=seats.get_players(room, fight),
        link_revision=room.link_revision,
    )


def _apply_seat_press(room: Room, fight: Fight, participant: Participant, request: Request) -> Room:
    match request.verb:
        case "take":
            return seats.take_fighter(room, fight, participant, request.detail)
        case "take-side":
            side = look_up("side", request.detail, {side: side for side in seats.SIDES})
            return seats.take_side(room, fight, participant, side)
        case "release":
            return seats.release_fighter(room, fight, participant, request.detail)
        case "rename":
            name = parse_name(request.get_text("name"))
            return room.replace_participant(participant.replace_fields(name=name))
    return room


def _restrict_request(
    room: Room, participant: Participant, request: RoomRequest, can_write: bool
) -> Request:
    """Return only the press and fields that `participant` may send to the fight's view.

    Dice and rulings are never included, nor is a move's form from an earlier position. A changed
    field of a fighter is a correction, so it is included only if the request `can_write`.
    """
    if request.verb in _OWNER_VERBS:
        require_owner(participant)
    prefixes = (
        "target",
        *(_MOVE_FIELDS if request.link_revision == room.link_revision else ()),
        *(_EDITOR_FIELDS if participant.is_owner else ()),
        *(("fighter",) if participant.is_owner and can_write else ()),
    )
    return Request(
        state="",
        press=request.press if request.verb in _FIGHT_VERBS else "",
        fields={n: v for n, v in request.fields.items() if n.partition(".")[0] in prefixes},
    )


def _apply_fight_press(panel: TablePanel, request: Request) -> None:
    """Apply the press to `panel`. After a player's move, the sparring partner makes its moves."""
    fight = panel.fight
    if not request.verb:
        # The form may be for a fighter that was released. A redraw must not fail.
        with suppress(RulebookError):
            fight_view.handle_press(panel, request)
        return
    require(request.verb != "spar" or panel.own_names, "Take a fighter first.")
    try:
        fight_view.handle_press(panel, request)
    except RulebookError as error:
        raise RefusedError(panel.redact_refusal(str(error))) from None
    if panel.editor:
        return
    has_moved = panel.fight is not fight and request.verb in _PLAYER_VERBS
    if has_moved or request.verb == "spar":
        for _ in range(MAX_PARTNER_MOVE_COUNT):
            if not panel.is_partner_controlled(panel.fight.actor):
                break
            panel.fight = panel.fight.apply(panel.fight.spar(level=panel.level))


def _store_fight(book: Book, room: Room, panel: TablePanel, verb: str) -> Room:
    state = FightLink.from_fight(book, panel.fight, None, panel.level).pack()
    fight_view.cache_fight(book, panel.fight, state, room.link)
    data = TableState(notice=_REWIND_NOTICES.get(verb, "")).model_dump(mode="json")
    return room.replace_link(state).replace_fields(data=data)


def _copy_link(link: FightLink, panel: TablePanel, request: Request) -> str:
    """Return an ordinary link for the participant's side, or "" unless the press requests it."""
    if request.verb != "copy-out":
        return ""
    require(panel.can_copy, _SECRET_LINK_MESSAGE)
    return link.model_copy(update={"reader": panel.reader}).pack()


def _render_view(room: Room, panel: TablePanel, request: RoomRequest, state: str) -> RoomReply:
    fight = panel.fight
    rewind_notice = TableState.model_validate(room.data).notice
    table = MoveTable(panel)
    html = render(
        "widgets.rooms.table:table.html",
        room=room,
        participant=panel.participant,
        panel=panel,
        table=table,
        fight=fight,
        data=fight.game.data,
        board=boards.draw(build_board(panel)),
        fighters=seats.list_visible_fighters(fight, panel.participant),
        sides=seats.SIDES,
        free_sides=seats.list_free_sides(room, fight, panel.participant),
        rewind_notice=rewind_notice,
        invitation=create_invitation(request.home, room.code),
        lifetime=LIFETIME,
        typed_name=request.fields.get("name", panel.participant.name),
        state=state,
        press=request.verb,
        is_fight_press=request.verb in _FIGHT_VERBS,
    )
    announcement = f"{rewind_notice} {table.format_announcement(request.verb)}".strip()
    return RoomReply(room, html, announcement, title="Your turn" if panel.is_own_turn else "")
