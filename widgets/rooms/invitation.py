"""The QR code of a room's page. It holds the room's code, and no key."""

from functools import lru_cache

from widgets.views.qr_codes import QrCode, create_qr_code


@lru_cache(maxsize=64)
def create_invitation(base_url: str, code: str) -> QrCode:
    """Cached, because the owner's view is rendered for every change of the room."""
    return create_qr_code(base_url, f"room/{code}")
