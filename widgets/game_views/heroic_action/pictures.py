"""Action's pictures: the shot countdown, an exploding die, and damage against Toughness."""

from typing import Any

from rulebook.games.heroic_action.data import HeroicAction
from rulebook.games.heroic_action.entries import Dodge
from rulebook.games.heroic_action.mechanics.dice import D6
from rulebook.games.heroic_action.mechanics.shots import list_action_shots
from rulebook.text import format_count, format_list, format_signed
from widgets.views.pictures import Picture
from widgets.views.rendering import environment

_ARMOR = "breastplate"
_EXPLODED, _NEGATIVE = (D6.highest, 3), 5


def draw_countdown(data: HeroicAction, *, start_shot: int = 10) -> Picture:
    cost, dodge = data.get_shot_cost("basic"), data.get_entry("dodge", Dodge).shots
    plain = list(list_action_shots(start_shot, cost))
    dodging = [start_shot, *list_action_shots(start_shot - cost - dodge, cost)]
    caption = (
        f"An action costs {format_count(cost, 'shot')}, "
        f"so from shot {start_shot} you act on {format_list(plain)}. "
        f"A dodge costs {dodge}: with one after your first action, "
        f"you act on {format_list(dodging)}."
    )
    lanes = [("No dodge", plain, None), ("One dodge", dodging, start_shot - cost)]
    return Picture(_load_macros().countdown(start_shot, lanes), 126, caption)


def draw_exploding_die(data: HeroicAction) -> Picture:
    bonus = format_signed(sum(_EXPLODED) - _NEGATIVE)
    caption = (
        f"The positive die shows {_EXPLODED[0]}, so it is thrown again and adds {_EXPLODED[1]}. "
        f"The negative die takes away {_NEGATIVE}. That gives {bonus} to your skill."
    )
    return Picture(_load_macros().exploding_die(_EXPLODED, _NEGATIVE, bonus), 86, caption)


def draw_toughness(data: HeroicAction, *, body: int = 5) -> Picture:
    armor = data.tables.armor[_ARMOR]
    tough = body + armor.add
    severe = tough + data.tables.setback_over_soak
    caption = (
        f"Body {body} and armor {armor.add} make Toughness {tough}. Less damage than that is "
        f"soaked. From {tough} it takes one Hit, and from {severe} it also brings a Setback."
    )
    return Picture(_load_macros().toughness(tough, severe), 62, caption)


def _load_macros() -> Any:
    return environment.get_template(f"{__package__}:pictures.html").module


PICTURES = {
    "countdown": draw_countdown,
    "exploding-die": draw_exploding_die,
    "toughness": draw_toughness,
}
