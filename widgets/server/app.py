"""The Voila application. It serves an allow-list of routes, and none of Voila's file handlers."""

import asyncio
import gc
import logging
import re
import signal
import sys
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from socket import socket
from threading import Thread
from typing import Any
lazy import resource  # Windows has no such module.

from tornado.httputil import HTTPMessageDelegate, HTTPServerRequest
from tornado.ioloop import PeriodicCallback
from tornado.routing import Router
from tornado.web import Application, GZipContentEncoding
from voila.app import Voila

from rulebook.book.book import Book
from rulebook.paths import CHAPTER_DIRECTORY
from widgets.execution.kernels import ChapterKernelSpecs, KernelRunner
from widgets.execution.page_cache import PageCache
from widgets.execution.shared_kernels import SharedKernels
from widgets.pages.assets import Assets
from widgets.pages.builder import PageBuilder
from widgets.pages.contents import Contents
from widgets.pages.disk_cache import DiskCache
from widgets.rooms.errors import RoomStoreError
from widgets.rooms.kinds import ROOM_KINDS
from widgets.rooms.service import RoomService
from widgets.server import handlers, live, room_api
from widgets.server.game_watcher import GameWatcher
from widgets.server.http_server import start_http_server
from widgets.server.live_sessions import LiveSessions
from widgets.server.options import ServerOptions
from widgets.server.panel_api import PanelHandler
from widgets.server.scheduler import Scheduler

_CLEANUP_INTERVAL_MS = 1000
_ROOM_CLEANUP_INTERVAL_SECONDS = 3600
_FLUSH_SECONDS = 0.1
_GC_ALLOCATION_THRESHOLD = 20_000
"""At the default, a burst of 300 requests spends a tenth of its time in garbage collection."""
_MAX_OPEN_FILE_COUNT = 10_240
"""The maximum on macOS. 40 browsers exhaust its default of 256."""


class _FastGzipEncoding(GZipContentEncoding):
    """For per-reader responses. Shared responses are compressed once, at a higher level."""

    GZIP_LEVEL = 1
    MIN_LENGTH = 4096
    """A shorter body fits in three packets, and a room sends hundreds of them at once."""


class _DelegatingRouter(Router):
    """Lets the server replace its application while it runs."""

    def __init__(self, get_application: Callable[[HTTPServerRequest], Application]) -> None:
        self._get_application = get_application

    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> HTTPMessageDelegate:
        return self._get_application(request).find_handler(request, **kwargs)


