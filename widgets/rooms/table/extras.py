"""The extras of a shared fight, computed only from what the participant may know."""

from widgets.rooms.table.panel import TablePanel
from widgets.views.fight import coach
from widgets.views.fight.forecasts import is_forecast_key
from widgets.views.rendering import render
from widgets.views.story import build_story


def render_extras(panel: TablePanel, keys: list[str]) -> dict[str, str]:
    """Return the HTML for some of `keys`. A key that the participant may not read is empty."""
    if "story" in keys:
        lines = build_story(panel.fight, panel.revealed, reader=panel.viewer)
        return {"story": render("fight/story.html", lines=lines)}
    allowed_keys = [key for key in keys if panel.fight.over or is_forecast_key(key)]
    return dict.fromkeys(set(keys) - set(allowed_keys), "") | coach.render_extras(
        panel, allowed_keys
    )
