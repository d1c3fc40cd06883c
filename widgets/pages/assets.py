"""The site's style sheet and scripts, with a content hash as their version."""

from hashlib import sha256
from pathlib import Path

from widgets.pages.compressed import CompressedBody
from widgets.views import rendering
from widgets.views.game_packages import get_package_directory
from widgets.views.scripts import bundle_module

_STATIC_DIRECTORY = Path(__file__).parent / "static"
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}
_PRIORITY_SCRIPTS = ("site.js", "arrivals.js", "panel.js", "server.js")


class Assets:
    def __init__(self, *, has_rooms: bool = False) -> None:
        self.has_rooms = has_rooms
        files = [*_STATIC_DIRECTORY.glob("*.js"), *_STATIC_DIRECTORY.glob("*.svg")]
        sheets = [sheet.read_text("utf-8") for sheet in sorted(_STATIC_DIRECTORY.glob("*.css"))]
        texts = {file.name: file.read_text("utf-8") for file in sorted(files)}
        texts["panel.js"] = bundle_module("panel.js")
        texts["book.css"] = "\n".join([*sheets, rendering.build_stylesheet()])
        scripts = (name for name in texts if name.endswith(".js"))
        self.scripts = sorted(scripts, key=lambda name: name not in _PRIORITY_SCRIPTS)
        """Loaded by every page, priority scripts first. Excludes those in subdirectories."""
        self.files = {name: CompressedBody.from_content(text) for name, text in texts.items()}
        for file in sorted(
            [*_STATIC_DIRECTORY.glob("live/*"), *_STATIC_DIRECTORY.glob("foreign/*")]
        ):
            self.files[f"{file.parent.name}/{file.name}"] = CompressedBody.from_content(
                file.read_bytes()
            )
        if has_rooms:
            for file in sorted(get_package_directory("widgets.rooms").glob("static/*")):
                self.files[f"rooms/{file.name}"] = CompressedBody.from_content(file.read_bytes())
        etags = {name: file.etag for name, file in self.files.items()}
        self.version = sha256(repr(etags).encode()).hexdigest()[:10]

    @staticmethod
    def get_content_type(name: str) -> str:
        return _CONTENT_TYPES[Path(name).suffix]