class BookApplication(Voila):  # type: ignore[misc]
    _warm_task: asyncio.Task[None]

    def __init__(self, book: Book, server_options: ServerOptions, sockets: list[socket]) -> None:
        super().__init__(
            root_dir=str(CHAPTER_DIRECTORY),
            base_url=server_options.base_url,
            config_file_paths=[],
            log_level=logging.ERROR,
            log_format="rulebook: %(message)s",
        )
        self.config.VoilaConfiguration.kernel_spec_manager_class = ChapterKernelSpecs
        # A restarted kernel would have none of its page's widgets.
        self.config.KernelManager.autorestart = False
        self.book, self.server_options, self.sockets = book, server_options, sockets

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        self.watcher = GameWatcher(self.book, self.server_options.chapters)
        self.kernels = KernelRunner(
            self.kernel_manager, self.log, self.book, self.server_options.run_seconds
        )
        self.shared_kernels = SharedKernels(self.kernels)
        self.sessions = LiveSessions(
            self.kernels, self.server_options.live_kernels, self.server_options.idle_seconds
        )
        self.scheduler = Scheduler()
        store = self.server_options.room_store
        self.rooms = store and RoomService(self.book, store, ROOM_KINDS, self.scheduler.run)
        self.assets = Assets(has_rooms=self.server_options.room_store is not None)
        return {
            **settings,
            "transforms": [_FastGzipEncoding],
            "default_handler_class": handlers.NotFoundHandler,
            "log_function": lambda _handler: None,
        }

    def init_handlers(self) -> list[tuple[Any, ...]]:
        panels = {"book": self.book, "scheduler": self.scheduler}
        sources = handlers.ChapterSources(
            self.page_cache, self.sessions, live.build_page_config(self)
        )
        return [
            (f"{re.escape(self.base_url)}api/panel", PanelHandler, panels),
            *self._build_room_routes(),
            *live.build_routes(self, self.sessions),
            *handlers.build_routes(self.base_url, sources, self.book.registry),
        ]

    def _build_room_routes(self) -> list[tuple[Any, ...]]:
        return room_api.build_routes(self.base_url, self.rooms) if self.rooms else []

    def _create_application(self) -> Application:
        """Create the routes and the empty page caches for `self.book`."""
        self.contents = Contents(self.book, self.server_options.chapters, self.server_options.title)
        self.page_cache = PageCache(self.kernels, self.shared_kernels, DiskCache(self.book))
        pages = PageBuilder(self.book, self.contents, self.assets, self.base_url)
        pages.game_errors = self.watcher.errors
        return Application(self.init_handlers(), **self._settings, pages=pages)

    def _get_application(self, request: HTTPServerRequest) -> Application:
        """Return the current application. A page load first applies any edit to an own game."""
        is_page = not request.path.removeprefix(self.base_url).startswith(("api/", "assets/"))
        if is_page and (book := self.watcher.reload_if_changed()):
            for message in self.watcher.errors.values():
                self.log.error("%s", message)
            self._warm_task.cancel()
            self.book = self.kernels.book = book
            if self.rooms:
                self.rooms.set_book(book)
            self._application = self._create_application()
        return self._application

    def start(self) -> None:
        """Replace Voila's `start`, which tries other ports and leaks a starting kernel."""
        asyncio.run(self._serve())

    async def _serve(self) -> None:
        stop_event = _create_stop_event()
        self._settings = self.init_settings()
        self._application = self._create_application()
        # Loading a game takes a lock, which a request must not hold when it is paused.
        list(self.book.games.values())
        gc.freeze()
        gc.set_threshold(_GC_ALLOCATION_THRESHOLD)
        server = start_http_server(_DelegatingRouter(self._get_application), self.sockets)
        self._announce_url()
        cleanup_callback = PeriodicCallback(self._end_unused_kernels, _CLEANUP_INTERVAL_MS)
        cleanup_callback.start()
        chapters = self.contents.list_chapters() if self.server_options.warm else ()
        self._warm_task = asyncio.create_task(self.page_cache.warm(chapters))
        room_store = self.server_options.room_store
        room_cleanup_task = asyncio.create_task(self._delete_expired_rooms())

        await stop_event.wait()
        server.stop()
        cleanup_callback.stop()
        self._warm_task.cancel()
        room_cleanup_task.cancel()
        self.scheduler.close()
        await self.sessions.close()
        await self.kernels.close()
        await asyncio.sleep(_FLUSH_SECONDS)
        await server.close_all_connections()
        if room_store:
            await room_store.close()

    async def _delete_expired_rooms(self) -> None:
        while store := self.server_options.room_store:
            with suppress(RoomStoreError):
                await store.delete_expired_rooms()
            await asyncio.sleep(_ROOM_CLEANUP_INTERVAL_SECONDS)

    async def _end_unused_kernels(self) -> None:
        await self.sessions.end_unused()
        await self.shared_kernels.stop_idle()

    def _announce_url(self) -> None:
        port = self.sockets[0].getsockname()[1]
        print(self.server_options.format_banner(port), flush=True)
        if self.server_options.browser:
            Thread(
                target=webbrowser.open, args=[self.server_options.get_local_url(port)], daemon=True
            ).start()


def serve_book(book: Book, server_options: ServerOptions, sockets: list[socket]) -> None:
    _raise_open_file_limit()
    site = BookApplication(book, server_options, sockets)
    site.initialize([])
    site.start()


def _create_stop_event() -> asyncio.Event:
    event, loop = asyncio.Event(), asyncio.get_running_loop()
    signals = [signal.SIGINT, signal.SIGTERM]
    # Closing the terminal stops the site too, unless it runs under `nohup`.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    for number in signals:
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(event.set))
    return event


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        target_limit = (
            _MAX_OPEN_FILE_COUNT
            if hard == resource.RLIM_INFINITY
            else min(hard, _MAX_OPEN_FILE_COUNT)
        )
        if 0 <= soft < target_limit:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (target_limit, hard))
