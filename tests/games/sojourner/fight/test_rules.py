"""The rules of a round: units, the action, the maneuver, instants and expiry."""

from contextlib import suppress
from random import Random

import pytest

import rulebook
from tests.book.test_every_scene import choose_value
from tests.games.sojourner.support import (
    HIT_DICE,
    MISS_DICE,
    build_foe,
    build_hero,
    end_turns,
    get_creature,
    get_destinations,
    start_ambush,
    start_brawl,
    start_influenced,
)
from tests.support import get_open_ids, get_option, join_steps

NO_BOON_DICE = [10, 10]


def test_units_take_turns_and_members_go_in_any_order():
    fight = start_brawl(build_hero(), build_hero("a3", "Bo"), build_foe()).apply(
        "hand-over", member="Bo"
    )
    assert [end_turns(fight, n).actor for n in range(4)] == ["Bo", "Ann", "Zed", "Ann"]
    assert "hand-over" not in [o.id for o in fight.apply("aim").options()]


def test_the_foes_can_win_initiative_or_have_surprise():
    fight = rulebook.play("sojourner/tavern-brawl", cast=[build_hero(), build_foe()])
    assert fight.apply("initiative", dice=[3, 4]).actor == "Zed"
    assert fight.apply("initiative", dice=[4, 4]).actor == "Ann"
    assert rulebook.play("sojourner/ambush").actor == "Chief"


def test_three_maneuvers_and_no_more():
    fight = start_brawl(build_hero(stress=1), build_foe()).apply("aim").apply("aim")
    assert "both spent" in get_option(fight, "aim").closed
    assert "action is spent" in get_option(fight, "jab").closed
    exerting = fight.apply("exert")
    assert "removes Stress" in get_option(exerting, "rally").closed
    fight = exerting.apply("aim")
    assert (len(get_creature(fight, "Ann").grants), get_creature(fight, "Ann").stress) == (3, 2)
    assert "once in a round" in get_option(fight, "exert").closed
    assert get_option(end_turns(fight, 2), "exert").closed is None


@pytest.mark.parametrize(
    ("as_action", "left", "spent"), [(False, 2, "maneuver"), (True, 0, "action")]
)
def test_rally(as_action, left, spent):
    ann = get_creature(
        start_brawl(build_hero(stress=3), build_foe()).apply("rally", as_action=as_action), "Ann"
    )
    assert (ann.stress, ann.spent) == (left, {spent})


def test_defend_has_no_limit_but_an_off_hand_attack_does():
    fight = start_brawl(build_hero(), build_hero("d2", "Bo"), build_foe())
    assert "straight after" in get_option(fight, "off-hand-attack").closed
    fight = fight.apply("jab").apply("dodge", dice=MISS_DICE).apply("off-hand-attack").apply("jab")
    fight = fight.apply("dodge", dice=[8, 8, 1, 4, *NO_BOON_DICE])
    assert (fight.result.facts["edge"], get_creature(fight, "Ann").stress) == (-2, 1)
    assert "once in a round" in get_option(fight, "off-hand-attack").closed
    third = end_turns(fight).apply("jab")
    assert (third.actor, get_option(third, "dodge").closed) == ("Zed", None)


def test_the_off_hand_needs_another_weapon():
    def start_after_missed_strike(**hands):
        fight = start_brawl(build_hero(main_hand="sword", **hands), build_foe()).apply("strike")
        return fight.apply("dodge", dice=MISS_DICE)

    assert get_option(start_after_missed_strike().apply("off-hand-attack"), "strike").closed
    assert not get_option(
        start_after_missed_strike(off_hand="dagger").apply("off-hand-attack"), "strike"
    ).closed
    assert get_option(start_after_missed_strike(off_hand="lantern"), "off-hand-attack").closed


def test_a_grapple_holds_and_allows_three_escapes():
    fight = (
        end_turns(start_brawl())
        .apply("wrestle", clever=True)
        .apply("dodge", dice=HIT_DICE)
        .apply("grapple")
    )
    fight = end_turns(fight)
    assert "grapple" in get_option(fight, "reposition").closed
    fight = fight.apply("escape", dice=MISS_DICE).apply("escape", dice=MISS_DICE).apply("exert")
    fight = fight.apply("escape", dice=HIT_DICE)
    assert get_creature(fight, "Ann").grappled_by is None
    assert {"a2", "e3"} <= get_destinations(fight, "step")


