"""Caches the parts of a panel that do not change between rolls. They dominate its cost."""

from functools import lru_cache
from threading import Lock

from cachetools import LRUCache, cached
from markupsafe import Markup

from rulebook.engine.results import Fact, Resolution
from rulebook.game.loaded_game import Setup
from widgets.views import own_dice
from widgets.views.charts import get_charts
from widgets.views.rendering import call_macro
from widgets.views.setup_form import SetupForm


def render_fields(form: SetupForm) -> Markup:
    """Render the fields of `form`. Without errors they depend only on its setup."""
    return _render_fields(form) if form.errors else _render_cached_fields(form)


def render_charts(setup: Setup, observed: dict[str, Fact], mode: str) -> Markup:
    """Render the odds, highlighting the bars that contain the values in `observed`."""
    marks = (observed.get(chart.fact) for chart in get_charts(setup))
    return Markup().join(
        _render_chart(setup, index, mark, mode) for index, mark in enumerate(marks)
    )


@lru_cache(maxsize=512)
def get_diceless_result(setup: Setup) -> Resolution | None:
    """Return the result of `setup`, or `None` if it rolls dice or calls `choose_option`."""
    outcome = own_dice.resolve_or_prompt(setup.resolve_as_odds)
    return outcome if isinstance(outcome, Resolution) and not outcome.decisions else None


def _render_fields(form: SetupForm) -> Markup:
    return call_macro("fields.html", "setup_fields", form)


_render_cached_fields = cached(LRUCache(256), key=lambda form: form.setup, lock=Lock())(
    _render_fields
)


@lru_cache(maxsize=1024)
def _render_chart(setup: Setup, index: int, marked_value: Fact | None, mode: str) -> Markup:
    return call_macro(
        "roll/result.html", "chart", get_charts(setup)[index], marked_value, True, mode
    )
