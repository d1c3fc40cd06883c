"""Creates rooms, admits participants, and applies their presses by compare-and-set."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Protocol
from weakref import WeakValueDictionary

from rulebook.book.book import Book
from rulebook.errors import RefusedError, RulebookError, look_up, require
from widgets.rooms import administration
from widgets.rooms.batch_queue import BatchQueue
from widgets.rooms.codes import generate_code, parse_code
from widgets.rooms.errors import RoomAccessError, RoomLimitError, RoomNotFoundError
from widgets.rooms.messages import START, RoomKind, RoomReply, RoomRequest
from widgets.rooms.notifier import ChangeNotifier
from widgets.rooms.rate_limits import RateLimit
from widgets.rooms.room import OWNER_ID, Participant, Room, hash_key, parse_name
from widgets.rooms.stores.base import RoomStore
from widgets.views.messages import EXTRA, OPEN

MAX_ROOM_COUNT = 10_000
MAX_CREATIONS_PER_HOUR = 300
MAX_WRONG_CODES_PER_MINUTE = 300
WATCH_TIMEOUT_SECONDS = 20
"""Shorter than the usual read timeout of a proxy."""

_STORED_REQUEST_ID_COUNT = 4
_REPLIES_PER_POLL = 1
"""An answer's confirmation yields to the answers that the wall has yet to count."""
_BROADCASTS_PER_POLL = 60
"""Other readers wait for at most this many of the phones that follow a change."""
_MAX_BATCH_SECONDS = 0.05
"""Limits how long an applied press waits for later ones before it is stored."""

type Payload = dict[str, object]
type _Press = tuple[RoomRequest, str]
"""A request and its client's address."""
type _Outcome = Payload | Room
"""The reply to a press, or else the stored room from which to render it."""


class Runner(Protocol):
    """Runs CPU-bound `work` without blocking the event loop for long."""

    def __call__[T](self, work: Callable[[], T], *, is_extra: bool = False) -> Awaitable[T]: ...


