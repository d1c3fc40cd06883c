"""Room codes, the choice of a store, and what a store leaves on disk."""

import stat
from datetime import timedelta

import pytest
from redis import Redis

from tests.rooms.clients import open_store, run_async
from tests.servers import find_free_port
from widgets.cli.main import main
from widgets.rooms.codes import generate_code, parse_code
from widgets.rooms.errors import RoomError
from widgets.rooms.room import Participant, Room
from widgets.rooms.stores import selection

DAY = timedelta(days=1)
OWNER = Participant(id=0, key_hash="", name="Wilhelmina")
ROOM = Room(code="BCDF-GHJK", kind="class", participants={0: OWNER})


@pytest.mark.parametrize(
    "text",
    [
        "bcdfghjk",
        " BCDF – GHJK. ",
        "\uff42\uff43\uff44\uff46\u3000ghjk",
        "http://192.0.2.7/book/room/BCDF-GHJK/?a=b",
    ],
)
def test_a_code_is_read_as_people_type_it(text):
    assert parse_code(text) == "BCDF-GHJK"


@pytest.mark.parametrize("text", ["", "BCDF-GHJ", "BCDF-GHJA", "BCDF-GHJ5"])
def test_a_malformed_code_gets_a_message(text):
    with pytest.raises(RoomError, match="8 letters"):
        parse_code(text)


def test_generated_codes_differ():
    assert len({generate_code() for _ in range(20)}) == 20


@run_async
async def test_a_write_needs_the_previous_version(store_location):
    second, third = (ROOM.replace_fields(version=version) for version in (2, 3))
    async with open_store(store_location) as store:
        results = [await store.write_room(r, DAY) for r in (second, ROOM, ROOM, third, second)]
        assert results == [False, True, False, False, True]
        assert await store.read_room(ROOM.code) == second
        assert await store.read_versions([ROOM.code, "BBBB-BBBB"]) == {ROOM.code: 2}
        assert await store.count_rooms() == 1
        await store.delete_room(ROOM.code)
        assert not await store.write_room(third, DAY)
        assert await store.count_rooms() == 0


@run_async
async def test_only_a_new_room_creates_the_default_file(tmp_path, monkeypatch):
    monkeypatch.delenv(selection.ROOM_STORE_ENV_VAR)
    monkeypatch.setattr(selection, "user_data_path", lambda *_, **__: tmp_path / "data")
    async with open_store(None) as store:
        await store.delete_expired_rooms()
        assert await store.read_room(ROOM.code) is None
        assert await store.count_rooms() == 0
        assert not list(tmp_path.iterdir())
        await store.write_room(ROOM, DAY)
    assert stat.S_IMODE((tmp_path / "data" / "rooms.sqlite3").stat().st_mode) == 0o600


@pytest.mark.parametrize("lifetime", [DAY, timedelta(0)])
@run_async
async def test_a_deleted_or_expired_room_leaves_no_name(store_location, tmp_path, lifetime):
    async with open_store(store_location) as store:
        await store.write_room(ROOM, lifetime)
        await (store.delete_room(ROOM.code) if lifetime else store.delete_expired_rooms())
        if store_location.startswith("redis:"):
            with Redis.from_url(store_location) as client:
                assert client.keys() == []
        else:
            assert b"Wilhelmina" not in b"".join(f.read_bytes() for f in tmp_path.glob("data/*"))


def test_an_unusable_store_gets_one_message_without_its_password(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("These are not a database, and must stay as they are.")
    messages = {
        "": "must be a file’s path",
        "postgres://me:secret@127.0.0.1/rooms": "must be a file’s path",
        "redis://me:secret@127.0.0.1:port": "not a valid URL",
        f"redis://me:secret@127.0.0.1:{find_free_port()}": "cannot use Redis",
        tmp_path: "cannot be opened",
        tmp_path / "notes.txt": "cannot be opened",
        tmp_path / "notes.txt" / "rooms": "cannot be created",
    }
    for location, expected in messages.items():
        assert main(["serve", "--no-browser", f"--room-store={location}"]) == 2
        [line] = capsys.readouterr().err.splitlines()
        assert expected in line
        assert "secret" not in line
    assert (tmp_path / "notes.txt").read_text().startswith("These are not")
