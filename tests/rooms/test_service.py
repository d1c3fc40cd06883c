"""The room mechanism on both stores, with a minimal kind of room whose link is a counter."""

import asyncio
from datetime import timedelta

import pytest

from tests.rooms.clients import Client, open_service, open_store, run_async
from widgets.rooms import room as room_module
from widgets.rooms import service as service_module
from widgets.rooms.errors import (
    RoomAccessError,
    RoomError,
    RoomLimitError,
    RoomNotFoundError,
    RoomStoreError,
)
from widgets.rooms.messages import START, RoomKind, RoomReply
from widgets.rooms.rate_limits import RateLimit

CONFLICT_MESSAGE = "Somebody moved first."


def respond(book, room, participant, request):
    if request.verb == START:
        room = room.replace_link("0")
    if request.verb == "move":
        request.require_current_link(room, CONFLICT_MESSAGE)
    if request.verb in ("move", "add"):
        room = room.replace_link(str(int(room.link) + 1))
    if request.verb == "store":
        room = room.replace_fields(data={"text": request.detail})
    return RoomReply(room, f"{room.link} {[guest.label for guest in room.guests]}")


KINDS = {
    "counter": RoomKind(respond, timedelta(days=1)),
    "expiring": RoomKind(respond, timedelta(0)),
}


@run_async
async def test_concurrent_writes_on_two_replicas_are_all_stored(store_location):
    async with (
        open_service(store_location, KINDS) as one,
        open_service(store_location, KINDS) as two,
    ):
        owner = await Client(one).create_room("counter")
        guests = await asyncio.gather(*(Client(s).join_room(owner.code) for s in [one, two] * 15))
        await asyncio.gather(*(guest.send_press("add") for guest in guests))
        await owner.watch_room()
    assert owner.reply["html"] == f"30 {[f'Participant {n}' for n in range(1, 31)]}"


@run_async
async def test_two_presses_at_once_give_one_move_and_one_message(store_location):
    async with (
        open_service(store_location, KINDS) as one,
        open_service(store_location, KINDS) as two,
    ):
        owner = await Client(one).create_room("counter")
        guest = await Client(two).join_room(owner.code, "Bo")
        replies = await asyncio.gather(owner.send_press("move"), guest.send_press("move"))
    assert [reply["html"] for reply in replies] == ["1 ['Bo']"] * 2
    assert sorted(reply["notices"] for reply in replies) == [[], [CONFLICT_MESSAGE]]


@run_async
async def test_a_request_that_is_retried_on_another_replica_is_applied_once(store_location):
    async with open_service(store_location, KINDS) as service:
        owner = await Client(service).create_room("counter")
        guest = await Client(service).join_room(owner.code, "Bo")
        await guest.send_press("add", request_id="same")
    async with open_service(store_location, KINDS) as guest.service:
        await guest.join_room(owner.code, "Bo")
        reply = await guest.send_press("add", request_id="same")
    assert (reply["html"], reply["notices"]) == ("1 ['Bo']", [])


@run_async
async def test_a_long_poll_returns_a_change_from_either_replica(store_location, monkeypatch):
    async with (
        open_service(store_location, KINDS) as one,
        open_service(store_location, KINDS) as two,
    ):
        owner = await Client(one).create_room("counter")
        guest = await Client(two).join_room(owner.code, "Bo")
        await owner.watch_room()
        polls = [asyncio.create_task(client.watch_room()) for client in (owner, guest)]
        assert not (await asyncio.wait(polls, timeout=0.05))[0]
        await owner.send_press("add")
        assert [reply["html"] for reply in await asyncio.gather(*polls)] == ["1 ['Bo']"] * 2
        monkeypatch.setattr(service_module, "WATCH_TIMEOUT_SECONDS", 0.01)
        assert await guest.watch_room() == {}


@run_async
async def test_only_the_owner_removes_locks_and_deletes(store_location):
    async with open_service(store_location, KINDS) as service:
        owner = await Client(service).create_room("counter")
        bo, cy = [await Client(service).join_room(owner.code, name) for name in ("Bo", "Cy")]
        for press in ("room-remove:2", "room-lock", "room-delete"):
            assert (await bo.send_press(press))["notices"] == ["Only the room’s owner can do that."]
        assert (await bo.send_press(START))["notices"] == ["This room has already started."]

        await owner.send_press("room-remove:0")
        assert (await owner.send_press("room-remove:1"))["html"] == "0 ['Cy']"
        with pytest.raises(RoomAccessError, match="removed"):
            await bo.send_press("add")
        await owner.send_press("room-lock")
        with pytest.raises(RoomAccessError, match="locked"):
            await bo.join_room(owner.code)
        await owner.send_press("room-unlock")
        assert (await bo.join_room(owner.code)).reply["html"] == "0 ['Cy', 'Participant 3']"

        await cy.watch_room()
        poll = asyncio.create_task(cy.watch_room())
        await asyncio.sleep(0.01)
        assert await owner.send_press("room-delete") == {"is_deleted": True}
        with pytest.raises(RoomNotFoundError):
            await poll