def test_aim_is_spent_on_one_shot_or_lapses():
    aimed = (
        start_brawl(build_hero("a4", main_hand="bow"), build_foe("e3"))
        .apply("aim")
        .apply("exert")
        .apply("aim")
    )
    shot = aimed.apply("shoot").apply("dodge", dice=[1, 1, 1, 4, *NO_BOON_DICE])
    assert (shot.result.facts["edge"], get_creature(shot, "Ann").grants) == (2, ())
    assert (
        end_turns(aimed, 2).apply("shoot").apply("dodge", dice=MISS_DICE).result.facts["edge"] == 0
    )


def test_a_crossbow_is_loaded_again_and_a_thrown_weapon_is_picked_up():
    fight = (
        start_brawl(build_hero("a4", main_hand="crossbow"), build_foe("e3"))
        .apply("shoot")
        .apply("dodge", dice=MISS_DICE)
    )
    assert "loaded" in get_option(end_turns(fight, 2), "shoot").closed
    assert get_option(end_turns(fight.apply("swap-items"), 2), "shoot").closed is None
    fight = (
        start_brawl(build_hero(main_hand="tankard"), build_foe("e3"))
        .apply("shoot")
        .apply("dodge", dice=MISS_DICE)
    )
    assert get_creature(fight, "Ann").held == ()
    assert [
        item.name for item in get_creature(end_turns(fight).apply("swap-items"), "Zed").held
    ] == ["Tankard"]


def test_a_two_handed_weapon_is_wielded_only_after_a_grip():
    fight = start_brawl(build_hero(main_hand="great-axe", off_hand="lantern"), build_foe())
    fight = fight.apply("drop-item", item="Lantern")
    assert get_option(fight, "strike").closed
    assert get_option(fight.apply("grip"), "strike").closed is None


def test_expose_is_spent_by_the_next_attack_or_lapses_after_the_next_turn():
    exposed = start_influenced("feint", "expose")
    hit = end_turns(exposed, 2).apply("jab").apply("dodge", dice=[1, 1, 1, 4, *NO_BOON_DICE])
    assert (hit.result.facts["edge"], get_creature(hit, "Zed").grants) == (2, ())
    assert get_creature(end_turns(exposed, 3), "Zed").grants == ()


def test_blunder_helps_the_next_defend():
    fight = end_turns(start_influenced("intimidate", "blunder")).apply("jab")
    assert "Blunder: +2" in join_steps(
        fight.apply("dodge", dice=[1, 4, 4, 4, *NO_BOON_DICE]).result
    )


@pytest.mark.parametrize(
    ("key", "choice", "expected"), [("intimidate", "flee", {"h"}), ("taunt", "rile", {"b"})]
)
def test_flee_and_rile_bind_the_next_maneuver(key, choice, expected):
    fight = end_turns(start_influenced(key, choice, cast=(build_hero("a6"), build_foe("e3"))))
    for barred in ("end-turn", "aim"):
        assert choice.title() in get_option(fight, barred).closed
    assert {square[0] for square in get_destinations(fight, "reposition")} <= expected | {"a"}
    assert get_option(fight.apply("reposition"), "end-turn").closed is None


def test_relax_binds_the_next_action_to_a_rally():
    fight = end_turns(start_influenced("pacify", "relax", cast=(build_hero(), build_foe(stress=4))))
    assert "Relax" in get_option(fight, "jab").closed
    assert get_creature(fight.apply("rally"), "Zed").stress == 1


def test_thrash_binds_an_attack_on_the_taunter_who_defends_with_edge():
    fight = end_turns(
        start_influenced(
            "taunt", "thrash", cast=(build_hero(), build_hero("e3", "Bo"), build_foe())
        ),
        2,
    )
    assert "Thrash" in get_option(fight, "taunt").closed
    assert list(get_option(fight, "jab").params[0].options) == ["Ann"]
    assert "Thrash: +1" in join_steps(
        fight.apply("jab").apply("dodge", dice=[1, 4, 4, *NO_BOON_DICE]).result
    )


def test_breaking_a_declaration_costs_two_stress():
    fight = end_turns(start_influenced("analyze", "be-obvious", "jab"))
    assert get_creature(fight.apply("jab"), "Zed").stress == 0
    assert get_creature(fight.apply("taunt", dice=MISS_DICE), "Zed").stress == 2


