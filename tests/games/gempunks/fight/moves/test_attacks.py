from contextlib import suppress

import pytest

import rulebook
from tests.games.gempunks.attack_odds import build_damage_die
from tests.games.gempunks.yard import BESIDE, HOLD, MISS, get_fighter, play_moves, start_fight
from tests.support import get_open_ids


def test_a_hero_spreads_an_assault_and_a_regiment_does_not():
    hero = start_fight({}, BESIDE).apply("assault", dice=MISS)
    assert {"move", "attack-again"} <= get_open_ids(hero)
    assert "attack-again" not in get_open_ids(hero.apply("attack-again", dice=MISS))
    regiment_member = start_fight({"hero": False}, BESIDE).apply("assault", dice=MISS)
    assert get_open_ids(regiment_member) == {"attack-again", "pass"}


@pytest.mark.parametrize(
    ("hero", "attack", "can_continue"),
    [(True, "assault", True), (False, "assault", False), (True, "heavy-attack", False)],
)
def test_only_a_heros_assault_fits_into_the_middle_of_a_move(hero, attack, can_continue):
    fight = start_fight({"hero": hero}).apply("move", to="Foe").apply(attack, dice=MISS)
    if attack == "assault":
        fight = fight.apply("attack-again", dice=MISS)
    assert ("keep-moving" in get_open_ids(fight)) == can_continue


def test_a_second_weapon_adds_an_attack_and_a_penalty():
    fight = start_fight({"main_hand": "sword", "off_hand": "knife"}, BESIDE).apply(
        "assault", dice=[5]
    )
    assert (fight.result.outcome, fight.state.turn.attacks.left) == ("miss", 2)


def test_aim_lasts_for_one_attack_and_one_turn():
    aimed = play_moves(start_fight({}, BESIDE), "aim")
    first = aimed.apply("assault", dice=[2, 1])
    assert first.result.facts["hit"]
    assert not first.apply("attack-again", dice=[2]).result.facts["hit"]
    assert not get_fighter(play_moves(aimed, "end-turn"), "Hal").aimed


def test_a_rush_lists_only_destinations_from_which_it_can_attack():
    fight = start_fight()
    target, _, to = next(option for option in fight.options() if option.id == "rush").params
    assert len(to.options) > 1
    for destination in to.options:
        played = []
        for aim in target.options:
            with suppress(rulebook.RefusedError):
                played.append(fight.apply("rush", to=destination, target=aim))
        assert played, destination


def test_an_unarmed_cut_out_keeps_the_gem():
    fight = start_fight({}, BESIDE | {"implants": ["gem"]}).apply("cut-out", dice=HOLD)
    foe = get_fighter(fight, "Foe")
    assert (get_fighter(fight, "Hal").held, foe.implants, foe.hp) == (("gem",), (), 4)


def test_a_heros_assault_is_forecast_whole_and_then_not_charged_to_other_moves():
    fight = start_fight({"main_hand": "sword"}, BESIDE | {"hp": 30})

    def compute_mean_wounds(fight, move):
        wounds = fight.forecast(move).changes["Foe"]["wounds"]
        return float(sum(change * chance for change, chance in wounds.items()))

    one = float((build_damage_die(0, 4, 2) // 4).mean())
    assert compute_mean_wounds(fight, "assault") == pytest.approx(2 * one, abs=0.02)
    begun = fight.apply("assault", dice=MISS)
    assert (begun.settled, play_moves(begun, "talk").settled) == (False, True)
    assert compute_mean_wounds(begun, "attack-again") == pytest.approx(one, abs=0.02)


def test_wounds_past_death_are_kept_in_the_state_and_left_off_the_meter():
    fight = start_fight({"muscle": 6}, BESIDE | {"hp": 1, "toughness": 1}).apply(
        "heavy-attack", dice=HOLD
    )
    assert (get_fighter(fight, "Foe").hp, fight.meters["Foe"]["wounds"]) == (-9, 1)
