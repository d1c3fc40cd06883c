"""The changes that a house file made to one game, stored with the game's data for the views."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

HOUSE_SUFFIX = " (house)"
"""Appended to the name of every entry that a house adds or changes."""

NON_RULE_SECTIONS = (
    "challenges",
    "characters",
    "companions",
    "glossary",
    "lessons",
    "moment",
    "not_covered",
    "scenes",
)


@dataclass(frozen=True)
class Change:
    """One `new` entry, or one changed value. `key_path` locates it in the data."""

    key_path: tuple[Any, ...]
    subject: str
    text: str
    new: bool = False

    @property
    def section(self) -> str:
        return str(self.key_path[0])

    @property
    def alters_rules(self) -> bool:
        return self.section not in NON_RULE_SECTIONS


@dataclass(frozen=True)
class HouseRules:
    """`stock` is the game's data without the changes.

    In it, each new key maps to a stock entry, so that a rule can be replayed there.
    """

    name: str
    changes: tuple[Change, ...]
    stock: Any = field(repr=False, compare=False)

    @property
    def alters_rules(self) -> bool:
        return any(change.alters_rules for change in self.changes)

    def alters_scene(self, scene_id: str, cast: Iterable[Mapping[str, Any]]) -> bool:
        """Return whether a change is to the rules, to the scene, or to a character in `cast`."""
        return (
            self.alters_rules
            or bool(self.get_changes("scenes", scene_id))
            or any(self.get_changes("characters", each.get("character", "")) for each in cast)
        )

    def get_changes(self, section: str, key: str) -> list[Change]:
        """Return the changes to one entry, given its key or its full id."""
        key_prefix = (section, key.rpartition("/")[2])
        return [change for change in self.changes if change.key_path[:2] == key_prefix]

    def has_own_summary(self, action_id: str) -> bool:
        """Return whether the house adds the action, or rewrites its `summary`."""
        changes = self.get_changes("actions", action_id)
        return any(change.key_path[2:] in ((), ("summary",)) for change in changes)

    def get_added_keys(self, section: str) -> list[str]:
        own = (change for change in self.changes if change.new and len(change.key_path) == 2)
        return [change.key_path[1] for change in own if change.section == section]

    def to_stock_rulings(self, rulings: Mapping[str, str], data: Any) -> dict[str, str]:
        """Return `rulings` with each house default replaced by the stock default."""
        return {
            name: self.stock.rulings[name].default if own == data.rulings[name].default else own
            for name, own in rulings.items()
        }


def add_house_suffix(name: str) -> str:
    return name if HOUSE_SUFFIX in name else name + HOUSE_SUFFIX
