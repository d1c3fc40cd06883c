from fractions import Fraction

import icepool
import pytest

import rulebook
from rulebook import InputError, RefusedError
from tests.games.fatewalker.support import (
    compute_odds,
    create_pool,
    get_pool_sizes,
    make_faces,
    roll_action,
)
from tests.support import to_chances

PAIR_INPUTS = {
    "prowess": 5,
    "unarmed": 3,
    "defender_prowess": 4,
    "defender_agility": 3,
    "defender_observe": 2,
}

# Requisites, roll, ticks and damage.
UNARMED_TABLE = """
strike | | Prowess(Unarmed) | 6 | 5x1 @5
kick | Unarmed 1, Agility 2 | Prowess(Unarmed) | 7 | 4x1/1x3 @5
block | Unarmed 1, Observe 2 | Prowess(Unarmed) | 5 |
charge | Unarmed 1 | Prowess(Unarmed) | 8 | Special
unarmed-called-shot | Unarmed 2, Observe 2 | | 2 |
elbow-strike | Unarmed 2 | Prowess(Unarmed) −2 | 5 | 5x1 @5
grapple | Unarmed 2, Strength 2 | Prowess(Unarmed) | 8 |
knee-strike | Unarmed 2, Agility 2 | Prowess(Unarmed) −2 | 6 | 4x1/1x3 @5
quick-block | Unarmed 2, Observe 2 | Prowess(Unarmed) −2 | 3 |
slip | Unarmed 2, Agility 2 | Prowess(Unarmed) | 6 |
defensive-throw | Unarmed 3, Strength 2 | Prowess(Unarmed) − Special | 8 |
headbutt | Unarmed 3, Stamina 2 | Prowess(Unarmed) −2 | 5 | 5x1 @7
leg-check | Unarmed 3, Agility 2 | Prowess(Unarmed) −1 | 3 |
sweep | Unarmed 3, Agility 3 | Focus(Unarmed) | 8 |
takedown | Unarmed 3, Strength 3 | Prowess(Unarmed) | 10 | Special
throw | Unarmed 3, Strength 4 | Prowess(Strength) | 11 | Special
trip-kick | Unarmed 3, Agility 1 | Prowess(Unarmed) | 8 | Special
catch-strike | Unarmed 4, Agility 2 | Prowess(Unarmed) − Special | 7 |
hold | Unarmed 4, Observe 3 | Focus(Unarmed) | 8 | Special
martial-kick | Unarmed 4, Agility 3 | Prowess(Unarmed) | 7 | 4x1/2x3 @6
martial-strike | Unarmed 4 | Prowess(Unarmed) | 6 | 5x1/1x3 @6
power-block | Unarmed 4, Stamina 3 | Prowess(Unarmed) +2 | 6 |
sprawl | Unarmed 4, Agility 2 | Prowess(Agility) +2 | 6 |
block-strike | Unarmed 5, Observe 3 | Prowess(Unarmed) −3 | 6 | 5x1 @6
block-weapon | Unarmed 5 | Prowess(Unarmed) − Special | 5 |
choke-hold | Unarmed 5, Observe 3 | Focus(Unarmed) | 10 | Special
disarm | Unarmed 5, Observe 3 | Prowess(Unarmed) −1 | 8 |
leap-kick | Unarmed 5, Agility 4 | Prowess(Agility) −2 | 11 | 2x1/4x3 @6
lightning-strike | Unarmed 5, Agility 3 | Prowess(Unarmed) −2 | 4 | 5x1 @6
spinning-kick | Unarmed 5, Agility 3 | Prowess(Unarmed) −2 | 9 | 2x1/4x3 @6
unbalance | Unarmed 5, Observe 3 | Prowess(Unarmed) −1 | 6 |
block-projectile | Unarmed 6, Observe 4 | Prowess(Unarmed) − Special | 5 |
nerve-strike | Unarmed 6, Physick 3 | Focus(Unarmed) −3 | 8 | 5x1 @5 (later revision)
power-strike | Unarmed 6 | Prowess(Unarmed) −2 | 8 | 3x1/3x3 @6
"""


