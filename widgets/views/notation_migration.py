"""Opens a stored link whose dice notation has since become ambiguous, with its original reading."""

from typing import Any

from rulebook.engine.notation.parser import migrate_notation
from rulebook.engine.notation.tokens import looks_like_dice
from widgets.views.messages import Request

SEARCH_LINK_ACTION = "d20"

_NOTATION_KEYS = ("action", "notation", "subjects")
_CONTAINER_KEYS = ("inputs", "sides", "around")


def migrate_link(content: dict[str, Any], request: Request) -> tuple[Any, Request, list[str]]:
    """Return `content` and `request` in the current notation, and a notice for each change.

    A field changes only if it repeats the link's text, so newly typed notation is still refused.
    """
    if _is_search_link(content):
        return content, request, []
    replacements: dict[str, str] = {}
    migrated = _migrate_value(content, replacements)
    fields = {
        name: replacements.get(request.get_text(name), raw_value)
        if name.endswith(".notation")
        else raw_value
        for name, raw_value in request.fields.items()
    }
    notices = [
        f"Dice tools disagree on {old}, so it is now written {new}. Its meaning is unchanged."
        for old, new in replacements.items()
    ]
    return migrated, request.model_copy(update={"fields": fields}), notices


def _is_search_link(content: dict[str, Any]) -> bool:
    """Search passes unvalidated notation as the input of a roll link that has no dice."""
    is_unrolled = content.get("kind") == "roll" and content.get("rolls") is None
    return is_unrolled and content.get("action") == SEARCH_LINK_ACTION


def _migrate_value(value: object, replacements: dict[str, str]) -> object:
    """Return `value` with its notation migrated. Add each change to `replacements`."""
    match value:
        case dict():
            keys = [key for key in (*_NOTATION_KEYS, *_CONTAINER_KEYS) if key in value]
            return value | {key: _migrate_value(value[key], replacements) for key in keys}
        case list():
            return [_migrate_value(item, replacements) for item in value]
        case str() if looks_like_dice(value) and (migrated := migrate_notation(value)) != value:
            replacements[value] = migrated
            return migrated
    return value
