"""The request handlers and routes of the book's pages."""

import asyncio
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from tornado.web import HTTPError, RedirectHandler

from rulebook.book.chapters import Chapter
from widgets.execution.executor import ChapterError
from widgets.execution.kernels import ShutdownError
from widgets.execution.page_cache import PageCache
from widgets.pages.builder import PageBuilder
from widgets.pages.compressed import CompressedBody
from widgets.pages.contents import find_chapter, get_anchor
from widgets.pages.downloads import DOWNLOAD_PREFIX, read_download
from widgets.pages.rendered_chapter import RenderedChapter
from widgets.server.base_handler import IMMUTABLE_CACHE_CONTROL, BaseHandler
from widgets.server.content_policy import build_content_policy
from widgets.server.live_sessions import LiveSessions, SessionLimitError

_TRAILING_PUNCTUATION = "/.,;:!?)]>'\"”’ "
"""Characters that a chat or email client may append to a URL."""


@dataclass(frozen=True)
class ChapterSources:
    """`live_config` is what Voila's script needs on a live page."""

    page_cache: PageCache
    sessions: LiveSessions
    live_config: dict[str, Any]


class PageHandler(BaseHandler):
    @property
    def pages(self) -> PageBuilder:
        pages: PageBuilder = self.settings["pages"]
        return pages

    async def head(self, *args: str) -> None:
        if awaitable := self.get(*args):
            await awaitable

    def redirect_to(self, chapter: Chapter, anchor: str = "") -> None:
        self.redirect(self.pages.base_url + quote(chapter.address) + (anchor and f"#{anchor}"))


class NotFoundHandler(PageHandler):
    def prepare(self) -> None:
        raise HTTPError(404)


class EscapedFragmentHandler(PageHandler):
    """Redirects a link whose `#` an app has escaped as `%23`."""

    def get(self, address: str, fragment: str) -> None:
        self.redirect(f"{self.pages.base_url}{quote(address.lstrip('/'))}#{quote(fragment)}")


class ChapterHandler(PageHandler):
    def initialize(self, sources: ChapterSources) -> None:
        self._sources = sources
        self._is_connected = True

    def on_connection_close(self) -> None:
        self._is_connected = False

    async def get(self, address: str) -> None:
        if not self.pages.book.games:  # Every game has an invalid edit.
            raise HTTPError(500)
        chapters = self.pages.contents.list_chapters()
        chapter = next((c for c in chapters if c.address == address), None)
        if chapter is None:
            # A game's name, a notebook's path or trailing punctuation redirects to the chapter.
            clean_address = (
                unicodedata.normalize("NFC", address).rstrip(_TRAILING_PUNCTUATION).lstrip("/")
            )
            matches = (c for c in chapters if clean_address in (c.address, c.section, c.path))
            if match := next(matches, None):
                self.redirect_to(match)
                return
            raise HTTPError(404)
        try:
            rendered = await self._sources.page_cache.get_page(chapter)
            self.set_header("Content-Security-Policy", build_content_policy(rendered))
            if rendered.needs_kernel and self.request.method == "GET":
                await self._write_live_page(chapter, rendered, chapters)
            else:
                self.write_compressed(self.pages.get_shared_page(chapter, rendered, chapters))
        except ChapterError:
            raise HTTPError(500) from None
        except ShutdownError:
            raise HTTPError(503) from None

    async def _write_live_page(
        self, chapter: Chapter, rendered: RenderedChapter, chapters: tuple[Chapter, ...]
    ) -> None:
        sources = self._sources
        self.set_header("Cache-Control", "no-store")
        try:
            run = await sources.sessions.start(chapter)
        except SessionLimitError:
            self.set_status(503)
            self.set_header("Retry-After", 30)
            self.write(self.pages.render_chapter("full.html", chapter, rendered, chapters))
            return
        if not self._is_connected:
            await sources.sessions.end(run.kernel_id)
            return
        rendered = sources.page_cache.render_result(chapter, run, live=True)
        config = {**sources.live_config, "kernelId": run.kernel_id}
        self.set_header("Content-Security-Policy", build_content_policy(rendered, live=True))
        self.write(
            self.pages.render_chapter("live.html", chapter, rendered, chapters, config=config)
        )


