"""Generates and parses room codes, such as `BCDF-GHJK`."""

import re
import secrets
import unicodedata

from rulebook.text import quote_value
from widgets.rooms.errors import RoomError

_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
"""Without vowels and digits, a code spells no word and has no ambiguous character."""
_GROUP_LENGTH = 4
_CODE_LENGTH = 2 * _GROUP_LENGTH


def generate_code() -> str:
    return parse_code("".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH)))


def parse_code(raw_value: str) -> str:
    """Return the canonical code in `raw_value`, which may be a room's URL.

    Case, spaces and punctuation are ignored.
    """
    text = unicodedata.normalize("NFKC", raw_value).upper().rpartition("/ROOM/")[2]
    letters = re.sub(r"[\W_]", "", re.sub(r"[?#].*", "", text))
    if len(letters) != _CODE_LENGTH or not set(letters) <= set(_ALPHABET):
        raise RoomError(
            f"A room’s code is {_CODE_LENGTH} letters with no vowel, such as BCDF-GHJK; "
            f"got {quote_value(raw_value)}."
        )
    return f"{letters[:_GROUP_LENGTH]}-{letters[_GROUP_LENGTH:]}"
