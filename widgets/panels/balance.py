"""The balance lab as an ipywidget."""

from collections.abc import Mapping

from rulebook.api import load
from rulebook.engine.controls import read_values
from rulebook.fight.coaching.levels import NORMAL
from rulebook.teaching.balance import get_lab
from widgets.panels.teaching import Tool
from widgets.views.balance.link import DEFAULT_FIGHT_COUNT, DEFAULT_SEED, RUN_CONTROLS, BalanceLink


def show_balance(
    scene: str,
    /,
    *,
    changes: Mapping[str, object] | None = None,
    level: str = NORMAL,
    fight_count: int = DEFAULT_FIGHT_COUNT,
    seed: int = DEFAULT_SEED,
) -> Tool:
    """Show a form that changes the rules, and the fights of `scene` before and after.

    `changes` fills the form, with values by their path in a house file, such as
    `{"actions/kick/ticks": 4}`. `value` is the `Comparison` so far, or `None`.
    """
    book = load()
    options = read_values(RUN_CONTROLS, {"level": level, "fight_count": fight_count, "seed": seed})
    link = BalanceLink(
        book=book.get_digest(scene),
        scene=scene,
        changes=get_lab(book, scene).read_changes(changes or {}),
    )
    return Tool(book, link.model_copy(update=options))