def map_hit(attack, defence):
    return icepool.map(lambda a, d: a >= 2 and a > d, attack, defence)


def map_defender_lead(attack, defence):
    return icepool.map(lambda a, d: max(d - a, 0), attack, defence)


def test_the_unarmed_table():
    listed = {
        a.key: [
            *(a.details.get(k, "") for k in ("Requisites", "Roll")),
            str(a.ticks),
            a.details.get("Damage", ""),
        ]
        for a in rulebook.actions("fatewalker")
        if a.kind == "unarmed"
    }
    rows = (
        [cell.strip() for cell in line.split("|")] for line in UNARMED_TABLE.strip().splitlines()
    )
    assert listed == {key: cells for key, *cells in rows}


def test_every_default_meets_its_requisites_with_any_reaction():
    for action in rulebook.actions("fatewalker"):
        control = rulebook.inputs(action.id).get("defense")
        for inputs in [{"defense": key} for key in control.options] if control else [{}]:
            try:
                result = rulebook.roll(action.id, seed=1, **inputs)
            except RefusedError:
                assert inputs
            else:
                assert not any("requisite" in step.text for step in result.steps), (
                    action.id,
                    inputs,
                )


@pytest.mark.parametrize(
    ("defense", "rng"),
    [("none", "0.66304"), ("sidestep", "0.43841536"), ("dodge", "0.2153668608")],
)
def test_the_chance_of_a_strike(defense, rng):
    assert compute_odds("strike", defense=defense, **PAIR_INPUTS).facts["hit"][True] == Fraction(
        rng
    )


def test_a_defence_shows_the_same_exchange_from_the_other_side():
    attack = roll_action("kick", defense="dodge", seed=3, **PAIR_INPUTS)
    defence = roll_action("dodge", attack="kick", dice=attack.dice, **PAIR_INPUTS)
    assert defence.text == attack.text
    assert (attack.facts["ticks"], attack.facts["defender_ticks"]) == (7, 8)
    assert (defence.facts["ticks"], defence.facts["attacker_ticks"]) == (8, 7)


@pytest.mark.parametrize(("ruling", "net"), [("net-two", 2), ("net-one", 1)])
def test_the_other_readings_of_a_hit_match_icepool(ruling, net):
    actual = compute_odds("strike", defense="sidestep", rulings={"hit": ruling}, **PAIR_INPUTS)
    assert actual.facts["hit"] == to_chances(create_pool(5, 3) - create_pool(4, 3) >= net)


def test_the_defender_wins_a_tie():
    assert not roll_action("dodge", dice=make_faces(2, 4) + make_faces(2, 7)).facts["hit"]


def test_kick_damage():
    actual = compute_odds("kick", prowess=5)
    assert max(actual.facts["damage"]) == 7
    assert actual.mean("damage") / actual.facts["hit"][True] == Fraction("4.2")
    assert actual.facts["damage"] == to_chances(
        (create_pool(5, 3) >= 2) * (create_pool(4, 5) + 3 * create_pool(1, 5))
    )


def test_modifiers_are_summed_before_the_floor():
    assert get_pool_sizes(
        roll_action("elbow-strike", prowess=1, unarmed=2, modifier=2, seed=1)
    ) == [1]


def test_redirect_moves_the_attacker_by_the_net_successes():
    assert roll_action("redirect", dice=make_faces(2, 4) + make_faces(4, 4)).facts["shifted"] == 2
    assert compute_odds("redirect").facts["shifted"] == to_chances(
        map_defender_lead(create_pool(4, 3), create_pool(4, 4))
    )


