"""Calls a `RoomService` as a browser does."""

import asyncio
import secrets
from contextlib import asynccontextmanager
from functools import wraps

from bs4 import BeautifulSoup

import rulebook
from widgets.rooms.kinds import ROOM_KINDS
from widgets.rooms.messages import RoomRequest
from widgets.rooms.service import RoomService
from widgets.rooms.stores.selection import create_store
from widgets.server.scheduler import Scheduler

ADDRESS = "192.0.2.1"


def run_async(test):
    """Run an `async def` test in a new event loop."""

    @wraps(test)
    def run_test(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 60))

    return run_test


@asynccontextmanager
async def open_store(location):
    store = create_store(location)
    try:
        yield store
    finally:
        await store.close()


@asynccontextmanager
async def open_service(location, kinds=ROOM_KINDS, book=None):
    """Yield one replica."""
    async with open_store(location) as store:
        yield RoomService(book or rulebook.load(), store, kinds, Scheduler().run)


class Client:
    """One browser. `reply` is the last payload that had a view."""

    def __init__(self, service, address=ADDRESS):
        self.service, self.address = service, address
        self.key, self.tab_id = secrets.token_hex(16), secrets.token_hex(4)
        self.reply = {}

    @property
    def code(self):
        return self.reply["code"]

    @property
    def page(self):
        return BeautifulSoup(self.reply["html"], "html.parser")

    @property
    def text(self):
        return " ".join(self.page.get_text(" ").split())

    async def create_room(self, kind, state="", **values):
        await self._send_request(self.service.create_room, kind=kind, state=state, **values)
        return self

    async def join_room(self, code, name=""):
        await self._send_request(self.service.join_room, code=code, name=name)
        return self

    async def send_press(self, press, **values):
        return await self._send_request(self.service.handle_press, press=press, **values)

    async def watch_room(self):
        return await self._send_request(self.service.watch_room)

    async def _send_request(self, operation, **values):
        shown = {n: self.reply[n] for n in ("code", "link_revision", "view_tag") if self.reply}
        ids = {"tab_id": self.tab_id, "request_id": self.tab_id + secrets.token_hex(8)}
        values = {"key": self.key, **ids, **shown, **values}
        payload = await operation(RoomRequest(**values), self.address)
        if payload.get("html"):
            self.reply = payload
        return payload
