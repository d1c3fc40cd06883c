"""Formats measures, and builds the field that selects one."""

from collections.abc import Mapping
from fractions import Fraction

from rulebook.engine.controls import Pick
from rulebook.teaching.measures import Measure
from rulebook.text import format_number
from widgets.views.forms import Field
from widgets.views.messages import Request
from widgets.views.wording import format_number_range, format_percent, format_percent_range


def format_amount(amount: Fraction | None, measure: Measure) -> str:
    if amount is None:
        return "–"
    return format_percent(amount) if measure.is_chance else format_number(amount)


def format_interval(interval: tuple[float, float] | None, measure: Measure) -> str:
    if interval is None:
        return ""
    return (format_percent_range if measure.is_chance else format_number_range)(*interval)


def build_measure_field(
    label: str, options: Mapping[str, str], linked_id: str, default: str, request: Request
) -> Field:
    """Select the requested or else the linked measure, or `default` if it is not in `options`."""
    selected_id = request.get_text("measure") or linked_id
    return Field(
        "measure", Pick(label, "", options), selected_id if selected_id in options else default
    )


def get_measure_labels(measures: Mapping[str, Measure]) -> dict[str, str]:
    return {key: measure.label for key, measure in measures.items()}
