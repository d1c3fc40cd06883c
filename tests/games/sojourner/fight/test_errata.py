"""Rules that the first release's fights implemented incorrectly."""

import pytest

import rulebook
from rulebook.book.links import FightLink, unpack_link
from tests.games.sojourner.support import (
    HIT_DICE,
    MISS_DICE,
    apply_moves,
    build_foe,
    build_hero,
    end_turns,
    get_creature,
    get_destinations,
    grapple_default_target,
    start_ambush,
    start_brawl,
    start_influenced,
)
from tests.release import fixtures
from tests.support import get_open_ids, get_option, join_steps

NO_BOON_DICE = [10, 10]


def start_with_two_heroes(**ann):
    return start_brawl(build_hero(**ann), build_hero("d2", "Bo"), build_foe(main_hand="sword"))


def test_a_creature_flees_a_sentry_by_the_one_safe_step():
    fight = apply_moves(
        start_brawl().apply("hold-ground").apply("intimidate", dice=HIT_DICE), "flee", "end-turn"
    )
    assert "Rally" in get_option(fight, "reposition").closed
    assert get_option(fight, "end-turn").closed
    assert get_destinations(fight, "rally") == {"e3", "e4"}
    fled = fight.apply("rally")
    assert (fled.actor, fled.settled, get_creature(fled, "Zed").bonds) == ("Zed", True, ())


def test_a_riled_creature_stops_short_of_passing_a_sentry():
    fight = start_brawl(build_hero("a6"), build_hero("d5", "Bo"), build_foe("f4")).apply(
        "taunt", dice=HIT_DICE
    )
    fight = apply_moves(fight, "rile", "end-turn", "hold-ground", "end-turn")
    assert get_option(fight, "rally").closed
    for square in get_destinations(fight, "reposition"):
        assert fight.apply("reposition", to=square).settled


def test_thrash_waits_for_the_next_action_and_its_edge_with_it():
    fight = end_turns(start_influenced("taunt", "thrash")).apply("rally", to="e3")
    fight = end_turns(fight, 2)
    assert "Thrash" in get_option(fight, "taunt").closed
    fight = fight.apply("reposition", to="d3")
    assert "Thrash" in get_option(fight, "end-turn").closed
    fight = fight.apply("jab").apply("dodge", dice=[1, 4, 4, *NO_BOON_DICE])
    assert "Thrash: +1" in join_steps(fight.result)
    assert get_creature(fight, "Zed").bonds == get_creature(fight, "Ann").grants == ()


def test_a_declaration_waits_for_the_next_action():
    fight = end_turns(start_influenced("analyze", "be-obvious", "jab"), 3)
    assert get_creature(fight.apply("taunt", dice=MISS_DICE), "Zed").stress == 2


def test_an_escape_breaks_one_hold_of_two():
    fight = end_turns(
        grapple_default_target(end_turns(grapple_default_target(start_with_two_heroes())))
    )
    once = fight.apply("escape", target="Bo", dice=[4, 4, *NO_BOON_DICE])
    assert get_creature(once, "Zed").holders == ("Ann",)
    assert "grapple" in get_option(once, "reposition").closed
    assert get_creature(once.apply("escape", dice=[4, 4, *NO_BOON_DICE]), "Zed").grappled_by is None


def test_a_sprint_gives_a_long_jump_its_running_start():
    fight = start_ambush(build_hero("a1", speed=4), build_foe("i6")).apply(
        "gm:place", fighter="Ann", to="a2"
    )
    jumped = fight.apply("sprint-jump", to="f2", run_up=2, dice=[1, 6, 10, 8, 10])
    assert "A running start: +1" in join_steps(jumped.result)
    assert (get_creature(jumped, "Ann").square, get_creature(jumped, "Ann").spent) == (
        (5, 1),
        {"action"},
    )


def test_a_move_goes_on_after_a_jump_and_a_maneuver_can_end_in_one():
    fight = start_ambush(build_hero("d2"), build_foe("i6"))
    assert "f4" in get_destinations(fight.apply("jump", to="f2", onward=True), "step")
    ann = get_creature(fight.apply("hold-ground-jump", to="f2"), "Ann")
    assert (ann.square, ann.holding_ground) == ((5, 1), True)


def test_every_run_up_on_offer_goes_with_every_landing():
    fight = start_ambush(build_hero("c2"), build_foe("i6"))
    assert get_creature(fight.apply("jump", to="c4", run_up=3), "Ann").square == (2, 3)


