"""Time slices of a fight's slow extras.

Each slice returns a placeholder whose key encodes the progress, so the server is stateless and any
replica can run the next slice.
"""

import time
from collections.abc import Iterator

from markupsafe import Markup

from widgets.views.rendering import render

TIME_SLICE_SECONDS = 0.05
INVALID_KEY_MESSAGE = "This request does not fit the fight. Reload the page."


def render_progress(label: str, done_count: int, total_count: int, *key: object) -> Markup:
    next_key = ":".join(map(str, key))
    return render(
        "fight/progress.html", doing=label, done=done_count, whole=total_count, key=next_key
    )


def iter_time_slice(numbers: range) -> Iterator[int]:
    """Yield the first of `numbers`, then more until the time slice ends."""
    deadline = time.perf_counter() + TIME_SLICE_SECONDS
    for number in numbers:
        yield number
        if time.perf_counter() > deadline:
            return