class RoomService:
    """Each request method takes the client's IP `address`, and returns the browser's payload.

    A write is in the store before its request returns. Concurrent presses share one write.
    """

    def __init__(
        self, book: Book, store: RoomStore, kinds: Mapping[str, RoomKind], run_work: Runner
    ) -> None:
        self._book, self._store, self._kinds, self._run_work = book, store, kinds, run_work
        self._notifier = ChangeNotifier(store)
        self._locks = WeakValueDictionary[str, asyncio.Lock]()
        self._reply_slots = asyncio.Semaphore(_REPLIES_PER_POLL)
        self._broadcast_slots = asyncio.Semaphore(_BROADCASTS_PER_POLL)
        self._press_queue = BatchQueue[_Press, _Outcome](self._commit_presses)
        self._creation_limit = RateLimit(
            MAX_CREATIONS_PER_HOUR,
            3600,
            f"One network address may start at most {MAX_CREATIONS_PER_HOUR} rooms in an hour. "
            "Try again later.",
        )
        self._wrong_code_limit = RateLimit(
            MAX_WRONG_CODES_PER_MINUTE,
            60,
            f"One network address may try at most {MAX_WRONG_CODES_PER_MINUTE} wrong codes in a "
            "minute. Wait a minute, and try again.",
        )

    def set_book(self, book: Book) -> None:
        self._book = book

    async def create_room(self, request: RoomRequest, address: str) -> Payload:
        kind = look_up("kind of room", request.kind, self._kinds)
        self._creation_limit.check_address(address)
        self._creation_limit.record_event(address)
        if await self._store.count_rooms() >= MAX_ROOM_COUNT:
            raise RoomLimitError(f"This site is at its limit of {MAX_ROOM_COUNT:,} rooms.")
        name = parse_name(request.name)
        owner = Participant(id=OWNER_ID, key_hash=hash_key(request.key), name=name)
        request = request.model_copy(update={"press": START})
        while True:
            room = Room(code=generate_code(), kind=request.kind, participants={OWNER_ID: owner})
            reply = await self._run_work(partial(kind.respond, self._book, room, owner, request))
            if await self._store.write_room(reply.room, kind.lifetime):
                return self._build_payload(reply, OWNER_ID, request)

    async def join_room(self, request: RoomRequest, address: str) -> Payload:
        """Joining again with the same key changes nothing."""
        code = parse_code(request.code)
        async with self._get_lock(code):
            while True:
                stored = await self._store.read_room(code)
                room, participant = self._find_participant(stored, code, request.key, address)
                if participant:
                    return await self._render_view(room, participant, request)
                await self._write_room(room.add_participant(request.key, request.name))

    async def handle_press(self, request: RoomRequest, address: str) -> Payload:
        if request.verb in (OPEN, EXTRA):
            room, participant = await self._authenticate_request(request, address)
            return await self._render_view(room, participant, request, press=request.press)
        code = parse_code(request.code)
        outcome = await self._press_queue.submit_item(code, (request, address))
        if not isinstance(outcome, Room):
            return outcome
        room, participant = self._require_participant(outcome, code, request.key, address)
        await _yield_to_other_requests(self._reply_slots)
        return await self._render_view(room, participant, request)

    async def watch_room(self, request: RoomRequest, address: str) -> Payload:
        """Return the sender's view once it differs from `request.view_tag`, or `{}` on timeout."""
        room, participant = await self._authenticate_request(request, address)
        kind, participant_id = self._get_kind(room), participant.id

        def is_view_outdated(latest: Room) -> bool:
            viewer = latest.participants.get(participant_id)
            view_tag = viewer and kind.get_view_tag(latest, viewer, request.tab_id)
            return view_tag != request.view_tag

        if not is_view_outdated(room):
            changed_room = await self._notifier.wait_for_change(
                room, is_view_outdated, WATCH_TIMEOUT_SECONDS
            )
            room, participant = (
                self._require_participant(changed_room, room.code, request.key, address)
                if changed_room
                else await self._authenticate_request(request, address)
            )
        if not is_view_outdated(room):
            return {}
        if not participant.is_owner:
            await _yield_to_other_requests(self._broadcast_slots)
        return await self._render_view(room, participant, request)

    async def _commit_presses(self, code: str, presses: list[_Press]) -> list[_Outcome | Exception]:
        """Store a prefix of `presses` in one write, and return the outcome of each.

        The prefix is empty if another replica wrote the room first.
        """
        async with self._get_lock(code):
            room = await self._store.read_room(code)
            return await self._write_presses(code, room, presses)

    async def _write_presses(
        self, code: str, original: Room | None, presses: list[_Press]
    ) -> list[_Outcome | Exception]:
        room, deadline = original, time.perf_counter() + _MAX_BATCH_SECONDS
        replies: list[tuple[RoomReply, int] | Exception] = []
        for request, address in presses:
            if replies and (
                request.verb == administration.DELETE or time.perf_counter() > deadline
            ):
                break
            try:
                room, participant = self._require_participant(room, code, request.key, address)
                if request.verb == administration.DELETE and participant.is_owner:
                    return [await self._delete_room(code)]
                reply = await self._respond_to_press(room, participant, request)
            except Exception as error:
                replies.append(error)
            else:
                room = reply.room
                replies.append((reply, participant.id))
        stored = room
        if original and room and room is not original:
            try:
                stored = await self._write_room(room)
            except RefusedError as error:  # The room is full, but a single press may still fit.
                if len(replies) > 1:
                    return await self._write_presses(code, original, presses[:1])
                return [await self._render_view(original, participant, presses[0][0], str(error))]
            if stored is None:
                return []
        return [
            self._build_outcome(each, request, room, stored)
            for each, (request, _) in zip(replies, presses, strict=False)
        ]

    def _build_outcome(
        self,
        result: tuple[RoomReply, int] | Exception,
        request: RoomRequest,
        last: Room | None,
        stored: Room | None,
    ) -> _Outcome | Exception:
        """Only a view of the batch's `last` room has the version of `stored` in its tag."""
        if isinstance(result, Exception):
            return result
        reply, participant_id = result
        if stored and not reply.html:
            return stored
        if stored and reply.room is last:
            reply = replace(reply, room=stored)
        return self._build_payload(reply, participant_id, request)

    async def _respond_to_press(
        self, room: Room, participant: Participant, request: RoomRequest
    ) -> RoomReply:
        """The reply has `room` itself if the press is a retry, is refused, or changes nothing."""
        if request.request_id and request.request_id in participant.request_ids:
            return await self._build_view(room, participant, request)
        try:
            reply = await self._run_work(partial(self._apply_press, room, participant, request))
        except RulebookError as error:
            return await self._build_view(room, participant, request, str(error))
        if reply.room == room:
            return replace(reply, room=room)
        return replace(reply, room=_record_request(reply.room, participant, request))

    async def _delete_room(self, code: str) -> Payload:
        await self._store.delete_room(code)
        self._notifier.publish_change(code, None)
        return {"is_deleted": True}

    def _apply_press(self, room: Room, participant: Participant, request: RoomRequest) -> RoomReply:
        require(request.verb != START, "This room has already started.")
        if request.verb in administration.VERBS:
            room = administration.apply_press(room, participant, request)
            request = request.model_copy(update={"press": OPEN})
        return self._get_kind(room).respond(self._book, room, participant, request)

    async def _render_view(
        self,
        room: Room,
        participant: Participant,
        request: RoomRequest,
        notice: str = "",
        press: str = OPEN,
    ) -> Payload:
        reply = await self._build_view(room, participant, request, notice, press)
        return self._build_payload(reply, participant.id, request)

    async def _build_view(
        self,
        room: Room,
        participant: Participant,
        request: RoomRequest,
        notice: str = "",
        press: str = OPEN,
    ) -> RoomReply:
        request = request.model_copy(update={"press": press})
        work = partial(self._get_kind(room).respond, self._book, room, participant, request)
        reply = await self._run_work(work, is_extra=request.verb == EXTRA)
        notices = (notice, *reply.notices) if notice else reply.notices
        return replace(reply, room=room, notices=notices)

    async def _write_room(self, room: Room) -> Room | None:
        """Store `room` as its next version and return that, or return `None` on a conflict."""
        room = room.replace_fields(version=room.version + 1)
        if not await self._store.write_room(room, self._get_kind(room).lifetime):
            return None
        self._notifier.publish_change(room.code, room)
        return room

    def _find_participant(
        self, room: Room | None, code: str, key: str, address: str
    ) -> tuple[Room, Participant | None]:
        """Past the limit on wrong codes, only a valid `key` reveals whether a room exists."""
        participant = room.find_participant(key) if room else None
        if participant is None:
            self._wrong_code_limit.check_address(address)
        if room is None:
            self._wrong_code_limit.record_event(address)
            raise RoomNotFoundError(
                f"There is no room {code}. Check the code; the room may also have expired or "
                "been deleted."
            )
        return room, participant

    async def _authenticate_request(
        self, request: RoomRequest, address: str
    ) -> tuple[Room, Participant]:
        code = parse_code(request.code)
        room = await self._store.read_room(code)
        return self._require_participant(room, code, request.key, address)

    def _require_participant(
        self, room: Room | None, code: str, key: str, address: str
    ) -> tuple[Room, Participant]:
        room, participant = self._find_participant(room, code, key, address)
        if participant is None:
            raise RoomAccessError("You are not in this room. Its owner may have removed you.")
        return room, participant

    def _get_lock(self, code: str) -> asyncio.Lock:
        """Serialize this process's writes to a room, so that only replicas can conflict."""
        return self._locks.setdefault(code, asyncio.Lock())

    def _get_kind(self, room: Room) -> RoomKind:
        return look_up("kind of room", room.kind, self._kinds)

    def _build_payload(
        self, reply: RoomReply, participant_id: int, request: RoomRequest
    ) -> Payload:
        room, participant = reply.room, reply.room.participants[participant_id]
        return {
            "code": room.code,
            "kind": room.kind,
            "is_owner": participant_id == OWNER_ID,
            "link_revision": room.link_revision,
            "view_tag": self._get_kind(room).get_view_tag(room, participant, request.tab_id),
            "keeps_watch": reply.keeps_watch,
            "version": room.version,
            "html": str(reply.html),
            "announce": " ".join([*reply.notices, reply.announce]).strip(),
            "notices": list(reply.notices),
            "extras": {key: str(html) for key, html in reply.extras.items()},
            "title": reply.title,
            "download_url": reply.download_url,
        }


async def _yield_to_other_requests(slots: asyncio.Semaphore) -> None:
    """Let only as many callers continue as there are `slots`, for each poll of the sockets."""
    async with slots:
        await asyncio.sleep(0)


def _record_request(room: Room, sender: Participant, request: RoomRequest) -> Room:
    request_ids = (*sender.request_ids, request.request_id)[-_STORED_REQUEST_ID_COUNT:]
    participant = room.participants[sender.id]
    return room.replace_participant(participant.replace_fields(request_ids=request_ids))