def test_banter_pays_for_one_influence_with_the_maneuver():
    fight = start_brawl().apply("jab").apply("dodge", dice=[1, 4, 18, 10]).apply("banter")
    assert get_option(end_turns(fight, 2), "taunt").cost == "⬖ Maneuver"
    assert get_creature(fight.apply("taunt", dice=MISS_DICE), "Ann").banter is None
    assert get_creature(end_turns(fight, 3), "Ann").banter is None


def test_the_assisted_ally_picks_the_roll():
    fight = (
        start_brawl(build_hero(), build_hero("d2", "Bo"), build_foe())
        .apply("jab")
        .apply("dodge", dice=[1, 4, 19, 10])
    )
    fight = end_turns(fight.apply("assist")).apply("taunt", dice=[])
    assert fight.actor == "Bo"
    assert fight.apply("spend", dice=[1, *MISS_DICE]).result.facts["edge"] == 1
    assert get_creature(fight.apply("keep", dice=MISS_DICE), "Bo").grants


def test_aid_waits_for_the_named_task():
    fight = end_turns(
        start_brawl(build_hero(), build_hero("d2", "Bo"), build_foe()).apply(
            "aid", task="attack", dice=[4, 10]
        )
    )
    assert fight.apply("taunt", dice=MISS_DICE).result.facts["edge"] == 0
    assert fight.apply("jab").apply("dodge", dice=[1, *MISS_DICE]).result.facts["edge"] == 1


def test_center_lasts_and_discern_does_not_return():
    fight = end_turns(start_brawl()).apply("taunt", dice=[1, 4, 10, 19]).apply("center")
    assert "Center: +1" in join_steps(
        end_turns(fight, 2).apply("taunt", dice=[1, 4, *MISS_DICE[1:]]).result
    )
    fight = end_turns(start_brawl().apply("taunt", dice=[1, 4, 15, 10]).apply("discern"), 2)
    assert fight.apply("taunt", dice=[1, 4, 15, 10]).pending is None


def test_a_counterattack_is_free_and_can_end_the_attackers_turn():
    fight = start_brawl(
        build_hero(vitality=1), build_hero("a3", "Bo"), build_foe(main_hand="sword")
    )
    fight = fight.apply("jab").apply("dodge", dice=[5, 3, 10, 19]).apply("counterattack")
    fight = fight.apply("strike").apply("dodge", dice=HIT_DICE)
    assert (fight.actor, get_creature(fight, "Ann").defeated, get_creature(fight, "Zed").spent) == (
        "Bo",
        True,
        set(),
    )


@pytest.mark.parametrize(
    ("answer", "dice", "asked"),
    [("act-after", [], "Ann"), ("act-first", [3, 4, 10], "Ann"), ("act-first", [4, 4, 10], "Zed")],
)
def test_a_readied_ability_comes_before_its_trigger_only_on_a_won_roll(answer, dice, asked):
    fight = end_turns(start_brawl().apply("ready", ability="jab", trigger="attacks")).apply("jab")
    fight = fight.apply(answer, dice=dice)
    if asked == "Zed":
        fight = fight.apply("jab")
    assert (fight.actor, get_option(fight, "dodge").closed) == (asked, None)
    fight = fight.apply("dodge", dice=MISS_DICE)
    assert get_option(fight, "jab" if asked == "Ann" else "dodge").closed is None


def test_a_readied_ability_lapses_with_the_next_turn():
    fight = end_turns(start_brawl().apply("ready", ability="jab", trigger="attacks"), 3).apply(
        "jab"
    )
    assert "act-after" not in [o.id for o in fight.options()]


def start_with_custom_trigger(words):
    fight = start_brawl(build_hero(), build_hero("a3", "Bo"), build_foe())
    return end_turns(fight.apply("ready", ability="jab", trigger="own-words", words=words))


def test_a_trigger_in_the_readers_words_is_asked_about_after_any_ability():
    fight = start_with_custom_trigger("Bo shouts").apply("aim")
    assert (fight.actor, "“Bo shouts”" in fight.why) == ("Ann", True)
    assert get_option(fight, "act-first").closed
    assert fight.apply("pass").apply("speak").apply("act-after").apply("jab").actor == "Zed"
    assert start_with_custom_trigger("Bo steps").apply("rally", to="a4").actor == "Bo"


