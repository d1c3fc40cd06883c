"""The package's exception classes. Their messages are shown to readers."""

from collections.abc import Iterable, Mapping

from rulebook.text import format_list, format_suggestion, quote_value

_MAX_LISTED_NAME_COUNT = 40


class RulebookError(Exception):
    """Base class of the errors that invalid input or an illegal action raises."""

    def _render_traceback_(self) -> list[str]:
        """Return the lines that IPython prints instead of a traceback."""
        return [f"{type(self).__name__}: {self}"]


class UnknownNameError(RulebookError):
    """No action, game, input, ruling or scene has the given name."""

    def __init__(self, kind: str, name: object, known_names: Iterable[str]) -> None:
        names = list(known_names)
        if len(names) > _MAX_LISTED_NAME_COUNT:
            allowed = f"There are {len(names)}, such as {format_list(names[:3])}."
        else:
            allowed = f"Known: {format_list(names)}." if names else "There are none."
        super().__init__(
            f"Unknown {kind} {quote_value(name)}.{format_suggestion(name, names)} {allowed}"
        )


class InputError(RulebookError):
    """The value of `field` has the wrong type or is out of range."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class NotationError(InputError):
    """Dice notation is faulty, ambiguous or too large. `position` counts characters from 0.

    If it is ambiguous, `alternatives` has a valid notation for each reading that can be written.
    """

    def __init__(self, message: str, position: int, alternatives: Iterable[str] = ()) -> None:
        super().__init__("notation", message)
        self.position = position
        self.alternatives = list(alternatives)


class RefusedError(RulebookError):
    """The rules forbid the action in this situation."""

    heading = "Not allowed."


class RuleError(RefusedError):
    """A function rule raised an exception, or its odds would be wrong or too slow to compute."""

    heading = "This rule needs mending."


class OddsLimitError(RuleError):
    """The exact odds of a rule would take too long. `estimate_odds` can still sample it."""

    heading = "The exact odds would take too long."


class MissingFeatureError(RulebookError):
    """The game lacks an optional part, such as fight rules."""


class DiceError(RulebookError):
    """The given faces are impossible for the dice that the rule rolls."""


class ChoiceError(RulebookError):
    """The given option is unknown or closed."""


class LinkError(RulebookError):
    """A link is corrupt, too long, or in a later format."""


class DataError(RulebookError):
    """A data file or house file is invalid."""


def look_up[T](kind: str, name: object, entries: Mapping[str, T]) -> T:
    if isinstance(name, str) and name in entries:
        return entries[name]
    raise UnknownNameError(kind, name, entries)


def require(condition: object, message: str) -> None:
    if not condition:
        raise RefusedError(message)


def refuse(reason: str | None) -> None:
    """Raise `RefusedError(reason)` unless `reason` is `None`."""
    if reason is not None:
        raise RefusedError(reason)
