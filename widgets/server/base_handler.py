"""The base request handler: security headers, error pages and HTTP caching."""

from typing import Any

from tornado.web import HTTPError, RequestHandler

from widgets.pages.compressed import CompressedBody
from widgets.server.content_policy import build_content_policy

IMMUTABLE_CACHE_CONTROL = "public, max-age=31536000, immutable"

_SECURITY_HEADERS = {
    "Content-Security-Policy": build_content_policy(),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
}


class BaseHandler(RequestHandler):
    """Renders errors with `settings["pages"]`, so it also works as a mixin for Voila's handlers."""

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in _SECURITY_HEADERS.items():
            self.set_header(name, value)

    def write_compressed(self, text: CompressedBody, cache_control: str = "no-cache") -> None:
        self.set_header("Cache-Control", cache_control)
        self.set_header("Etag", text.etag)
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(text.gzipped)
        else:
            self.write(text.plain)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        pages = self.settings["pages"]
        self.set_header("Cache-Control", "no-store")
        segments = self.request.path.removeprefix(pages.base_url).split("/")
        shown_errors = {
            game_id: message
            for game_id, message in pages.game_errors.items()
            if game_id in segments[:2] or not pages.book.games
        }
        if shown_errors and status_code in (404, 500):
            self.set_status(500)
            self.write(pages.render("invalid-game.html", shown_errors=shown_errors))
        elif status_code == 404:
            self.write(pages.render_not_found(self.request.path.removeprefix(pages.base_url)))
        else:
            self.write(pages.render("failed.html", status=status_code))

    def log_exception(self, *exc_info: Any) -> None:
        if not isinstance(exc_info[1], HTTPError):
            super().log_exception(*exc_info)
