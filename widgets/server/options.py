"""The options of `rulebook serve`, validated before any slow import."""

import errno
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import psutil
from tornado.netutil import bind_sockets

from rulebook.book.chapters import read_chapters
from rulebook.errors import InputError
from rulebook.text import quote_value
from widgets.pages.contents import DEFAULT_TITLE
lazy from widgets.rooms.stores.base import RoomStore

_PATH_SEGMENT = re.compile(r"(?!\.+$)[A-Za-z0-9._~-]+")
_BRIDGE_PREFIXES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")
_BACKLOG = 1024
_MAX_TITLE_LENGTH = 100


@dataclass(frozen=True)
class ServerOptions:
    """A field for each option of the command. `base_url` has a slash at each end."""

    host: str
    port: int
    base_url: str
    chapters: Path | None
    live_kernels: int
    idle_seconds: int
    run_seconds: int
    warm: bool
    browser: bool
    title: str = DEFAULT_TITLE
    room_store: RoomStore | None = None
    """`None` turns rooms off."""

    def open_sockets(self) -> list[socket.socket]:
        try:
            return bind_sockets(self.port, self.host, backlog=_BACKLOG)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                cause = "is in use, perhaps by another copy of the book"
            elif error.errno == errno.EACCES:
                cause = "is reserved for the administrator"
            else:
                raise InputError(
                    "--host",
                    f"--host {self.host} is not an address of this machine. "
                    "Use 0.0.0.0 to let other machines in.",
                ) from None
            raise InputError("--port", f"Port {self.port} {cause}. Pick another --port.") from None

    def get_local_url(self, port: int) -> str:
        """Return the URL to open on this machine."""
        return self._format_url(
            {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host), port
        )

    def format_banner(self, port: int) -> str:
        lines = [f"The book is open at {self.get_local_url(port)} (Ctrl-C closes it)."]
        if self.host == "0.0.0.0":
            urls = " or ".join(
                self._format_url(address, port) for address in _list_network_addresses()
            )
            lines.append(
                f"A class on the same network opens {urls}"
                if urls
                else "This machine is on no network, so no class can reach it yet."
            )
        return "\n".join(lines)

    def _format_url(self, host: str, port: int) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{port}{self.base_url}"


def parse_host(raw_value: str) -> str:
    try:
        return "127.0.0.1" if raw_value.lower() == "localhost" else str(ip_address(raw_value))
    except ValueError:
        raise InputError(
            "--host",
            "--host must be an IP address: 127.0.0.1 for this machine alone, "
            f"or 0.0.0.0 for a class; got {quote_value(raw_value)}.",
        ) from None


def parse_integer(option: str, raw_value: str, low: int, high: int) -> int:
    if re.fullmatch(r"[0-9]{1,9}", raw_value) and low <= int(raw_value) <= high:
        return int(raw_value)
    raise InputError(
        option,
        f"{option} must be a whole number from {low} to {high}; got {quote_value(raw_value)}.",
    )


def parse_base_url(raw_value: str) -> str:
    segments = raw_value.strip("/").split("/") if raw_value.strip("/") else []
    if not all(map(_PATH_SEGMENT.fullmatch, segments)):
        raise InputError(
            "--base-url",
            "--base-url must be a path such as /book/, made of letters, digits and hyphens; "
            f"got {quote_value(raw_value)}.",
        )
    return "/".join(["", *segments, ""])


def parse_title(raw_value: str | None) -> str:
    if raw_value is None:
        return DEFAULT_TITLE
    title = " ".join(raw_value.encode(errors="replace").decode().split())
    if not 1 <= len(title) <= _MAX_TITLE_LENGTH:
        raise InputError(
            "--title",
            f"--title must have 1 to {_MAX_TITLE_LENGTH} characters; got {quote_value(raw_value)}.",
        )
    return title


def parse_chapter_directory(raw_value: str) -> Path:
    try:
        directory = Path(raw_value).expanduser().resolve()
        next(directory.iterdir(), None)
    except NotADirectoryError:
        cause = "is a file"
    except FileNotFoundError:
        cause = "does not exist"
    except OSError, RuntimeError:
        cause = "cannot be read"
    else:
        if raw_value and read_chapters(directory):
            return directory
        cause = "holds no .ipynb file"
    raise InputError(
        "--chapters", f"--chapters needs a folder of notebooks; {raw_value!r} {cause}."
    )


def _list_network_addresses() -> list[str]:
    """Return this machine's IPv4 addresses. Skip container bridges, which no class can reach."""
    active_interfaces = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    addresses = [
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        if name in active_interfaces and not name.startswith(_BRIDGE_PREFIXES)
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    return [str(a) for a in addresses if not (a.is_loopback or a.is_link_local)]
