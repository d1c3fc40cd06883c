"""Compares `success_chance` with the odds of the panels, in the situations that match them."""

from fractions import Fraction

import pytest

import rulebook
from tests.games.fatewalker.fight import test_same_as_panel as fatewalker
from tests.games.fatewalker.support import start_duel
from tests.games.gempunks.fight import test_same_as_panel as gempunks
from tests.games.gempunks.yard import ARCHER, start_fight
from tests.games.heroic_action.fight import test_same_as_panel as heroic
from tests.games.sojourner.fight import test_same_as_panel as sojourner
from tests.games.sojourner.support import apply_moves


def sum_outcomes(odds, *outcomes):
    return sum((odds.outcomes.get(outcome, 0) for outcome in outcomes), Fraction())


def approximate(chance, forecast):
    """A forecast may lack its cutoff, and a panel the tail of an exploding die."""
    return pytest.approx(float(chance), abs=float(forecast.cutoff) + 1e-8)


def compute_fatewalker_odds(key, inputs):
    controls = rulebook.inputs(f"fatewalker/{key}")
    values = {name: v for name, v in (fatewalker.SHEET | inputs).items() if name in controls}
    return rulebook.odds(f"fatewalker/{key}", **values)


@pytest.mark.parametrize(
    ("key", "failures"),
    [
        *((key, ["miss"]) for key in ("shoot", "called-shot", "short-burst", "twin-pistols")),
        *((key, ["dropped"]) for key in ("quick-draw", "reload", "quick-reload")),
        *((key, ["misled", "nothing"]) for key in ("quick-look", "detailed-search")),
        ("use-skill", ["failure", "near-miss"]),
        ("footwork", ["no-edge"]),
    ],
)
def test_a_fatewalker_shot_or_check(key, failures):
    start, inputs = fatewalker.get_situation(key)
    forecast = start().forecast(key)
    expected = 1 - sum_outcomes(compute_fatewalker_odds(key, inputs), *failures)
    assert forecast.success_chance == approximate(expected, forecast)


def start_unarmed_duel():
    return start_duel(fatewalker.SHEET, fatewalker.SHEET, rulings=fatewalker.REACT_BEFORE_ROLL)


def compute_unarmed_hit_chance(attack, reaction):
    inputs = {f"defender_{name}": value for name, value in fatewalker.SHEET.items()}
    inputs |= {"defense": "none" if reaction == "no-reaction" else reaction, "distance": 0}
    return compute_fatewalker_odds(attack, inputs).outcomes["hit"]


@pytest.mark.parametrize(
    "key", ["strike", "kick", "martial-strike", "leap-kick", "grapple", "takedown", "throw"]
)
def test_a_fatewalker_unarmed_attack_succeeds_if_it_hits_despite_the_reaction(key):
    fight = start_unarmed_duel()
    forecast = fight.forecast(key)
    expected = compute_unarmed_hit_chance(key, fight.apply(key).spar().id)
    assert forecast.success_chance == approximate(expected, forecast)


@pytest.mark.parametrize(
    "reaction",
    ["no-reaction", "block", "quick-block", "dodge", "sidestep", "catch-strike", "redirect"],
)
def test_a_fatewalker_reaction_succeeds_unless_the_attack_hits(reaction):
    forecast = start_unarmed_duel().apply("strike").forecast(reaction)
    expected = 1 - compute_unarmed_hit_chance("strike", reaction)
    assert forecast.success_chance == approximate(expected, forecast)


@pytest.mark.parametrize(
    ("key", "failures"),
    [
        *((key, ["miss", "unhurt"]) for key in ("heavy-attack", "assault", "rush", "cut-out")),
        ("tie-up", ["miss", "too-weak"]),
        ("grab-ledge", ["falls"]),
    ],
)
def test_a_gempunks_attack_or_check(key, failures):
    case = gempunks.CASES[key]
    forecast = case.create_fight().forecast(key, **case.params)
    expected = 1 - sum_outcomes(rulebook.odds(f"gempunks/{key}", **case.inputs), *failures)
    assert forecast.success_chance == approximate(expected, forecast)


def test_a_throw_and_its_catch_multiply_to_the_odds_of_the_panel():
    declared = gempunks.start_throw()
    chance = declared.undo().forecast("throw").success_chance
    chance *= declared.forecast("catch").success_chance
    assert chance == rulebook.odds("gempunks/catch").outcomes["caught"]


def test_a_move_past_a_guard_has_no_chance_of_success():
    forecast = start_fight({}, ARCHER).forecast("move")
    assert forecast.means["Hal", "wounds"] > 0
    assert forecast.success_chance is None


@pytest.mark.parametrize("case", heroic.ATTACKS, ids=lambda case: case.move)
def test_an_action_attack_and_its_defences(case):
    distance = 5 if case.move == "flying-strike" else 1
    fight = heroic.start_countdown(
        (heroic.build_ann(case), 10), ({**heroic.BOB, "spot": distance}, 2)
    )
    schtick = {"schtick": case.move} if case.move in heroic.DATA.schticks else {}
    inputs = schtick | heroic.DUEL | {"distance": distance} | case.sheet
    declared, failure_chances = fight.apply(case.move), {}
    for answer in ("pass", "dodge"):
        odds = rulebook.odds(f"heroic-action/{case.action}", dodging=answer == "dodge", **inputs)
        forecast, failure_chances[answer] = (
            declared.forecast(answer),
            sum_outcomes(odds, "miss", "soaked"),
        )
        assert forecast.success_chance == approximate(failure_chances[answer], forecast)
    forecast = fight.forecast(case.move)
    assert forecast.success_chance == approximate(1 - failure_chances[declared.spar().id], forecast)


@pytest.mark.parametrize("key", ["strike", "jab", "wrestle", "shoot"])
def test_a_sojourner_attack_and_its_defences(key):
    case = sojourner.CASES[key]
    fight, hit_chances = case.start(), {}
    declared = fight.apply(key)
    for defence in ("dodge", "guard"):
        odds = rulebook.odds(f"sojourner/{key}", **{**case.inputs, "defense": defence})
        hit_chances[defence] = sum_outcomes(odds, "critical", "success", "great")
        assert declared.forecast(defence).success_chance == 1 - hit_chances[defence]
    assert fight.forecast(key).success_chance == hit_chances[declared.spar().id]
    assert declared.forecast("hold-breath").success_chance is None


@pytest.mark.parametrize("key", ["analyze", "feint", "taunt", "ready", "aid", "sprint", "jump"])
def test_a_sojourner_check(key):
    case = sojourner.CASES[key]
    *earlier_moves, move = case.moves
    move_id, params = (move, {}) if isinstance(move, str) else move
    forecast = apply_moves(case.start(), *earlier_moves).forecast(move_id, **params)
    odds = rulebook.odds(f"sojourner/{key}", **case.inputs)
    assert forecast.success_chance == sum_outcomes(odds, "critical", "success", "great")


@pytest.mark.parametrize("game", rulebook.load().games)
def test_a_move_without_dice_has_no_chance_of_success(game):
    fight = rulebook.play(f"{game}/first-fight", seed=1)
    while not (open_ids := {o.id for o in fight.options()} & set(fight.rules.guide.movement_ids)):
        fight = fight.apply(fight.spar())
    assert fight.forecast(open_ids.pop()).success_chance is None
