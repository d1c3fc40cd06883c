"""Reports an exception in a game directory's Python with the author's own line."""

__lazy_modules__ = ["traceback"]  # Python 3.14 ignores this.

import linecache
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rulebook.errors import RulebookError, RuleError


def format_author_error(directory: Path, error: BaseException) -> str | None:
    """Format `error`, or its cause, with its innermost line in a file of `directory`, if any."""
    if error.__cause__ and (cause := format_author_error(directory, error.__cause__)):
        return cause
    frames = traceback.walk_tb(error.__traceback__)
    locations = [(frame.f_code.co_filename, line) for frame, line in frames]
    message = str(error) if isinstance(error, RulebookError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        locations.append((error.filename or "", error.lineno or 1))
        message = f"{type(error).__name__}: {error.msg}"
    for filename, line in reversed(locations):
        if Path(filename).parent == directory:
            source = linecache.getline(filename, line).strip()
            return f"{filename}, line {line}: {message}\n    {source}"
    return None


@contextmanager
def translate_author_errors(directory: Path) -> Iterator[None]:
    """Raise `RuleError` for an exception that passes through a file of `directory`."""
    try:
        yield
    except RulebookError:
        raise
    except Exception as error:
        if message := format_author_error(directory, error):
            # A reader of the site may see the message, so it omits the host's path.
            raise RuleError(message.removeprefix(str(directory))[1:]) from error
        raise