@pytest.mark.parametrize(
    ("defence", "attack", "dice"),
    [
        *(("redirect", attack, 13) for attack in ("engage", "charge", "grapple", "takedown")),
        ("redirect", "throw", 10),
        ("sidestep", "thrown-weapon", 7),
        ("dodge-missile", "thrown-weapon", 10),
        ("dodge-missile", "arrow", 8),
        ("dodge-missile", "bullet", 6),
        ("dodge-missile", "laser", 4),
        ("dodge-missile", "tachyon", 2),
    ],
)
def test_a_defence_depends_on_the_attack(defence, attack, dice):
    attribute = "defender_awareness" if defence == "dodge-missile" else "defender_prowess"
    result = roll_action(defence, attack=attack, seed=1, **{attribute: 10})
    assert get_pool_sizes(result)[1] == dice


@pytest.mark.parametrize(
    ("defence", "attacks"),
    [
        ("leg-check", {"kick", "knee-strike", "martial-kick"}),
        ("sprawl", {"takedown", "throw"}),
        ("slip", {"grapple", "takedown", "throw", "hold", "choke-hold"}),
        ("grapple", {"slip", "sweep"}),
        ("defensive-throw", {"charge", "leap-kick"}),
        ("block-weapon", {"melee-weapon"}),
    ],
)
def test_what_counters_what(defence, attacks):
    assert set(rulebook.inputs(f"fatewalker/{defence}")["attack"].options) == attacks


def test_a_dodge_is_no_answer_to_a_throwing_knife():
    with pytest.raises(RefusedError, match="Dodge is no answer to the thrown weapon"):
        roll_action("friendly-fire", dodge="dodge", attack="thrown-weapon")


def test_a_bullet_still_resolves_when_the_dodger_has_no_dice():
    actual = compute_odds("dodge-missile", attack="bullet", defender_awareness=3)
    assert actual.facts["hit"] == to_chances(create_pool(4, 3) >= 2)


def test_a_leaping_dodge_leaps_and_may_fall():
    dice = make_faces(3, 4) + make_faces(1, 5) + make_faces(2, 5)
    upright, down = (
        roll_action("leaping-dodge", dice=dice + make_faces(n, 2)).facts for n in (1, 0)
    )
    assert (upright["leap_meters"], upright["prone"], down["prone"]) == (2, False, True)
    falls = create_pool(5, 5).map(lambda damage: create_pool(4 - damage, 4) == 0)
    expected = map_hit(create_pool(4, 3), create_pool(5, 4)).map(
        lambda hit: falls if hit else False
    )
    assert compute_odds("leaping-dodge").facts["prone"] == to_chances(expected)


def test_friendly_fire_rolls_a_new_attack_with_the_net_successes():
    dice = (
        make_faces(1, 4) + make_faces(3, 6) + make_faces(3, 6) + make_faces(1, 5) + make_faces(4, 5)
    )
    result = roll_action("friendly-fire", bystander_defense="dodge", dice=dice)
    assert (result.outcome, result.facts["stray_damage"], result.facts["ticks"]) == (
        "diverted",
        4,
        9,
    )


def test_the_stray_attack_keeps_the_attackers_trait_bonus():
    dice = make_faces(1, 4) + make_faces(2, 6) + make_faces(2, 5) + make_faces(1, 5)
    assert roll_action("friendly-fire", trait_damage=2, dice=dice).facts["stray_damage"] == 3


def test_friendly_fire_matches_icepool():
    strays = map_defender_lead(create_pool(4, 3), create_pool(3, 5)).map(
        lambda net: map_hit(create_pool(4 + net - 1, 4), create_pool(4 - net, 3)) if net else False
    )
    actual = compute_odds(
        "friendly-fire", dodge="sidestep", out_of_line=1, bystander_defense="sidestep"
    )
    assert actual.outcomes["diverted"] == strays.probability(True)


def test_a_counterattack_must_beat_the_attack():
    assert (
        roll_action(
            "block-strike", defender_prowess=6, dice=make_faces(2, 4) + make_faces(2, 3)
        ).outcome
        == "miss"
    )
    expected = (map_defender_lead(create_pool(4, 3), create_pool(3, 5)) > 0) * create_pool(5, 6)
    assert compute_odds("block-strike", defender_prowess=6).facts["counter_damage"] == to_chances(
        expected
    )


