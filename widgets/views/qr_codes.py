"""Generates QR codes for the book's URLs."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from markupsafe import Markup

from rulebook.checkpoints import mark_long_running
from rulebook.errors import InputError

MAX_QR_BYTES = 2953
_DENSE_THRESHOLD_BYTES = 1000
_MAX_BASE_URL_LENGTH = 200


@dataclass(frozen=True)
class QrCode:
    """`code` is the SVG for `address`. If it is empty, `warnings` or `error` gives the reason."""

    address: str = ""
    code: str = ""
    warnings: tuple[str, ...] = ()
    error: str = ""


def create_qr_code(base_url: str, path: str) -> QrCode:
    try:
        address = f"{_parse_base_url(base_url)}{path}"
    except InputError as error:
        return QrCode(error=str(error))
    size, warnings = len(address.encode()), []
    if size > MAX_QR_BYTES:
        length_warning = (
            f"This link is too long for a QR code: {size:,} characters, where {MAX_QR_BYTES:,} "
            "fit. Send it with Copy link instead."
        )
        return QrCode(address, warnings=(length_warning,))
    if size > _DENSE_THRESHOLD_BYTES:
        warnings.append("This is a long link, so its code is fine-grained. Scan it from close by.")
    if _is_local_host(urlsplit(address).hostname or ""):
        warnings.append(
            "Phones cannot reach this address. Type the one at which they will find the book. "
            "If you run rulebook serve, add --host 0.0.0.0 and type this computer’s address."
        )
    mark_long_running()
    # A deflated link is nearly random, so the slow search for the best mask has no benefit.
    import segno  # It is slow to import, and few requests need it.

    code = segno.make_qr(address, error="L", mask=2, encoding="utf-8")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return QrCode(address, Markup(svg), tuple(warnings))


def _parse_base_url(raw_value: str) -> str:
    base_url = raw_value.strip()
    if "://" not in base_url:
        base_url = f"http://{base_url}"
    with suppress(ValueError):
        parts = urlsplit(base_url)
        is_well_formed = len(base_url) <= _MAX_BASE_URL_LENGTH and not any(
            c in "?#" or c.isspace() for c in base_url
        )
        if (
            is_well_formed
            and parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
        ):
            return base_url.rstrip("/") + "/"
    raise InputError("home", "The address must look like http://192.168.1.20:8866/.")


def _is_local_host(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"
