"""Compares forecasts with fights that are played on a `RollingTable`."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

import rulebook
from rulebook.engine.dice_source import DiceSource
from rulebook.fight.coaching.forecast_text import SECRET_ROLL_TEXT
from tests.fight.coaching.positions import get_open_options, iter_positions

GAMES = list(rulebook.load().games)
PLAY_COUNT = 160


class StratifiedRandom(Random):
    """Latin hypercube sampling: each die of the nth play takes a face from its own stratum.

    Every face then occurs equally often at each roll, so few plays detect a small error.
    """

    def __init__(self, strata):
        super().__init__(0)
        self._strata = iter(strata)

    def random(self):
        return next(self._strata, None) or super().random()


def create_stratified_rngs(play_count, roll_count=24):
    rng = Random(1)
    columns = [rng.sample(range(play_count), play_count) for _ in range(roll_count)]
    return [
        StratifiedRandom([(n + 0.5) / play_count for n in row])
        for row in zip(*columns, strict=True)
    ]


def play_until_settled(fight, option, rng):
    fight = fight.play(option.id, {}, DiceSource(rng=rng))
    while not fight.settled:
        move = fight.spar()
        fight = fight.play(move.id, move.params, DiceSource(rng=rng))
    return fight


def assert_agrees_with_play(fight, option, forecast):
    """Assert that each change's frequency is within four standard errors of its chance."""
    before, counts = fight.meters, Counter()
    for chance in create_stratified_rngs(PLAY_COUNT):
        after = play_until_settled(fight, option, chance).meters
        for name, meters in before.items():
            counts.update(
                (name, m, after.get(name, meters)[m] - initial) for m, initial in meters.items()
            )
    for name, meters in forecast.changes.items():
        for meter, chances in meters.items():
            assert sum(chances.values()) + forecast.cutoff == 1
            changes = {*chances, *(change for n, m, change in counts if (n, m) == (name, meter))}
            for change in changes:
                chance, times = chances.get(change, 0), counts[name, meter, change]
                tolerance = 4 * sqrt(PLAY_COUNT * chance * (1 - chance)) + 2 * bool(
                    chance or forecast.cutoff
                )
                assert abs(times - PLAY_COUNT * chance) <= tolerance, (
                    option.id,
                    name,
                    meter,
                    change,
                )


def get_move_kind(fight, option):
    """Return a key that is equal for moves that share a rule, and therefore their code."""
    if fight.pending:
        return "answer", option.group
    return rulebook.action(option.action).rule if option.action else option.id.partition(":")[0]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_move_that_rolls_agrees_with_seeded_play(game):
    attempt_counts, checked = Counter(), set()
    for scene in rulebook.scenes(game):
        for fight in iter_positions(scene, seed=1, random_share=0.3, max_move_count=60):
            for option in get_open_options(fight):
                kind = get_move_kind(fight, option)
                if kind in checked or attempt_counts[kind] > 3:
                    continue
                attempt_counts[kind] += 1
                forecast = fight.forecast(option)
                assert 0 <= forecast.cutoff <= Fraction(1, 500)
                if any(len(c) > 1 for meters in forecast.changes.values() for c in meters.values()):
                    checked.add(kind)
                    assert_agrees_with_play(fight, option, forecast)
    assert len(checked) >= 3


@pytest.mark.parametrize("scene", rulebook.scenes())
def test_states_are_hashable_and_equal_ones_merge(scene):
    first, replayed = (
        list(iter_positions(scene, seed=2, random_share=0.5, max_move_count=40)) for _ in range(2)
    )
    assert {fight.state for fight in first} == {fight.state for fight in replayed}


def test_a_veiled_roll_has_no_forecast():
    fights = (
        f for seed in range(9) for f in iter_positions("sojourner/ambush", seed, max_move_count=8)
    )
    fight = next(f for f in fights if "search" in [option.id for option in get_open_options(f)])
    assert (fight.forecast("search").text, fight.forecast("search").changes) == (
        SECRET_ROLL_TEXT,
        {},
    )


def test_a_forecast_refuses_what_apply_refuses():
    fight = rulebook.play("fatewalker/high-noon")
    with pytest.raises(rulebook.ChoiceError, match="is closed"):
        fight.forecast("shoot")
    with pytest.raises(rulebook.UnknownNameError, match="parameter 'gusto'"):
        fight.forecast("quick-draw", gusto=3)


def test_a_switch_changes_a_forecast():
    def get_changes(**rulings):
        return rulebook.play("fatewalker/brawl", rulings=rulings).forecast("kick").changes

    assert get_changes(hit="net-one") != get_changes()
