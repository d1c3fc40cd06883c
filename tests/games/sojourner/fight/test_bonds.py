"""Each bond, for a creature on foot, a rider and a mount, with and without a grapple."""

from itertools import product

import pytest

import rulebook
from tests.games.sojourner.support import (
    MISS_DICE,
    apply_grapple,
    apply_influence,
    apply_moves,
    build_foe,
    build_hero,
    end_turns,
    get_creature,
    get_destinations,
    grapple_default_target,
    start_brawl,
    start_influenced,
    start_mounted,
)
from tests.support import get_closed_reason, get_open_ids, get_option, join_steps

ESCAPE_DICE = [4, 4, 10, 10]
BONDS = {
    "flee": ("intimidate", "flee"),
    "rile": ("taunt", "rile"),
    "relax": ("pacify", "relax"),
    "thrash": ("taunt", "thrash"),
    "be-obvious": ("analyze", "be-obvious", "rally"),
}


def bind(fight, target, kind):
    key, *choices = BONDS[kind]
    return apply_influence(fight, key, target, *choices)


def get_bond_kinds(fight, name):
    return [bond.kind for bond in get_creature(fight, name).bonds]


def get_gap(fight, name, other):
    return fight.rules.create_turn_layout(fight.state).get_distance(name, other)


def start_grappled_and_bound(kind):
    """Ann grapples Zed, Bo binds Zed from two spaces away, and Zed has the turn."""
    return end_turns(
        bind(
            end_turns(
                grapple_default_target(
                    start_brawl(build_hero(), build_hero("d5", "Bo"), build_foe())
                )
            ),
            "Zed",
            kind,
        )
    )


@pytest.mark.parametrize("kind", ["flee", "rile"])
@pytest.mark.parametrize("move", ["aim", "rally", "hold-ground"])
def test_movement_bond_waits_while_grappled(kind, move):
    fight = start_grappled_and_bound(kind).apply(move)
    assert "waits" in join_steps(fight.result)
    assert "waits" in fight.why
    assert get_bond_kinds(end_turns(fight), "Zed") == [kind]


@pytest.mark.parametrize("payment", [(), ("exert",)])
def test_flee_binds_the_maneuver_after_an_escape(payment):
    fight = apply_moves(
        start_grappled_and_bound("flee").apply("escape", dice=ESCAPE_DICE), *payment
    )
    assert "Flee" in get_closed_reason(fight, "aim")
    fled = fight.apply("reposition")
    assert get_bond_kinds(fled, "Zed") == []
    assert get_gap(fled, "Zed", "Bo") == 4


def test_flee_waits_for_the_next_turn_after_an_escape():
    fight = end_turns(start_grappled_and_bound("flee").apply("escape", dice=ESCAPE_DICE), 3)
    assert "Flee" in get_closed_reason(fight, "end-turn")


@pytest.mark.parametrize(("kind", "foe_square", "gap"), [("flee", "c4", 6), ("rile", "g4", 1)])
def test_rider_keeps_a_movement_bond_by_steering(kind, foe_square, gap):
    fight = end_turns(bind(start_mounted(foe_square=foe_square), "Ann", kind))
    assert "Steer Mount" in fight.why
    for key in ("end-turn", "aim", "rally", "mount-or-dismount"):
        assert kind.title() in get_closed_reason(fight, key)
    fight = fight.apply("steer-mount")
    assert get_open_ids(fight) == {"reposition"}
    for square in get_destinations(fight, "reposition"):
        moved = fight.apply("reposition", to=square)
        assert get_bond_kinds(moved, "Ann") == []
        assert get_gap(moved, "Ann", "Zed") in ([gap] if kind == "rile" else range(3, gap + 1))


@pytest.mark.parametrize("target", ["Ann", "Nag"])
def test_rider_bond_waits_while_rider_or_mount_is_grappled(target):
    fight = end_turns(bind(end_turns(apply_grapple(start_mounted(), target), 2), "Ann", "flee"))
    assert get_bond_kinds(end_turns(fight.apply("aim")), "Ann") == ["flee"]


def test_mount_bond_waits_until_it_is_steered():
    fight = end_turns(bind(start_mounted(), "Nag", "flee"), 3).apply("steer-mount")
    assert get_open_ids(fight) == {"reposition", "pass"}
    assert get_bond_kinds(fight.apply("reposition"), "Nag") == []


