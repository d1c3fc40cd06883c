"""The stateless handler for the requests of every panel on a cached page."""

from functools import partial

from pydantic import ValidationError

from rulebook.book.book import Book
from rulebook.errors import RulebookError
from widgets.server.json_handler import JsonHandler
from widgets.server.scheduler import BusyError, Scheduler
from widgets.views import router
from widgets.views.messages import EXTRA, Request


class PanelHandler(JsonHandler):
    def initialize(self, book: Book, scheduler: Scheduler) -> None:
        self._book, self._scheduler = book, scheduler
        self._is_connected = True

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self._is_connected = False

    async def post(self) -> None:
        try:
            request = Request.model_validate_json(self.get_body())
        except ValidationError:
            self.reject_request(400, "The request must be JSON with state, fields and press.")
        try:
            work = partial(router.respond, self._book, request)
            reply = await self._scheduler.run(
                work, is_needed=lambda: self._is_connected, is_extra=request.verb == EXTRA
            )
        except RulebookError as error:
            self.reject_request(400, str(error))
        except BusyError:
            self.reject_as_busy()
        self.write(reply.to_json())