def test_forestalling_an_ally_is_rolled_against_a_difficulty():
    fight = start_with_custom_trigger("Bo runs").apply("reposition", to="a5")
    for face, square in ((6, (0, 2)), (5, (0, 4))):
        raced = fight.apply("act-first", difficulty=6, dice=[face, 10])
        assert (raced.actor, get_creature(raced, "Bo").square) == ("Ann", square)


def test_an_instant_works_on_an_allys_turn_once_in_a_round():
    fight = (
        start_brawl(build_hero(), build_hero("a3", "Bo"), build_foe())
        .apply("cut-in", member="Bo")
        .apply("speak")
    )
    assert fight.actor == "Ann"
    assert "once in a round" in get_option(end_turns(fight), "speak").closed


def test_the_ambush_can_be_won_without_a_wound():
    fight = (
        start_ambush(build_hero(), build_foe("g4", stamina=2))
        .apply("pacify", dice=[8, 1, *NO_BOON_DICE])
        .apply("exhaust")
    )
    assert fight.over
    assert "Zed surrenders" in fight.why


@pytest.mark.parametrize(
    ("cast", "expected_message"),
    [
        ([build_hero("a1"), build_foe()], "filled by cover"),
        ([build_hero("i1"), build_foe()], "8 columns"),
        ([build_hero("d3"), build_foe()], "Ann is there"),
        ([build_hero(steed=True), build_foe()], "not a mount"),
        ([build_hero(stress=7), build_foe()], "more Stress"),
    ],
)
def test_an_invalid_cast_is_refused(cast, expected_message):
    with pytest.raises(rulebook.RefusedError, match=expected_message):
        start_brawl(*cast)


@pytest.mark.parametrize("scene", rulebook.scenes("sojourner"))
def test_every_sample_character_gets_a_start_position(scene):
    fight = rulebook.play(scene)
    for key in fight.game.data.characters:
        newcomer = fight.game.read_character({"character": key, "name": "Newcomer"})
        seated = fight.rules.assign_start_position(newcomer, fight.cast)
        assert rulebook.play(scene, cast=[*fight.cast, seated]).actor


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scene", rulebook.scenes("sojourner"))
def test_random_play_keeps_the_invariants(scene, seed):
    chance, fight = Random(seed), rulebook.play(scene, seed=seed)
    while not fight.over and len(fight.log) < 120:
        before, move = fight.state, chance.choice([o for o in fight.options() if not o.closed])
        with suppress(rulebook.RefusedError):
            fight = fight.apply(move, **{c.name: choose_value(c, chance) for c in move.params})
        assert fight.state.round >= before.round
        for old, new in zip(before.fighters, fight.state.fighters, strict=True):
            assert 0 <= new.stress <= new.stamina
            assert new.damage >= old.damage
            assert new.free_hands >= 0
            assert fight.rules.grid.is_passable(new.square)
        afoot = [c.square for c in fight.state.fighters if not c.defeated and not c.riding]
        assert fight.state.agenda or len(set(afoot)) == len(afoot)


def test_the_stock_scenes_open_every_ability():
    """Resist, Focus and swimming need no move of their own."""
    tavern = rulebook.play("sojourner/tavern-brawl").apply("initiative", dice=[8, 1])
    held = end_turns(
        tavern.apply("wrestle", clever=True).apply("dodge", dice=HIT_DICE).apply("grapple"), 2
    )
    eyrie = rulebook.play("sojourner/eyrie").apply("initiative", dice=[8, 1])
    ambush = end_turns(rulebook.play("sojourner/ambush"), 3)
    positions = [
        tavern,
        tavern.apply("jab"),
        tavern.apply("jab").apply("dodge", dice=HIT_DICE),
        held,
        eyrie,
        eyrie.apply("jump", to="c1"),
        end_turns(eyrie).apply("drop-item", item="Lantern"),
        ambush,
        ambush.apply("mount-or-dismount"),
        end_turns(ambush.apply("mount-or-dismount"), 5),
        rulebook.play("sojourner/first-fight").apply("reposition", to="d2"),
    ]
    opened = {get_option(fight, key).action for fight in positions for key in get_open_ids(fight)}
    left = {action.key for action in rulebook.actions("sojourner") if action.id not in opened}
    assert left == {"resist", "focus", "swim-or-climb"}
