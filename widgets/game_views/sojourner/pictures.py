"""Sojourner's pictures: edge, the boon bands, and Stress filling Stamina."""

from typing import Any

from rulebook.games.sojourner.data import BOON_DIE, Sojourner
from rulebook.games.sojourner.mechanics.dice import build_roll, describe_roll
from rulebook.text import format_list, format_signed
from widgets.views.pictures import Picture
from widgets.views.rendering import environment

_SIDES = 8
_EDGES = (-1, 0, 1, 2)


def draw_edge(data: Sojourner) -> Picture:
    reading = str(data.rulings["edge"].default)
    rolls = {
        format_signed(n) if n else "0": build_roll(data, reading, "", _SIDES, n) for n in _EDGES
    }
    rows = [(label, roll.dice, describe_roll(_SIDES, roll)) for label, roll in rolls.items()]
    summary = format_list(f"{text} at {label} edge" for label, _, text in rows)
    description = f"By our usual ruling, a d{_SIDES} skill rolls {summary}."
    return Picture(_get_macros().edge(rows), 30 * len(rows), description)


def draw_boon_bands(data: Sojourner) -> Picture:
    boons = [boon for boon in data.boons.values() if boon.roll in ("basic", "attack")]
    boons.sort(key=lambda boon: boon.lowest)
    summary = format_list(f"{boon.name} {boon.faces}" for boon in boons)
    description = f"An Attack's d{BOON_DIE} earns one boon whose range holds it: {summary}."
    faces = range(boons[0].lowest, BOON_DIE + 1)
    return Picture(_get_macros().boon_bands(boons, faces), 20 + 18 * len(boons), description)


def draw_stamina(data: Sojourner, *, stamina: int = 4) -> Picture:
    stresses = (0, stamina // 2, stamina)
    penalty = f"{format_signed(data.tables.exhausted_edge)} edge"
    description = (
        f"With Stamina {stamina}, less Stress than that costs no edge. At {stamina} you are "
        f"exhausted: you roll at {penalty}, and can use nothing Taxing."
    )
    return Picture(
        _get_macros().stamina(stamina, stresses, penalty), 28 * len(stresses), description
    )


def _get_macros() -> Any:
    return environment.get_template(f"{__package__}:pictures.html").module


PICTURES = {"edge": draw_edge, "boon-bands": draw_boon_bands, "stamina": draw_stamina}
