"""Digests of game data, and the format in which a link stores them."""

__lazy_modules__ = ["hashlib"]  # Python 3.14 ignores this.

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

FIRST_RELEASE_DIGEST = "fa392b65"
"""The stock `Book.digest` of release 0.1.0, whose links hold no digest for each game."""


class GameDigest(NamedTuple):
    """The digests of one game's `stock` data and of the changes that a `house` makes to it.

    `house` is empty if no house changes the game.
    """

    stock: str
    house: str = ""


def compute_digest(value: object, length: int = 6) -> str:
    """Hash the JSON form of `value`. The order of a mapping's keys is significant.

    A `Fraction` is hashed as the nearest `float`.
    """
    return sha256(json.dumps(value, default=float).encode()).hexdigest()[:length]


def format_digests(digests: Mapping[str, GameDigest]) -> str:
    """Format digests by game id as `<game>:<stock>` or `<game>:<stock>+<house>`, with commas."""
    return ",".join(
        f"{game_id}:{'+'.join(filter(None, each))}" for game_id, each in digests.items()
    )


def parse_digest(text: str, game_id: str) -> GameDigest:
    """Return the digest of `game_id` from the output of `format_digests`.

    `text` may instead be the digest of a whole book, which then applies to every game.
    """
    for entry in text.split(","):
        entry_game_id, _, digest = entry.rpartition(":")
        if entry_game_id in (game_id, ""):
            stock, _, house = digest.partition("+")
            return GameDigest(stock, house)
    return GameDigest("")
