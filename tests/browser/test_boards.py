"""The accessibility and the bounds of a board, for every parameter that a tap can set."""

import pytest

from rulebook.engine.controls import Pick
from tests.browser.accessibility import find_serious_violations
from tests.browser.interactions import fits_viewport
from tests.fight.coaching.positions import iter_positions
from widgets.views.boards import Board, draw
from widgets.views.forms import Field
from widgets.views.rendering import build_stylesheet

SCENES = [
    "fatewalker/high-noon",
    "gempunks/guarded-yard",
    "heroic-action/rooftop",
    "sojourner/ambush",
]
LIST_PROTRUDING_TOKENS = """() => [...document.querySelectorAll(".rb-token")].filter((token) => {
  const [inner, outer] = [token, token.parentElement].map((each) => each.getBoundingClientRect());
  return inner.left < outer.left || inner.right > outer.right
    || inner.top < outer.top || inner.bottom > outer.bottom;
}).map((token) => token.dataset.key)"""


def draw_tappable_boards(scene):
    """Returns one board for each parameter name in the first moves of `scene`."""
    boards = {}
    for fight in iter_positions(scene, seed=1, max_move_count=4):
        for option in (*fight.options(), *fight.corrections()):
            for control in option.params:
                key = (option.id.startswith("gm:"), control.name)
                if isinstance(control, Pick) and key not in boards:
                    html = draw(Board(fight, Field(control.name, control, control.default)))
                    if "data-press" in html:
                        boards[key] = html
    return list(boards.values())


@pytest.mark.parametrize("scene", SCENES)
def test_a_board_is_accessible_and_within_its_bounds(new_page, scene):
    boards = draw_tappable_boards(scene)
    assert boards
    page = new_page("about:blank")
    panels = "".join(f'<div class="rb rb-panel">{board}</div>' for board in boards)
    page.set_content(
        f'<html lang="en"><title>Boards</title><style>{build_stylesheet()}</style>{panels}'
    )
    assert not find_serious_violations(page)
    assert fits_viewport(page)
    assert not page.evaluate(LIST_PROTRUDING_TOKENS)
    assert page.locator(".rb-spot:not([tabindex='-1'])").count() <= len(boards)
