from fractions import Fraction

import icepool
import pytest

import rulebook
from rulebook.teaching.matchups import read_fighter, solve_matchups


def solve_first_grid(game_id, attacker, foe):
    game = rulebook.load().get_game(game_id)
    sides = read_fighter(game, "attacker", attacker), read_fighter(game, "foe", foe)
    return solve_matchups(game, *sides, game.read_rulings(None)).grids[0]


def test_fatewalker_chances_and_dominance():
    attacker, foe = {"prowess": 5, "unarmed": 3}, {"prowess": 4, "agility": 3, "observe": 2}
    chances = rulebook.compute_matchups("fatewalker", attacker=attacker, foe=foe)
    expected = {"none": "0.66304", "sidestep": "0.43841536", "dodge": "0.2153668608"}
    for defence, chance in expected.items():
        assert chances["fatewalker/strike", f"fatewalker/{defence}"] == Fraction(chance)
    assert ("fatewalker/strike", "fatewalker/leg-check") not in chances

    grid = solve_first_grid("fatewalker", attacker, foe)
    rows = {row.key: row for row in grid.rows}
    assert rows["kick"].baseline.effect == Fraction("0.66304") * Fraction("4.2")
    assert rows["kick"].baseline.cost_text == "7 ticks"
    assert rows["takedown"].baseline.effect is None
    assert grid.find_dominator(rows["takedown"]) is None


def test_heroic_action_chances():
    chances = rulebook.compute_matchups("heroic-action", attacker={"melee": 12}, foe={"dodge": 12})
    for defence, expected in {"none": 4 / 7, "dodge": 47 / 210}.items():
        chance = chances["heroic-action/attack", f"heroic-action/{defence}"]
        assert float(chance) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("is_player", "critical_chance"), [(False, 0), (True, Fraction(1, 20))])
def test_sojourner_uses_the_best_die_and_counts_a_critical_success(is_player, critical_chance):
    attacker = {"might": 8, "finesse": 4, "player": is_player}
    foe = {"reflex": 6, "might": 12, "player": False}
    chances = rulebook.compute_matchups("sojourner", attacker=attacker, foe=foe)
    expected = 1 - (1 - Fraction(429, 1024)) * (1 - critical_chance)
    assert chances["sojourner/wrestle", "sojourner/dodge"] == expected


def test_gempunks_chances_equal_icepool():
    attacker = {"accuracy": 1, "muscle": 2, "main_hand": "sword"}
    foe = {"avoid_defense": 5, "toughness": 1}
    chances = rulebook.compute_matchups("gempunks", attacker=attacker, foe=foe)
    hit, aimed_hit = (icepool.d6 + accuracy >= 5 for accuracy in (1, 3))
    for attack, first_hit in {"assault": hit, "aimed-assault": aimed_hit}.items():
        expected = pytest.approx(float((first_hit | hit).probability(True)), abs=1e-9)  # `cutoff`.
        assert float(chances[f"gempunks/{attack}", "gempunks/none"]) == expected


def test_a_melee_weapon_has_its_own_cost_damage_and_reactions():
    grid = solve_first_grid("fatewalker", {"prowess": 5, "melee": 3}, {"prowess": 4, "agility": 3})
    club = next(row for row in grid.rows if row.key == "club")
    hit = (5 @ (icepool.d10 <= 4) >= 2).probability(True)
    assert club.baseline is club.cells["none"]
    assert (club.baseline.chance, club.baseline.effect) == (hit, hit * (3 + 6) * Fraction(6, 10))
    assert {cell.cost_text for cell in club.cells.values()} == {"8 ticks"}
    assert "block-weapon" in club.cells
    assert "block" not in club.cells


def test_the_block_schtick_equals_its_own_panel():
    chances = rulebook.compute_matchups("heroic-action", attacker={"melee": 14}, foe={"dodge": 11})
    odds = rulebook.odds("heroic-action/reflex-action", attacker_skill=14, own_dodge=11)
    chance = chances["heroic-action/attack", "heroic-action/block"]
    assert float(chance) == pytest.approx(float(odds.outcomes["struck"]), abs=1e-9)


@pytest.mark.parametrize(
    ("game_id", "expected_keys"),
    [
        ("gempunks", {"tie-up", "aimed-tie-up", "ranged-guard", "melee-guard"}),
        ("heroic-action", {"carnival-of-carnage", "storm-of-the-tiger"}),
        ("sojourner", {"escape", "off-hand-attack"}),
    ],
)
def test_a_conditional_attack_has_odds_and_is_not_compared(game_id, expected_keys):
    grid = solve_first_grid(game_id, None, None)
    rows = [row for row in grid.rows if row.condition]
    assert {row.key for row in rows} == expected_keys
    for row in rows:
        assert 0 < row.baseline.chance < 1
        assert not any(row.dominates(other) or other.dominates(row) for other in grid.rows)


def test_a_tie_is_not_dominated_and_a_costlier_equal_is():
    grid = solve_first_grid("sojourner", {"finesse": 8, "might": 8}, {"reflex": 6})
    dominators = {row.key: grid.find_dominator(row) for row in grid.rows}
    assert dominators["strike"] is dominators["jab"] is dominators["aimed-shoot"] is None
    assert dominators["wrestle"].key == "strike"

    grid = solve_first_grid("gempunks", {"accuracy": 5}, {"avoid_defense": 0})
    rows = {row.key: row for row in grid.rows}
    assert rows["assault"].baseline.effect == rows["aimed-assault"].baseline.effect
    assert grid.find_dominator(rows["aimed-assault"]) is rows["assault"]


def test_a_house_changes_the_chances(tmp_path):
    house = tmp_path / "house.yaml"
    house.write_text("version: 1\nsojourner:\n  actions:\n    wrestle: {edge: 0}\n")
    book = rulebook.load(house, try_out=False)
    chances = rulebook.compute_matchups(
        "sojourner", attacker={"might": 8, "player": False}, book=book
    )
    assert chances["sojourner/wrestle", "sojourner/dodge"] == Fraction(11, 16)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"foe": "cheif"}, "chief"), ({"attacker": 3}, "attacker must be"), ({"rulings": 1}, "map")],
)
def test_an_invalid_argument_raises(arguments, message):
    with pytest.raises(rulebook.RulebookError, match=message):
        rulebook.compute_matchups("sojourner", **arguments)
