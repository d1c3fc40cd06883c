"""Values that a move's form offers together are never refused."""

from contextlib import suppress
from itertools import combinations

import pytest

import rulebook
from rulebook.engine.controls import Flag, MultiPick, Number
from rulebook.errors import RulebookError
from tests.games.sojourner.support import (
    HIT_DICE,
    build_foe,
    build_hero,
    end_turns,
    start_ambush,
    start_brawl,
)


def list_control_values(control):
    if isinstance(control, MultiPick):
        for size in range(len(control.options) + 1):
            for some in combinations(control.options, size):
                with suppress(RulebookError):
                    yield control.read(some)
    elif isinstance(control, Number):
        yield from range(control.low, control.high + 1)
    else:
        yield from (False, True) if isinstance(control, Flag) else control.options


def iter_form_values(fight, move, values):
    """Yield every combination of values for the form, filling its fields in order."""
    control = next((c for c in fight.params_for(move, values) if c.name not in values), None)
    if control is None:
        yield values
        return
    for value in list_control_values(control):
        yield from iter_form_values(fight, move, values | {control.name: value})


def start_holding(*hands, carried=()):
    held = dict(zip(("main_hand", "off_hand"), hands, strict=False))
    return start_brawl(build_hero(**held, carried=carried), build_foe(), build_foe("e3", "Yan"))


def start_unloaded():
    fight = start_brawl(
        build_hero(main_hand="crossbow", carried=["sword", "dagger"]), build_foe("h3")
    )
    return end_turns(fight.apply("shoot").apply("dodge", dice=HIT_DICE), 2)


@pytest.mark.parametrize(
    ("start", "expected_count"),
    [
        (lambda: start_holding("sword"), 1),
        (lambda: start_holding(carried=["sword", "dagger", "spear"]), 6),
        (lambda: start_holding("sword", "dagger", carried=["spear", "bow"]), 3 + 3 + 4),
        (lambda: start_holding("great-axe", carried=["sword", "dagger"]), 2 + 4),
        (start_unloaded, 1 + 2 * 2 + 4 * 2),
    ],
)
def test_swap_items_is_neither_empty_nor_overfull(start, expected_count):
    fight = start()
    assert (
        len([fight.apply("swap-items", **f) for f in iter_form_values(fight, "swap-items", {})])
        == expected_count
    )


def test_a_weapon_is_offered_only_for_a_target_that_it_reaches(tmp_path):
    house = tmp_path / "house.yaml"
    house.write_text("version: 1\nname: Short spears\nsojourner:\n  items: {spear: {hands: 1}}\n")
    cast = build_hero(main_hand="spear", off_hand="dagger"), build_foe(), build_foe("e3", "Yan")
    fight = rulebook.load(house, try_out=False).play("sojourner/tavern-brawl", cast=cast)
    fight = fight.apply("initiative", dice=[8, 1])
    offered = [tuple(form.values()) for form in iter_form_values(fight, "strike", {})]
    spear = "Spear (house)"
    assert offered == [("Zed", spear), ("Zed", "Dagger"), ("Yan", spear)]
    for target, weapon in offered:
        fight.apply("strike", target=target, weapon=weapon)


@pytest.mark.parametrize("square", ["a1", "d3"])
def test_a_run_up_is_offered_only_where_the_line_has_room_for_it(square):
    fight = start_ambush(build_hero(square), build_foe("i5"))
    for form in iter_form_values(fight, "jump", {"onward": False}):
        assert not any("run-up of only" in s.text for s in fight.apply("jump", **form).result.steps)