class BookletHandler(PageHandler):
    """Rendering takes about a second, so each booklet is cached until a chapter changes."""

    def initialize(
        self, sources: ChapterSources, cache: dict[str, tuple[tuple[Chapter, ...], CompressedBody]]
    ) -> None:
        self._page_cache, self._cache = sources.page_cache, cache

    async def get(self, game_id: str) -> None:
        chapters = self.pages.contents.list_chapters()
        if game_id not in self._cache or self._cache[game_id][0] != chapters:
            try:
                rendered = {
                    c: await self._page_cache.get_page(c)
                    for c in chapters
                    if c.directory == game_id
                }
            except ChapterError:
                raise HTTPError(500) from None
            except ShutdownError:
                raise HTTPError(503) from None
            page = await asyncio.to_thread(self.pages.render_booklet, game_id, rendered)
            self._cache[game_id] = chapters, CompressedBody.from_content(page)
        self.write_compressed(self._cache[game_id][1])


class RuleRedirectHandler(PageHandler):
    def get(self, subject: str) -> None:
        subject = subject.rstrip(_TRAILING_PUNCTUATION)
        chapter = find_chapter(subject, self.pages.contents.list_chapters())
        if chapter is None:
            raise HTTPError(404)
        self.redirect_to(chapter, get_anchor(subject))


class SharedLinkHandler(PageHandler):
    """The browser keeps the URL fragment across the redirect, and the page then opens it."""

    def get(self, subject: str | None) -> None:
        chapter = find_chapter(subject or "", self.pages.contents.list_chapters())
        if chapter:
            self.redirect_to(chapter)
        else:
            self.write(self.pages.render("shared.html"))


class SearchHandler(PageHandler):
    def get(self) -> None:
        query, game_id = self.get_argument("q", ""), self.get_argument("game", "")
        fields = {name: self.get_argument(name) for name in self.request.arguments}
        page, refused = self.pages.render_search(query, game_id, fields)
        self.set_status(400 if refused else 200)
        self.write(page)


class AssetHandler(PageHandler):
    def get(self, version: str, name: str) -> None:
        assets = self.pages.assets
        if name not in assets.files:
            raise HTTPError(404)
        self.set_header("Content-Type", assets.get_content_type(name))
        self.write_compressed(
            assets.files[name], IMMUTABLE_CACHE_CONTROL if version == assets.version else "no-cache"
        )


class DownloadHandler(PageHandler):
    def get(self, path: str) -> None:
        chapters = (c for c in self.pages.contents.list_chapters() if c.path == path)
        notebook = next(map(read_download, chapters), None)
        if notebook is None:
            raise HTTPError(404)
        self.set_header("Content-Type", "application/x-ipynb+json")
        self.set_header("Content-Disposition", "attachment")
        self.write_compressed(CompressedBody.from_content(notebook))


class HealthHandler(PageHandler):
    def initialize(self, sources: ChapterSources) -> None:
        self._sources = sources

    def get(self) -> None:
        page_cache, sessions = self._sources.page_cache, self._sources.sessions
        self.set_header("Cache-Control", "no-store")
        self.write(
            {
                "status": "ok",
                "book": self.pages.book.digest,
                "chapters": page_cache.get_progress(self.pages.contents.list_chapters()),
                "live_kernels": {"taken": sessions.active_count, "most": sessions.max_count},
            }
        )


def build_routes(
    base_url: str, sources: ChapterSources, game_ids: Iterable[str]
) -> list[tuple[Any, ...]]:
    """Return the page routes. The last is a catch-all, so register them after all others."""
    base = re.escape(base_url)
    slash_redirects = [(base[:-1], RedirectHandler, {"url": base_url})] if base_url != "/" else []
    return [
        *slash_redirects,
        (f"{base}health", HealthHandler, {"sources": sources}),
        (f"{base}{DOWNLOAD_PREFIX}(.+)", DownloadHandler),
        (f"{base}assets/([^/]+)/(.+)", AssetHandler),
        (f"{base}search", SearchHandler),
        (f"{base}([^.]*?)%23(.*)", EscapedFragmentHandler),
        (
            f"{base}({'|'.join(game_ids)})/booklet/?",
            BookletHandler,
            {"sources": sources, "cache": {}},
        ),
        (f"{base}rule/(.+)", RuleRedirectHandler),
        (f"{base}open(?:/(.*))?", SharedLinkHandler),
        (f"{base}(.*)", ChapterHandler, {"sources": sources}),
    ]