@run_async
async def test_the_store_and_the_replies_hold_no_key(store_location):
    async with open_service(store_location, KINDS) as service, open_store(store_location) as store:
        owner = await Client(service).create_room("counter")
        guest = await Client(service).join_room(owner.code)
        text = f"{(await store.read_room(owner.code)).to_json()} {owner.reply} {guest.reply}"
    assert owner.key not in text
    assert guest.key not in text


@run_async
async def test_an_expired_room_is_gone(store_location):
    async with open_service(store_location, KINDS) as service, open_store(store_location) as store:
        owner = await Client(service).create_room("expiring")
        with pytest.raises(RoomNotFoundError, match="expired"):
            await owner.send_press("add")
        assert await store.count_rooms() == 0
        assert await store.read_versions([owner.code]) == {}


@run_async
async def test_each_limit_has_a_message(store_location, monkeypatch):
    monkeypatch.setattr(room_module, "MAX_PARTICIPANT_COUNT", 1)
    monkeypatch.setattr(room_module, "MAX_ROOM_BYTES", 1000)
    monkeypatch.setattr(service_module, "MAX_ROOM_COUNT", 3)
    monkeypatch.setattr(service_module, "MAX_CREATIONS_PER_HOUR", 2)
    async with open_service(store_location, KINDS) as service:
        owner, _ = [await Client(service).create_room("counter") for _ in range(2)]
        with pytest.raises(RoomLimitError, match="at most 2 rooms in an hour"):
            await Client(service).create_room("counter")
        await Client(service, "192.0.2.2").create_room("counter")
        with pytest.raises(RoomLimitError, match="limit of 3 rooms"):
            await Client(service, "192.0.2.2").create_room("counter")

        with pytest.raises(RoomError, match="at most 40 characters"):
            await Client(service).join_room(owner.code, "x" * 41)
        await Client(service).join_room(owner.code, "x" * 40)
        with pytest.raises(RoomAccessError, match="at most 1 participant"):
            await Client(service).join_room(owner.code)
        [notice] = (await owner.send_press(f"store:{'x' * 1000}"))["notices"]
        assert "at most 1,000 bytes" in notice


@run_async
async def test_wrong_codes_block_joining_but_not_participants(store_location, monkeypatch):
    monkeypatch.setattr(service_module, "MAX_WRONG_CODES_PER_MINUTE", 2)
    async with open_service(store_location, KINDS) as service:
        owner = await Client(service).create_room("counter")
        for _ in range(2):
            with pytest.raises(RoomNotFoundError):
                await Client(service).join_room("BBBB-BBBB")
        for code in ("BBBB-BBBB", owner.code):
            with pytest.raises(RoomLimitError, match="2 wrong codes"):
                await Client(service).join_room(code)
        assert (await owner.send_press("add"))["html"] == "1 []"
        await Client(service, "192.0.2.2").join_room(owner.code)


def test_a_rate_limit_ends_with_its_window():
    now = 0
    limit = RateLimit(2, 60, "Too many.", timer=lambda: now)
    limit.record_event("a")
    now = 59
    limit.record_event("a")
    with pytest.raises(RoomLimitError):
        limit.check_address("a")
    now = 60
    limit.check_address("a")


@run_async
async def test_a_failed_write_is_an_error_and_not_a_view(store_location, monkeypatch):
    async def fail_write(*_):
        raise RoomStoreError("Unavailable.")

    async with open_service(store_location, KINDS) as service:
        owner = await Client(service).create_room("counter")
        monkeypatch.setattr(service._store, "write_room", fail_write)
        with pytest.raises(RoomStoreError):
            await owner.send_press("add")


@run_async
async def test_concurrent_presses_share_one_write(store_location, monkeypatch):
    monkeypatch.setattr(service_module, "_MAX_BATCH_SECONDS", 60)
    async with open_service(store_location, KINDS) as service, open_store(store_location) as store:
        owner = await Client(service).create_room("counter")
        guests = [await Client(service).join_room(owner.code) for _ in range(3)]
        version = (await store.read_room(owner.code)).version
        first, stranger, refused, last = await asyncio.gather(
            guests[0].send_press("add"),
            Client(service).send_press("add", code=owner.code),
            guests[1].send_press("move"),
            guests[2].send_press("add"),
            return_exceptions=True,
        )
        room = await store.read_room(owner.code)
        assert (room.version, room.link) == (version + 1, "2")
        assert isinstance(stranger, RoomAccessError)
        assert refused["notices"] == [CONFLICT_MESSAGE]
        assert (first["html"][0], last["html"][0], last["view_tag"]) == ("1", "2", str(version + 1))
        assert (await guests[0].watch_room())["html"] == last["html"]


@run_async
async def test_an_oversized_press_fails_no_other_press_of_its_batch(store_location, monkeypatch):
    monkeypatch.setattr(room_module, "MAX_ROOM_BYTES", 1000)
    async with open_service(store_location, KINDS) as service:
        owner = await Client(service).create_room("counter")
        presses = ("add", f"store:{'x' * 1000}", "add", "room-delete")
        *replies, deletion = await asyncio.gather(*map(owner.send_press, presses))
    assert [reply["html"] for reply in replies] == ["1 []", "1 []", "2 []"]
    assert [len(reply["notices"]) for reply in replies] == [0, 1, 0]
    assert deletion == {"is_deleted": True}
