"""Compares forecasts, which merge branches, with sampled play, which does not."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from rulebook.engine.dice_source import DiceSource
from rulebook.engine.forecasting import QuietTable
from rulebook.fight.coaching import coach
from rulebook.fight.coaching.position import choose_partner_move, read_params
from rulebook.game.meters import diff_meters
from rulebook.game.moves import Move
from tests.games.sojourner.support import (
    build_foe,
    build_hero,
    end_turns,
    grapple_default_target,
    start_ambush,
    start_brawl,
)

SAMPLE_COUNT = 500


def start_with_crowd():
    return start_brawl(
        build_hero(stress=2, presence=12),
        build_foe(),
        build_foe("e3", "Yan"),
        build_foe("f3", "Xi", stamina=1),
    )


def sample_means(fight, key, params):
    economy, chance, totals = fight.rules, Random(7), Counter()
    terms = economy.get_open_move(fight.state, key)[1]
    move = Move(key, read_params(terms.params, params))
    for _ in range(SAMPLE_COUNT):
        state, made, its_terms = fight.state, move, terms
        while True:
            chooser = lambda choice, state=state: economy.policy.choose_option(state, choice)  # noqa: E731
            table = QuietTable(economy.data, economy.rulings, DiceSource(rng=chance), chooser)
            state, _ = economy.apply(state, made, table, its_terms)
            if economy.is_settled(state) or (actor := economy.get_turn(state).actor) is None:
                break
            _, made, its_terms = choose_partner_move(economy, state, actor)
        totals.update(diff_meters(fight.meters, economy.read_meters(state)))
    return {key: total / SAMPLE_COUNT for key, total in totals.items()}


@pytest.mark.parametrize(
    ("start", "key", "params"),
    [
        (start_brawl, "jab", {}),
        (start_brawl, "wrestle", {}),
        (
            lambda: end_turns(
                start_brawl(build_hero(stress=2), build_foe(main_hand="sword"))
            ).apply("strike"),
            "guard",
            {},
        ),
        (
            lambda: start_brawl(build_hero(main_hand="bow"), build_foe("h3", main_hand="bow")),
            "shoot",
            {},
        ),
        (start_with_crowd, "taunt", {}),
        (lambda: end_turns(grapple_default_target(end_turns(start_brawl()))), "escape", {}),
        (lambda: start_brawl(build_hero(stress=3), build_foe()), "sprint", {}),
        (
            lambda: start_ambush(build_hero("a6", stress=1), build_foe("i5")),
            "reposition",
            {"to": "a7"},
        ),
        (lambda: start_ambush(build_hero("a1"), build_foe("i5")), "jump", {"to": "d4"}),
    ],
)
def test_a_forecast_agrees_with_seeded_play(start, key, params):
    fight = start()
    forecast, sampled = fight.forecast(key, **params), sample_means(fight, key, params)
    assert sampled
    for name, meters in forecast.changes.items():
        for meter, chances in meters.items():
            mean = sum(change * p for change, p in chances.items())
            spread = sqrt(
                sum((change - mean) ** 2 * p for change, p in chances.items()) / SAMPLE_COUNT
            )
            assert sampled.get((name, meter), 0) == pytest.approx(
                float(mean), abs=3.5 * spread + 0.005
            )


def test_a_boon_that_spreads_an_influence_is_counted_exactly():
    """On 18 or 19 the partner takes Mass Influence, and on 20 too if the first target fails."""
    fight = start_brawl(build_hero(), build_foe(), build_foe("e3", "Yan"))
    faces = range(1, 9)
    rolls = [(mine, first, second) for mine in faces for first in faces for second in faces]
    spread = sum(
        2 * (mine >= second) + (mine >= first and mine >= second) for mine, first, second in rolls
    )
    chances = fight.forecast("taunt", target="Zed").changes["Yan"]["stress"]
    assert float(1 - chances[0]) == pytest.approx(spread / 20 / len(rolls), abs=1e-12)


def test_a_hidden_foe_has_no_meters_until_it_is_found():
    fight = start_brawl(build_hero(), build_foe(), build_foe("e3", "Yan", hidden=True))
    assert set(fight.meters) == {"Ann", "Zed"}
    assert "Yan" in fight.apply("search", dice=[8, 10, 1]).meters


def test_a_forecast_is_the_same_whatever_was_forecast_before_it():
    fight = start_brawl().apply("jab")
    alone = {}
    for key in ("dodge", "guard", "speak"):
        coach._get_cached_result.cache_clear()
        alone[key] = fight.forecast(key)
    coach._get_cached_result.cache_clear()
    assert {key: fight.forecast(key) for key in reversed(alone)} == alone


def test_a_held_breath_still_counts_on_a_toxic_map():
    fight = start_ambush(build_hero("b6"), build_foe("i5")).apply("hold-breath")
    assert fight.rules.normalize_for_forecast(fight.state).fighters[0].breathless
