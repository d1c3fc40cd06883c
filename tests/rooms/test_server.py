"""Rooms over HTTP, on a real server."""

import asyncio
import json

import pytest

import rulebook
import widgets
from rulebook.book.links import FightLink
from tests.rooms.clients import Client, open_service
from tests.server.helpers import fetch
from tests.servers import serve_book

pytestmark = pytest.mark.slow

OWNER_KEY, GUEST_KEY = "a" * 32, "b" * 32


def post_request(server, operation, content_type="application/json", **request):
    path = f"/book/api/rooms/{operation}"
    return fetch(server, path, json.dumps(request), Content_Type=content_type)


async def read_owner_view(store_location, code):
    async with open_service(store_location) as service:
        owner = Client(service)
        owner.key = OWNER_KEY
        return (await owner.join_room(code)).text


def test_a_killed_server_loses_no_accepted_answer(store_location):
    state = widgets.predict("fatewalker/quick-draw").link
    with serve_book("--no-warm", "--base-url=book", f"--room-store={store_location}") as server:
        creation = {"kind": "class", "state": state, "key": OWNER_KEY}
        assert post_request(server, "create", "text/plain", **creation).status == 415
        assert post_request(server, "create", **creation | {"key": "short"}).status == 400
        assert post_request(server, "join", code="BBBB-BBBB", key=GUEST_KEY).status == 404
        code = post_request(server, "create", **creation).json["code"]
        page = fetch(server, f"/book/room/{code.lower()}.").page
        assert page.select_one("[name=code]")["value"] == code

        guest = {"code": code, "key": GUEST_KEY, "link_revision": 1}
        assert post_request(server, "watch", **guest).status == 403
        post_request(server, "join", **guest)
        reply = post_request(server, "press", press="answer:0=20", **guest)
        assert reply.json["announce"] == "Sent: 20%."
        server.process.kill()
        server.process.wait()
        assert len(server.log.read_text().splitlines()) == 1
    assert "1 of 1 answered" in asyncio.run(read_owner_view(store_location, code))


def test_a_killed_server_loses_no_accepted_move(store_location):
    book = rulebook.load()
    state = FightLink.from_fight(book, book.play("sojourner/ambush"), "heroes").pack()
    with serve_book("--no-warm", "--base-url=book", f"--room-store={store_location}") as server:
        code = post_request(server, "create", kind="table", state=state, key=OWNER_KEY).json["code"]
        owner = {"code": code, "key": OWNER_KEY, "link_revision": 1}
        post_request(server, "press", press="take-side:foes", **owner)
        post_request(server, "press", press="pick:end-turn", **owner)
        server.process.kill()
        server.process.wait()
    assert "Chief ends the turn." in asyncio.run(read_owner_view(store_location, code))


def test_no_rooms_removes_their_routes():
    with serve_book("--no-warm", "--base-url=book", "--no-rooms") as server:
        assert post_request(server, "create", kind="class", key=OWNER_KEY).status in (404, 405)
        response = fetch(server, "/book/room")
    assert response.status == 404
    assert response.page.body["data-room-script"] == ""
