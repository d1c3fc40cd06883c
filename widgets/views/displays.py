"""Static HTML for values and panels, for cell output that is saved or exported.

Results and odds have inline styles, and remain readable if a viewer strips them.
"""

import re
from contextlib import suppress
from html import unescape

from markupsafe import Markup, escape

from rulebook.api import load, load_stock
from rulebook.book.book import Book
from rulebook.book.links import RollLink
from rulebook.catalogue.schema import Action
from rulebook.engine.controls import Control
from rulebook.engine.fact_distribution import FactDistribution
from rulebook.engine.results import Odds, Resolution
from rulebook.errors import UnknownNameError
from rulebook.fight.fight import Fight
from rulebook.game.estimated_odds import EstimatedOdds, find_refusal_error, get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.game.rule import Rule
from widgets.views import boards
from widgets.views.charts import Chart, build_chart, build_offer_charts, get_charts
from widgets.views.distribution.histogram import Histogram
from widgets.views.messages import Reply
from widgets.views.notebook_styles import embed_used_styles
from widgets.views.rendering import call_macro
from widgets.views.text_charts import format_chart

_HIDDEN_RESULT_TEXT = "Only the GM knows how it went."


def render_value(value: Resolution | Odds | FactDistribution | Fight | Action | Rule) -> Markup:
    match value:
        case Rule():
            return render_value(load().action(value)) if value.is_function_rule else escape(value)
        case Resolution():
            return _call_macro("resolution", value, _get_action_name(value))
        case Odds():
            return _call_macro("odds", value, _build_charts(value))
        case FactDistribution():
            return _call_macro("distribution", Histogram(value))
        case Fight():
            return embed_used_styles(_call_macro("fight", value, boards.draw(boards.Board(value))))
    return _call_macro("action", value, _get_controls(value))


def render_static(book: Book, reply: Reply) -> tuple[Markup, str]:
    """Return `reply` as HTML that needs no script or style sheet, and as plain text."""
    visible_reply = reply.projected or reply
    if isinstance(visible_reply.link, RollLink):
        setup = book.set_up(
            visible_reply.link.action, visible_reply.link.inputs, visible_reply.link.rulings
        )
        return _render_panel(
            setup, visible_reply.value if isinstance(visible_reply.value, Resolution) else None
        )
    if isinstance(visible_reply.value, Fight):
        return render_value(visible_reply.value), repr(visible_reply.value)
    return embed_used_styles(
        Markup(visible_reply.html)
    ), f"{get_title(visible_reply)}. {visible_reply.announce}".strip()


def get_title(reply: Reply) -> str:
    """Return the accessible name of the view in `reply`."""
    label = re.search(r'aria-label="([^"]*)"', (reply.projected or reply).html)
    return unescape(label[1]) if label else reply.link.kind


def _render_panel(setup: Setup, result: Resolution | None) -> tuple[Markup, str]:
    controls, chosen = setup.controls, setup.non_default_inputs
    names = [name for name in controls if name in setup.action.main or name in chosen]
    settings = [
        *((controls[n], setup.inputs[n]) for n in names if n not in setup.unused_inputs),
        *(
            (s, setup.rulings[n])
            for n, s in setup.game.switches.items()
            if setup.rulings[n] != s.default
        ),
    ]
    inputs = "; ".join(
        f"{control.label}: {control.format_value(value)}" for control, value in settings
    )
    refusal = find_refusal_error(setup)
    notice = f"{refusal.heading} {refusal}" if refusal else ""
    if result and result.veiled:
        result, notice = None, _HIDDEN_RESULT_TEXT
    is_deterministic = result is not None and not result.dice
    charts = () if refusal or is_deterministic else get_charts(setup)
    odds = get_panel_odds(setup) if charts else None
    html = _call_macro("panel", setup, inputs, notice, result, charts, odds)
    lines = [setup.action.name, inputs, result.text if result else notice]
    if isinstance(odds, EstimatedOdds):
        lines.append(f"Estimated from {odds.sample_count:,} rolls, with 95% intervals.")
    if odds:
        lines += [odds.assumption, *map(format_chart, charts)]
    return html, "\n".join(filter(None, lines))


def _get_controls(action: Action) -> list[Control]:
    """Return the controls of `action`, or none unless it is in the stock or active book."""
    for book in (load_stock(), load()):
        with suppress(UnknownNameError):
            if book.action(action) is action:
                return list(book.inputs(action).values())
    return []


def _build_charts(odds: Odds) -> list[Chart]:
    return [
        *(build_chart(odds, fact) for fact in odds.labels.charted),
        *build_offer_charts(odds),
    ]


def _get_action_name(result: Resolution) -> str:
    entry = result.data.actions.get(result.action.partition("/")[2])
    return str(entry.name if entry else result.action)


def _call_macro(name: str, *arguments: object) -> Markup:
    return call_macro("displays.html", name, *arguments)
