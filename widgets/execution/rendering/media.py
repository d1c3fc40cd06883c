"""Embeds a notebook's images, audio and video, because its files are not served."""

import mimetypes
import unicodedata
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup
from selectolax.lexbor import LexborHTMLParser, LexborNode

from widgets.pages.dom import replace_with_html

MAX_FILE_BYTES = 20_000_000

Attachments = Mapping[str, Mapping[str, str]]

_NOUNS_BY_TAG = {"img": "picture", "audio": "sound", "video": "film", "iframe": "page"}
_REMOTE_PREFIXES = ("http://", "https://", "//")
# Python's own table, since Windows' registry may hold anything.
_MIME_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".ogg": "audio/ogg",
    ".webp": "image/webp",
}


def build_data_url(mime_type: str, base64: str) -> str:
    return f"data:{mime_type};base64,{''.join(base64.split())}"


def embed_media(fragment: LexborHTMLParser, directory: Path, attachments: Attachments) -> None:
    """Inline each source, or replace the element by a placeholder that gives the reason."""
    for element in fragment.css(", ".join(_NOUNS_BY_TAG)):
        sources = [source for source in element.css("[src]") if source.tag != "track"]
        addresses = [source.attributes["src"] or "" for source in sources]
        urls = [_read_as_data_url(address, directory, attachments) for address in addresses]
        for source, url in zip(sources, urls, strict=True):
            source.attrs["src"] = url
        if addresses and not any(urls):
            replace_with_html(element, _render_placeholder(element, addresses[0]))


def _read_as_data_url(address: str, directory: Path, attachments: Attachments) -> str:
    """Return the content at `address` as a `data:` URL, or "" if it is unavailable."""
    if address.startswith("data:"):
        return address
    if address.startswith("attachment:"):
        name = address.removeprefix("attachment:")
        bundle = attachments.get(unquote(name)) or attachments.get(name) or {}
        return next((build_data_url(*item) for item in bundle.items()), "")
    if address.startswith((*_REMOTE_PREFIXES, "/")):
        return ""
    name = unquote(address.partition("?")[0])
    # File systems differ in the Unicode normalization form of names.
    for candidate in (name, *(unicodedata.normalize(form, name) for form in ("NFC", "NFD"))):
        file = directory / candidate
        mime_type = _MIME_TYPES.get(file.suffix.lower(), "")
        with suppress(OSError, ValueError):
            is_media = mime_type.startswith(("image/", "audio/", "video/")) and file.is_file()
            if is_media and file.stat().st_size <= MAX_FILE_BYTES:
                return build_data_url(mime_type, b64encode(file.read_bytes()).decode())
    return ""


def _render_placeholder(element: LexborNode, address: str) -> str:
    noun = _NOUNS_BY_TAG[element.tag or ""]
    name = element.attributes.get("alt") or unquote(address).removeprefix("attachment:")
    if address.startswith(_REMOTE_PREFIXES):
        line = Markup('A {} on another site: <a href="{}">{}</a>').format(noun, address, name)
    else:
        line = Markup("The {} “{}” is missing, or cannot be shown here.").format(noun, name)
    return Markup('<span class="missing">{}</span>').format(line)