@pytest.mark.parametrize(("mount_kind", "remaining"), [("flee", []), ("rile", ["flee"])])
def test_mount_bond_precedes_rider_bond(mount_kind, remaining):
    fight = end_turns(bind(start_mounted(foe_square="f4"), "Nag", mount_kind), 2)
    fight = apply_moves(end_turns(bind(fight, "Ann", "flee")), "steer-mount", "reposition")
    assert (get_bond_kinds(fight, "Nag"), get_bond_kinds(fight, "Ann")) == ([], remaining)
    assert (get_gap(fight, "Nag", "Zed") == 1) == (mount_kind == "rile")


@pytest.mark.parametrize(
    ("kind", "expected"), [("relax", {"rally"}), ("thrash", {"jab", "wrestle"})]
)
def test_mount_action_bond_restricts_command_mount(kind, expected):
    fight = end_turns(bind(start_mounted(), "Nag", kind)).apply("command-mount")
    assert get_open_ids(fight) == {*expected, "pass"}
    assert get_bond_kinds(fight.apply(min(expected)), "Nag") == []


def test_command_mount_is_closed_while_the_mount_cannot_keep_thrash():
    fight = end_turns(bind(start_mounted(foe_square="g4"), "Nag", "thrash"))
    assert "Thrash" in get_closed_reason(fight, "command-mount")


def test_mount_pays_for_breaking_its_declaration():
    fight = end_turns(bind(start_mounted(), "Nag", "be-obvious"))
    assert get_creature(apply_moves(fight, "command-mount", "aim"), "Nag").stress == 2


def test_declared_rally_uses_the_action():
    fight = end_turns(
        start_influenced("analyze", "be-obvious", "rally", cast=(build_hero(), build_foe(stress=4)))
    )
    assert get_option(fight, "rally").cost == "◆ Action"
    assert get_creature(apply_moves(fight, "rally", "reposition"), "Zed").stress == 1
    assert (
        get_creature(fight.apply("rally", as_action=False).apply("reposition"), "Zed").stress == 5
    )


@pytest.mark.parametrize("key", ["aim", "hold-ground", "reposition"])
def test_declared_maneuver_uses_the_action(key):
    fight = end_turns(start_influenced("analyze", "be-obvious", key)).apply(key)
    assert (get_creature(fight, "Zed").spent, get_bond_kinds(fight, "Zed")) == ({"action"}, [])


def test_escape_from_the_taunter_keeps_thrash():
    fight = end_turns(bind(end_turns(grapple_default_target(start_brawl()), 2), "Zed", "thrash"))
    assert get_closed_reason(fight.apply("aim"), "escape") is None
    fight = fight.apply("escape", as_action=True, dice=[8, 1, 1, 10, 10])
    assert "Thrash: +1" in join_steps(fight.result)
    assert (get_creature(fight, "Zed").spent, get_bond_kinds(fight, "Zed")) == ({"action"}, [])


def test_escape_from_another_holder_does_not_keep_thrash():
    fight = start_grappled_and_bound("thrash").apply("escape", dice=MISS_DICE)
    assert "Thrash" in get_closed_reason(fight, "escape")
    assert get_closed_reason(fight, "end-turn") is None


def test_thrash_escape_refuses_a_holder_other_than_the_taunter():
    fight = end_turns(
        grapple_default_target(
            end_turns(
                grapple_default_target(
                    start_brawl(build_hero(), build_hero("d2", "Bo"), build_foe())
                )
            )
        ),
        2,
    )
    fight = end_turns(bind(fight, "Zed", "thrash"), 2)
    with pytest.raises(rulebook.RefusedError, match="Attack on Ann"):
        fight.apply("escape", target="Bo", as_action=True)


@pytest.mark.parametrize(
    ("target", "grappled", "kind"), list(product(["Ann", "Nag"], [None, "Ann", "Nag"], BONDS))
)
def test_sparring_and_hints_finish_a_mounted_turn(target, grappled, kind):
    start = start_mounted()
    start = end_turns(apply_grapple(start, grappled), 2) if grappled else start
    start = end_turns(bind(start, target, kind))
    for select_move in (rulebook.Fight.spar, lambda fight: fight.hint().move):
        fight = start
        while fight.state.round == start.state.round:
            fight = fight.apply(select_move(fight))
            assert len(fight.log) < len(start.log) + 30