def test_cover_lasts_along_the_same_cover_and_no_further():
    fight = start_brawl(build_hero("a3"), build_foe("e3")).apply("take-cover")
    assert "Cover: +2" in join_steps(fight.apply("hide", to="a4", dice=[1, 1, 4, 10, 4]).result)
    assert not get_creature(fight.apply("reposition", to="d5"), "Ann").in_cover


@pytest.mark.parametrize(
    ("declared", "made", "stress"),
    [
        ("jab", "wrestle", 0),
        ("wrestle", "jab", 0),
        ("aim", "aim", 0),
        ("aim", "jab", 2),
        ("jab", "aim", 2),
    ],
)
def test_a_declaration_names_an_ability_of_the_page(declared, made, stress):
    fight = end_turns(start_influenced("analyze", "be-obvious", declared)).apply("hold-ground")
    assert get_creature(fight.apply(made), "Zed").stress == stress


def test_banter_lets_exert_buy_an_influence():
    fight = start_brawl().apply("jab").apply("dodge", dice=[1, 4, 18, 10])
    assert "taunt" not in get_open_ids(apply_moves(fight, "no-boon", "exert"))
    fight = apply_moves(fight, "banter", "exert").apply("taunt", dice=MISS_DICE)
    assert (get_creature(fight, "Ann").banter, "maneuver" in get_creature(fight, "Ann").spent) == (
        None,
        False,
    )


def test_a_second_center_renews_the_first():
    fight = end_turns(start_brawl()).apply("taunt", dice=[1, 4, 10, 19]).apply("center")
    fight = end_turns(fight, 2).apply("taunt", dice=[1, 4, 4, 10, 19]).apply("center")
    assert [grant.edge for grant in get_creature(fight, "Ann").grants] == [1]


def test_a_second_expose_renews_the_first():
    fight = end_turns(start_with_two_heroes().apply("feint", dice=HIT_DICE).apply("expose"))
    fight = fight.apply("feint", dice=HIT_DICE).apply("expose")
    assert [grant.edge for grant in get_creature(fight, "Zed").grants] == [2]


def test_quick_rally_comes_once_in_a_round():
    fight = start_brawl().apply("jab").apply("dodge", dice=[1, 4, 17, 10])
    fight = apply_moves(fight, "quick-rally", "pass", "end-turn", "jab").apply(
        "dodge", dice=[1, 4, 10, 17]
    )
    assert "this round" in get_option(fight, "their-quick-rally").closed


@pytest.mark.parametrize(("dice", "passes"), [([4, 4, 10], True), ([3, 4, 10], False)])
def test_a_tumble_passes_through_spores_unharmed(dice, passes):
    wall = (build_hero(square, square.upper()) for square in ("a5", "b5", "b6"))
    fight = start_ambush(build_hero("a6"), *wall, build_foe("i5"))
    fight = fight.apply("tumble", target="Spores at b7", dice=dice)
    moved = fight.apply("step", to="c7", dice=[] if passes else [1, 10])
    assert get_creature(moved, "Ann").stress == (not passes)


@pytest.mark.parametrize(("key", "choice"), [("taunt", "thrash"), ("intimidate", "flee")])
def test_a_bond_ends_with_its_speaker(key, choice):
    fight = start_with_two_heroes().apply(key, dice=HIT_DICE).apply(choice)
    assert (
        get_creature(fight.apply("gm:set-defeated", fighter="Ann", value=True), "Zed").bonds == ()
    )


def test_the_edge_of_a_defeated_speaker_ends_with_their_units_next_turn():
    fight = apply_moves(
        start_with_two_heroes(vitality=1).apply("feint", dice=HIT_DICE),
        "expose",
        "end-turn",
        "end-turn",
    )
    fight = end_turns(fight.apply("strike", target="Ann").apply("dodge", dice=HIT_DICE))
    assert (fight.actor, len(get_creature(fight, "Zed").grants)) == ("Bo", 1)
    assert get_creature(end_turns(fight), "Zed").grants == ()


def test_a_status_closes_no_ability_that_the_page_leaves_open():
    fight = start_brawl()
    assert "stand-up" in get_open_ids(fight)
    assert {"drop-prone", "hold-breath"} <= get_open_ids(
        end_turns(fight.apply("drop-prone"), 2).apply("hold-breath")
    )


def test_a_stored_fight_keeps_the_rules_that_it_began_with():
    link = FightLink.from_content(
        unpack_link(fixtures.read_entries("fights-sojourner.json")["sojourner/center-twice"])
    )
    fight, stopped = link.replay(rulebook.load())
    assert stopped is None
    assert max(len(played.state.fighters[0].grants) for played in fight.log) == 2