def test_at_most_two_footwork_dice_join_a_defence():
    assert get_pool_sizes(roll_action("block", footwork=2, seed=1))[1] == 6
    with pytest.raises(InputError, match="0 to 2"):
        roll_action("block", footwork=3)


def test_the_gm_supplies_special_numbers():
    assert roll_action("throw", special_damage=4, dice=make_faces(2, 4)).facts["damage"] == 4
    assert get_pool_sizes(roll_action("catch-strike", special_penalty=3, seed=1))[1] == 1


def test_a_charge_adds_its_run_and_a_leap_kick_has_a_range():
    assert roll_action("charge", speed=5, distance=6, seed=1).facts["ticks"] == 12
    assert roll_action("leap-kick", speed=5, distance=2.5, seed=1).facts["ticks"] == 11
    with pytest.raises(RefusedError, match=r"at most 2\.5 m"):
        roll_action("leap-kick", speed=5, distance=3)


def test_an_unarmed_called_shot():
    dice = make_faces(2, 3) + make_faces(1, 4) + make_faces(0, 1)
    facts = roll_action(
        "unarmed-called-shot", attack="kick", location="face", prowess=8, dice=dice
    ).facts
    assert (facts["ticks"], facts["damage"]) == (9, 4)


def test_a_grapple_needs_both_hands_in_either_role():
    assert get_pool_sizes(roll_action("grapple", one_hand=True, seed=1)) == [1]
    assert get_pool_sizes(
        roll_action("grapple", role="reaction", defender_one_hand=True, seed=1)
    ) == [4, 1]


def test_evasive_running_hinders_shots_more_than_blows():
    assert get_pool_sizes(roll_action("shoot", prowess=6, evasive=4, seed=1))[0] == 3
    assert get_pool_sizes(roll_action("strike", prowess=6, evasive=4, seed=1))[0] == 5


def test_nerve_strike_borrows_later_damage_and_says_so():
    assert compute_odds("nerve-strike", focus=7).facts["damage"] == to_chances(
        (create_pool(4, 6) >= 2) * create_pool(5, 5)
    )
    assert "nerve-strike" in {step.ruling for step in roll_action("nerve-strike", seed=1).steps}


def test_a_special_number_is_named_as_the_gms_even_at_zero():
    for result in (
        roll_action("charge", dice=make_faces(2, 4)),
        roll_action("catch-strike", seed=1),
    ):
        assert "special" in {step.ruling for step in result.steps}


def test_net_successes_are_counted_on_a_near_miss_too():
    net = (create_pool(4, 3) - create_pool(4, 3)).clip(0, None)
    assert compute_odds("strike", defense="block").facts["net"] == to_chances(net)


def test_an_exchange_records_no_fact_that_cannot_arise():
    assert (
        "defender_ticks"
        not in roll_action("strike", seed=1).facts | roll_action("shoot", seed=1).facts
    )
    assert "damage" not in roll_action("grapple", seed=1).facts


def test_each_of_twin_pistols_is_asked_for_by_name():
    labels = [thrown.label for thrown in roll_action("twin-pistols", dice=[9] * 6).rolls]
    assert labels == ["The first pistol, TN 5", "The off-hand pistol, TN 5"]


def test_a_panel_says_why_a_miss_still_draws_its_reaction():
    for scored, is_expected in ((1, True), (2, False)):
        steps = roll_action("block", dice=make_faces(scored, 4) + make_faces(2, 4)).steps
        assert ("reaction-timing" in {step.ruling for step in steps}) == is_expected


def test_friendly_fire_drops_the_damage_bonus_of_a_called_shot():
    dice = make_faces(2, 3) + make_faces(4, 6) + make_faces(3, 6) + make_faces(0, 5)
    inputs = {"attack": "strike", "location": "face", "defense": "friendly-fire", "prowess": 8}
    result = roll_action("unarmed-called-shot", dice=dice, **inputs)
    assert (result.outcome, result.facts["stray_damage"]) == ("diverted", 0)
