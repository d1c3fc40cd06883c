"""What a picked move is expected to do, as a board displays it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from widgets.views.wording import format_whole_percent

PREVIEW_KEY_PREFIX = "preview:"
"""The prefix of the keys of a board's `data-extra` placeholders."""


class MovePreview(NamedTuple):
    """The token of `target` is labelled with `success_chance`: "70% success".

    `changes` holds the expected change of each (fighter name, meter id), as `ForecastResult.means`
    does. Each is drawn as a hatched part of that meter.
    """

    target: str | None
    success_chance: Fraction | None
    changes: Mapping[tuple[str, str], Fraction]

    def format_chance(self) -> str:
        if self.success_chance is None:
            return ""
        return f"{format_whole_percent(self.success_chance)}% success"

    def render_change(self, name: str, meter_id: str) -> Markup:
        """Return the hatched part of a meter's bar, which is empty if it does not change."""
        change = float(self.changes.get((name, meter_id), 0))
        return Markup('<i style="--change: {:.3f}"></i>').format(change) if change else Markup()
