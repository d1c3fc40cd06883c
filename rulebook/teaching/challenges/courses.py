"""Which challenges make up a game's courses, now and in each released edition."""

from rulebook.catalogue.schema import GameData

PART_NAMES = {1: "course", 2: "second course"}


def list_course_keys(data: GameData, part: int) -> list[str]:
    """Return the keys of the challenges in the course `part`, in teaching order."""
    return [k for k, e in data.challenges.items() if e.part == part and not _is_retired(data, k)]


def list_editions(data: GameData) -> list[dict[str, str]]:
    """Return each released course's titles by key, oldest first, with a house's challenges."""
    added_keys = data.house.get_added_keys("challenges") if data.house else []
    added = {key: entry.name for key, entry in data.challenges.items() if key in added_keys}
    return [{**titles, **added} for titles in data.course_editions.values()]


def _is_retired(data: GameData, key: str) -> bool:
    """A retired challenge stays in the course of a house that changes its other fields."""
    changes = data.house.get_changes("challenges", key) if data.house else []
    return data.challenges[key].retired and all(c.key_path[2:] == ("retired",) for c in changes)
