"""The handlers of rooms: the JSON API, and the page that joins and shows a room."""

import asyncio
import re
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from rulebook.errors import RulebookError
from widgets.rooms.codes import parse_code
from widgets.rooms.errors import RoomError
from widgets.rooms.messages import RoomRequest
from widgets.rooms.service import Payload, RoomService
from widgets.server.handlers import PageHandler
from widgets.server.json_handler import JsonHandler
from widgets.server.scheduler import BusyError

_OPERATIONS = {
    "create": RoomService.create_room,
    "join": RoomService.join_room,
    "press": RoomService.handle_press,
    "watch": RoomService.watch_room,
}


class RoomApiHandler(JsonHandler):
    """Keys are sent only in request bodies, so that no access log has them."""

    def initialize(self, service: RoomService) -> None:
        self._service = service
        self._watch_task: asyncio.Task[Payload] | None = None

    def on_connection_close(self) -> None:
        super().on_connection_close()
        if self._watch_task:
            self._watch_task.cancel()

    async def post(self, operation: str) -> None:
        # A page of another site cannot send this type without a CORS preflight, which fails.
        if not self.request.headers.get("Content-Type", "").startswith("application/json"):
            self.reject_request(415, "The request’s Content-Type must be application/json.")
        try:
            request = RoomRequest.model_validate_json(self.get_body())
        except ValidationError:
            self.reject_request(400, "The request must be JSON with a key of 32 hex digits.")
        response = _OPERATIONS[operation](self._service, request, self.request.remote_ip or "")
        try:
            self.write(await (self._watch_room(response) if operation == "watch" else response))
        except RulebookError as error:
            self.reject_request(error.status if isinstance(error, RoomError) else 400, str(error))
        except BusyError:
            self.reject_as_busy()

    async def _watch_room(self, response: Coroutine[None, None, Payload]) -> Payload:
        """A long poll ends when its client disconnects. A write is never cancelled."""
        self._watch_task = asyncio.create_task(response)
        with suppress(asyncio.CancelledError):
            return await self._watch_task
        return {}


class RoomPageHandler(PageHandler):
    """The page does not read the store, so it does not reveal whether a room exists."""

    def get(self, raw_code: str | None) -> None:
        code = raw_code or ""
        with suppress(RoomError):
            code = parse_code(code)
        self.set_header("Cache-Control", "no-cache")
        self.write(self.pages.render("room.html", code=code))


def build_routes(base_url: str, service: RoomService) -> list[tuple[Any, ...]]:
    base = re.escape(base_url)
    return [
        (f"{base}api/rooms/({'|'.join(_OPERATIONS)})", RoomApiHandler, {"service": service}),
        (f"{base}(?i:room)(?:/(.*))?", RoomPageHandler),
    ]
