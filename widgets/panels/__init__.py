"""The ipywidgets and figures that chapters use."""

from widgets.panels.balance import show_balance
from widgets.panels.course import challenge, course
from widgets.panels.encounter import encounter, my_turn
from widgets.panels.figures import games, picture, ruling, summary, table
from widgets.panels.house import house_panels, house_rules, use_house
from widgets.panels.matchups import show_matchups
from widgets.panels.own_game import use_game
from widgets.panels.practice import show_practice, show_progress
from widgets.panels.reference import (
    action_index,
    aid,
    character,
    fixed_rulings,
    game_credits,
    glossary,
    not_covered,
    switches,
)
from widgets.panels.roll import panel
from widgets.panels.teaching import (
    class_results,
    clocks,
    compare,
    exercises,
    predict,
    projector,
    sample,
    show_me,
    sweep,
    worksheet,
)

__all__ = [
    "action_index",
    "aid",
    "challenge",
    "character",
    "class_results",
    "clocks",
    "compare",
    "course",
    "encounter",
    "exercises",
    "fixed_rulings",
    "game_credits",
    "games",
    "glossary",
    "house_panels",
    "house_rules",
    "my_turn",
    "not_covered",
    "panel",
    "picture",
    "predict",
    "projector",
    "ruling",
    "sample",
    "show_balance",
    "show_matchups",
    "show_me",
    "show_practice",
    "show_progress",
    "summary",
    "sweep",
    "switches",
    "table",
    "use_game",
    "use_house",
    "worksheet",
]
