"""Identifies a course in result codes."""

from collections.abc import Collection

from rulebook.book.book import Book
from rulebook.catalogue.challenges import ChallengeEntry
from rulebook.teaching.result_codes import compute_fingerprint, compute_version_1_fingerprint


def compute_course_fingerprint(book: Book, game_id: str, keys: Collection[str]) -> str:
    """Hash the challenges' `keys` in order, and the position of any that a house adds or changes.

    A stock challenge whose question changes therefore needs a new id.
    """
    entries = book.get_game(game_id).data.challenges
    stock_entries = book.remove_house([game_id]).get_game(game_id).data.challenges
    house_positions = {
        key: get_position_data(entry)
        for key, entry in entries.items()
        if key in keys
        and (
            key not in stock_entries
            or get_position_data(entry) != get_position_data(stock_entries[key])
        )
    }
    return compute_fingerprint([game_id, list(keys), house_positions])


def compute_version_1_course_fingerprint(game_id: str, keys: Collection[str]) -> str:
    return compute_version_1_fingerprint([game_id, *keys])


def compute_course_fingerprints(book: Book, game_id: str, keys: Collection[str]) -> set[str]:
    """Return the fingerprint of the course of `keys` in each version of the result code."""
    return {
        compute_course_fingerprint(book, game_id, keys),
        compute_version_1_course_fingerprint(game_id, keys),
    }


def get_position_data(entry: ChallengeEntry) -> list[object]:
    """Return the YAML data of `entry` without its prose."""
    goal = entry.goal.model_dump(exclude={"text"}, exclude_defaults=True)
    scripts = [
        [[move.id, move.params, move.dice] for move in script]
        for script in (entry.moves, entry.reveal)
    ]
    offers = {key: [o.move, o.params, o.sheet, o.answer] for key, o in entry.offers.items()}
    return [entry.scene, entry.cast, scripts, goal, offers]
